package io.github.closureguard.ir;

import static io.github.closureguard.ir.Instruction.ENTRY;
import static io.github.closureguard.ir.Instruction.EXIT;
import static io.github.closureguard.ir.Instruction.THROW;
import static io.github.closureguard.testing.Snippet.call;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.testing.Snippet;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The calls {@code a} to {@code d} mark places in the snippet's methods. */
class ControlFlowGraphTest {
    private static final String SOURCE = """
            class Snippet {
                static void a() {}
                static void b() {}
                static void c() {}
                static void d() {}
                static void straight() { a(); b(); c(); }
                static void fork(boolean flag) { a(); if (flag) b(); else c(); d(); }
                static void loop(boolean again, boolean flag) { a(); while (again) { if (flag) b(); c(); } d(); }
                static void dense(int n) { switch (n) { case 1: a(); case 2: b(); break; case 3: c(); break; default: d(); } }
                static void sparse(int n) { switch (n) { case 1: a(); case 200: b(); break; case 30000: c(); break; default: d(); } }
                static void guarded() { a(); try { b(); } catch (RuntimeException e) { c(); return; } d(); }
                static void failing(boolean flag) { if (flag) { a(); throw new IllegalStateException(); } b(); }
                static void endless() { a(); while (true) b(); }
            }
            """;

    @AutoClose
    private static Snippet snippet;

    @BeforeAll
    static void compile(@TempDir Path folder) {
        snippet = new Snippet(folder, SOURCE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # method | from  | blocked | reached
            straight | entry |         | a b c exit
            straight | b     |         | c exit
            straight | a     | b       | b
            straight | exit  |         | ''
            fork     | a     |         | b c d exit
            fork     | b     |         | d exit
            fork     | a     | b       | b c d exit
            fork     | a     | b c     | b c
            loop     | c     |         | b c d exit
            loop     | b     | c       | c
            loop     | d     |         | exit
            dense    | entry |         | a b c d exit
            dense    | a     |         | b exit
            sparse   | entry |         | a b c d exit
            sparse   | a     |         | b exit
            guarded  | a     |         | b c d exit
            guarded  | c     |         | exit
            failing  | a     |         | throw
            failing  | b     |         | exit
            endless  | entry |         | a b
            """)
    void aSearchGoesUpToWhatIsBlocked(String method, String from, String blocked, String reached) {
        Body body = snippet.body(method);
        BitSet obstacles = new BitSet();
        if (blocked != null) {
            Stream.of(blocked.split(" ")).forEach(place -> obstacles.set(indexOf(body, place)));
        }

        assertThat(places(body)
                        .filter(to -> body.controlFlow.reaches(indexOf(body, from), indexOf(body, to), obstacles)))
                .containsExactly(reached.isEmpty() ? new String[0] : reached.split(" "));
    }

    @Test
    void anExceptionLeadsToItsHandlerOrElseOutOfTheMethod() {
        Body body = snippet.body("guarded");

        assertThat(reachedAfterThrow(body, "b")).containsExactly("c", "exit");
        assertThat(reachedAfterThrow(body, "a")).containsExactly("throw");
    }

    @Test
    void aDecidedBranchLosesItsOtherWayInThatVariantAlone() {
        Body body = snippet.body("fork");
        Instruction test = body.branches.getFirst();

        assertThat(runnable(body, body.controlFlow.given(Map.of(test, true)))).containsExactly("a", "c", "d");
        assertThat(runnable(body, body.controlFlow.given(Map.of(test, false)))).containsExactly("a", "b", "d");
        assertThat(runnable(body, body.controlFlow)).containsExactly("a", "b", "c", "d");
    }

    @Test
    void theHeadOfALoopEndsItAndABranchInsideDoesNot() {
        Body body = snippet.body("loop");

        assertThat(body.branches).map(body.controlFlow::endsLoop).containsExactly(true, false);
    }

    @Test
    void aRememberedAnswerIsNotSpoiltWhenTheCallerReusesItsBlockedSet() {
        Body body = snippet.body("straight");
        BitSet blocked = new BitSet();
        blocked.set(indexOf(body, "c"));
        assertThat(body.controlFlow.reaches(ENTRY, indexOf(body, "b"), blocked)).isTrue();

        blocked.set(indexOf(body, "a"));

        assertThat(body.controlFlow.reaches(ENTRY, indexOf(body, "b"), blocked)).isFalse();
    }

    private static List<String> reachedAfterThrow(Body body, String from) {
        return places(body)
                .filter(to -> body.controlFlow.reachesAfterThrow(indexOf(body, from), indexOf(body, to), new BitSet()))
                .toList();
    }

    private static List<String> runnable(Body body, ControlFlowGraph graph) {
        return marks(body).filter(mark -> graph.canRun(call(body, mark))).toList();
    }

    private static Stream<String> places(Body body) {
        return Stream.concat(marks(body), Stream.of("exit", "throw"));
    }

    private static Stream<String> marks(Body body) {
        return Stream.of("a", "b", "c", "d")
                .filter(mark -> !body.find(Instruction.Kind.CALL, mark).isEmpty());
    }

    private static int indexOf(Body body, String place) {
        return switch (place) {
            case "entry" -> ENTRY;
            case "exit" -> EXIT;
            case "throw" -> THROW;
            default -> call(body, place).index;
        };
    }
}
