package io.github.closureguard.remedies;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.GraphBuilder;
import io.github.closureguard.graph.Node;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells what would be shipped after an edit: objects that the graph may have stopped short of. */
final class Cargo {
    final Program program;
    private final Shipment shipment;
    private final Map<AbstractObject, Graph> graphs = new HashMap<>();

    Cargo(Shipment shipment) {
        this.shipment = shipment;
        program = shipment.program;
    }

    /** The objects of this type that a node is, or that lie around it. */
    List<AbstractObject> holdersOf(Node node, String type) {
        List<Node> nodes = new ArrayList<>(List.of(node));
        List<AbstractObject> holders = new ArrayList<>();
        for (int i = 0; i < nodes.size(); i++) {
            Node next = nodes.get(i);
            if (program.hierarchy.isSubtype(next.type(), type)) {
                holders.add(next.value);
            }
            for (Edge edge : holders.isEmpty() ? next.edges : List.<Edge>of()) {
                if (edge.isOuter() && !nodes.contains(edge.to)) {
                    nodes.add(edge.to);
                }
            }
        }
        return holders.isEmpty() ? List.of(shipment.solver.assumed(type)) : holders;
    }

    List<AbstractObject> valuesOf(List<AbstractObject> holders, FieldInfo field) {
        List<AbstractObject> values = new ArrayList<>();
        for (AbstractObject holder : program.types.isSettled(field.type()) ? List.<AbstractObject>of() : holders) {
            if (!program.hierarchy.isSubtype(holder.type(), field.owner.name)) {
                values.add(shipment.solver.assumed(field.type()));
                continue;
            }
            shipment.solver
                    .aside(() -> shipment.solver.heap.field(holder, field, shipment.writtenAt))
                    .forEach(stored -> values.add(stored.value()));
        }
        return values;
    }

    /** Whether nothing is seen that keeps the values from being written, or that leads back to this node. */
    boolean canShipWithout(List<AbstractObject> values, Node dropped) {
        for (AbstractObject value : values) {
            for (Node node : graphOf(value).nodes()) {
                if (node.isBad() || node.value.identity == dropped.value.identity) {
                    return false;
                }
            }
        }
        return true;
    }

    private Graph graphOf(AbstractObject value) {
        return graphs.computeIfAbsent(
                value,
                _ -> shipment.solver.aside(() -> new GraphBuilder(
                                shipment.solver,
                                shipment.sink(),
                                shipment.at,
                                shipment.writtenAt,
                                List.of(),
                                Doubts.NONE)
                        .graphOf(value)));
    }
}
