package io.github.closureguard.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Sources;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Explaining one closure leaves the other classes alone, unless one of them may ship it. */
class FocusTest {
    @TempDir
    static Path folder;

    private static Path classes;

    @BeforeAll
    static void compile() {
        classes = Sources.compileJava(folder, """
                package shop;
                import java.io.*;
                public class Pricing {
                    void direct(ObjectOutputStream out, Thread held) throws IOException {
                        out.writeObject((Runnable & Serializable) () -> held.start());
                    }
                    static Runnable returned(Thread held) {
                        return (Runnable & Serializable) () -> held.start();
                    }
                }
                """, """
                package shop;
                import java.io.*;
                public class Billing {
                    void send(ObjectOutputStream out) throws IOException {
                        out.writeObject(Pricing.returned(new Thread()));
                    }
                }
                """);
    }

    @Test
    void aClosureThatGoesStraightToASinkNeedsOnlyItsOwnClass() {
        Result focused = explain("Pricing.java:5");
        Result whole = Checks.check(request("Pricing.java:5"));

        assertThat(focused.closuresShipped()).isEqualTo(1);
        assertThat(whole.closuresShipped()).isEqualTo(2);
        assertThat(Checks.verdicts(focused)).containsExactly("shop/Pricing.java:5 ERROR non-serializable-capture");
        assertThat(focused.findings()).isEqualTo(whole.findings());
        assertThat(focused.closures()).hasSameSizeAs(whole.closures());
    }

    @Test
    void aClosureThatLeavesItsMethodIsFoundAtTheSinkOfAnotherClass() {
        Result result = explain("Pricing#returned");

        assertThat(Checks.verdicts(result)).containsExactly("shop/Pricing.java:8 ERROR non-serializable-capture");
        assertThat(result.findings())
                .isEqualTo(Checks.check(request("Pricing#returned")).findings());
        assertThat(result.closuresShipped()).isEqualTo(2);
    }

    private static Result explain(String pattern) {
        return Checks.check(request(pattern).failOnMissingEngine(false));
    }

    private static Request.Builder request(String pattern) {
        return Checks.of(classes).closures(Request.Closures.SHIPPED).closurePattern(pattern);
    }
}
