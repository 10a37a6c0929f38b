package io.github.closureguard.analysis;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Size;
import io.github.closureguard.api.Step;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.weight.Scale;
import io.github.closureguard.weight.Weight;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The part of a shipment's graph below one node, as the API shows it. */
final class GraphView {
    private static final int MAX_NODES = 2_000;

    private final Shipment shipment;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Node, Integer> indexes = new HashMap<>();

    private final Scale scale;
    private final Location place;
    private final long maxUnreadBytes;

    GraphView(Shipment shipment, Node root, Location place, long maxUnreadBytes) {
        this.place = place;
        this.maxUnreadBytes = maxUnreadBytes;
        scale = new Scale(shipment.solver, shipment.writtenAt, maxUnreadBytes);
        scale.weigh(root);
        this.shipment = shipment;
        indexOf(root);
    }

    private int indexOf(Node node) {
        return indexes.computeIfAbsent(node, added -> {
            nodes.add(added);
            return nodes.size() - 1;
        });
    }

    CaptureGraph toCaptureGraph(List<Finding> findings) {
        Set<Edge> failing = new HashSet<>();
        for (Finding finding : findings) {
            addPath(shipment.graph.root, finding.path(), failing);
        }
        List<CaptureGraph.Node> shown = new ArrayList<>();
        List<CaptureGraph.Edge> edges = new ArrayList<>();
        for (int from = 0; from < nodes.size(); from++) {
            Node node = nodes.get(from);
            boolean shipped = shipment.graph.nodes().contains(node);
            boolean cut = shipped && nodes.size() > MAX_NODES && !node.edges.isEmpty();
            Judgement judgement = cut ? Judgement.NOT_FOLLOWED : node.judgement();
            Weight weight = scale.weightOf(node);
            shown.add(new CaptureGraph.Node(
                    shipment.program.names.type(node.type()),
                    Explanation.dotted(node.type()),
                    judgement.verdict,
                    judgement.note,
                    weight == null ? Size.NONE : weight.toSize(maxUnreadBytes, place)));
            for (Edge edge : shipped && !cut ? node.edges : List.<Edge>of()) {
                if (isShown(edge) || failing.contains(edge)) {
                    edges.add(new CaptureGraph.Edge(
                            from,
                            indexOf(edge.to),
                            edge.slot.sourceName(),
                            edge.slot.name(),
                            edge.slot.kind(),
                            edge.fate(),
                            shipment.worker().isRead(edge),
                            failing.contains(edge)));
                }
            }
        }
        return new CaptureGraph(shown, edges);
    }

    static boolean isShown(Edge edge) {
        return !edge.isHypothetical() && !Synthetics.isLazyFlag(edge.slot.name());
    }

    private boolean addPath(Node from, List<Step> steps, Set<Edge> path) {
        if (steps.isEmpty()) {
            return true;
        }
        Step step = steps.getFirst();
        for (Edge edge : from.edges) {
            if (edge.slot.sourceName().equals(step.name())
                    && shipment.program.names.type(edge.to.type()).equals(step.type())
                    && (steps.size() == 1 || shipment.graph.edgeTo(edge.to) == edge)
                    && addPath(edge.to, steps.subList(1, steps.size()), path)) {
                path.add(edge);
                return true;
            }
        }
        return false;
    }
}
