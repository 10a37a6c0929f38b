package io.github.closureguard.analysis;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Node;
import io.github.closureguard.rules.Diagnosis;
import io.github.closureguard.worker.Shipment;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The graphs of one shipment: one for each finding, and one for each closure in it. */
final class Pictures {
    private final Shipment shipment;
    private final long maxUnreadBytes;
    private final Map<Node, GraphView> views = new HashMap<>();

    Pictures(Shipment shipment, long maxUnreadBytes) {
        this.shipment = shipment;
        this.maxUnreadBytes = maxUnreadBytes;
    }

    /** Gives the finding the graph that it came from, in which only its own path is marked. */
    Diagnosis illustrate(Diagnosis diagnosis) {
        Finding finding = diagnosis.finding();
        return diagnosis.withFinding(
                finding.withGraph(below(shipment.graph.root, List.of(diagnosis), finding.location())));
    }

    CaptureGraph below(Node node, List<Diagnosis> marked, Location place) {
        Set<Edge> failing = new HashSet<>();
        marked.forEach(diagnosis -> failing.addAll(diagnosis.path()));
        return views.computeIfAbsent(node, _ -> new GraphView(shipment, node, maxUnreadBytes))
                .toCaptureGraph(failing, place);
    }
}
