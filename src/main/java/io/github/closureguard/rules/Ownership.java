package io.github.closureguard.rules;

import io.github.closureguard.api.Rule;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.Doubt;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.worker.Shipment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides whose finding a fault is: the user's or a dependency's, and a helper's or one caller's. */
final class Ownership {
    private Ownership() {}

    /** The user cannot fix a fault whose closure and cause both lie in a dependency. */
    static Doubts of(Shipment shipment, Fault fault) {
        Site code = fault.offendingCode();
        Node closure = shipment.graph.root;
        for (Edge edge : fault.path()) {
            closure = edge.isOuter() && code == null ? edge.from : closure;
        }
        boolean causeIsTheirs = code == null || !code.body().method.owner.checked;
        Edge last = fault.path().isEmpty() ? null : fault.path().getLast();
        boolean usersState = code != null
                && last != null
                && (isWrittenByUser(shipment, last.from) || fault.rule() == Rule.LOST_UPDATE);
        return causeIsTheirs && !usersState && !isWrittenByUser(shipment, closure)
                ? Doubts.of(Doubt.Kind.IN_DEPENDENCY)
                : Doubts.NONE;
    }

    private static boolean isWrittenByUser(Shipment shipment, Node node) {
        ProgramPoint made = node.value.origin;
        return (node.value.lambda() != null && made != null)
                ? made.context().isChecked()
                : shipment.program.libraries.checked(node.type()) != null;
    }

    /**
     * The call by which one of the callers of the closure's method brings the cause; null if the closure has the cause
     * whoever calls, as when the declared type of what it captures is enough.
     */
    static @Nullable ProgramPoint faultyCaller(Shipment shipment, List<Edge> path, ProgramPoint closure) {
        if (path.stream().anyMatch(Edge::isHypothetical)) {
            return null;
        }
        for (int i = path.size() - 1; i >= 0; i--) {
            Edge edge = path.get(i);
            Judgement judgement = edge.to.judgement();
            boolean followsFromDeclaration = judgement != Judgement.VIEW
                    && judgement != Judgement.PLAIN_LAMBDA
                    && (edge.slot.type().equals(edge.to.type())
                            || shipment.program.models.is(edge.slot.type(), Keyword.NEVER));
            ProgramPoint origin = edge.to.value.origin;
            if (edge.slot.capture() >= 0
                    && edge.putAt != null
                    && (origin == null || origin.context().root != closure.context().root)) {
                origin = shipment.solver.calls.sourceOf(edge.putAt, edge.slot.capture());
            }
            Context shared = origin == null ? null : origin.context().commonAncestor(closure.context());
            if (origin != null
                    && shared != null
                    && !edge.isOuter()
                    && !followsFromDeclaration
                    && !isInConstructor(origin.context(), shared)) {
                return callTowards(closure, shared);
            }
        }
        return null;
    }

    private static boolean isInConstructor(Context context, Context below) {
        for (Context next = context; next != null && next != below; next = next.parent) {
            if (next.method().isConstructor()) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable ProgramPoint callTowards(ProgramPoint closure, Context caller) {
        for (ProgramPoint call = closure.caller(); call != null; call = call.caller()) {
            if (call.context() == caller) {
                // A closure inside a closure is written in the same method.
                return call.instruction().kind == Instruction.Kind.CALL
                                && !(caller.parent == null && caller.body.isStandIn())
                        ? call.nearestChecked()
                        : null;
            }
        }
        return null;
    }
}
