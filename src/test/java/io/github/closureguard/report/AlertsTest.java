package io.github.closureguard.report;

import static io.github.closureguard.Findings.PRICING;
import static io.github.closureguard.Findings.at;
import static io.github.closureguard.Findings.connection;
import static io.github.closureguard.Findings.holding;
import static io.github.closureguard.Findings.request;
import static io.github.closureguard.Findings.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.policy.Baseline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a code host must find in a report on several modules, whichever of the two formats it reads. */
@ParameterizedClass
@EnumSource(names = {"SARIF", "GITLAB"})
class AlertsTest {
    private record Entry(String rule, String text, String path, int line, String fingerprint) {}

    private final Format format;

    @TempDir
    Path folder;

    AlertsTest(Format format) {
        this.format = format;
    }

    @Test
    void pathsAreRelativeToTheRepository() throws IOException {
        List<Entry> entries = entries(
                result(module("repo", "billing"), connection(PRICING)),
                result(module("repo", "jobs/export"), connection(PRICING)));

        assertThat(entries)
                .extracting(entry -> entry.path() + ":" + entry.line())
                .containsExactly("billing/src/shop/Pricing.scala:31", "jobs/export/src/shop/Pricing.scala:31");
    }

    @Test
    void aFileIsNamedWithoutTheLinksThatLeadToIt() throws IOException {
        Request.Builder request = module("repo", "billing");
        Path sources = Files.createSymbolicLink(folder.resolve("repo/shared"), Path.of("billing/src"));
        Path checkout = Files.createSymbolicLink(folder.resolve("checkout"), Path.of("repo"));

        assertThat(entries(result(request.sourceRoots(List.of(sources)).repositoryRoot(checkout), connection(PRICING))))
                .extracting(Entry::path)
                .containsExactly("billing/src/shop/Pricing.scala");
    }

    @Test
    void fingerprintsSurviveMovedLinesAndAnotherCheckout() throws IOException {
        List<String> before = fingerprints(troubled("first", 31));

        assertThat(before).hasSize(5).doesNotHaveDuplicates().isEqualTo(fingerprints(troubled("second", 55)));
    }

    @Test
    void aFingerprintIsThatOfItsOwnFindingOnly() throws IOException {
        Result alone = result(module("repo", "billing"), connection(PRICING));
        Result withAnother = result(
                module("repo", "billing"),
                holding(at("shop.Pricing", "discounted", 7), "java.net.Socket"),
                connection(PRICING));
        Result twin = result(module("repo", "export"), connection(PRICING));

        assertThat(fingerprints(twin, withAnother))
                .doesNotHaveDuplicates()
                .endsWith(fingerprints(alone).getFirst());
    }

    @Test
    void modulesThatShareASourceFileHaveFingerprintsOfTheirOwn() throws IOException {
        Result older = result(module("repo", "billing").module("billing_2.12"), connection(PRICING));
        Result newer = result(module("repo", "billing").module("billing_2.13"), connection(PRICING));

        assertThat(fingerprints(older, newer))
                .doesNotHaveDuplicates()
                .endsWith(fingerprints(newer).getFirst());
        assertThat(fingerprints(older, older)).doesNotHaveDuplicates();
    }

    @Test
    void whatCouldNotBeAnalysedDoesNotLookClean() throws IOException {
        List<Problem> problems = Stream.of(Problem.Kind.values())
                .filter(kind -> kind != Problem.Kind.MISSING_CLASS || format == Format.GITLAB)
                .map(kind -> new Problem(kind, "broken.jar", "cut short"))
                .toList();

        assertThat(entries(result(module("repo", "billing"), new Baseline(), problems)))
                .hasSameSizeAs(problems)
                .allSatisfy(entry -> {
                    assertThat(entry.rule()).isEqualTo("not-analysed");
                    assertThat(entry.text()).startsWith("billing: ").contains("broken.jar", "cut short");
                    assertThat(entry.path()).isEqualTo("billing/src");
                    assertThat(entry.line()).isOne();
                });
    }

