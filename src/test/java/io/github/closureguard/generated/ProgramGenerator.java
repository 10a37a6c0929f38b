package io.github.closureguard.generated;

import static io.github.closureguard.generated.Draft.UNKNOWN_FALSE;

/**
 * Writes a random Java program that builds one closure and serializes it. The generator does not know whether that
 * will work: the JVM decides. Whatever can reach the closure on some path does so in the run, or is harmless.
 *
 * <p>Fields and factories are private, so that no closure escapes and the one sink is the only way out.
 *
 * <p>Running the closure adds up the references that it reaches, so a copy that has lost one gives a smaller sum.
 */
final class ProgramGenerator {
    private static final int MAX_DEPTH = 3;

    private ProgramGenerator() {}

    static String packageOf(long seed) {
        return "seed" + seed;
    }

    /** A class {@code Main}, whose {@code ship(ObjectOutputStream)} writes the closure and returns what it gives. */
    static String program(long seed) {
        Draft draft = new Draft(seed);
        // Shallow programs are what makes the shortest failure easy to read.
        int depth = 1 + draft.below(MAX_DEPTH);
        String closure =
                new Closures(draft, new Values(draft)).closure(depth, true).code();
        String handOver = handOver(draft);
        return """
                package %s;

                import java.io.*;
                import java.util.*;
                import java.util.function.IntSupplier;

                public class Main {
                  interface Fn extends IntSupplier, Serializable {}
                  static class Plain {}
                  static class Box implements Fn {
                    private final Object content;
                    Box(Object content) { this.content = content; }
                    public int getAsInt() { return weigh(content); }
                  }
                  %s
                  static int weigh(Object value) {
                    return value == null ? 0 : value instanceof IntSupplier part ? 1 + part.getAsInt() : 1;
                  }
                  private static <T> T same(T value) { return value; }
                  private static <T> T second(Object first, T second) { return second; }
                  private static Box box(Object content) { return new Box(content); }
                  private static void write(ObjectOutputStream out, Object value) {
                    try { out.writeObject(value); } catch (IOException e) { throw new UncheckedIOException(e); }
                  }

                %s
                  public static int ship(ObjectOutputStream out) throws IOException {
                    Fn closure = %s;
                    %s
                    return closure.getAsInt();
                  }
                }
                """.formatted(
                packageOf(seed), Draft.cellClass("Cell"), draft.members().indent(2), closure, handOver);
    }

    private static String handOver(Draft draft) {
        return switch (draft.below(12)) {
            case 0, 1 -> "write(out, closure);";
            case 2 -> "out.writeObject(same(closure));";
            case 3, 4 -> "closure = new Box(closure); out.writeObject(closure);";
            case 5, 6 -> "for (Fn each : List.of(closure)) out.writeObject(each);";
            case 7 -> draft.chain("void", "ObjectOutputStream out, Fn sent", "write(out, sent);") + "(out, closure);";
            case 8 ->
                "boolean local = %s; Object sent = local ? %s : closure; if (!local) out.writeObject(sent);"
                        .formatted(UNKNOWN_FALSE, draft.plain("BehindCorrelatedTests"));
            default -> "out.writeObject(closure);";
        };
    }
}
