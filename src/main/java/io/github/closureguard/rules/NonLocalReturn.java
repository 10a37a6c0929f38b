package io.github.closureguard.rules;

import io.github.closureguard.api.Rule;
import io.github.closureguard.classes.Types;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.pointsto.Use;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.List;

/** A Scala closure returns from its enclosing method, which it does by throwing with a captured key. */
final class NonLocalReturn {
    private NonLocalReturn() {}

    static List<Fault> check(Shipment shipment) {
        List<Fault> faults = new ArrayList<>();
        for (Node node : shipment.graph.nodes()) {
            for (Use use : node.type().equals(Types.OBJECT) ? usesOfKey(shipment, node) : List.<Use>of()) {
                if (use.instruction().kind == Instruction.Kind.CALL
                        && shipment.program.models.is(use.instruction().owner(), Keyword.NON_LOCAL_RETURN)) {
                    faults.add(
                            new Fault(
                                    Rule.NON_LOCAL_RETURN,
                                    List.of(),
                                    "returns from its enclosing method, which is not running on the worker",
                                    "return",
                                    Doubts.NONE,
                                    Fault.siteOf(use),
                                    "Let the closure yield a value, and decide on the driver: `filter(...).isEmpty` or `take(1)` finds the first match."));
                    return faults;
                }
            }
        }
        return faults;
    }

    private static List<Use> usesOfKey(Shipment shipment, Node key) {
        return key.isBad() ? shipment.worker().uses(key) : List.of();
    }
}
