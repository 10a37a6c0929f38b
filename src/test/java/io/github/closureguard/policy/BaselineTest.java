package io.github.closureguard.policy;

import static io.github.closureguard.Findings.PRICING;
import static io.github.closureguard.Findings.at;
import static io.github.closureguard.Findings.connection;
import static io.github.closureguard.Findings.finding;
import static io.github.closureguard.Findings.holding;
import static io.github.closureguard.Findings.request;
import static io.github.closureguard.Findings.result;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.Mutations;
import io.github.closureguard.api.BaselineEntry;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaselineTest {
    private static final Finding FIRST = connection(PRICING);
    private static final Finding SECOND = connection(at("shop.Pricing", "discounted", 40));
    private static final Finding OTHER =
            finding(Rule.WHOLE_INSTANCE_CAPTURE, at("shop.Größe", "<init>", 3), "shop.Größe", false);

    @TempDir
    Path folder;

    @Test
    void version1AlwaysOpens() throws IOException {
        Result result = check(read(version1()), FIRST, SECOND, OTHER);

        assertThat(result.baselined()).hasSize(3);
        assertThat(result.findings()).isEmpty();
        assertThat(result.staleEntries()).isEmpty();
    }

    @Test
    void isWrittenSortedWithoutNotes() throws IOException {
        Finding note = holding(PRICING, "java.net.Socket").withSeverity(Severity.NOTE);

        assertThat(text(SECOND, note, OTHER, FIRST))
                .isEqualTo(text(OTHER, FIRST, SECOND))
                .isEqualToNormalizingNewlines(version1());
    }

    @Test
    void oddNamesAndAnEmptyListSurviveTheFile() throws IOException {
        Finding odd = holding(at("shop.Pricing", "a \"b\" \\ \n c", 1), "x\u0000y");

        assertThat(check(read(text(odd)), odd).baselined()).containsExactly(odd);
        assertThat(read(text()).entries()).isEmpty();
    }

    @Test
    void survivesMovedLinesAndAnotherClassFile() {
        Location moved =
                new Location("shop/Renamed.scala", 99, "shop.Pricing", "discounted", "shop/Pricing$$anonfun$7.class");

        assertThat(check(Baseline.of(List.of(FIRST)), connection(moved)).outcome())
                .isEqualTo(Outcome.PASSED);
    }

    @Test
    void failsWhenAKnownFindingOccursOnceMore() {
        Result result = check(Baseline.of(List.of(FIRST)), FIRST, SECOND);

        assertThat(result.findings()).containsExactly(SECOND);
        assertThat(ClosureGuard.lines(result)).anyMatch(line -> line.text().endsWith("may instead be at line 31."));
    }

    @Test
    void aNewErrorDoesNotHideBehindAnOldWarning() {
        Finding warning = SECOND.withSeverity(Severity.WARNING);

        assertThat(check(Baseline.of(List.of(warning)), FIRST, warning).findings())
                .containsExactly(FIRST);
    }

    @Test
    void staleEntriesAreReportedAndFailOnlyOnRequest() {
        Baseline baseline = Baseline.of(List.of(FIRST, SECOND));
        Result result = check(baseline, FIRST);

        assertThat(result.staleEntries())
                .containsExactly(new BaselineEntry(
                        "shop.Pricing#discounted", Rule.NON_SERIALIZABLE_CAPTURE, "java.sql.Connection", 1));
        assertThat(result.outcome()).isEqualTo(Outcome.PASSED);
        assertThat(result(request().failOnStaleBaseline(true), baseline, List.of(), FIRST)
                        .outcome())
                .isEqualTo(Outcome.FAILED);
    }

    @Test
    void nothingIsStaleWhenOnlyAPartWasSeen() {
        Baseline baseline = Baseline.of(List.of(FIRST));
        Problem unreadable = new Problem(Problem.Kind.UNREADABLE_INPUT, "Pricing.class", "truncated");

        assertThat(result(request(), baseline, List.of(unreadable)).staleEntries())
                .isEmpty();
        assertThat(result(request().closurePattern("Other"), baseline, List.of(), FIRST)
                        .staleEntries())
                .isEmpty();
    }

    @Test
    void crlfAndAByteOrderMarkMakeNoDifference() throws IOException {
        List<BaselineEntry> clean = List.copyOf(read(version1()).entries());

        assertThat(read("\ufeff" + version1().replace("\n", " \r\n")).entries()).containsExactlyElementsOf(clean);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '  "findings"'     | '<<<<<<< HEAD'          | :3: there is a merge marker
            '"version": 1'     | '"version": 2'          | :2: this baseline has version 2
            '"version": 1,'    | ''                      | :1: "version" is missing
            '"count": 2'       | '"count": 0'            | :5: "count" must be a whole number
            '"count": 2'       | '"count": 99999999999'  | :5: "count" must be a whole number
            '"count": 2'       | '"cuont": 2'            | :5: "cuont" is not known
            '"count": 2'       | '"count": 2, "count": 3' | :5: "count" is given twice
            whole-instance     | whole                   | :4: there is no rule "whole-capture"
            '1},'              | '1}'                    | :5: this is not JSON
            '  ]'              | ']} {'                  | :6: there is more after the end
            """)
    void damageIsNamedWithItsLine(String part, String damaged, String message) throws IOException {
        String text = version1().replace(part, damaged);

        assertThatThrownBy(() -> read(text))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("baseline.json" + message);
    }

    @Test
    void anEntryThatAMergeDoubledIsRefused() throws IOException {
        String line = version1().lines().toList().get(3) + "\n";
        String text = version1().replace("[\n", "[\n" + line);

        assertThatThrownBy(() -> read(text)).hasMessageContaining(":5: an earlier entry has the same");
    }

    @Test
    void filesPastTheLimitsAreRefused() {
        assertThatThrownBy(() -> read("")).hasMessageEndingWith("is empty");
        assertThatThrownBy(() -> read("[".repeat(100_000))).hasMessageContaining("nested deeper than the limit");
        assertThatThrownBy(() -> read(" ".repeat(9 << 20))).hasMessageContaining("larger than the limit of 8 MB");
    }

    @Test
    @Timeout(60)
    void aMutatedBaselineIsRefusedByNameOrStillLetsANewFindingThrough() throws IOException {
        byte[] original = version1().getBytes(UTF_8);
        Finding fresh = holding(PRICING, "java.net.Socket");
        int refused = 0;
        for (int seed = 0; seed < 2000; seed++) {
            Path file = Files.write(folder.resolve("baseline.json"), Mutations.mutate(original, seed));
            try {
                assertThat(check(BaselineFile.read(file), FIRST, fresh).findings())
                        .as("seed %d", seed)
                        .contains(fresh);
            } catch (InvalidInputException e) {
                assertThat(e.getMessage())
                        .as("seed %d", seed)
                        .startsWith(file.toString())
                        .doesNotContain("Source:", "Feature");
                refused++;
            }
        }
        assertThat(refused).isBetween(1000, 1999);
    }

    private static Result check(Baseline baseline, Finding... findings) {
        return result(request(), baseline, List.of(), findings);
    }

    private Baseline read(String text) throws IOException {
        return BaselineFile.read(Files.writeString(folder.resolve("baseline.json"), text));
    }

    private static String text(Finding... findings) throws IOException {
        StringWriter out = new StringWriter();
        BaselineFile.write(Baseline.of(List.of(findings)), out);
        return out.toString();
    }

    /** Users have committed such files. Never edit this one; add another for a new version. */
    private static String version1() throws IOException {
        try (InputStream in = BaselineTest.class.getResourceAsStream("baseline-version-1.json")) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        }
    }
}
