package io.github.closureguard.analysis;

import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.Node;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.weight.Scale;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An object that a caller puts into a graph, with all that it holds. A {@link Probe} may meet it in many places. */
final class Addition {
    final Graph graph;

    /** Sizes are left aside. */
    final Risk risk;

    private final PointsToSolver solver;
    private final ProgramPoint writtenAt;
    private final long maxUnreadBytes;
    private @Nullable Risk size;
    private @Nullable Set<Object> makeUp;

    Addition(PointsToSolver solver, Visit.Draft draft, AbstractObject value, long maxUnreadBytes) {
        this.solver = solver;
        this.maxUnreadBytes = maxUnreadBytes;
        writtenAt = draft.writtenAt();
        graph = draft.builder().graphOf(value);
        risk = Risk.of(solver.program, graph);
    }

    Risk size() {
        if (size == null) {
            size = sizeOf(graph.root);
        }
        return size;
    }

    private Risk sizeOf(Node root) {
        return Risk.of(new Scale(solver, writtenAt, maxUnreadBytes).weigh(root), maxUnreadBytes);
    }

    /** What the rules go by: the code in the graph, the slots that are filled, and its weight. */
    Set<Object> makeUp() {
        if (makeUp == null) {
            makeUp = findMakeUp();
        }
        return makeUp;
    }

    private Set<Object> findMakeUp() {
        Set<Object> parts = new HashSet<>(Set.of(graph.root.type()));
        Set<List<Object>> weighed = new HashSet<>();
        for (Node node : graph.nodes()) {
            for (Edge edge : node.edges) {
                parts.add(List.of(edge.slot, edge.to.type(), edge.to.value.kind, edge.doubts.isEmpty()));
                if (edge.isOuter() && weighed.add(List.of(edge.slot, edge.to))) {
                    parts.add(List.of(edge.slot, sizeOf(edge.to)));
                }
            }
            if (node.value.isExact() && node.value.origin != null) {
                parts.add(node.value.origin.instruction());
            }
        }
        return parts;
    }
}
