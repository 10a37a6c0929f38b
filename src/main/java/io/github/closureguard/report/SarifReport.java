package io.github.closureguard.report;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Step;
import io.github.closureguard.policy.Baseline;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * SARIF 2.1.0. Allowed and baselined findings are left out rather than marked as suppressed, since a reader that
 * ignores suppressions would raise them again.
 */
final class SarifReport {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

    private final List<Result> results;
    private final JsonGenerator json;
    private final Fingerprints fingerprints = new Fingerprints();

    private SarifReport(List<Result> results, JsonGenerator json) {
        this.results = results;
        this.json = json;
    }

    static void write(List<Result> results, Writer out) throws IOException {
        JsonOutput.indented(out, json -> new SarifReport(results, json).writeLog());
        out.write('\n');
    }

    private void writeLog() {
        json.writeStartObject();
        json.writeStringProperty("$schema", SCHEMA);
        json.writeStringProperty("version", "2.1.0");
        startOnlyElement("runs");
        writeTool();
        json.writeArrayPropertyStart("invocations");
        for (Result result : results) {
            writeInvocation(result);
        }
        json.writeEndArray();
        json.writeArrayPropertyStart("results");
        for (Result result : results) {
            RepositoryPaths paths = new RepositoryPaths(result);
            for (Finding finding : result.findings()) {
                writeResult(finding, paths);
            }
        }
        json.writeEndArray();
        endOnlyElement();
        json.writeEndObject();
    }

    private void writeTool() {
        json.writeObjectPropertyStart("tool");
        json.writeObjectPropertyStart("driver");
        json.writeStringProperty("name", "closureguard");
        json.writeStringProperty("version", Product.version());
        json.writeArrayPropertyStart("rules");
        for (Rule rule : Rule.values()) {
            RuleHelp help = RuleHelp.of(rule);
            json.writeStartObject();
            json.writeStringProperty("id", rule.id());
            writeText("shortDescription", help.title());
            writeText("fullDescription", help.fault());
            json.writeObjectPropertyStart("help");
            json.writeStringProperty("text", help.fault() + "\n\nFix: " + help.remedy());
            json.writeStringProperty("markdown", help.fault() + "\n\n**Fix:** " + help.remedy());
            json.writeEndObject();
            json.writeObjectPropertyStart("defaultConfiguration");
            json.writeStringProperty("level", "error");
            json.writeEndObject();
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
        json.writeEndObject();
    }

    private void writeInvocation(Result result) {
        RepositoryPaths paths = new RepositoryPaths(result);
        json.writeStartObject();
        Outcome outcome = result.outcome();
        json.writeBooleanProperty("executionSuccessful", outcome == Outcome.PASSED || outcome == Outcome.FAILED);
        json.writeArrayPropertyStart("toolExecutionNotifications");
        for (Problem problem : result.problems()) {
            writeNotification(Summary.remark(problem, result.request()), problem.location(), paths);
        }
        json.writeEndArray();
        json.writeArrayPropertyStart("toolConfigurationNotifications");
        for (LogLine remark : Summary.outdatedSettings(result)) {
            writeNotification(remark, null, paths);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void writeNotification(LogLine remark, @Nullable Location location, RepositoryPaths paths) {
        json.writeStartObject();
        json.writeStringProperty("level", lowerCase(remark.level()));
        writeText("message", remark.text());
        if (location != null) {
            startOnlyElement("locations");
            writePhysical(location, paths);
            endOnlyElement();
        }
        json.writeEndObject();
    }

    private void writeResult(Finding finding, RepositoryPaths paths) {
        json.writeStartObject();
        json.writeStringProperty("ruleId", finding.rule().id());
        json.writeNumberProperty("ruleIndex", indexOf(finding.rule()));
        json.writeStringProperty("level", lowerCase(finding.severity()));
        writeText("message", message(finding));
        startOnlyElement("locations");
        writePhysical(finding.location(), paths);
        startOnlyElement("logicalLocations");
        json.writeStringProperty(
                "fullyQualifiedName",
                finding.location().className() + '.' + finding.location().method());
        json.writeStringProperty("kind", "function");
        endOnlyElement();
        endOnlyElement();

        // The baseline's key, so that a moved line or another compiler does not reopen a dismissed alert.
        json.writeObjectPropertyStart("partialFingerprints");
        json.writeStringProperty("closureguard/v1", fingerprints.next(Baseline.key(finding)));
        json.writeEndObject();

        writeCodeFlow(finding, paths);
        json.writeEndObject();
    }

    private void writeCodeFlow(Finding finding, RepositoryPaths paths) {
        startOnlyElement("codeFlows");
        startOnlyElement("threadFlows");
        json.writeArrayPropertyStart("locations");
        Location place = finding.location();
        writeHop(paths, place, finding.subject());
        for (Step step : finding.path()) {
            // Viewers need a place for each hop, so one that has none stays where the last one was.
            place = step.location() == null ? place : step.location();
            writeHop(paths, place, TextReport.hop(step) + (step.reason().isEmpty() ? "" : ", " + step.reason()));
        }
        Location code = finding.offendingCode();
        if (code != null) {
            writeHop(paths, code, "on the worker");
        }
        json.writeEndArray();
        endOnlyElement();
        endOnlyElement();
    }

    private void writeHop(RepositoryPaths paths, Location location, String text) {
        json.writeStartObject();
        json.writeObjectPropertyStart("location");
        writePhysical(location, paths);
        writeText("message", text);
        json.writeEndObject();
        json.writeEndObject();
    }

    private void writePhysical(Location location, RepositoryPaths paths) {
        json.writeObjectPropertyStart("physicalLocation");
        json.writeObjectPropertyStart("artifactLocation");
        json.writeStringProperty("uri", paths.uri(location));
        json.writeEndObject();
        if (location.line() > 0) {
            json.writeObjectPropertyStart("region");
            json.writeNumberProperty("startLine", location.line());
            json.writeEndObject();
        }
        json.writeEndObject();
    }

    static String message(Finding finding) {
        StringBuilder text =
                new StringBuilder(finding.message()).append(". Path: ").append(finding.subject());
        for (Step step : finding.path()) {
            text.append(" -> ").append(TextReport.hop(step));
        }
        text.append('.');
        return finding.fix().isEmpty() ? text.toString() : text + " Fix: " + finding.fix();
    }

    /** In SARIF's plain text, {@code [a](b)} is a link. Generic Scala code in a fix can look like one. */
    private void writeText(String field, String text) {
        String printable = Words.printable(text);
        json.writeObjectPropertyStart(field);
        json.writeStringProperty(
                "text", printable.contains("](") ? printable.replace("[", "\\[").replace("]", "\\]") : printable);
        json.writeEndObject();
    }

    private void startOnlyElement(String array) {
        json.writeArrayPropertyStart(array);
        json.writeStartObject();
    }

    private void endOnlyElement() {
        json.writeEndObject();
        json.writeEndArray();
    }

    private static int indexOf(Rule rule) {
        return List.of(Rule.values()).indexOf(rule);
    }

    private static String lowerCase(Enum<?> level) {
        return level.name().toLowerCase(Locale.ROOT);
    }
}
