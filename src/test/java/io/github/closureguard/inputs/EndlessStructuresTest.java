package io.github.closureguard.inputs;

import static io.github.closureguard.testing.Checks.check;
import static io.github.closureguard.testing.Checks.verdicts;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Sources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Cycles and great depths. The time limit is there to end a hang, and measures nothing. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EndlessStructuresTest {
    private static final int DEPTH = 3000;

    @TempDir
    Path folder;

    /** No compiler accepts a cycle, but two builds that each saw half of it leave one behind. */
    @Test
    void inheritanceCyclesLeaveTheOtherFindingsStanding() throws IOException {
        Path first = Sources.compileJava(folder.resolve("first"), Job.SOURCE, Job.CLIENT, """
                package ring;
                public class A extends B implements I {
                    static void send(java.io.ObjectOutputStream out) throws java.io.IOException {
                        A a = new A();
                        out.writeObject((Runnable & java.io.Serializable) () -> a.inherited());
                    }
                }
                class B { void inherited() {} }
                interface I extends J {}
                interface J {}
                """);
        Entries second = Entries.of(Sources.compileJava(folder.resolve("second"), """
                package ring;
                class A {}
                class B extends A {}
                interface I {}
                interface J extends I {}
                """));
        Entries mixed = Entries.of(first)
                .with("ring/B.class", second.get("ring/B.class"))
                .with("ring/J.class", second.get("ring/J.class"));

        Result result = check(mixed.toFolder(folder.resolve("mixed")));

        assertThat(verdicts(result)).containsAll(Job.ERRORS);
        assertThat(result.count(Problem.Kind.INTERNAL_FAILURE)).isZero();
    }

    @Test
    void aCulpritInsideARingOfObjectsIsReportedOnce() {
        assertCaught(checkShipping("""
                static class Node implements Serializable { Node next; Node previous; Object content; }
                static Object value() {
                    Node a = new Node(), b = new Node();
                    a.next = b; b.next = a; a.previous = b; b.previous = a;
                    b.content = new Culprit();
                    return a;
                }
                """));
    }

    @Test
    void aTypeThatGrowsAtEachLevelIsSound() {
        Result result = checkShipping("""
                static class Nest<T extends Serializable> implements Serializable {
                    T content;
                    Nest<Nest<T>> deeper;
                    Nest(T content, int levels) {
                        this.content = content;
                        deeper = levels == 0 ? null : new Nest<>(this, levels - 1);
                    }
                }
                static Object value() { return new Nest<>("text", 5); }
                """);

        assertThat(result.findings()).isEmpty();
        assertThat(result.count(Problem.Kind.INTERNAL_FAILURE)).isZero();
    }

    @Test
    void aValueIsTracedThroughMutualRecursion() {
        assertCaught(checkShipping("""
                static Object even(int n, Object value) { return n == 0 ? value : odd(n - 1, value); }
                static Object odd(int n, Object value) { return even(n - 1, value); }
                static Object value() { return even(10, new Culprit()); }
                """));
    }

    @Test
    void aLongChainOfFactoriesNeverPassesSilently() {
        assertCaughtOrCounted(checkShipping(repeat(
                        DEPTH, i -> "static Object make%d() { return make%d(); }".formatted(i, i + 1))
                + "static Object make%d() { return new Culprit(); }".formatted(DEPTH)
                + "static Object value() { return make0(); }"));
    }

    @Test
    void aLongChainOfArgumentsNeverPassesSilently() {
        assertCaughtOrCounted(checkShipping(repeat(
                        DEPTH, i -> "static Object pass%d(Object it) { return pass%d(it); }".formatted(i, i + 1))
                + "static Object pass%d(Object it) { return it; }".formatted(DEPTH)
                + "static Object value() { return pass0(new Culprit()); }"));
    }

    @Test
    void aLongChainOfFieldsNeverPassesSilently() {
        assertCaughtOrCounted(checkShipping(repeat(
                        DEPTH / 3,
                        i -> "static class Link%d implements Serializable { Object next = new Link%d(); }"
                                .formatted(i, i + 1))
                + "static class Link%d implements Serializable { Object next = new Culprit(); }".formatted(DEPTH / 3)
                + "static Object value() { return new Link0(); }"));
    }

    /** There are 2^60 ways down to the culprit. */
    @Test
    void callsThatForkAtEveryLevelNeverPassSilently() {
        assertCaughtOrCounted(checkShipping(repeat(
                        60,
                        i ->
                                "static Object fork%1$d(Object it) { return it.hashCode() > 0 ? fork%2$d(it) : fork%2$d(it); }"
                                        .formatted(i, i + 1))
                + "static Object fork60(Object it) { return it; }"
                + "static Object value() { return fork0(new Culprit()); }"));
    }

    @Test
    void aLongChainOfCallsOnTheWorkerHidesNoCapture() {
        assertCaught(checkShipping(repeat(DEPTH, i -> "static void work%d() { work%d(); }".formatted(i, i + 1))
                + "static void work%d() { work0(); }".formatted(DEPTH)
                + """
                static Object value() {
                    Culprit culprit = new Culprit();
                    return (Runnable & Serializable) () -> { work0(); culprit.hashCode(); };
                }
                """));
    }

    /** A library may call each of the iterator's methods from each of the others. */
    @Test
    void anObjectThatAWorkerKeepsHandingToALibraryIsFollowedWithinTheBudget() {
        String handsOn = "java.util.Objects.requireNonNull(this); java.util.Objects.hashCode(this);";
        Result result = checkShipping("""
                static class Rows implements Serializable, Runnable {
                    final Runnable step = (Runnable & Serializable) () -> {};
                    public void run() {
                        java.util.Objects.hashCode(new java.util.ListIterator<Object>() {
                            public boolean hasNext() { %1$s step.run(); return true; }
                            public Object next() { %1$s step.run(); return null; }
                            public boolean hasPrevious() { %1$s step.run(); return true; }
                            public Object previous() { %1$s step.run(); return null; }
                            public int nextIndex() { %1$s step.run(); return 0; }
                            public int previousIndex() { %1$s step.run(); return 0; }
                            public void remove() { %1$s step.run(); }
                            public void set(Object it) { %1$s step.run(); }
                            public void add(Object it) { %1$s step.run(); }
                        });
                    }
                }
                static void sendRows(ObjectOutputStream out) throws IOException {
                    Rows rows = new Rows();
                    out.writeObject((Runnable & Serializable) () -> rows.run());
                }
                static Object value() { return "text"; }
                """.formatted(handsOn));

        assertThat(result.findings()).isEmpty();
        assertThat(result.problems()).isEmpty();
    }

    /** Checks a closure that captures what the members' {@code value()} returns. */
    private Result checkShipping(String members) {
        Path classes = Sources.compileJava(folder, """
                package deep;
                import java.io.*;
                public class Deep {
                    static class Culprit {}
                    static void send(ObjectOutputStream out) throws IOException {
                        Object value = value();
                        out.writeObject((java.util.function.Supplier<Object> & Serializable) () -> value);
                    }
                """ + members + "}");
        return check(Checks.of(classes).closures(Request.Closures.ALL));
    }

    private static void assertCaught(Result result) {
        assertThat(result.findings()).extracting(Finding::culprit).containsExactly("deep.Deep.Culprit");
        assertThat(result.count(Problem.Kind.INTERNAL_FAILURE)).isZero();
    }

    private static void assertCaughtOrCounted(Result result) {
        assertThat(result.problems()).allMatch(problem -> problem.kind() == Problem.Kind.BUDGET_SPENT);
        if (result.problems().isEmpty()) {
            assertCaught(result);
        }
    }

    private static String repeat(int count, IntFunction<String> member) {
        return IntStream.range(0, count).mapToObj(member).collect(joining("\n", "", "\n"));
    }
}
