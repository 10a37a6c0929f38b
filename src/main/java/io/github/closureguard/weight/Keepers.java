package io.github.closureguard.weight;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Limit;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.Use;
import io.github.closureguard.sinks.SinkSite;
import io.github.closureguard.worker.Shipment;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/** Who keeps a closure that reaches no sink. */
final class Keepers {
    private Keepers() {}

    /** Whether the closure is stored only in the instance that it captures, or in parts of that: it travels only with it. */
    static boolean isKeptByOwner(Shipment shipment, Node owner) {
        if (shipment.sinkSite.way() != SinkSite.Way.STORED) {
            // What a protected method returns goes to the instance's own code.
            return shipment.sinkSite.way() == SinkSite.Way.RETURNED
                    && shipment.sinkSite.site().body().method.has(Opcodes.ACC_PROTECTED);
        }
        PointsToSolver solver = shipment.solver;
        Set<Node> parts = new Graph(owner).nodes();
        solver.nextQuestion(Limit.STEPS);
        for (Use use : solver.usesNearby(shipment.graph.root.value)) {
            Instruction store = use.instruction();
            if (use.kind() != Use.Kind.STORE || store.kind == Instruction.Kind.STORE_ELEMENT) {
                continue;
            } else if (store.kind == Instruction.Kind.PUT_STATIC) {
                return false;
            }
            FieldInfo field = shipment.program.linker.field(store);
            for (AbstractObject holder : solver.operand(use.context(), store, 0)) {
                if (field != null && !Synthetics.isCapture(field) && !isAmong(holder, parts)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** An object that is known only through one of the parts is a part too. */
    private static boolean isAmong(AbstractObject holder, Set<Node> parts) {
        Set<AbstractObject> seen = new HashSet<>();
        AbstractObject next = holder;
        while (next != null && seen.add(next.identity)) {
            next = next.source();
        }
        return holder.kind == AbstractObject.Kind.NULL
                || parts.stream().anyMatch(part -> seen.contains(part.value.identity));
    }
}
