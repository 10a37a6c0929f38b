package io.github.closureguard.pointsto;

import java.util.ArrayList;
import java.util.List;

/**
 * Answers questions that may depend on each other in cycles. A question that is asked while it is open yields what is
 * known so far. The first question of a cycle is then worked out again until nothing changes, and only then do the
 * answers in that cycle count as final. Cycles are found as in Tarjan's algorithm.
 */
final class FixedPoint {
    private static final int INDEPENDENT = Integer.MAX_VALUE;

    /** Stands for a question that never closes, so that all which depend on it stay provisional. */
    private static final int UNTIL_RESET = -1;

    /** An early round may not know a later store yet, and keep a value that is overwritten. So its answer is replaced. */
    private static final int ROUNDS_THAT_REPLACE = 2;

    private final Budget budget;
    private final List<Question> provisional = new ArrayList<>();
    private int questions;
    private int depth;
    private boolean onlyGrow;

    /** The earliest open question that the current one depends on. */
    private int earliest = INDEPENDENT;

    private long provisionalReads;

    private enum State {
        UNANSWERED,
        OPEN,
        PROVISIONAL,
        FINAL
    }

    abstract static class Question {
        private State state = State.UNANSWERED;
        private int number;
        private boolean readWhileOpen;
        private boolean unsettled;

        /** Works the answer out from the other answers as they are now, and tells whether it has changed.
         *
         * @param onlyGrow whether to keep what earlier rounds found, so that a cycle cannot swing back and forth
         */
        abstract boolean evaluate(boolean onlyGrow);

        /** Marks the answer as one that a limit has cut short. */
        abstract void giveUp();

        /** Has the question worked out again when it is next asked. */
        final void reopen() {
            state = state == State.OPEN ? state : State.UNANSWERED;
        }

        final boolean isOpen() {
            return state == State.OPEN;
        }
    }

    FixedPoint(Budget budget) {
        this.budget = budget;
    }

    void answer(Question question) {
        if (question.state == State.UNANSWERED) {
            solve(question);
        } else if (question.state != State.FINAL) {
            question.readWhileOpen |= question.state == State.OPEN;
            dependOn(question.number);
        }
    }

    private void solve(Question question) {
        int outer = earliest;
        int first = provisional.size();
        question.state = State.OPEN;
        question.number = questions++;
        if (budget.isPast(Limit.NESTED_QUESTIONS, ++depth)) {
            question.giveUp();
            dependOnBudget();
        } else {
            iterate(question, first);
        }
        depth--;
        provisional.add(question);
        question.state = State.PROVISIONAL;
        if (earliest >= question.number) {
            close(first, State.FINAL);
            earliest = outer;
        } else {
            // Whoever reads it from now on depends on the same open question.
            question.number = earliest;
            provisionalReads++;
            earliest = Math.min(outer, earliest);
        }
    }

    private void iterate(Question question, int first) {
        for (int round = 1; ; round++) {
            earliest = INDEPENDENT;
            question.readWhileOpen = false;
            boolean outerOnlyGrows = onlyGrow;
            onlyGrow |= round > ROUNDS_THAT_REPLACE;
            question.unsettled = question.evaluate(onlyGrow) && question.readWhileOpen;
            onlyGrow = outerOnlyGrows;
            boolean headsCycle = earliest == question.number || (earliest == UNTIL_RESET && question.readWhileOpen);
            if (!headsCycle || !(question.unsettled || anyUnsettled(first))) {
                return;
            }
            if (earliest == UNTIL_RESET || budget.isPast(Limit.ROUNDS, round + 1)) {
                question.giveUp();
                for (Question member : provisional.subList(first, provisional.size())) {
                    member.giveUp();
                }
                dependOnBudget();
                return;
            }
            close(first, State.UNANSWERED);
        }
    }

    private boolean anyUnsettled(int first) {
        for (int i = first; i < provisional.size(); i++) {
            if (provisional.get(i).unsettled) {
                return true;
            }
        }
        return false;
    }

    private void close(int first, State state) {
        for (int i = provisional.size() - 1; i >= first; i--) {
            Question question = provisional.remove(i);
            question.state = question.state == State.PROVISIONAL ? state : question.state;
        }
    }

    private void dependOn(int question) {
        earliest = Math.min(earliest, question);
        provisionalReads++;
    }

    /** Says that the current answers are short because of a limit, and so hold only until the next {@link #reset}. */
    void dependOnBudget() {
        dependOn(UNTIL_RESET);
    }

    /** Grows whenever an answer is used that is not final. */
    long provisionalReads() {
        return provisionalReads;
    }

    /** Drops what a limit has cut short. No question may be open. */
    void reset() {
        close(0, State.UNANSWERED);
        earliest = INDEPENDENT;
    }
}
