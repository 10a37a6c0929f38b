package io.github.closureguard.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The objects that are written when a root is serialized, each with the most certain and shortest way to it. */
public final class Graph {
    public final Node root;
    private final Map<Node, Optional<Edge>> reachedBy = new LinkedHashMap<>();

    /** Follows the edges that are shipped at this point, so a cleaner's work calls for a new graph. */
    public Graph(Node root) {
        this(root, Set.of());
    }

    private Graph(Node root, Set<Edge> cut) {
        this.root = root;
        reachedBy.put(root, Optional.empty());
        Deque<Edge> certain = new ArrayDeque<>();
        Deque<Edge> doubtful = new ArrayDeque<>();
        for (Node node = root; node != null; node = next(certain, doubtful)) {
            for (Edge edge : node.edges) {
                if (edge.isShipped() && !cut.contains(edge)) {
                    (edge.doubts.isEmpty() ? certain : doubtful).add(edge);
                }
            }
        }
    }

    /** What would be written if these edges were gone. */
    public Graph without(Set<Edge> cut) {
        return new Graph(root, cut);
    }

    private @Nullable Node next(Deque<Edge> certain, Deque<Edge> doubtful) {
        while (!certain.isEmpty() || !doubtful.isEmpty()) {
            Edge edge = certain.isEmpty() ? doubtful.remove() : certain.remove();
            if (reachedBy.putIfAbsent(edge.to, Optional.of(edge)) == null) {
                return edge.to;
            }
        }
        return null;
    }

    /** The root first, then by distance. */
    public Set<Node> nodes() {
        return reachedBy.keySet();
    }

    /** The last edge on the way to a node; null for the root. */
    public @Nullable Edge edgeTo(Node node) {
        return reachedBy.getOrDefault(node, Optional.empty()).orElse(null);
    }

    public List<Edge> pathTo(Node node) {
        List<Edge> path = new ArrayList<>();
        for (Edge edge = edgeTo(node); edge != null; edge = edgeTo(edge.from)) {
            path.add(edge);
        }
        Collections.reverse(path);
        return path;
    }

    /** Whether the node is shipped beyond doubt. */
    public boolean isCertain(Node node) {
        for (Edge edge = edgeTo(node); edge != null; edge = edgeTo(edge.from)) {
            if (!edge.doubts.isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** The nodes that pass a test, and all that hold one of them. */
    public Set<Node> holdersOf(Predicate<Node> test) {
        Deque<Node> open = new ArrayDeque<>();
        for (Node node : nodes()) {
            if (test.test(node)) {
                open.add(node);
            }
        }
        Set<Node> found = new HashSet<>();
        for (Node node = open.poll(); node != null; node = open.poll()) {
            for (Node holder : found.add(node) ? node.holders : List.<Node>of()) {
                if (reachedBy.containsKey(holder)) {
                    open.add(holder);
                }
            }
        }
        return found;
    }

    public boolean hasBadNode() {
        for (Node node : nodes()) {
            if (node.isBad()) {
                return true;
            }
        }
        return false;
    }
}
