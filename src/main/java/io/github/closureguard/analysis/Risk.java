package io.github.closureguard.analysis;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.weight.Weight;

/** The worst that a rule could say about a value, wherever it is shipped. */
enum Risk {
    NONE,
    /** Its size is known, which may clear a field that is open-ended as declared. */
    SIZED,
    /** It is too heavy to be shipped for nothing. */
    WHEN_UNREAD,
    /** It has code or state that could go wrong, if worker code uses it. */
    WHEN_USED,
    /** It may fail the trip, or drag an instance along. */
    WHEN_SHIPPED;

    Risk milder() {
        return switch (this) {
            case WHEN_SHIPPED -> WHEN_USED;
            case WHEN_USED -> WHEN_UNREAD;
            case WHEN_UNREAD -> SIZED;
            case SIZED, NONE -> NONE;
        };
    }

    boolean reaches(Risk other) {
        return compareTo(other) >= 0;
    }

    boolean isAboutSize() {
        return this == SIZED || this == WHEN_UNREAD;
    }

    Risk or(Risk other) {
        return reaches(other) ? this : other;
    }

    static Risk of(Weight weight, long maxUnreadBytes) {
        if (weight.bulk() != null || weight.peak() >= maxUnreadBytes) {
            return WHEN_UNREAD;
        }
        return weight.openEnd() == null ? SIZED : NONE;
    }

    /** Sizes are left aside. */
    static Risk of(Program program, Graph graph) {
        Risk risk = NONE;
        for (Node node : graph.nodes()) {
            risk = risk.or(of(program, node));
        }
        return risk;
    }

    private static Risk of(Program program, Node node) {
        StreamRules stream = new StreamRules(program);
        if (node.isBad() || stream.lacksArrivalConstructor(node) || stream.mismatchOf(node) != null) {
            return WHEN_SHIPPED;
        }
        boolean hasCode =
                node.value.isExact() && (node.value.isFunction(program.types) || node.value.isClosure(program.types));
        Risk risk = hasCode ? WHEN_USED : NONE;
        for (Edge edge : node.edges) {
            if (edge.isOuter()) {
                return WHEN_SHIPPED;
            }
            FieldInfo field = edge.slot.field();
            boolean staysOnDriver = !edge.isShipped() || program.models.speaksOf(edge.to.type(), Keyword.DRIVER_ONLY);
            risk = staysOnDriver && field != null && !program.libraries.isLibrary(field.owner) ? WHEN_USED : risk;
        }
        return risk;
    }
}
