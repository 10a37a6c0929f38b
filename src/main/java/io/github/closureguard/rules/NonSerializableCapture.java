package io.github.closureguard.rules;

import io.github.closureguard.api.Rule;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.Slot;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.worker.Shipment;
import io.github.closureguard.worker.Witness;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The closure, or something that it holds after cleaning, cannot be serialized. */
final class NonSerializableCapture {
    private NonSerializableCapture() {}

    static List<Fault> check(Shipment shipment) {
        List<Fault> faults = new ArrayList<>();
        Set<Slot> doubtedSlots = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Node node : shipment.graph.nodes()) {
            if (!node.isBad()) {
                continue;
            }
            List<Edge> path = shipment.graph.pathTo(node);
            Doubts doubts = new Witness(shipment).along(path);
            Slot doubted = firstDoubted(path);
            // One warning is enough for all that lies behind one doubt.
            if (doubts.severity() != null && (doubted == null || doubtedSlots.add(doubted))) {
                String type = shipment.program.names.type(node.type());
                Advice.Fix fix = new Advice(shipment).forUnserializable(node, path);
                faults.add(new Fault(
                        Rule.NON_SERIALIZABLE_CAPTURE,
                        path,
                        problem(shipment, node, type),
                        type,
                        doubts,
                        null,
                        fix.text(),
                        fix.remedy()));
            }
        }
        return faults;
    }

    private static @Nullable Slot firstDoubted(List<Edge> path) {
        for (Edge edge : path) {
            if (!edge.doubts.isEmpty()) {
                return edge.slot;
            }
        }
        return null;
    }

    private static String problem(Shipment shipment, Node node, String type) {
        boolean root = node == shipment.graph.root;
        ProgramPoint origin = node.value.origin;
        String what = type;
        if (node.judgement() == Judgement.REFUSES) {
            return (root ? "" : "holds " + type + ", which ") + "refuses to be serialized: its write hook throws";
        }
        if (node.judgement() == Judgement.NOT_SERIALIZABLE
                && !root
                && shipment.program.types.isSerializable(node.type())) {
            return "holds " + type + ", which is declared Serializable, but fails when it is shipped";
        }
        if (node.judgement() == Judgement.UNREGISTERED) {
            return (root ? "" : "holds " + type + ", which ") + "refuses to be serialized: it was never registered";
        }
        if (node.judgement() == Judgement.PLAIN_LAMBDA) {
            what = "a plain lambda for " + type;
        } else if (node.judgement() == Judgement.VIEW && origin != null) {
            what = "the " + type + " from "
                    + shipment.program.names.method(
                            origin.instruction().owner(), origin.instruction().name());
        } else if (shipment.shape(node) == Shape.ANONYMOUS_CLASS) {
            what = "an anonymous " + type;
        } else if (root) {
            return "is not serializable";
        }
        return (root ? "is " : "holds ") + what + ", which is not serializable";
    }
}
