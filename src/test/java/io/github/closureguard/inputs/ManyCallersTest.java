package io.github.closureguard.inputs;

import static io.github.closureguard.testing.Checks.check;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Severity;
import io.github.closureguard.testing.Sources;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Finding the callers of a wrapper round a stream. */
class ManyCallersTest {
    private static final int CALLERS = 300;

    @TempDir
    Path folder;

    @Test
    void theLastOfManyCallersIsAnErrorWhereItMakesTheCodec() {
        Result result = checkCallers("new Store(new JavaCodec())");

        assertThat(result.findings()).extracting(Finding::severity).containsExactly(Severity.ERROR);
        assertThat(result.problems()).isEmpty();
    }

    @Test
    void andSilentWhereItMakesAnotherCodec() {
        Result result = checkCallers("new Store(new TextCodec())");

        assertThat(result.findings()).isEmpty();
        assertThat(result.problems()).isEmpty();
    }

    @Test
    void andAWarningWhereTheCodecIsUnknown() {
        Result result = checkCallers("given");

        assertThat(result.findings()).extracting(Finding::severity).containsExactly(Severity.WARNING);
        assertThat(result.problems()).isEmpty();
    }

    /** A class file encodes such a letter differently from UTF-8. */
    @Test
    void aCallerIsFoundWhenNamesHoldALetterBeyondTheBasicPlane() {
        Result result = check(Sources.compileJava(folder, """
                package shop;
                import java.io.*;
                public class Wide {
                    static void send\\uD842\\uDFB7(Object value) throws IOException {
                        new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(value);
                    }
                    static void run() throws IOException { send\\uD842\\uDFB7(new Thread()); }
                }
                """));

        assertThat(result.findings()).extracting(Finding::culprit).containsExactly("java.lang.Thread");
    }

    private Result checkCallers(String store) {
        String caller = "static void save%d(Store given) throws IOException { %s.put(new %s()); }\n";
        String sound = IntStream.range(0, CALLERS)
                .mapToObj(i -> caller.formatted(i, store, "Order"))
                .collect(joining());
        return check(Sources.compileJava(folder, """
                package shop;
                import java.io.*;
                public class Orders {
                    interface Codec { void write(Object value) throws IOException; }
                    static class TextCodec implements Codec { public void write(Object value) { value.toString(); } }
                    static class JavaCodec implements Codec {
                        public void write(Object value) throws IOException {
                            new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(value);
                        }
                    }
                    static class Store {
                        private final Codec codec;
                        Store(Codec codec) { this.codec = codec; }
                        void put(Object value) throws IOException { codec.write(value); }
                    }
                    static class Line implements Serializable { Object item = new java.util.ArrayList<String>(); }
                    static class Order implements Serializable {
                        Line first = new Line(), second = new Line(), third = new Line(), fourth = new Line();
                    }
                    static class OpenOrder extends Order { Object thread = new Thread(); }
                """ + sound + caller.formatted(CALLERS, store, "OpenOrder") + "}"));
    }
}
