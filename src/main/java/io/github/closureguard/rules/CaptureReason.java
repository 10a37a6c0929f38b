package io.github.closureguard.rules;

import io.github.closureguard.closures.Language;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.ir.Site;
import io.github.closureguard.worker.Shipment;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The reason why a closure holds its enclosing instance: something that its own code does with it. The compiler goes by
 * what is written, and so does this, whether or not that code runs on a worker.
 */
public record CaptureReason(String name, Kind kind, Site site) {

    enum Kind {
        FIELD,
        GETTER,
        ASSIGNMENT,
        METHOD,
        INNER_CLASS,
        /** The instance is passed on, stored or compared. */
        ITSELF
    }

    /** The first use other than a read, since copying fields does not help then; else the first read. */
    public static @Nullable CaptureReason first(Shipment shipment, Edge outer) {
        List<CaptureReason> all = InstanceUses.of(shipment, outer);
        return all.stream()
                .filter(reason -> !reason.isRead())
                .findFirst()
                .orElse(all.isEmpty() ? null : all.getFirst());
    }

    static Set<String> fields(Shipment shipment, Edge outer) {
        return InstanceUses.of(shipment, outer).stream()
                .filter(CaptureReason::isRead)
                .map(CaptureReason::name)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private boolean isRead() {
        return kind == Kind.FIELD || kind == Kind.GETTER;
    }

    /** What its line does, such as "reads `rate`". */
    String deed() {
        boolean isJava = Language.of(site.body().method.owner) == Language.JAVA;
        return switch (kind) {
            case FIELD -> "reads `" + name + "`";
            case GETTER -> (isJava ? "calls `" : "reads `") + name + "`";
            case ASSIGNMENT -> "sets `" + name + "`";
            case METHOD -> "calls `" + name + "`";
            case INNER_CLASS -> "creates an inner `" + name + "`";
            case ITSELF -> name.isEmpty() ? "uses `this`" : "passes it to `" + name + "`";
        };
    }
}
