package io.github.closureguard.report;

import static io.github.closureguard.Findings.PRICING;
import static io.github.closureguard.Findings.at;
import static io.github.closureguard.Findings.connection;
import static io.github.closureguard.Findings.finding;
import static io.github.closureguard.Findings.holding;
import static io.github.closureguard.Findings.request;
import static io.github.closureguard.Findings.result;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import io.github.closureguard.policy.Baseline;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SarifReportTest {
    private static final String URI = "/results/0/locations/0/physicalLocation/artifactLocation/uri";
    private static final String REGION = "/results/0/locations/0/physicalLocation/region";
    private static final JsonMapper JSON = new JsonMapper();
    private static Schema schema;

    @TempDir
    Path folder;

    @BeforeAll
    static void readSchema() throws IOException {
        SchemaRegistryConfig strict =
                SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build();
        try (InputStream in = SarifReportTest.class.getResourceAsStream("/schema/sarif-schema-2.1.0.json")) {
            schema = SchemaRegistry.withDefaultDialect(
                            SpecificationVersion.DRAFT_7, registry -> registry.schemaRegistryConfig(strict))
                    .getSchema(in);
        }
    }

    @Test
    void theSchemaRefusesABadLevelAndABadUri() throws IOException {
        String valid = text(result(request(), connection(PRICING)));

        assertThat(schema.validate(JSON.readTree(valid.replace("\"error\"", "\"fatal\""))))
                .isNotEmpty();
        assertThat(schema.validate(JSON.readTree(valid.replace("shop/", "my shop/"))))
                .isNotEmpty();
    }

    @Test
    void aCleanRunHasNoResultsAndHelpForEachRule() throws IOException {
        JsonNode run = validRun(result(request()));

        assertThat(run.required("results")).isEmpty();
        assertThat(run.at("/invocations/0/executionSuccessful").asBoolean()).isTrue();
        assertThat(run.at("/tool/driver/rules"))
                .hasSize(Rule.values().length + 1)
                .allSatisfy(rule -> assertThat(rule.at("/help/text").asString()).contains("Fix: "));
    }

    @ParameterizedTest
    @EnumSource(Rule.class)
    void aResultPointsAtItsRule(Rule rule) throws IOException {
        JsonNode run =
                validRun(result(request(), finding(rule, PRICING, "x.Y", false).withSeverity(Severity.NOTE)));

        assertThat(run.at("/results/0/level").asString()).isEqualTo("note");
        assertThat(run.at("/tool/driver/rules/" + run.at("/results/0/ruleIndex") + "/id")
                        .asString())
                .isEqualTo(run.at("/results/0/ruleId").asString())
                .isEqualTo(rule.id());
    }

    @Test
    void thePathIsInTheMessageAndInACodeFlow() throws IOException {
        JsonNode run = validRun(result(request(), connection(PRICING)));

        assertThat(run.at("/results/0/message/text").asString())
                .contains("this: shop.Pricing -> audit: shop.Audit.Log -> connection: java.sql.Connection");
        assertThat(run.at("/results/0/codeFlows/0/threadFlows/0/locations"))
                .extracting(hop ->
                        hop.at("/location/physicalLocation/region/startLine").asInt())
                .containsExactly(31, 31, 12, 12);
    }

    @Test
    void withoutSourceOrLinesTheLocationIsThePackagePath() throws IOException {
        JsonNode run = validRun(result(request(), connection(at("shop.Pricing", "run", 0))));

        assertThat(run.at(URI).asString()).isEqualTo("shop/Pricing.scala");
        assertThat(run.at(REGION)).isEqualTo(region(1, 1, 1));
    }

    @Test
    void theRegionIsTheLineWithoutItsMargins() throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("shop")).resolve("Pricing.scala"),
                "\uFEFFclass Pricing {\r\n\t  rdd.map(_ + \"\uD83D\uDE00\")  \r\n}");
        Request.Builder request = request().sourceRoots(List.of(folder));

        assertThat(regionAt(request, 1)).isEqualTo(region(1, 1, 16));
        assertThat(regionAt(request, 2)).isEqualTo(region(2, 4, 21));
        assertThat(regionAt(request, 9))
                .as("past the end of a file that has changed")
                .isEqualTo(region(9, 1, 1));
    }

    @Test
    void aModuleHasACategoryOfItsOwn() throws IOException {
        assertThat(validRun(result(request().module("billing")))
                        .at("/automationDetails/id")
                        .asString())
                .isEqualTo("closureguard/billing/");
        assertThat(validRun(result(request())).has("automationDetails")).isFalse();
    }

    @Test
    void aBuildIsOneRunWhoseCategoryIsLeftToTheUpload() throws IOException {
        Result billing = result(request().module("billing"), connection(PRICING));
        Result stale = result(request().module("export"), Baseline.of(List.of(connection(PRICING))), List.of());

        JsonNode run = validRun(List.of(billing, stale));

        assertThat(run.get("results")).hasSize(1);
        assertThat(run.at("/invocations/0/executionSuccessful").asBoolean()).isTrue();
        assertThat(run.at("/invocations/0/toolConfigurationNotifications/0/message/text")
                        .asString())
                .startsWith("export: Stale");
        assertThat(run.has("automationDetails")).isFalse();
        assertThat(validRun(List.of(billing)).has("automationDetails")).isFalse();
    }

    @Test
    void aMissingClassThatFailsNothingIsOnlyANotification() throws IOException {
        List<Problem> missing = List.of(new Problem(Problem.Kind.MISSING_CLASS, "javax.cache.Cache", ""));

        JsonNode run = validRun(List.of(result(request(), new Baseline(), missing)));

        assertThat(run.get("results")).isEmpty();
        assertThat(run.at("/invocations/0/toolExecutionNotifications/0/message/text")
                        .asString())
                .contains("javax.cache.Cache");
    }

    @Test
    void oneBlindModuleMakesTheRunUnsuccessful() throws IOException {
        Problem damaged = new Problem(Problem.Kind.UNREADABLE_INPUT, "Job.class", "cut short");
        Result blind = result(request().module("export"), new Baseline(), List.of(damaged));

        JsonNode run = validRun(List.of(result(request()), blind, result(request())));

        assertThat(run.at("/invocations/0/executionSuccessful").asBoolean()).isFalse();
        assertThat(run.at("/tool/driver/rules/" + run.at("/results/0/ruleIndex") + "/id")
                        .asString())
                .isEqualTo("not-analysed");
    }

    @Test
    void urisAreEscapedAndRelativeToTheWorkTree() throws IOException {
        Files.createDirectory(folder.resolve(".git"));
        Path root = folder.resolve("my job#1+/src");
        Files.createFile(Files.createDirectories(root.resolve("shop")).resolve("Pricing.scala"));
        Request.Builder request = request().sourceRoots(List.of(root));

        assertThat(validRun(result(request, connection(PRICING))).at(URI).asString())
                .isEqualTo("my%20job%231%2B/src/shop/Pricing.scala");
        assertThat(validRun(result(request.repositoryRoot(root.getParent()), connection(PRICING)))
                        .at(URI)
                        .asString())
                .isEqualTo("src/shop/Pricing.scala");
        assertThat(validRun(result(request.repositoryRoot(folder.resolve("other")), connection(PRICING)))
                        .at(URI)
                        .asString())
                .startsWith("file:/");
    }

    @Test
    void oddNamesStayText() throws IOException {
        JsonNode run = validRun(result(request(), holding(at("a:b.Größe", "\"run\"", 1), "[x](y)\n</script>")));

        assertThat(run.at(URI).asString()).isEqualTo("a%3Ab/Gr%C3%B6%C3%9Fe.scala");
        assertThat(run.at("/results/0/message/text").asString()).contains("\\[x\\](y)\\u000a</script>");
    }

    @Test
    void problemsAndStaleEntriesAreNotifications() throws IOException {
        List<Problem> problems = Stream.of(Problem.Kind.values())
                .map(kind -> new Problem(kind, "broken.jar", "cut short"))
                .toList();
        JsonNode invocation =
                validRun(result(request(), new Baseline(), problems)).at("/invocations/0");
        JsonNode stale = validRun(result(request(), Baseline.of(List.of(connection(PRICING))), List.of()));

        assertThat(invocation.get("executionSuccessful").asBoolean()).isFalse();
        assertThat(invocation.get("toolExecutionNotifications"))
                .hasSameSizeAs(problems)
                .allSatisfy(
                        note -> assertThat(note.at("/message/text").asString()).contains("broken.jar", "cut short"));
        assertThat(stale.at("/invocations/0/toolConfigurationNotifications")).hasSize(1);
    }

    @Test
    void aClosurePastItsBudgetIsAWarningAtItsLine() throws IOException {
        Problem spent =
                new Problem(Problem.Kind.BUDGET_SPENT, "closure in Pricing.discounted", "its budget ran out", PRICING);

        JsonNode note = validRun(result(request(), new Baseline(), List.of(spent)))
                .at("/invocations/0/toolExecutionNotifications/0");

        assertThat(note.get("level").asString()).isEqualTo("warning");
        assertThat(note.at("/locations/0/physicalLocation/artifactLocation/uri").asString())
                .endsWith("shop/Pricing.scala");
        assertThat(note.at("/locations/0/physicalLocation/region/startLine").asInt())
                .isEqualTo(31);
    }

    private static JsonNode regionAt(Request.Builder request, int line) throws IOException {
        return validRun(result(request, connection(at("shop.Pricing", "run", line))))
                .at(REGION);
    }

    private static JsonNode region(int line, int startColumn, int endColumn) {
        return JSON.createObjectNode()
                .put("startLine", line)
                .put("startColumn", startColumn)
                .put("endLine", line)
                .put("endColumn", endColumn);
    }

    private JsonNode validRun(List<Result> results) {
        Path file = folder.resolve("report.sarif");
        ClosureGuard.write(results, Format.SARIF, file);
        return onlyRun(JSON.readTree(file));
    }

    private static JsonNode validRun(Result result) throws IOException {
        return onlyRun(JSON.readTree(text(result)));
    }

    private static JsonNode onlyRun(JsonNode log) {
        assertThat(schema.validate(log)).isEmpty();
        assertThat(log.get("runs")).hasSize(1);
        return log.at("/runs/0");
    }

    private static String text(Result result) throws IOException {
        StringWriter out = new StringWriter();
        ClosureGuard.write(result, Format.SARIF, out);
        return out.toString();
    }
}
