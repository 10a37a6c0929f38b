package io.github.closureguard.report;

import static io.github.closureguard.Findings.PRICING;
import static io.github.closureguard.Findings.at;
import static io.github.closureguard.Findings.connection;
import static io.github.closureguard.Findings.holding;
import static io.github.closureguard.Findings.request;
import static io.github.closureguard.Findings.result;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Severity;
import io.github.closureguard.policy.Baseline;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class GitLabReportTest {
    @Test
    void aCleanRunIsAnEmptyArray() throws IOException {
        assertThat(report(result(request())).toString()).isEqualTo("[]");
    }

    @Test
    void aCheckThatCouldNotLookRanksAboveAnError() throws IOException {
        List<Problem> problems = List.of(
                new Problem(Problem.Kind.MISSING_ENGINE, "org.apache.spark.rdd.RDD", "", PRICING),
                new Problem(Problem.Kind.MISSING_CLASS, "shop.Rates", ""));

        JsonNode report = report(result(
                request(),
                new Baseline(),
                problems,
                connection(PRICING),
                connection(PRICING).withSeverity(Severity.WARNING),
                connection(PRICING).withSeverity(Severity.NOTE)));

        assertThat(report.findValuesAsString("severity"))
                .containsExactly("critical", "minor", "info", "blocker", "minor");
    }

    @Test
    void aPathIsNotEscapedAndTheDescriptionIsOneLine() throws IOException {
        JsonNode entry = report(result(request(), holding(at("my shop.Größe", "run", 0), "\"x\"\ny")))
                .get(0);

        assertThat(entry.at("/location/path").stringValue()).isEqualTo("my shop/Größe.scala");
        assertThat(entry.at("/location/lines/begin").intValue()).isOne();
        assertThat(entry.get("description").stringValue()).contains("\"x\"\\u000ay", "Path: ", "Fix: ");
    }

    private static JsonNode report(Result result) throws IOException {
        StringWriter out = new StringWriter();
        ClosureGuard.write(result, Format.GITLAB, out);
        return new JsonMapper().readTree(out.toString());
    }
}
