package io.github.closureguard.rules;

import io.github.closureguard.api.Rule;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.Slot;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.worker.Shipment;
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
            List<Edge> path = node.isBad() ? shipment.graph.pathTo(node) : List.of();
            Edge doubtful = firstDoubtful(path);
            if (node.isBad()
                    && (doubtful == null || (!isSetOnWorker(shipment, doubtful) && doubtedSlots.add(doubtful.slot)))) {
                String type = shipment.program.names.type(node.type());
                faults.add(new Fault(
                        Rule.NON_SERIALIZABLE_CAPTURE,
                        path,
                        problem(shipment, node, type),
                        type,
                        doubtful == null ? "" : doubt(shipment, doubtful),
                        null,
                        new Advice(shipment).forUnserializable(node, path)));
            }
        }
        return faults;
    }

    private static @Nullable Edge firstDoubtful(List<Edge> path) {
        for (Edge edge : path) {
            if (edge.doubt != Edge.Doubt.NONE) {
                return edge;
            }
        }
        return null;
    }

    /** A field that worker code or an engine's callback sets is still null when it is shipped. */
    private static boolean isSetOnWorker(Shipment shipment, Edge edge) {
        if (edge.doubt != Edge.Doubt.MAY_BE_UNSET || edge.putAt == null) {
            return false;
        }
        MethodInfo writer = edge.putAt.context().method();
        for (Context context : shipment.worker().contexts()) {
            if (context.method() == writer) {
                return true;
            }
        }
        return shipment.program.models.isLifecycleName(writer.owner.name, writer.name)
                || shipment.program.models.isAnnotated(writer, Keyword.LIFECYCLE);
    }

    private static String problem(Shipment shipment, Node node, String type) {
        boolean root = node == shipment.graph.root;
        ProgramPoint origin = node.value.origin;
        String what = type;
        if (node.judgement() == Judgement.REFUSES) {
            return (root ? "" : "holds " + type + ", which ") + "refuses to be serialized: its write hook throws";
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

    private static String doubt(Shipment shipment, Edge edge) {
        String name = "`" + edge.slot.sourceName() + "`";
        return switch (edge.doubt) {
            case INJECTED -> name + " is injected, and may hold a serializable proxy";
            case ONE_IMPLEMENTATION ->
                name + " was not traced, and " + shipment.program.names.simpleType(edge.to.type())
                        + " is one of the classes that it can be";
            default ->
                name + " is null until "
                        + (edge.putAt == null
                                ? "it is set"
                                : shipment.program.places.describe(
                                                edge.putAt.context().method()) + " has run");
        };
    }
}
