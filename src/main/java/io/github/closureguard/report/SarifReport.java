package io.github.closureguard.report;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import io.github.closureguard.api.Step;
import io.github.closureguard.report.RepositoryPaths.Place;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import tools.jackson.core.JsonGenerator;

/** SARIF 2.1.0. All modules share one run, since code hosts take only a few runs in a file. */
final class SarifReport {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

    private static final RuleHelp NOT_ANALYSED = new RuleHelp(
            "Code could not be analysed",
            "The check could not see a part of the code, so errors in that part go unreported.",
            "Correct the input, class path or pattern that the message names. If it names a closure, test that closure by"
                    + " serializing it.");

    private final List<Result> results;
    private final List<Alert> alerts;
    private final JsonGenerator json;
    private final List<String> ruleIds = new ArrayList<>();
    private final SourceLines sourceLines = new SourceLines();

    private SarifReport(List<Result> results, JsonGenerator json) {
        this.results = results;
        this.json = json;
        alerts = Alerts.of(results);
    }

    /**
     * Writes the log.
     *
     * @param category keeps an upload from replacing that of another module; if empty, the upload names one
     */
    static void write(List<Result> results, String category, Writer out) throws IOException {
        JsonOutput.indented(out, json -> new SarifReport(results, json).writeLog(category));
        out.write('\n');
    }

    private void writeLog(String category) {
        json.writeStartObject();
        json.writeStringProperty("$schema", SCHEMA);
        json.writeStringProperty("version", "2.1.0");
        startOnlyElement("runs");
        writeTool();
        if (!category.isEmpty()) {
            json.writeObjectPropertyStart("automationDetails");
            // GitHub takes what follows the last slash for the name of this one run.
            json.writeStringProperty("id", "closureguard/" + category + '/');
            json.writeEndObject();
        }
        writeInvocation();
        json.writeStringProperty("columnKind", "utf16CodeUnits");
        json.writeArrayPropertyStart("results");
        for (Alert alert : alerts) {
            // Engines lack optional dependencies for good, and an alert for that could never be closed.
            if (!alert.isMissingClass() || alert.severity() == Severity.ERROR) {
                writeResult(alert);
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
            writeRule(rule.id(), RuleHelp.of(rule));
        }
        writeRule(Alert.NOT_ANALYSED, NOT_ANALYSED);
        json.writeEndArray();
        json.writeEndObject();
        json.writeEndObject();
    }

    private void writeRule(String id, RuleHelp help) {
        ruleIds.add(id);
        json.writeStartObject();
        json.writeStringProperty("id", id);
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

    private void writeInvocation() {
        startOnlyElement("invocations");
        boolean successful = true;
        for (Result result : results) {
            successful &= result.outcome() == Outcome.PASSED || result.outcome() == Outcome.FAILED;
        }
        json.writeBooleanProperty("executionSuccessful", successful);
        json.writeArrayPropertyStart("toolExecutionNotifications");
        for (Alert alert : alerts) {
            if (alert.finding() == null) {
                json.writeStartObject();
                writeAlert(alert);
                json.writeEndObject();
            }
        }
        json.writeEndArray();
        json.writeArrayPropertyStart("toolConfigurationNotifications");
        for (Result result : results) {
            for (LogLine remark : Summary.outdatedSettings(result)) {
                json.writeStartObject();
                json.writeStringProperty("level", lowerCase(remark.level()));
                writeText("message", Alerts.inModule(result, remark.text()));
                json.writeEndObject();
            }
        }
        json.writeEndArray();
        endOnlyElement();
    }

    private void writeResult(Alert alert) {
        json.writeStartObject();
        json.writeStringProperty("ruleId", alert.ruleId());
        json.writeNumberProperty("ruleIndex", ruleIds.indexOf(alert.ruleId()));
        writeAlert(alert);
        json.writeObjectPropertyStart("partialFingerprints");
        // The only name that GitHub reads.
        json.writeStringProperty("primaryLocationLineHash", alert.fingerprint());
        json.writeEndObject();
        Finding finding = alert.finding();
        if (finding != null) {
            writeCodeFlow(finding, alert.paths());
        }
        json.writeEndObject();
    }

    /** What a result and a notification have in common. */
    private void writeAlert(Alert alert) {
        json.writeStringProperty("level", lowerCase(alert.severity()));
        writeText("message", alert.message());
        startOnlyElement("locations");
        writePhysical(alert.place());
        Finding finding = alert.finding();
        if (finding != null) {
            startOnlyElement("logicalLocations");
            json.writeStringProperty(
                    "fullyQualifiedName",
                    finding.location().className() + '.' + finding.location().method());
            json.writeStringProperty("kind", "function");
            endOnlyElement();
        }
        endOnlyElement();
    }

    private void writeCodeFlow(Finding finding, RepositoryPaths paths) {
        startOnlyElement("codeFlows");
        startOnlyElement("threadFlows");
        json.writeArrayPropertyStart("locations");
        Place place = paths.of(finding.location());
        writeHop(place, finding.subject());
        for (Step step : finding.path()) {
            // Viewers need a place for each hop, so one that has none stays where the last one was.
            place = step.location() == null ? place : paths.of(step.location());
            writeHop(place, TextReport.hop(step) + (step.reason().isEmpty() ? "" : ", " + step.reason()));
        }
        Location code = finding.offendingCode();
        if (code != null) {
            writeHop(paths.of(code), "on the worker");
        }
        json.writeEndArray();
        endOnlyElement();
        endOnlyElement();
    }

    private void writeHop(Place place, String text) {
        json.writeStartObject();
        json.writeObjectPropertyStart("location");
        writePhysical(place);
        writeText("message", text);
        json.writeEndObject();
        json.writeEndObject();
    }

    private void writePhysical(Place place) {
        json.writeObjectPropertyStart("physicalLocation");
        json.writeObjectPropertyStart("artifactLocation");
        json.writeStringProperty("uri", place.uri());
        json.writeEndObject();
        // GitHub requires columns, and class files have none. So the region is the line without its margins.
        String text = textOf(place).stripTrailing();
        json.writeObjectPropertyStart("region");
        json.writeNumberProperty("startLine", place.line());
        json.writeNumberProperty(
                "startColumn", text.length() - text.stripLeading().length() + 1);
        json.writeNumberProperty("endLine", place.line());
        json.writeNumberProperty("endColumn", text.length() + 1);
        json.writeEndObject();
        json.writeEndObject();
    }

    private String textOf(Place place) {
        Path source = place.source();
        List<String> lines = source == null ? List.of() : sourceLines.of(source);
        return place.line() <= lines.size() ? lines.get(place.line() - 1) : "";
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

    private static String lowerCase(Enum<?> level) {
        return level.name().toLowerCase(Locale.ROOT);
    }
}
