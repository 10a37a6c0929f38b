package io.github.closureguard.analysis;

import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Rule;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.ir.Instruction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the analysis of one class yields. Harvests are merged in a fixed order, so threads make no difference. */
final class ClassResults {
    /** Findings by their cause: one cause can be reached under many callers and through many sinks. */
    final Map<String, Finding> findings = new LinkedHashMap<>();
    /** The instructions that make a shipped closure or function object. */
    final Set<Instruction> shipped = new HashSet<>();
    /** Those of them that make an object of a named class, which are not counted as closures beforehand. */
    final Set<Instruction> shippedObjects = new HashSet<>();

    final Set<MethodInfo> workerMethods = new HashSet<>();
    final Map<Object, ClosureReport> reports = new LinkedHashMap<>();

    void add(Finding finding) {
        Location at = finding.location();
        StringBuilder cause =
                new StringBuilder(at.sourcePath() + ":" + at.line() + " " + at.className() + " " + at.method());
        cause.append(' ').append(finding.rule()).append(' ').append(finding.culprit());
        if (!finding.path().isEmpty() && finding.rule() == Rule.NON_SERIALIZABLE_CAPTURE) {
            cause.append(' ')
                    .append(finding.path().get(finding.path().size() - 1).name());
        }
        Finding known = findings.get(cause.toString());
        if (known == null || finding.severity().compareTo(known.severity()) < 0) {
            findings.put(cause.toString(), finding);
        }
    }

    void add(Object closure, ClosureReport report) {
        ClosureReport known = reports.get(closure);
        if (known == null || known.shipments().isEmpty()) {
            reports.put(closure, report);
            return;
        }
        List<ClosureReport.Shipment> shipments = new ArrayList<>(known.shipments());
        for (ClosureReport.Shipment added : report.shipments()) {
            int twin = 0;
            while (twin < shipments.size() && !shipments.get(twin).sink().equals(added.sink())) {
                twin++;
            }
            if (twin == shipments.size()) {
                shipments.add(added);
            } else if (added.findings().size() > shipments.get(twin).findings().size()) {
                shipments.set(twin, added);
            }
        }
        reports.put(
                closure,
                new ClosureReport(
                        known.location(),
                        known.subject(),
                        known.shape(),
                        known.bytecodeName(),
                        known.anatomy(),
                        shipments,
                        ""));
    }

    void addAll(ClassResults other) {
        for (Finding finding : other.findings.values()) {
            add(finding);
        }
        for (Map.Entry<Object, ClosureReport> report : other.reports.entrySet()) {
            add(report.getKey(), report.getValue());
        }
        shipped.addAll(other.shipped);
        shippedObjects.addAll(other.shippedObjects);
        workerMethods.addAll(other.workerMethods);
    }
}
