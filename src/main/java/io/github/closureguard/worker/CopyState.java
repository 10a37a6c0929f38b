package io.github.closureguard.worker;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.Use;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Decides the branches of worker code that test a field whose state on the copy is known. */
final class CopyState {
    private CopyState() {}

    static Map<Context, Map<Instruction, Boolean>> decisions(Shipment shipment) {
        Map<Context, Map<Instruction, Boolean>> decided = new HashMap<>();
        for (Node node : shipment.graph.nodes()) {
            for (Edge edge : node.edges) {
                FieldInfo field = edge.slot.field();
                for (Use read :
                        field == null ? List.<Use>of() : shipment.worker().reads(edge)) {
                    decideTests(shipment, edge, Objects.requireNonNull(field), read.pastAccessor(), decided);
                }
            }
        }
        return decided;
    }

    private static void decideTests(
            Shipment shipment,
            Edge edge,
            FieldInfo field,
            ProgramPoint read,
            Map<Context, Map<Instruction, Boolean>> decided) {
        for (Instruction test : read.instruction().users()) {
            if (test.kind != Instruction.Kind.TEST || test.operand(0).size() > 1) {
                continue;
            }
            boolean staysEmpty = !edge.isShipped() && !isWrittenOnWorker(shipment, edge.from, field);
            if (staysEmpty || (edge.isShipped() && arrivesFilled(shipment, edge, field))) {
                decided.computeIfAbsent(read.context(), _ -> new HashMap<>())
                        .put(test, test.jumpsIfDefault(staysEmpty));
            }
        }
    }

    private static boolean isWrittenOnWorker(Shipment shipment, Node holder, FieldInfo field) {
        for (Use use : shipment.worker().uses(holder)) {
            if (use.kind() == Use.Kind.WRITE
                    && shipment.program.linker.field(use.instruction()) == field
                    && !use.instruction().lastOperand().getFirst().isDefault()) {
                return true;
            }
        }
        return false;
    }

    /** As with {@code if (decoder == null) decoder = factory.create()}, where the driver has asked for it already. */
    private static boolean arrivesFilled(Shipment shipment, Edge edge, FieldInfo field) {
        return !Types.isPrimitive(field.type())
                && isWrittenOnWorker(shipment, edge.from, field)
                && edge.from.value.kind == AbstractObject.Kind.ALLOCATED
                && shipment.solver.heap.mayBeSetOnDriver(edge.from.value, field);
    }
}
