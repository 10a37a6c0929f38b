package io.github.closureguard.pointsto;

import static io.github.closureguard.testing.Snippet.call;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.calls.Assumptions;
import io.github.closureguard.ir.Body;
import io.github.closureguard.testing.Snippet;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** Each method of the snippet passes one value to {@code probe}, and the solver is asked what that can be. */
class PointsToSolverTest {
    private static final String SOURCE = """
            class Snippet {
                static class Red {}
                static class Green {}
                static class Box { Object item; Box next; }
                static void probe(Object value) {}
                static Object same(Object value) { return value; }
                static Object down(Object value, int n) { return n == 0 ? value : down(value, n - 1); }
                static void fill(Box box, Object item) { box.item = item; }
                static void fillIf(Box box, Object item, boolean flag) { if (flag) box.item = item; }
                static Box red() { Box box = new Box(); box.item = new Red(); return box; }

                static void allocated() { probe(new Red()); }
                static void nothing() { probe(null); }
                static void given(Red red) { probe(red); }
                static void chosen(boolean flag) { probe(flag ? new Red() : new Green()); }
                static void reassigned() { Object value = new Red(); value = new Green(); probe(value); }
                static void passedThrough() { same(new Red()); probe(same(new Green())); }
                static void passedDown(int n) { probe(down(new Red(), n)); }
                static void cast(boolean flag) { Object value = flag ? new Red() : new Green(); probe((Green) value); }
                static void tested(boolean flag) {
                    Object value = flag ? new Red() : new Green();
                    if (!(value instanceof Red)) probe(value);
                }
                static void swapped(int n) {
                    Object first = new Red(), second = new Green();
                    while (n-- > 0) { Object held = same(first); first = same(second); second = held; }
                    probe(first);
                }

                static void neverStored() { probe(new Box().item); }
                static void stored() { probe(red().item); }
                static void overwritten() { Box box = red(); box.item = new Green(); probe(box.item); }
                static void overwrittenByHelper() { Box box = red(); fill(box, new Green()); probe(box.item); }
                static void overwrittenOnBothBranches(boolean flag) {
                    Box box = red();
                    if (flag) box.item = new Green(); else box.item = null;
                    probe(box.item);
                }
                static void overwrittenOnOneBranch(boolean flag) {
                    Box box = red();
                    if (flag) box.item = new Green();
                    probe(box.item);
                }
                static void overwrittenIfHelperIsTold(boolean flag) {
                    Box box = red();
                    fillIf(box, new Green(), flag);
                    probe(box.item);
                }
                static void overwrittenInLoop(int n) {
                    Box box = red();
                    while (n-- > 0) box.item = new Green();
                    probe(box.item);
                }
                static void overwrittenLater() { Box box = red(); probe(box.item); box.item = new Green(); }
                static void overwrittenInAnother() { Box box = red(); fill(red(), new Green()); probe(box.item); }
                static void overwrittenThroughField() {
                    Box box = red(), outer = new Box();
                    outer.next = box;
                    outer.next.item = new Green();
                    probe(box.item);
                }
            }
            """;

    static final List<String> LONG_WAYS = List.of(
            "passedThrough",
            "passedDown",
            "swapped",
            "stored",
            "overwritten",
            "overwrittenByHelper",
            "overwrittenOnOneBranch",
            "overwrittenThroughField");

    @AutoClose
    private static Snippet snippet;

