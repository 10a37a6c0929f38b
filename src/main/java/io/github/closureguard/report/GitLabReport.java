package io.github.closureguard.report;

import io.github.closureguard.api.Result;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** GitLab's Code Quality report, with just the fields that GitLab reads. */
final class GitLabReport {
    private GitLabReport() {}

    static void write(List<Result> results, Writer out) throws IOException {
        JsonOutput.indented(out, json -> {
            json.writeStartArray();
            for (Alert alert : Alerts.of(results)) {
                write(alert, json);
            }
            json.writeEndArray();
        });
        out.write('\n');
    }

    private static void write(Alert alert, JsonGenerator json) {
        json.writeStartObject();
        json.writeStringProperty("description", Words.printable(alert.message()));
        json.writeStringProperty("check_name", alert.ruleId());
        json.writeStringProperty("fingerprint", alert.fingerprint());
        json.writeStringProperty("severity", severity(alert));
        json.writeObjectPropertyStart("location");
        json.writeStringProperty("path", alert.place().path());
        json.writeObjectPropertyStart("lines");
        json.writeNumberProperty("begin", alert.place().line());
        json.writeEndObject();
        json.writeEndObject();
        json.writeEndObject();
    }

    /** GitLab lists the worst first. A check that could not look may hide any number of errors. */
    private static String severity(Alert alert) {
        return switch (alert.severity()) {
            case ERROR -> alert.finding() == null ? "blocker" : "critical";
            case WARNING -> "minor";
            case NOTE -> "info";
        };
    }
}
