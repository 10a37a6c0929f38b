package io.github.closureguard.analysis;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.ClosureReport.Shipment;
import io.github.closureguard.api.Finding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** One closure has a graph for each sink and caller. Chooses those that its report shows. */
final class ClosureReports {
    private ClosureReports() {}

    /** Keeps each shipment with findings, since it is not yet known which of those will be reported. */
    static ClosureReport merge(ClosureReport known, ClosureReport added) {
        List<Shipment> shipments = new ArrayList<>(known.shipments());
        for (Shipment shipment : added.shipments()) {
            if (!shipment.findings().isEmpty()
                    || shipments.stream().noneMatch(other -> other.sink().equals(shipment.sink()))) {
                shipments.add(shipment);
            }
        }
        return withShipments(known, shipments);
    }

    /** Leaves for each sink the shipments that reported findings came from, or else the first with the most findings. */
    static void narrow(List<ClosureReport> reports, List<Finding> reported) {
        // A reported finding may be a copy, but it still has the one graph that was made for it.
        Set<CaptureGraph> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
        reported.stream().map(Finding::graph).filter(Objects::nonNull).forEach(chosen::add);
        reports.replaceAll(report -> {
            Map<String, List<Shipment>> bySink = new LinkedHashMap<>();
            for (Shipment shipment : report.shipments()) {
                bySink.computeIfAbsent(shipment.sink(), _ -> new ArrayList<>()).add(shipment);
            }
            List<Shipment> kept = new ArrayList<>();
            bySink.values().forEach(rivals -> kept.addAll(choose(rivals, chosen)));
            return withShipments(report, kept);
        });
    }

    private static List<Shipment> choose(List<Shipment> rivals, Set<CaptureGraph> reported) {
        List<Shipment> origins = new ArrayList<>();
        Shipment fullest = rivals.getFirst();
        for (Shipment rival : rivals) {
            if (rival.findings().stream().map(Finding::graph).anyMatch(reported::contains)) {
                origins.add(rival);
            }
            fullest = rival.findings().size() > fullest.findings().size() ? rival : fullest;
        }
        return origins.isEmpty() ? List.of(fullest) : origins;
    }

    private static ClosureReport withShipments(ClosureReport report, List<Shipment> shipments) {
        return new ClosureReport(
                report.location(),
                report.subject(),
                report.shape(),
                report.bytecodeName(),
                report.anatomy(),
                shipments,
                report.whyLocal());
    }
}
