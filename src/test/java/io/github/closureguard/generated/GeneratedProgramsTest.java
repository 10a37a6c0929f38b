package io.github.closureguard.generated;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import io.github.closureguard.testing.Checks;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Checks random programs, and really serializes their closures. {@code -Dgenerated.seed=N -Dgenerated.count=1} repeats
 * one program; a larger count searches further.
 */
class GeneratedProgramsTest {
    private static final GeneratedPrograms GENERATED =
            new GeneratedPrograms(Long.getLong("generated.seed", 1), Integer.getInteger("generated.count", 400));
    private static final double LEAST_SHARE_CAUGHT = 0.97;

    private record Program(long seed, Trip trip, List<Finding> errors) {
        boolean failedToSerialize() {
            return trip.faults().contains(Rule.NON_SERIALIZABLE_CAPTURE);
        }

        Stream<Finding> captureErrors() {
            return errors.stream().filter(error -> error.rule() == Rule.NON_SERIALIZABLE_CAPTURE);
        }

        /** A failure early in the trip hides whatever would have gone wrong later, so such errors cannot be judged. */
        Stream<Finding> falseErrors() {
            if (trip.faults().contains(Rule.NOT_DESERIALIZABLE)) {
                return captureErrors();
            }
            return errors.stream()
                    .filter(error -> !failedToSerialize() && !trip.faults().contains(error.rule()));
        }

        Stream<Finding> errorsWithWrongCulprit() {
            return captureErrors()
                    .filter(error -> failedToSerialize())
                    .filter(error -> trip.culprits().stream().noneMatch(culprit -> names(error, culprit)));
        }

        boolean isMissed() {
            return failedToSerialize()
                    && captureErrors().count() == errorsWithWrongCulprit().count();
        }

        String source() {
            return GeneratedPrograms.source(seed);
        }

        String describe() {
            return "seed %d, whose run showed %s and met %s%n%s%n%s"
                    .formatted(
                            seed,
                            trip.faults(),
                            trip.culprits().stream().map(Class::getName).toList(),
                            errors.stream().map(ClosureGuard::describe).collect(joining("\n")),
                            source());
        }
    }

    private static final List<Program> programs = new ArrayList<>();
    private static Result result;

    @BeforeAll
    static void compileRunAndCheck() throws IOException, ReflectiveOperationException {
        Path classes = GENERATED.classes();
        result = Checks.check(classes);
        Map<Long, List<Finding>> errors = result.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .collect(groupingBy(GeneratedPrograms::seedOf));
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()}, null)) {
            for (long seed : GENERATED.seeds()) {
                Trip trip = new Trip(loader.loadClass(ProgramGenerator.packageOf(seed) + ".Main"));
                programs.add(new Program(seed, trip, errors.getOrDefault(seed, List.of())));
            }
        }
    }

    @Test
    void everyErrorIsBorneOutByTheRun() {
        assertNone("False errors", Program::falseErrors);
    }

    @Test
    void everyErrorNamesACulpritThatTheStreamMeets() {
        assertNone("Wrong culprits", Program::errorsWithWrongCulprit);
    }

    @Test
    void nearlyEveryFailureToSerializeIsCaught() {
        long failing = programs.stream().filter(Program::failedToSerialize).count();
        List<Program> missed = programs.stream().filter(Program::isMissed).toList();

        assertThat((double) missed.size())
                .withFailMessage(() -> "Of " + failing + " failures, no error names a culprit in " + summary(missed))
                .isLessThanOrEqualTo(failing * (1 - LEAST_SHARE_CAUGHT));
    }

    @Test
    void bothOutcomesAreCommon() {
        long count = GENERATED.count();
        assertThat(programs.stream().filter(Program::failedToSerialize).count())
                .isBetween(count / 4, count - count / 4);
    }

    @Test
    void everyProgramIsAnalysedToTheEnd() {
        assertThat(result.problems()).extracting(Problem::toString).isEmpty();
    }

    /** A class that the source does not name, such as a lambda's or a view's, goes by the type that it stands for. */
    private static boolean names(Finding error, Class<?> culprit) {
        if (culprit.getCanonicalName() != null && !culprit.getName().startsWith("java.util.HashMap$")) {
            return error.culprit().equals(culprit.getCanonicalName());
        }
        if (culprit.isLocalClass() && error.culprit().endsWith("." + culprit.getSimpleName())) {
            return error.culprit().startsWith(culprit.getEnclosingClass().getCanonicalName() + ".");
        }
        Class<?> standsFor = Set.class.isAssignableFrom(culprit) ? Set.class : IntSupplier.class;
        return error.culprit().equals(standsFor.getName());
    }

    private static void assertNone(String what, Function<Program, Stream<Finding>> wrongErrors) {
        List<Program> wronged = new ArrayList<>();
        Map<String, List<Long>> seedsByKind = new TreeMap<>();
        for (Program program : programs) {
            List<String> kinds = wrongErrors
                    .apply(program)
                    .map(GeneratedProgramsTest::kind)
                    .distinct()
                    .toList();
            kinds.forEach(kind ->
                    seedsByKind.computeIfAbsent(kind, _ -> new ArrayList<>()).add(program.seed()));
            if (!kinds.isEmpty()) {
                wronged.add(program);
            }
        }
        assertThat(wronged)
                .withFailMessage(() -> "%s, with their seeds:%n%s%nIn all, %s"
                        .formatted(
                                what,
                                seedsByKind.entrySet().stream()
                                        .map(kind -> "  " + kind)
                                        .collect(joining("\n")),
                                summary(wronged)))
                .isEmpty();
    }

    /** A decoy's class is named after the construct that keeps it from the stream. */
    private static String kind(Finding error) {
        return error.rule().id() + " " + error.culprit().replaceAll("seed\\d+\\.Main\\.|\\d", "");
    }

    private static String summary(List<Program> failures) {
        Program shortest = failures.stream()
                .min(Comparator.comparingInt(program -> program.source().length()))
                .orElseThrow();
        return "%d programs, with seeds %s. The shortest has %s"
                .formatted(failures.size(), failures.stream().map(Program::seed).toList(), shortest.describe());
    }
}
