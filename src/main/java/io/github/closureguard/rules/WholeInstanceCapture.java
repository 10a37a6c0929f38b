package io.github.closureguard.rules;

import io.github.closureguard.api.Rule;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A closure ships its enclosing instance, with fields that worker code never reads. */
final class WholeInstanceCapture {
    private static final int MAX_SMALL_DEPTH = 4;

    private WholeInstanceCapture() {}

    static List<Fault> check(Shipment shipment) {
        List<Fault> faults = new ArrayList<>();
        Set<Node> payload = payload(shipment.graph.root);
        Set<Node> reported = new HashSet<>();
        for (Node node : shipment.graph.nodes()) {
            Edge outer = shipment.graph.edgeTo(node);
            Shape shape = shipment.shape(node);
            if (outer != null
                    && outer.isOuter()
                    && !payload.contains(node)
                    && (shape == null || !shape.isLiteral())
                    && !shipment.program.libraries.isLibrary(node.type())
                    && shipment.graph.isCertain(node)
                    && shipment.isUsersCode(outer.from)
                    && !isBelow(shipment.graph, node, reported)) {
                Fault fault = check(shipment, node);
                if (fault != null) {
                    faults.add(fault);
                    if (fault.doubts().isEmpty()) {
                        reported.add(node);
                    }
                }
            }
        }
        return faults;
    }

    /** What is shipped on purpose: reachable with no outer reference on the way. */
    private static Set<Node> payload(Node root) {
        Set<Node> payload = new HashSet<>(Set.of(root));
        Deque<Node> open = new ArrayDeque<>();
        for (Node node = root; node != null; node = open.poll()) {
            for (Edge edge : node.edges) {
                if (edge.isShipped() && !edge.isOuter() && payload.add(edge.to)) {
                    open.add(edge.to);
                }
            }
        }
        return payload;
    }

    private static boolean isBelow(Graph graph, Node node, Set<Node> others) {
        for (Edge edge : graph.pathTo(node)) {
            if (others.contains(edge.from)) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable Fault check(Shipment shipment, Node instance) {
        Set<String> read = new LinkedHashSet<>();
        Set<String> small = new LinkedHashSet<>();
        Map<String, Edge> large = new LinkedHashMap<>();
        for (Edge edge : instance.edges) {
            FieldInfo field = edge.slot.field();
            if (field == null
                    || !edge.isShipped()
                    || Synthetics.isLazyFlag(field.name)
                    || shipment.program.libraries.isLibrary(field.owner)) {
                continue;
            }
            if (shipment.worker().isRead(edge)) {
                read.add(edge.slot.sourceName());
            } else if (isSmall(shipment, edge.to, 0)) {
                small.add(edge.slot.sourceName());
            } else if (!edge.isHypothetical()) {
                large.putIfAbsent(edge.slot.sourceName(), edge);
            }
        }
        small.removeAll(large.keySet());
        if (large.isEmpty() && !hasUnreadValue(instance, small)) {
            return null;
        }
        String type = shipment.program.names.type(instance.type());
        Collection<String> unread = large.isEmpty() ? small : large.keySet();
        String reads = read.isEmpty() ? "reads none of its fields" : "reads only " + Wording.list(read);
        List<Edge> path = shipment.graph.pathTo(instance);
        String enclosing = path.get(path.size() - 1).slot.type();
        String fix = new Advice(shipment).forEnclosingInstance(path.get(path.size() - 1));
        if (!large.isEmpty()) {
            path.add(large.values().iterator().next());
        }
        return new Fault(
                Rule.WHOLE_INSTANCE_CAPTURE,
                path,
                "ships the whole " + type + " but " + reads + ": " + Wording.list(unread)
                        + (unread.size() == 1 ? " goes" : " go") + " along",
                shipment.program.names.type(enclosing),
                Doubts.stated(large.isEmpty() ? "what goes along is small today" : ""),
                null,
                fix);
    }

    private static boolean hasUnreadValue(Node instance, Set<String> unread) {
        for (Edge edge : instance.edges) {
            if (!edge.to.isNull() && unread.contains(edge.slot.sourceName())) {
                return true;
            }
        }
        return false;
    }

    /** Whether the object cannot hold a graph of any size: it is small by its type, or made of small parts alone. */
    private static boolean isSmall(Shipment shipment, Node node, int depth) {
        Program program = shipment.program;
        String type = Types.isArray(node.type()) && program.types.isSettled(node.type())
                ? Types.elementOf(node.type())
                : node.type();
        if (node.isNull()
                || node.judgement() == Judgement.PLAIN
                || program.models.is(type, Keyword.SMALL)
                || program.models.is(type, Keyword.ACCUMULATOR)) {
            return true;
        }
        ClassInfo info = program.hierarchy.find(type);
        boolean allPartsKnown = node.value.lambda() != null
                || node.value.kind == AbstractObject.Kind.SINGLETON
                || (info != null
                        && info.isConcrete()
                        && !program.libraries.isLibrary(info)
                        && writesOnlyFields(program, info));
        boolean wrapsFunction = node.value.kind == AbstractObject.Kind.ALLOCATED
                && program.libraries.isLibrary(type)
                && shipment.isFunction(node);
        // What is nested deeper than this is a structure, such as a linked list.
        if (!(allPartsKnown || wrapsFunction) || depth > MAX_SMALL_DEPTH) {
            return false;
        }
        for (Edge edge : node.edges) {
            // The instance itself is shipped anyway.
            if (edge.isShipped() && !edge.isOuter() && !isSmall(shipment, edge.to, depth + 1)) {
                return false;
            }
        }
        return true;
    }

    private static boolean writesOnlyFields(Program program, ClassInfo type) {
        for (ClassInfo layer : program.hierarchy.superclasses(type.name)) {
            if (StreamRules.writeObject(layer) != null
                    || (program.libraries.isLibrary(layer) && !layer.fields().isEmpty())) {
                return false;
            }
        }
        return !new StreamRules(program).isExternalizable(type.name);
    }
}
