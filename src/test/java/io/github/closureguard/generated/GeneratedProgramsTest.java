package io.github.closureguard.generated;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Sources;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Checks random programs, and really serializes their closures. {@code -Dgenerated.seed=N -Dgenerated.count=1} repeats
 * one program; a larger count searches further.
 */
class GeneratedProgramsTest {
    private static final long FIRST_SEED = Long.getLong("generated.seed", 1);
    private static final int COUNT = Integer.getInteger("generated.count", 400);
    private static final double LEAST_SHARE_CAUGHT = 0.97;

    private record Program(long seed, Set<Rule> faults, List<Finding> errors) {
        boolean failedToSerialize() {
            return faults.contains(Rule.NON_SERIALIZABLE_CAPTURE);
        }

        boolean hasError(Rule rule) {
            return errors.stream().anyMatch(error -> error.rule() == rule);
        }

        /** A failure early in the trip hides whatever would have gone wrong later, so such errors cannot be judged. */
        boolean hasFalseError() {
            if (faults.contains(Rule.NOT_DESERIALIZABLE)) {
                return hasError(Rule.NON_SERIALIZABLE_CAPTURE);
            }
            return !failedToSerialize() && errors.stream().anyMatch(error -> !faults.contains(error.rule()));
        }

        String describe() {
            return "seed %d, whose run showed %s%n%s%n%s"
                    .formatted(
                            seed,
                            faults,
                            errors.stream().map(ClosureGuard::describe).collect(joining("\n")),
                            ProgramGenerator.program(seed));
        }
    }

    private static final List<Program> programs = new ArrayList<>();
    private static Result result;

    @BeforeAll
    static void compileRunAndCheck(@TempDir Path folder) throws IOException, ReflectiveOperationException {
        long[] seeds = LongStream.range(FIRST_SEED, FIRST_SEED + COUNT).toArray();
        Path classes = Sources.compileJava(
                folder, LongStream.of(seeds).mapToObj(ProgramGenerator::program).toArray(String[]::new));
        result = Checks.check(classes);
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()}, null)) {
            for (long seed : seeds) {
                String name = ProgramGenerator.packageOf(seed);
                List<Finding> errors = result.findings().stream()
                        .filter(finding -> finding.severity() == Severity.ERROR)
                        .filter(finding -> finding.location().sourcePath().startsWith(name + "/"))
                        .toList();
                programs.add(new Program(seed, Trip.faultsOf(loader.loadClass(name + ".Main")), errors));
            }
        }
    }

    @Test
    void everyErrorIsBorneOutByTheRun() {
        List<Program> wronged = programs.stream().filter(Program::hasFalseError).toList();

        assertThat(wronged)
                .withFailMessage(() -> "False errors in " + summary(wronged))
                .isEmpty();
    }

    @Test
    void nearlyEveryFailureToSerializeIsCaught() {
        List<Program> failing =
                programs.stream().filter(Program::failedToSerialize).toList();
        List<Program> missed = failing.stream()
                .filter(program -> !program.hasError(Rule.NON_SERIALIZABLE_CAPTURE))
                .toList();

        assertThat((double) missed.size())
                .withFailMessage(() -> "Of " + failing.size() + " failures, no error in " + summary(missed))
                .isLessThanOrEqualTo(failing.size() * (1 - LEAST_SHARE_CAUGHT));
    }

    @Test
    void bothOutcomesAreCommon() {
        assertThat(programs.stream().filter(Program::failedToSerialize).count())
                .isBetween(COUNT / 4L, COUNT - COUNT / 4L);
    }

    @Test
    void everyProgramIsAnalysedToTheEnd() {
        assertThat(result.problems()).extracting(Problem::toString).isEmpty();
    }

    private static String summary(List<Program> failures) {
        Program shortest = failures.stream()
                .min(Comparator.comparingInt(
                        program -> ProgramGenerator.program(program.seed()).length()))
                .orElseThrow();
        return "%d programs, with seeds %s. The shortest has %s"
                .formatted(failures.size(), failures.stream().map(Program::seed).toList(), shortest.describe());
    }
}
