package io.github.closureguard.analysis;

import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Models;
import io.github.closureguard.rules.Diagnosis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the analysis of one class yields. Results are merged in a fixed order, so threads make no difference. */
final class ClassResults {
    /** Findings by their cause, and then by the caller that brings it. One cause can be reached in many ways. */
    private final Map<String, Map<String, Finding>> findings = new LinkedHashMap<>();
    /** The instructions that make a shipped closure or function object. */
    final Set<Instruction> shipped = new HashSet<>();
    /** Those of them that make an object of a named class, which are not counted as closures beforehand. */
    final Set<Instruction> shippedObjects = new HashSet<>();

    /** The checked classes of which an object is shipped beyond doubt, and the instructions that make those objects. */
    final Set<Object> judged = new HashSet<>();

    private final Set<List<Object>> fieldCauses = new HashSet<>();

    final Set<MethodInfo> workerMethods = new HashSet<>();
    final Map<Object, ClosureReport> reports = new LinkedHashMap<>();

    /** A sink that is in doubt does not settle a closure that is written for an engine, and may reach it in other ways. */
    boolean settles(Site closure, Models models) {
        Instruction made = closure.instruction();
        return shipped.contains(made) && (judged.contains(made) || models.shipperOf(made.type()) == null);
    }

    /** Whether the same field has given a finding that is at least as severe. */
    boolean hasCauseOf(Diagnosis diagnosis) {
        return diagnosis.field() != null
                && (fieldCauses.contains(fieldCause(diagnosis, Severity.ERROR))
                        || fieldCauses.contains(
                                fieldCause(diagnosis, diagnosis.finding().severity())));
    }

    private static List<Object> fieldCause(Diagnosis diagnosis, Severity severity) {
        return Arrays.asList(
                diagnosis.field(),
                diagnosis.finding().rule(),
                diagnosis.finding().culprit(),
                severity);
    }

    void add(Diagnosis diagnosis) {
        Finding finding = diagnosis.finding();
        fieldCauses.add(fieldCause(diagnosis, finding.severity()));
        Location at = finding.location();
        StringBuilder cause =
                new StringBuilder(at.sourcePath() + ":" + at.line() + " " + at.className() + " " + at.method());
        cause.append(' ').append(finding.rule()).append(' ').append(finding.culprit());
        if (!finding.path().isEmpty() && finding.rule() == Rule.NON_SERIALIZABLE_CAPTURE) {
            cause.append(' ').append(finding.path().getLast().name());
        }
        Location caller = diagnosis.caller();
        add(
                cause.toString(),
                caller == null ? "" : caller.sourcePath() + ":" + caller.line() + " " + caller.method(),
                finding);
    }

    private void add(String cause, String caller, Finding finding) {
        findings.computeIfAbsent(cause, _ -> new LinkedHashMap<>()).merge(caller, finding, ClassResults::merge);
    }

    /** Two closures on one line make one finding, which only the edits for both remove. */
    private static Finding merge(Finding known, Finding added) {
        boolean replaces = isMoreTelling(added, known);
        Finding kept = replaces ? added : known;
        Finding other = replaces ? known : added;
        if (known.severity() != added.severity() || !kept.remedy().hasEdits()) {
            return kept;
        }
        return other.remedy().hasEdits() ? kept.withRemedy(kept.remedy().and(other.remedy())) : other;
    }

    /** A field of a class is found through each class that holds that one, too. */
    private static boolean isMoreTelling(Finding added, Finding known) {
        int bySeverity = added.severity().compareTo(known.severity());
        return bySeverity < 0
                || (bySeverity == 0
                        && added.sink().equals(known.sink())
                        && !added.subject().equals(known.subject())
                        && added.path().size() < known.path().size());
    }

    /** One for each caller that brings a cause, unless the closure has that cause, as surely, whoever calls. */
    List<Finding> findings() {
        List<Finding> all = new ArrayList<>();
        for (Map<String, Finding> byCaller : findings.values()) {
            Finding own = byCaller.get("");
            List<Finding> brought = new ArrayList<>(byCaller.values());
            brought.removeIf(finding -> own != null && finding.severity().compareTo(own.severity()) >= 0);
            all.addAll(brought.isEmpty() && own != null ? List.of(own) : brought);
        }
        return all;
    }

    void add(Object closure, ClosureReport report) {
        ClosureReport known = reports.get(closure);
        reports.put(
                closure, known == null || known.shipments().isEmpty() ? report : ClosureReports.merge(known, report));
    }

    void addAll(ClassResults other) {
        for (Map.Entry<String, Map<String, Finding>> cause : other.findings.entrySet()) {
            for (Map.Entry<String, Finding> caller : cause.getValue().entrySet()) {
                add(cause.getKey(), caller.getKey(), caller.getValue());
            }
        }
        for (Map.Entry<Object, ClosureReport> report : other.reports.entrySet()) {
            add(report.getKey(), report.getValue());
        }
        shipped.addAll(other.shipped);
        judged.addAll(other.judged);
        fieldCauses.addAll(other.fieldCauses);
        shippedObjects.addAll(other.shippedObjects);
        workerMethods.addAll(other.workerMethods);
    }
}
