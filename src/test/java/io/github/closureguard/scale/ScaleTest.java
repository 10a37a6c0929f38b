package io.github.closureguard.scale;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.closureguard.api.Result;
import io.github.closureguard.testing.Checks;
import java.io.IOException;
import java.io.NotSerializableException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/**
 * A planted fault is one error, and its correct twin is silent, however much correct code lies round them. Each program
 * is also run. {@code -Dscale.programs=callers_100_} picks the programs whose names hold that text.
 */
class ScaleTest {
    private static final List<Integer> SIZES = List.of(10, 100, 1000);

    @TestFactory
    List<DynamicTest> javaProgramsKeepTheirVerdicts() {
        return tests(new JavaFamilies());
    }

    @Tag("wide")
    @TestFactory
    List<DynamicTest> scalaProgramsKeepTheirVerdicts() {
        return tests(new ScalaFamilies());
    }

    private static List<DynamicTest> tests(Language language) {
        List<Program> programs = Stream.of(Family.values())
                .flatMap(family -> SIZES.stream()
                        .flatMap(size -> Stream.of(new Program(family, size, true), new Program(family, size, false))))
                .toList();
        CompiledPrograms compiled = new CompiledPrograms(language, programs);
        return programs.stream()
                .filter(program -> program.name().contains(System.getProperty("scale.programs", "")))
                .map(program -> dynamicTest(program.name(), () -> runAndCheck(program, compiled)))
                .toList();
    }

    private static void runAndCheck(Program program, CompiledPrograms compiled)
            throws IOException, ReflectiveOperationException {
        List<String> culprits = program.faulty() ? List.of(program.name() + ".Valve") : List.of();
        assertThat(refusedInARun(program, compiled))
                .as("what the stream refuses in %s", compiled.source(program))
                .isEqualTo(culprits);

        Result withFolder =
                Checks.check(Checks.of(compiled.job(program)).classpath(compiled.classpathWithFolder(program)));
        Result withJar = Checks.check(Checks.of(compiled.job(program)).classpath(compiled.classpathWithJar(program)));

        List<String> expected = culprits.stream()
                .map(culprit -> "ERROR non-serializable-capture " + culprit)
                .toList();
        SoftAssertions.assertSoftly(softly -> {
            String what = "%s, with its dependency as a %s";
            softly.assertThat(reportOf(withFolder))
                    .as(what, compiled.source(program), "folder")
                    .isEqualTo(expected);
            softly.assertThat(reportOf(withJar))
                    .as(what, compiled.source(program), "jar")
                    .isEqualTo(expected);
        });
    }

    /** The findings, and whatever was not analysed. */
    private static List<String> reportOf(Result result) {
        return Stream.concat(
                        result.findings().stream()
                                .map(finding -> finding.severity() + " "
                                        + finding.rule().id() + " " + finding.culprit()),
                        result.problems().stream().map(Object::toString))
                .toList();
    }

    private static List<String> refusedInARun(Program program, CompiledPrograms compiled)
            throws IOException, ReflectiveOperationException {
        List<URL> urls = new ArrayList<>(List.of(compiled.job(program).toUri().toURL()));
        for (Path entry : compiled.classpathWithJar(program)) {
            urls.add(entry.toUri().toURL());
        }
        try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), null)) {
            loader.loadClass(program.name() + ".Main").getMethod("run").invoke(null);
            return List.of();
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof NotSerializableException refusal) {
                return List.of(refusal.getMessage());
            }
            throw e;
        }
    }
}
