package io.github.closureguard.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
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
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * SARIF 2.1.0. Allowed and baselined findings are left out rather than marked as suppressed, since a reader that
 * ignores suppressions would raise them again.
 */
final class SarifReport {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

    private final Result result;
    private final JsonGenerator json;
    private final SarifPaths paths;
    private final Map<String, Integer> occurrences = new HashMap<>();

    private SarifReport(Result result, JsonGenerator json) {
        this.result = result;
        this.json = json;
        paths = new SarifPaths(result);
    }

    static void write(Result result, Writer out) throws IOException {
        try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
            json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
            json.setPrettyPrinter(new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter(" ", "\n")));
            new SarifReport(result, json).writeLog();
        }
        out.write('\n');
    }

    private void writeLog() throws IOException {
        json.writeStartObject();
        json.writeStringField("$schema", SCHEMA);
        json.writeStringField("version", "2.1.0");
        startOnlyElement("runs");
        writeTool();
        writeInvocation();
        json.writeArrayFieldStart("results");
        for (Finding finding : result.findings()) {
            writeResult(finding);
        }
        json.writeEndArray();
        endOnlyElement();
        json.writeEndObject();
    }

    private void writeTool() throws IOException {
        json.writeObjectFieldStart("tool");
        json.writeObjectFieldStart("driver");
        json.writeStringField("name", "closureguard");
        json.writeStringField("version", Product.version());
        json.writeArrayFieldStart("rules");
        for (Rule rule : Rule.values()) {
            RuleHelp help = RuleHelp.of(rule);
            json.writeStartObject();
            json.writeStringField("id", rule.id());
            writeText("shortDescription", help.title());
            writeText("fullDescription", help.fault());
            json.writeObjectFieldStart("help");
            json.writeStringField("text", help.fault() + "\n\nFix: " + help.remedy());
            json.writeStringField("markdown", help.fault() + "\n\n**Fix:** " + help.remedy());
            json.writeEndObject();
            json.writeObjectFieldStart("defaultConfiguration");
            json.writeStringField("level", "error");
            json.writeEndObject();
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
        json.writeEndObject();
    }

    private void writeInvocation() throws IOException {
        startOnlyElement("invocations");
        Outcome outcome = result.outcome();
        json.writeBooleanField("executionSuccessful", outcome == Outcome.PASSED || outcome == Outcome.FAILED);
        json.writeArrayFieldStart("toolExecutionNotifications");
        for (Problem problem : result.problems()) {
            writeNotification(Summary.remark(problem, result.request()), problem.location());
        }
        json.writeEndArray();
        json.writeArrayFieldStart("toolConfigurationNotifications");
        for (LogLine remark : Summary.outdatedSettings(result)) {
            writeNotification(remark, null);
        }
        json.writeEndArray();
        endOnlyElement();
    }

    private void writeNotification(LogLine remark, @Nullable Location location) throws IOException {
        json.writeStartObject();
        json.writeStringField("level", lowerCase(remark.level()));
        writeText("message", remark.text());
        if (location != null) {
            startOnlyElement("locations");
            writePhysical(location);
            endOnlyElement();
        }
        json.writeEndObject();
    }

    private void writeResult(Finding finding) throws IOException {
        json.writeStartObject();
        json.writeStringField("ruleId", finding.rule().id());
        json.writeNumberField("ruleIndex", indexOf(finding.rule()));
        json.writeStringField("level", lowerCase(finding.severity()));
        writeText("message", message(finding));
        startOnlyElement("locations");
        writePhysical(finding.location());
        startOnlyElement("logicalLocations");
        json.writeStringField(
                "fullyQualifiedName",
                finding.location().className() + '.' + finding.location().method());
        json.writeStringField("kind", "function");
        endOnlyElement();
        endOnlyElement();

        // The baseline's key, so that a moved line or another compiler does not reopen a dismissed alert.
        String key = Baseline.key(finding).replace('\n', ' ');
        int occurrence = occurrences.getOrDefault(key, 0) + 1;
        occurrences.put(key, occurrence);
        json.writeObjectFieldStart("partialFingerprints");
        json.writeStringField("closureguard/v1", key + ' ' + occurrence);
        json.writeEndObject();

        writeCodeFlow(finding);
        json.writeEndObject();
    }

    private void writeCodeFlow(Finding finding) throws IOException {
        startOnlyElement("codeFlows");
        startOnlyElement("threadFlows");
        json.writeArrayFieldStart("locations");
        Location place = finding.location();
        writeHop(place, finding.subject());
        for (Step step : finding.path()) {
            // Viewers need a place for each hop, so one that has none stays where the last one was.
            place = step.location() == null ? place : step.location();
            writeHop(place, TextReport.hop(step) + (step.reason().isEmpty() ? "" : ", " + step.reason()));
        }
        Location code = finding.offendingCode();
        if (code != null) {
            writeHop(code, "on the worker");
        }
        json.writeEndArray();
        endOnlyElement();
        endOnlyElement();
    }

    private void writeHop(Location location, String text) throws IOException {
        json.writeStartObject();
        json.writeObjectFieldStart("location");
        writePhysical(location);
        writeText("message", text);
        json.writeEndObject();
        json.writeEndObject();
    }

    private void writePhysical(Location location) throws IOException {
        json.writeObjectFieldStart("physicalLocation");
        json.writeObjectFieldStart("artifactLocation");
        json.writeStringField("uri", paths.uri(location));
        json.writeEndObject();
        if (location.line() > 0) {
            json.writeObjectFieldStart("region");
            json.writeNumberField("startLine", location.line());
            json.writeEndObject();
        }
        json.writeEndObject();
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

    /** In SARIF's plain text, {@code [a](b)} is a link. Generic Scala code in a fix can look like one. */
    private void writeText(String field, String text) throws IOException {
        String printable = Words.printable(text);
        json.writeObjectFieldStart(field);
        json.writeStringField(
                "text", printable.contains("](") ? printable.replace("[", "\\[").replace("]", "\\]") : printable);
        json.writeEndObject();
    }

    private void startOnlyElement(String array) throws IOException {
        json.writeArrayFieldStart(array);
        json.writeStartObject();
    }

    private void endOnlyElement() throws IOException {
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
