package io.github.closureguard.rules;

import io.github.closureguard.api.Rule;
import io.github.closureguard.classes.Types;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.Use;
import io.github.closureguard.worker.Shipment;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A Scala closure returns from its enclosing method, which it does by throwing with a captured key. */
final class NonLocalReturn {
    private NonLocalReturn() {}

    static List<Fault> check(Shipment shipment) {
        for (Node key : shipment.graph.nodes()) {
            if (!key.isBad() || !key.type().equals(Types.OBJECT)) {
                continue;
            }
            for (Use use : shipment.worker().uses(key)) {
                if (isOnControlException(shipment, use.instruction())) {
                    return List.of(fault(shipment, Fault.siteOf(use)));
                }
            }
            // The throw may lie in worker code that a limit left out. The method that makes the key catches it.
            ProgramPoint made = key.value.origin;
            if (made != null
                    && shipment.solver.budget.reached() != null
                    && made.context().body.instructions.stream()
                            .anyMatch(call -> isOnControlException(shipment, call))) {
                return List.of(fault(shipment, null));
            }
        }
        return List.of();
    }

    private static boolean isOnControlException(Shipment shipment, Instruction call) {
        return call.kind == Instruction.Kind.CALL && shipment.program.models.is(call.owner(), Keyword.NON_LOCAL_RETURN);
    }

    private static Fault fault(Shipment shipment, @Nullable Site thrown) {
        return new Fault(
                Rule.NON_LOCAL_RETURN,
                List.of(),
                "returns from its enclosing method, which is not running on the worker",
                "return",
                Doubts.NONE,
                thrown,
                Objects.requireNonNullElse(
                        shipment.sink().engine().fix(Rule.NON_LOCAL_RETURN),
                        "Let the closure yield a value in place of the `return`, and act on that value outside it."));
    }
}
