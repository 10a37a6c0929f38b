package io.github.closureguard.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Severity;
import io.github.closureguard.api.Step;
import io.github.closureguard.policy.Baseline;
import io.github.closureguard.report.RepositoryPaths.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * What SARIF and GitLab's report list. Hosts show only such entries, so what could not be analysed is among them, or a
 * blind run would look clean. Allowed and baselined findings are left out rather than marked as suppressed, since a
 * reader that ignores suppressions would raise them again.
 */
final class Alerts {
    private final List<Alert> alerts = new ArrayList<>();
    private final Map<String, Integer> occurrences = new HashMap<>();

    private Alerts() {}

    static List<Alert> of(List<Result> results) {
        Alerts all = new Alerts();
        for (Result result : results) {
            RepositoryPaths paths = new RepositoryPaths(result);
            for (Finding finding : result.findings()) {
                all.add(finding, result, paths);
            }
            for (Problem problem : result.problems()) {
                all.add(problem, result, paths);
            }
        }
        return all.alerts;
    }

    /** A remark that has no line to tell its module by. */
    static String inModule(Result result, String remark) {
        String module = result.request().module();
        return module.isEmpty() ? remark : module + ": " + remark;
    }

    private void add(Finding finding, Result result, RepositoryPaths paths) {
        Place place = paths.of(finding.location());
        // The baseline's key, so that a moved line or another compiler does not reopen a dismissed alert.
        String fingerprint = fingerprint(result, place, Baseline.key(finding));
        alerts.add(new Alert(finding.severity(), message(finding), place, fingerprint, finding, false, paths));
    }

    private void add(Problem problem, Result result, RepositoryPaths paths) {
        LogLine remark = Summary.remark(problem, result.request());
        Severity severity = remark.level() == LogLine.Level.ERROR ? Severity.ERROR : Severity.WARNING;
        Location location = problem.location();
        Place place = location == null ? paths.ofModule() : paths.of(location);
        String message = location == null ? inModule(result, remark.text()) : remark.text();
        // A subject may hold a line, or a path that differs from one checkout to the next.
        String subject = paths.withoutRoot(problem.subject()).replaceFirst(", line \\d+$", "");
        String fingerprint = fingerprint(result, place, problem.kind() + "\n" + subject);
        alerts.add(new Alert(
                severity, message, place, fingerprint, null, problem.kind() == Problem.Kind.MISSING_CLASS, paths));
    }

    /** A hash, and a running number for the entries that share it. */
    private String fingerprint(Result result, Place place, String key) {
        String identity = String.join("\n", result.request().module(), place.path(), key);
        String hash =
                UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString().replace("-", "");
        int occurrence = occurrences.getOrDefault(hash, 0) + 1;
        occurrences.put(hash, occurrence);
        return hash + ':' + occurrence;
    }

    private static String message(Finding finding) {
        StringBuilder text =
                new StringBuilder(finding.message()).append(". Path: ").append(finding.subject());
        for (Step step : finding.path()) {
            text.append(" -> ").append(TextReport.hop(step));
        }
        text.append('.');
        return finding.fix().isEmpty() ? text.toString() : text + " Fix: " + finding.fix();
    }
}
