package io.github.closureguard.analysis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import io.github.closureguard.api.SparkSerializer;
import io.github.closureguard.generated.GeneratedPrograms;
import io.github.closureguard.oracle.Suite;
import io.github.closureguard.pointsto.Limit;
import io.github.closureguard.testing.Build;
import io.github.closureguard.testing.Jdk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * A limit may weaken a finding, but it never creates an error, and never takes one away in silence. {@code
 * -Dgenerated.seed=N -Dgenerated.count=1} repeats one generated program.
 */
@Tag("wide")
class LoweredLimitsTest {
    private static final GeneratedPrograms GENERATED =
            new GeneratedPrograms(Long.getLong("generated.seed", 1), Integer.getInteger("generated.count", 120));

    @AutoClose
    private final Analyzer analyzer = new Analyzer();

    /** The culprit is left out: a search that stops early may name another real one. */
    private record Verdict(String file, int line, Rule rule) {
        static Verdict of(Finding finding) {
            return new Verdict(
                    finding.location().sourcePath(), finding.location().line(), finding.rule());
        }

        @Override
        public String toString() {
            return file + ":" + line + " " + rule.id();
        }
    }

    @TestFactory
    List<DynamicTest> generatedPrograms() {
        return eachLimitLowered(generated());
    }

    @TestFactory
    List<DynamicTest> plainJavaFixtures() {
        return eachLimitLowered(Suite.PLAIN_JAVA.build());
    }

    @TestFactory
    List<DynamicTest> scalaFixtures() {
        return eachLimitLowered(Suite.SCALA.build());
    }

    @TestFactory
    List<DynamicTest> flinkFixtures() {
        return eachLimitLowered(Suite.FLINK.build());
    }

    /** Were the job's limits ignored, every other test here would pass. */
    @Test
    void aLoweredLimitIsReached() {
        Analysis starved = analyze(generated(), Map.of(Limit.NESTED_QUESTIONS, 1));

        assertThat(starved.problems()).extracting(Problem::kind).contains(Problem.Kind.BUDGET_SPENT);
    }

    private static Build generated() {
        return new Build(GENERATED.classes(), List.of(), Jdk.CURRENT);
    }

    private List<DynamicTest> eachLimitLowered(Build build) {
        Set<Verdict> standard = verdicts(analyze(build, Map.of()), Severity.ERROR);
        assertThat(standard).as("errors that a limit could disturb").isNotEmpty();
        return Stream.of(Limit.values())
                .flatMap(limit -> smallValues(limit)
                        .mapToObj(value -> dynamicTest(
                                limit + " = " + value,
                                () -> assertOnlyWeakened(standard, build, Map.of(limit, value)))))
                .toList();
    }

    /** From giving up at once to giving up halfway, where an answer is most likely to be wrongly taken as whole. */
    private static IntStream smallValues(Limit limit) {
        return limit.standard < 100 ? IntStream.of(0, 1, 2, 3) : IntStream.of(0, 1, 3, 6, 15, 40);
    }

    private void assertOnlyWeakened(Set<Verdict> standard, Build build, Map<Limit, Integer> limits) {
        Analysis lowered = analyze(build, limits);
        Set<Verdict> errors = verdicts(lowered, Severity.ERROR);
        List<Verdict> gained = lowered.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR && !standard.contains(Verdict.of(finding)))
                .filter(finding -> !hasMovedToDeclaration(finding, standard, errors))
                .map(Verdict::of)
                .toList();
        List<Verdict> lostInSilence = new ArrayList<>(standard);
        lostInSilence.removeAll(errors);
        lostInSilence.removeAll(verdicts(lowered, Severity.WARNING));
        lostInSilence.removeIf(error -> isBudgetSpentFor(error.file(), build, lowered));

        assertSoftly(softly -> {
            softly.assertThat(gained).as("errors that %s creates", limits).isEmpty();
            softly.assertThat(lostInSilence)
                    .as("errors that %s takes away in silence", limits)
                    .isEmpty();
            softly.assertThat(lowered.problems())
                    .as("failures under %s", limits)
                    .noneMatch(problem -> problem.kind() == Problem.Kind.INTERNAL_FAILURE);
        });
    }

    /** A class whose hand-off was not followed is checked where it is declared, so its error stands there instead. */
    private static boolean hasMovedToDeclaration(Finding finding, Set<Verdict> standard, Set<Verdict> errors) {
        Verdict moved = Verdict.of(finding);
        return finding.message().contains(" always serializes,")
                && standard.stream()
                        .anyMatch(lost -> !errors.contains(lost)
                                && lost.file().equals(moved.file())
                                && lost.rule() == moved.rule());
    }

    /**
     * A search that never gets from the sink to the closure can only name the sink. That lies in the program's one
     * file, or in a dependency that the program calls.
     */
    private static boolean isBudgetSpentFor(String file, Build build, Analysis analysis) {
        return analysis.problems().stream()
                .filter(problem -> problem.kind() == Problem.Kind.BUDGET_SPENT)
                .anyMatch(problem -> problem.location() == null
                        ? isInDependencyOf(file, problem, build)
                        : problem.location().sourcePath().equals(file));
    }

    private static boolean isInDependencyOf(String file, Problem problem, Build build) {
        String dependency = problem.subject()
                .replaceFirst(".* in (the initializer of )?", "")
                .replaceFirst("\\..*", "");
        try (Stream<Path> program = Files.list(build.classes().resolve(file).getParent())) {
            for (Path classFile : program.toList()) {
                if (Files.readString(classFile, ISO_8859_1).contains(dependency)) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Set<Verdict> verdicts(Analysis analysis, Severity severity) {
        return analysis.findings().stream()
                .filter(finding -> finding.severity() == severity)
                .map(Verdict::of)
                .collect(toSet());
    }

    private Analysis analyze(Build build, Map<Limit, Integer> limits) {
        Request request = build.request().build();
        Job job = new Job(
                request.inputs(),
                request.classpath(),
                request.models(),
                request.javaHome(),
                request.release(),
                request.checkAll(),
                request.maxUnreadBytes(),
                SparkSerializer.UNKNOWN,
                Job.Reports.NONE,
                _ -> true,
                null,
                request.threads(),
                (_, _, _) -> {},
                limits);
        return analyzer.analyze(job, Map.of());
    }
}