    @BeforeAll
    static void compile(@TempDir Path folder) {
        snippet = new Snippet(folder, SOURCE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            allocated     | Red
            nothing       | null
            given         | untraced
            chosen        | Red Green
            reassigned    | Green
            passedThrough | Green
            cast          | Green
            tested        | Green
            swapped       | Red Green
            """)
    void anOperandIsWhatCanArriveThere(String method, String expected) {
        assertCandidates(method, expected);
    }

    @Test
    void whatARecursiveCallReturnsIsUntracedAndNotLeftOut() {
        assertCandidates("passedDown", "Red untraced");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            neverStored               | null
            stored                    | Red
            overwritten               | Green
            overwrittenByHelper       | Green
            overwrittenOnBothBranches | Green null
            overwrittenThroughField   | Green
            """)
    void aFieldHoldsTheLastStoreThatMustRun(String method, String expected) {
        assertCandidates(method, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            overwrittenOnOneBranch    | Red Green
            overwrittenIfHelperIsTold | Red Green
            overwrittenInLoop         | Red Green
            overwrittenLater          | Red
            overwrittenInAnother      | Red
            """)
    void aStoreThatMayMissTheFieldHidesNothing(String method, String expected) {
        assertCandidates(method, expected);
    }

    @ParameterizedTest
    @FieldSource("LONG_WAYS")
    void whereverTheStepsRunOutTheAnswerIsWholeOrHasAGap(String method) {
        PointsToSolver unhindered = solver(Map.of());
        PointsTo whole = probe(unhindered, method);
        for (int steps = 0; steps < unhindered.budget.spent(); steps++) {
            PointsToSolver solver = solver(Map.of(Limit.STEPS, steps, Limit.STEPS_PER_INSTRUCTION, 0));

            assertWeakenedAtMost(probe(solver, method), whole, steps + " steps");
            assertThat(solver.budget.reached()).as("%d steps", steps).isEqualTo(Limit.STEPS);
        }
    }

    @ParameterizedTest
    @FieldSource("LONG_WAYS")
    void theSameHoldsWhereverNestingOrRoundsEnd(String method) {
        PointsTo whole = probe(solver(Map.of()), method);
        for (Limit limit : List.of(Limit.NESTED_QUESTIONS, Limit.ROUNDS)) {
            for (int value = 0; value < 10; value++) {
                assertWeakenedAtMost(probe(solver(Map.of(limit, value)), method), whole, limit + " = " + value);
            }
        }
    }

    @Test
    void withNoStepsTheAnswerIsAGapThatTheNextQuestionDoesNotInherit() {
        PointsToSolver solver = solver(Map.of(Limit.STEPS, 0));
        assertThat(probe(solver, "overwritten")).singleElement().matches(AbstractObject::isGap);

        solver.budget.reset();
        solver.nextQuestion(Limit.WORKER_STEPS);

        assertThat(names(ask(solver, "overwritten"))).containsExactly("Green");
    }

    private static void assertCandidates(String method, String expected) {
        PointsToSolver solver = solver(Map.of());

        assertThat(names(probe(solver, method))).containsExactlyInAnyOrder(expected.split(" "));
        assertThat(solver.budget.reached()).isNull();
    }

    private static void assertWeakenedAtMost(PointsTo answer, PointsTo whole, String limit) {
        List<AbstractObject> certain = answer.stream()
                .filter(value -> value.kind == AbstractObject.Kind.ALLOCATED && value.doubts.isEmpty())
                .toList();
        assertThat(answer).as(limit).isNotEmpty();
        assertThat(names(certain)).as("what is certain with %s", limit).isSubsetOf(names(whole));
        if (!answer.hasGap()) {
            assertThat(names(answer))
                    .as("an answer without a gap, with %s", limit)
                    .containsAll(names(whole));
        }
    }

    private static PointsToSolver solver(Map<Limit, Integer> limits) {
        return new PointsToSolver(snippet.program(), limits);
    }

    private static PointsTo probe(PointsToSolver solver, String method) {
        solver.nextQuestion(Limit.STEPS);
        return ask(solver, method);
    }

    private static PointsTo ask(PointsToSolver solver, String method) {
        Body body = snippet.body(method);
        return solver.operand(solver.root(body, Assumptions.NONE), call(body, "probe"), 0);
    }

    /** An allocation goes by its class, and anything else by its kind. */
    private static List<String> names(List<AbstractObject> values) {
        return values.stream()
                .map(value -> value.kind == AbstractObject.Kind.ALLOCATED
                        ? value.type().replace("Snippet$", "")
                        : value.kind.name().toLowerCase(Locale.ROOT))
                .toList();
    }
}
