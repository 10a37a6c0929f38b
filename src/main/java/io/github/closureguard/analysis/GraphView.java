package io.github.closureguard.analysis;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Size;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.weight.Scale;
import io.github.closureguard.weight.Weight;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The part of a shipment's graph below one node, as the API shows it. It is weighed once, however often it is shown. */
final class GraphView {
    private static final int MAX_NODES = 2_000;

    private final Shipment shipment;
    private final Node root;
    private final Scale scale;
    private final long maxUnreadBytes;

    GraphView(Shipment shipment, Node root, long maxUnreadBytes) {
        this.shipment = shipment;
        this.root = root;
        this.maxUnreadBytes = maxUnreadBytes;
        scale = new Scale(shipment.solver, shipment.writtenAt, maxUnreadBytes);
        scale.weigh(root);
    }

    /**
     * @param failing the edges to mark, which are shown however large the graph is
     * @param place where the reader is, so that lines of other files are named with their file
     */
    CaptureGraph toCaptureGraph(Set<Edge> failing, Location place) {
        List<Node> nodes = new ArrayList<>(List.of(root));
        Map<Node, Integer> indexes = new HashMap<>(Map.of(root, 0));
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
            for (Edge edge : node.edges) {
                if (failing.contains(edge) || (shipped && !cut && isShown(edge))) {
                    if (indexes.putIfAbsent(edge.to, nodes.size()) == null) {
                        nodes.add(edge.to);
                    }
                    edges.add(new CaptureGraph.Edge(
                            from,
                            indexes.getOrDefault(edge.to, 0),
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
}
