package io.github.closureguard.report;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Result;
import io.github.closureguard.policy.Baseline;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** GitLab's Code Quality report. It has no place for remarks on the run, so those are entries like the findings. */
final class GitLabReport {
    private final Result result;
    private final JsonGenerator json;
    private final Fingerprints fingerprints;
    private final RepositoryPaths paths;

    private GitLabReport(Result result, JsonGenerator json, Fingerprints fingerprints) {
        this.result = result;
        this.json = json;
        this.fingerprints = fingerprints;
        paths = new RepositoryPaths(result);
    }

    static void write(List<Result> results, Writer out) throws IOException {
        Fingerprints fingerprints = new Fingerprints();
        JsonOutput.indented(out, json -> {
            json.writeStartArray();
            for (Result result : results) {
                new GitLabReport(result, json, fingerprints).writeModule();
            }
            json.writeEndArray();
        });
        out.write('\n');
    }

    private void writeModule() {
        for (Finding finding : result.findings()) {
            String severity = switch (finding.severity()) {
                case ERROR -> "critical";
                case WARNING -> "minor";
                case NOTE -> "info";
            };
            writeEntry(
                    finding.rule().id(),
                    severity,
                    SarifReport.message(finding),
                    Baseline.key(finding),
                    paths.path(finding.location()),
                    finding.location().line());
        }
        for (Problem problem : result.problems()) {
            LogLine remark = Summary.remark(problem, result.request());
            Location location = problem.location();
            writeEntry(
                    "not-analysed",
                    remark.level() == LogLine.Level.ERROR ? "blocker" : "minor",
                    remark.text(),
                    problem.kind() + " " + problem.subject(),
                    location == null ? paths.module() : paths.path(location),
                    location == null ? 0 : location.line());
        }
    }

    private void writeEntry(String check, String severity, String text, String key, String path, int line) {
        json.writeStartObject();
        json.writeStringProperty("description", Words.printable(text));
        json.writeStringProperty("check_name", check);
        json.writeStringProperty(
                "fingerprint", fingerprints.nextHashed(result.request().module(), path, key));
        json.writeStringProperty("severity", severity);
        json.writeObjectPropertyStart("location");
        json.writeStringProperty("path", path);
        json.writeObjectPropertyStart("lines");
        json.writeNumberProperty("begin", Math.max(line, 1));
        json.writeEndObject();
        json.writeEndObject();
        json.writeEndObject();
    }
}
