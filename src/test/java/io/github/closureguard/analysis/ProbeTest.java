package io.github.closureguard.analysis;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Severity;
import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Sources;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Callers that add nothing to a large graph spend no budget, and hide none that does add something. */
class ProbeTest {
    private static final int OPTIONS = 40;

    @TempDir
    Path folder;

    @Test
    void aCulpritIsFoundThroughAnImmutableBuilderWithManyOptions() {
        Result result = checkWriteWith("new Thread()");

        assertThat(result.findings()).isNotEmpty().extracting(Finding::culprit).containsOnly("java.lang.Thread");
        assertThat(result.findings()).extracting(Finding::severity).containsOnly(Severity.ERROR);
        assertThat(result.problems()).isEmpty();
    }

    @Test
    void aHarmlessValueInThatBuilderIsSilent() {
        Result result = checkWriteWith("\"csv\"");

        assertThat(result.findings()).isEmpty();
        assertThat(result.problems()).isEmpty();
    }

    /** Each {@code withOption} makes a copy, so each is a maker of the object that ships. */
    private Result checkWriteWith(String format) {
        String copies = each(
                option -> "Write withOption%d(Object value) { return new Write(%s); }"
                        .formatted(option, each(other -> other == option ? "value" : "option" + other, ", ")),
                "\n");
        return Checks.check(Sources.compileJava(folder, """
                package shop;

                import java.io.*;

                public class Write implements Serializable {
                    %s
                    Write(%s) { %s }
                    %s

                    public void expand(ObjectOutputStream out) throws IOException {
                        out.writeObject(this);
                    }

                    public static Write configure(Write base) {
                        return base.withOption1("a").withOption7(%s).withOption2("b");
                    }
                }
                """.formatted(
                        each("final Object option%d;"::formatted, "\n"),
                        each("Object option%d"::formatted, ", "),
                        each("this.option%1$d = option%1$d;"::formatted, " "),
                        copies,
                        format)));
    }

    private static String each(IntFunction<String> text, String separator) {
        return IntStream.range(0, OPTIONS).mapToObj(text).collect(joining(separator));
    }
}
