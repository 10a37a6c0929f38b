package io.github.closureguard.pointsto;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The questions here ask which nodes of a graph can be reached from one of them. */
class FixedPointTest {
    private static final int SEEDS = 500;

    private static final class Reach extends FixedPoint.Question {
        final FixedPoint fixedPoint;
        final int node;
        final List<Reach> successors = new ArrayList<>();
        Set<Integer> found = Set.of();
        boolean cutShort;
        int evaluations;

        Reach(FixedPoint fixedPoint, int node) {
            this.fixedPoint = fixedPoint;
            this.node = node;
        }

        Set<Integer> ask() {
            fixedPoint.answer(this);
            return found;
        }

        boolean isFinal() {
            long before = fixedPoint.provisionalReads();
            fixedPoint.answer(this);
            return fixedPoint.provisionalReads() == before;
        }

        @Override
        boolean evaluate(boolean onlyGrow) {
            evaluations++;
            Set<Integer> now = new HashSet<>(onlyGrow ? found : Set.of());
            now.add(node);
            boolean anyCutShort = false;
            for (Reach successor : successors) {
                now.addAll(successor.ask());
                anyCutShort |= successor.cutShort;
            }
            boolean changed = !now.equals(found) || anyCutShort != cutShort;
            found = now;
            cutShort = anyCutShort;
            return changed;
        }

        @Override
        void giveUp() {
            cutShort = true;
        }
    }

    @Test
    void aQuestionOutsideCyclesIsWorkedOutOnce() {
        List<Reach> diamond = graph(Map.of(), new int[][] {{1, 2}, {3}, {3}, {}});

        assertThat(diamond.getFirst().ask()).containsExactlyInAnyOrder(0, 1, 2, 3);
        assertThat(diamond).allMatch(Reach::isFinal).allMatch(question -> question.evaluations == 1);
    }

    @Test
    void everyMemberOfACycleGetsTheWholeAnswer() {
        List<Reach> ring = graph(Map.of(), new int[][] {{1}, {2}, {0, 3}, {}});
        ring.getFirst().ask();

        assertThat(ring.subList(0, 3))
                .allSatisfy(member -> assertThat(member.found).containsExactlyInAnyOrder(0, 1, 2, 3))
                .allMatch(Reach::isFinal);
        assertThat(ring.getLast().evaluations)
                .as("evaluations outside the cycle")
                .isOne();
    }

    @Test
    void tangledCyclesGiveWhatAPlainSearchGivesWhicheverIsAskedFirst() {
        for (int seed = 0; seed < SEEDS; seed++) {
            for (Reach question : randomGraph(Map.of(), seed)) {
                assertThat(question.ask()).as("seed %d", seed).isEqualTo(search(question));
                assertThat(question.isFinal()).as("seed %d", seed).isTrue();
            }
        }
    }

    @Test
    void underALimitEveryAnswerIsWholeOrElseMarkedAndProvisional() {
        int incomplete = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Limit limit = seed % 2 == 0 ? Limit.ROUNDS : Limit.NESTED_QUESTIONS;
            for (Reach question : randomGraph(Map.of(limit, 1 + seed % 3), seed)) {
                if (!question.ask().equals(search(question))) {
                    incomplete++;
                    assertThat(question.cutShort).as("marked, seed %d", seed).isTrue();
                    assertThat(question.isFinal()).as("final, seed %d", seed).isFalse();
                }
            }
        }
        assertThat(incomplete).isGreaterThan(SEEDS / 10);
    }

    @Test
    void aCyclePastItsRoundsIsGivenUpAsAWhole() {
        List<Reach> ring = graph(Map.of(Limit.ROUNDS, 1), new int[][] {{1}, {2}, {0}});
        ring.getFirst().ask();

        assertThat(ring).allMatch(member -> member.cutShort).noneMatch(Reach::isFinal);
    }

    @Test
    void aCycleWhoseHeadMeetsALimitLeavesNoMemberUnmarked() {
        List<Reach> graph = graph(Map.of(Limit.NESTED_QUESTIONS, 2), new int[][] {{1, 2}, {0}, {3}, {}});
        graph.getFirst().ask();
        Reach member = graph.get(1);

        assertThat(member.ask()).doesNotContain(3);
        assertThat(member.cutShort).isTrue();
    }

    @Test
    void aResetDropsWhatALimitCutShortAndKeepsTheRest() {
        List<Reach> graph = graph(Map.of(Limit.NESTED_QUESTIONS, 2), new int[][] {{3, 1}, {2}, {}, {}});
        Reach first = graph.getFirst();
        assertThat(first.ask()).containsExactlyInAnyOrder(0, 1, 3);
        assertThat(first.isFinal()).isFalse();

        first.fixedPoint.reset();

        assertThat(graph.get(1).ask()).containsExactlyInAnyOrder(1, 2);
        assertThat(first.ask()).containsExactlyInAnyOrder(0, 1, 2, 3);
        assertThat(graph).allMatch(Reach::isFinal).noneMatch(question -> question.cutShort);
        assertThat(graph.getLast().evaluations).isOne();
    }

    @Test
    void anAnswerThatDeniesItselfComesToRestByOnlyGrowing() {
        Budget budget = new Budget(Map.of());
        FixedPoint fixedPoint = new FixedPoint(budget);
        var contrary = new FixedPoint.Question() {
            boolean holds;

            @Override
            boolean evaluate(boolean onlyGrow) {
                fixedPoint.answer(this);
                boolean before = holds;
                holds = !before || onlyGrow;
                return holds != before;
            }

            @Override
            void giveUp() {}
        };

        fixedPoint.answer(contrary);

        assertThat(contrary.holds).isTrue();
        assertThat(budget.reached()).isNull();
    }

    /** The questions of a small, dense graph, in a random order. */
    private static List<Reach> randomGraph(Map<Limit, Integer> limits, int seed) {
        Random random = new Random(seed);
        int size = 2 + random.nextInt(9);
        int[][] successors = IntStream.range(0, size)
                .mapToObj(_ -> random.ints(random.nextInt(4), 0, size).toArray())
                .toArray(int[][]::new);
        List<Reach> questions = new ArrayList<>(graph(limits, successors));
        Collections.shuffle(questions, random);
        return questions;
    }

    private static List<Reach> graph(Map<Limit, Integer> limits, int[][] successors) {
        FixedPoint fixedPoint = new FixedPoint(new Budget(limits));
        List<Reach> questions = IntStream.range(0, successors.length)
                .mapToObj(node -> new Reach(fixedPoint, node))
                .toList();
        for (Reach question : questions) {
            IntStream.of(successors[question.node]).mapToObj(questions::get).forEach(question.successors::add);
        }
        return questions;
    }

    private static Set<Integer> search(Reach start) {
        Set<Integer> seen = new HashSet<>();
        Deque<Reach> open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty()) {
            Reach next = open.pop();
            if (seen.add(next.node)) {
                open.addAll(next.successors);
            }
        }
        return seen;
    }
}
