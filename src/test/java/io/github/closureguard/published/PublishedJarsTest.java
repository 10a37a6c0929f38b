package io.github.closureguard.published;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import io.github.closureguard.testing.Checks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Holds the findings on published jars against {@code findings.tsv}. {@code -Dpublished.jars=flink} picks the jars
 * whose coordinates hold that text.
 */
@Tag("wide")
class PublishedJarsTest {

    @TestFactory
    List<DynamicTest> findingsAreTheExpectedOnes() {
        return PublishedJar.all().stream()
                .filter(jar -> jar.coordinate().contains(System.getProperty("published.jars", "")))
                .map(jar -> dynamicTest(jar.coordinate(), () -> check(jar)))
                .toList();
    }

    /** A misspelt row that expects silence would always be met. */
    @Test
    void everyExpectationNamesAListedJarAndARule() {
        assertThat(Expectation.all()).isNotEmpty().allSatisfy(expectation -> {
            assertThat(PublishedJar.all()).extracting(PublishedJar::artifact).contains(expectation.artifact());
            assertThat(Rule.values()).extracting(Rule::id).contains(expectation.rule());
        });
    }

    private static void check(PublishedJar jar) {
        List<Path> classpath = jar.classpath();
        assertThat(classpath.getFirst().getFileName().toString()).startsWith(jar.artifact());

        Result result = Checks.check(Checks.of(classpath.getFirst()).classpath(classpath.subList(1, classpath.size())));

        assertThat(result.outcome())
                .as("%s: %s", jar.coordinate(), result.problems())
                .isIn(Outcome.PASSED, Outcome.FAILED);
        List<String> surprises = surprises(jar, result);
        assertThat(surprises)
                .withFailMessage(() -> jar.coordinate() + "\n" + String.join("\n", surprises))
                .isEmpty();
    }

    private static List<String> surprises(PublishedJar jar, Result result) {
        List<Finding> uncovered = new ArrayList<>(result.findings());
        uncovered.removeIf(
                finding -> finding.severity() == Severity.NOTE || finding.rule() == Rule.WHOLE_INSTANCE_CAPTURE);
        List<String> surprises = new ArrayList<>();
        for (Expectation expected : Expectation.all()) {
            if (expected.artifact().equals(jar.artifact())) {
                List<Finding> covered =
                        uncovered.stream().filter(expected::covers).toList();
                uncovered.removeIf(expected::covers);
                if (!expected.isMetBy(covered)) {
                    surprises.add("%s is not met by %d findings%s"
                            .formatted(
                                    expected,
                                    covered.size(),
                                    covered.isEmpty() ? "" : ", such as the " + describe(covered.getFirst())));
                }
            }
        }
        uncovered.stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .forEach(error -> surprises.add("No row covers the " + describe(error)));
        return surprises;
    }

    private static String describe(Finding finding) {
        return "%s at %s:%d%n%s"
                .formatted(
                        finding.severity(),
                        finding.location().sourcePath(),
                        finding.location().line(),
                        ClosureGuard.describe(finding));
    }
}