    @Test
    void aClosurePastItsBudgetIsListedAtItsLine() throws IOException {
        Problem spent = new Problem(Problem.Kind.BUDGET_SPENT, "closure in Pricing.discounted", "", PRICING);

        assertThat(entries(result(module("repo", "billing"), new Baseline(), List.of(spent))))
                .extracting(entry -> entry.path() + ":" + entry.line())
                .containsExactly("billing/src/shop/Pricing.scala:31");
    }

    @Test
    void acceptedFindingsAreLeftOut() {
        Finding accepted = connection(PRICING);

        assertThat(entries(result(request(), Baseline.of(List.of(accepted)), List.of(), accepted)))
                .isEmpty();
    }

    @Test
    void noReportIsWrittenOnNothingOrOverAFileThatAnyModuleReads() throws IOException {
        Path baseline = Files.writeString(folder.resolve("baseline.json"), "kept");
        List<Result> results = List.of(result(request()), result(request().baseline(baseline)));

        assertThatExceptionOfType(InvalidInputException.class)
                .isThrownBy(() -> ClosureGuard.write(results, format, baseline))
                .withMessageContaining("is the baseline");
        assertThatExceptionOfType(InvalidInputException.class)
                .isThrownBy(() -> ClosureGuard.write(List.of(), format, baseline))
                .withMessageContaining("No module");
        assertThat(baseline).hasContent("kept");
    }

    /** Two findings that are alike, and a problem of each shape. */
    private Result troubled(String checkout, int line) throws IOException {
        Path jar = folder.resolve(checkout + "/libs/broken.jar");
        List<Problem> problems = List.of(
                new Problem(Problem.Kind.UNREADABLE_DEPENDENCY, jar.toString(), "cut short"),
                new Problem(Problem.Kind.INTERNAL_FAILURE, "closure in shop.Pricing.run, line " + line, ""),
                new Problem(Problem.Kind.BUDGET_SPENT, "closure in Pricing.run", "", at("shop.Pricing", "run", line)));
        return result(
                module(checkout, "billing"),
                new Baseline(),
                problems,
                connection(at("shop.Pricing", "run", line)),
                connection(at("shop.Pricing", "run", line + 9)));
    }

    private Request.Builder module(String checkout, String name) throws IOException {
        Files.createDirectories(folder.resolve(checkout, ".git"));
        Path sources = folder.resolve(checkout, name, "src");
        Files.writeString(Files.createDirectories(sources.resolve("shop")).resolve("Pricing.scala"), "");
        return request().module(name).sourceRoots(List.of(sources.resolveSibling("absent"), sources));
    }

    private List<String> fingerprints(Result... results) {
        return entries(results).stream().map(Entry::fingerprint).toList();
    }

    private List<Entry> entries(Result... results) {
        Path file = folder.resolve("report.json");
        ClosureGuard.write(List.of(results), format, file);
        JsonNode report = new JsonMapper().readTree(file);
        return format == Format.GITLAB
                ? report.valueStream().map(AlertsTest::fromGitLab).toList()
                : report.requiredAt("/runs/0/results")
                        .valueStream()
                        .map(AlertsTest::fromSarif)
                        .toList();
    }

    private static Entry fromGitLab(JsonNode entry) {
        return new Entry(
                entry.required("check_name").stringValue(),
                entry.required("description").stringValue(),
                entry.requiredAt("/location/path").stringValue(),
                entry.requiredAt("/location/lines/begin").intValue(),
                entry.required("fingerprint").stringValue());
    }

    private static Entry fromSarif(JsonNode result) {
        JsonNode place = result.requiredAt("/locations/0/physicalLocation");
        return new Entry(
                result.required("ruleId").stringValue(),
                result.requiredAt("/message/text").stringValue(),
                place.requiredAt("/artifactLocation/uri").stringValue(),
                place.requiredAt("/region/startLine").intValue(),
                result.requiredAt("/partialFingerprints/primaryLocationLineHash")
                        .stringValue());
    }
}
