package io.github.closureguard.report;

import static io.github.closureguard.Findings.PRICING;
import static io.github.closureguard.Findings.at;
import static io.github.closureguard.Findings.connection;
import static io.github.closureguard.Findings.holding;
import static io.github.closureguard.Findings.request;
import static io.github.closureguard.Findings.result;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Allowance;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Severity;
import io.github.closureguard.policy.Baseline;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TextReportTest {
    @Test
    void aFindingHasItsLineItsPathAndAFix(@TempDir Path root) throws IOException {
        Path source =
                Files.createFile(Files.createDirectory(root.resolve("shop")).resolve("Pricing.scala"));

        assertThat(text(result(request().sourceRoots(List.of(root)), connection(PRICING))))
                .isEqualTo("[ERROR] " + source + """
                :[31,1] Closure passed to RDD.map holds java.sql.Connection, which is not serializable [non-serializable-capture]
                [ERROR]   closure in Pricing.discounted
                [ERROR]     -> this: shop.Pricing      captured because line 31 reads `rate`
                [ERROR]     -> audit: shop.Audit.Log   set in the constructor, line 12
                [ERROR]     -> connection: java.sql.Connection
                [ERROR]   Fix: copy it first (`val rate = this.rate`), and use the copy in the closure.
                [INFO] closureguard: 12 classes read, 5 closures found, 3 shipped, 1 error, 0 warnings, 0 allowed; not analysed: nothing
                """);
    }

    @Test
    void aClassWhoseSourceIsGoneAsksForACleanBuild(@TempDir Path module) throws IOException {
        Path classes = module.resolve("classes");
        Path classFile = classes.resolve(PRICING.classFile());
        Files.createDirectories(classFile.getParent());
        Files.createFile(classFile);
        Path sources = Files.createDirectories(module.resolve("src/shop"));
        Request.Builder request = request().inputs(List.of(classes)).sourceRoots(List.of(sources.getParent()));

        Files.createFile(sources.resolve("Tax.java"));
        assertThat(text(result(request, connection(PRICING))))
                .as("no Scala root")
                .doesNotContain("mvn clean");

        Files.createFile(sources.resolve("Stock.scala"));
        assertThat(text(result(request, connection(PRICING)))).contains("run `mvn clean`");
        assertThat(text(result(request.inputs(List.of(module.resolve("all.jar"))), connection(PRICING))))
                .as("from a jar")
                .doesNotContain("mvn clean");

        Files.createFile(sources.resolve("Pricing.scala"));
        assertThat(text(result(request.inputs(List.of(classes)), connection(PRICING))))
                .doesNotContain("mvn clean");
    }

    @Test
    void aNoteTakesOneLine() throws IOException {
        String text = text(result(request(), connection(PRICING).withSeverity(Severity.NOTE)));

        assertThat(text)
                .startsWith("[INFO] shop/Pricing.scala:[31,1] ")
                .hasLineCount(2)
                .contains("0 errors, 0 warnings, 1 note,");
    }

    @Test
    void aClassWithoutLinesStillGivesAPosition() throws IOException {
        assertThat(text(result(request(), connection(at("shop.Pricing", "run", 0)))))
                .contains("Pricing.scala:[1,1] ", "its class file gives it no line");
    }

    @Test
    void allMissingClassesShareOneLine() throws IOException {
        List<Problem> missing = IntStream.range(0, 50)
                .mapToObj(i -> new Problem(Problem.Kind.MISSING_CLASS, "lib.C" + i, "needed by shop.Job"))
                .toList();

        assertThat(text(result(request(), new Baseline(), missing)))
                .hasLineCount(2)
                .startsWith("[WARNING] 50 classes are missing from the class path")
                .contains("lib.C0 (needed by shop.Job)", "and 47 more")
                .endsWith("not analysed: 50 missing classes\n");
    }

    @ParameterizedTest
    @EnumSource(Problem.Kind.class)
    void noProblemIsSummedUpAsNothing(Problem.Kind kind) {
        assertThat(Summary.counts(result(request(), new Baseline(), List.of(new Problem(kind, "x", "y")))))
                .contains("not analysed: 1 ");
    }

    @Test
    void aClosurePastItsBudgetIsAWarningAtItsLine() throws IOException {
        Problem spent =
                new Problem(Problem.Kind.BUDGET_SPENT, "closure in Pricing.discounted", "its budget ran out", PRICING);

        assertThat(text(result(request(), new Baseline(), List.of(spent))))
                .hasLineCount(2)
                .startsWith(
                        "[WARNING] shop/Pricing.scala:[31,1] Followed only in part: closure in Pricing.discounted (");
    }

    @Test
    void onlyTheFirstHandOffsToAMissingEngineAreListed() throws IOException {
        List<Problem> handOffs = IntStream.range(0, 50)
                .mapToObj(i -> new Problem(Problem.Kind.MISSING_ENGINE, "grid.Grid", "", at("shop.Job" + i, "run", 3)))
                .toList();

        assertThat(text(result(request(), new Baseline(), handOffs)))
                .hasLineCount(12)
                .contains("in 40 more places")
                .endsWith("not analysed: 1 missing engine class\n");
    }

    @Test
    void outdatedSettingsAreNamed() throws IOException {
        Request.Builder request =
                request().allowances(List.of(new Allowance("shop.Gone", null, "lost-state", null, false)));

        assertThat(text(result(request, Baseline.of(List.of(connection(PRICING))), List.of())))
                .contains(
                        "[WARNING] Stale baseline entry: 1 finding about java.sql.Connection in shop.Pricing#discounted is gone")
                .contains("[WARNING] The allowed capture {in: shop.Gone, rule: lost-state} matches nothing");
    }

    @Test
    void namesCannotForgeALineOrSteerTheTerminal() {
        Result result = result(request(), holding(at("shop.A\nB", "run", 1), "x\r\n[INFO] \u001b[2J Job.java:[1,1]"));

        assertThat(ClosureGuard.lines(result))
                .allSatisfy(line -> assertThat(line.text()).doesNotContain("\n", "\r", "\u001b", ".java:"));
        assertThat(ClosureGuard.describe(result.findings().getFirst()))
                .hasLineCount(6)
                .contains("x\\u000d\\u000a");
    }

    @Test
    void theFailureNamesOnlyWhatFailsTheBuild() {
        Finding warning = connection(PRICING).withSeverity(Severity.WARNING);

        assertThat(ClosureGuard.failure(result(request(), connection(PRICING), warning)))
                .isEqualTo("The closure check failed with 1 error");
        assertThat(ClosureGuard.failure(result(request().failOnWarning(true), warning)))
                .endsWith("with 1 warning");
        assertThat(ClosureGuard.failure(result(request(), warning))).isEmpty();
    }

    private static String text(Result result) throws IOException {
        StringWriter out = new StringWriter();
        ClosureGuard.write(result, Format.TEXT, out);
        return out.toString();
    }
}
