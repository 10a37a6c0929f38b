package io.github.closureguard.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Request.Closures;
import io.github.closureguard.testing.Sources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The explanation and the pictures of what the analysis really gives. */
class CompiledClosuresTest {
    @TempDir
    static Path folder;

    private static Path classes;

    @BeforeAll
    static void compile() throws IOException {
        classes = Sources.compileJava(folder, """
                import java.io.*;
                import java.util.function.*;
                public class Pricing implements Serializable {
                    private double rate = 0.9;
                    private final Thread audit = new Thread();
                    void ship(ObjectOutputStream out) throws IOException {
                        out.writeObject((DoubleUnaryOperator & Serializable) price -> price * rate);
                    }
                    double stay(double price) {
                        DoubleUnaryOperator local = value -> value * rate;
                        return local.applyAsDouble(price);
                    }
                }
                """);
    }

    @Test
    void explainShowsWhatIsReadWhatFailsAndWhatIsNeeded() throws IOException {
        assertThat(write(Format.EXPLAIN, request(Closures.SHIPPED)))
                .contains("Pricing.java:7", "Pricing, where it reads rate", "Needs    rate: double", "Finding  error")
                .containsPattern("- rate: double +read +serializable")
                .containsPattern("! .*- audit: java.lang.Thread +unread +NOT serializable")
                .doesNotContain("Pricing.stay", "$");
    }

    @Test
    void verboseAddsTheLocalClosureAndBytecodeNames() throws IOException {
        assertThat(write(Format.EXPLAIN_VERBOSE, request(Closures.ALL)))
                .contains("Pricing.java:10", "  Local    ", "lambda$stay$");
    }

    @Test
    void aFindingIsShownWithTheSeverityThatWasSet() throws IOException {
        Request.Builder request = request(Closures.SHIPPED).severities(Map.of("non-serializable-capture", "warning"));

        assertThat(write(Format.EXPLAIN, request)).contains("Finding  warning");
    }

    @Test
    void thePageLinksTheClosureToItsFindingAndSource() throws IOException {
        assertThat(write(Format.HTML, request(Closures.SHIPPED))).contains("\"findings\":[0]", "price -> price * rate");
    }

    @Test
    void explainShowsTheGraphOfEachCallerThatBringsAFinding(@TempDir Path other) throws IOException {
        assertThat(Drawn.write(Format.EXPLAIN, Compiled.underTwoCallers(other)))
                .containsPattern(
                        "(?s)this: Audited.*! [^\\n]*audit: java.lang.Thread.*Finding[^\\n]*holds java.lang.Thread")
                .containsPattern(
                        "(?s)this: Remote.*! [^\\n]*socket: java.net.Socket.*Finding[^\\n]*holds java.net.Socket");
    }

    private static Request.Builder request(Closures closures) {
        return Request.builder()
                .inputs(List.of(classes))
                .sourceRoots(List.of(folder.resolve("src")))
                .closures(closures);
    }

    private static String write(Format format, Request.Builder request) throws IOException {
        try (ClosureGuard guard = new ClosureGuard()) {
            return Drawn.write(format, guard.check(request.build()));
        }
    }
}
