package io.github.closureguard.pointsto;

import io.github.closureguard.ir.Instruction;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps each question finite, and is the one place where the analysis learns that it must give up. */
public final class Budget {
    /** Questions about one tangle of objects fail alike, so after the first the rest get this share of the steps. */
    private static final int SHARE_AFTER_FAILURE = 50;

    private final Map<Limit, Integer> changed;
    private Set<Instruction> visited = new HashSet<>();
    private @Nullable Limit reached;
    private long allowed;

    private long spent;

    /** @param changed the limits that do not have their standard value */
    Budget(Map<Limit, Integer> changed) {
        this.changed = changed;
    }

    public int valueOf(Limit limit) {
        return changed.isEmpty() ? limit.standard : changed.getOrDefault(limit, limit.standard);
    }

    /** Whether a count is past its limit. If it is, the caller must leave a gap or a doubt in its answer. */
    public boolean isPast(Limit limit, long count) {
        boolean past = count > valueOf(limit);
        if (past && reached == null) {
            reached = limit;
        }
        return past;
    }

    void allow(Limit steps) {
        allowed = spent
                + (reached != null && steps == Limit.STEPS ? valueOf(steps) / SHARE_AFTER_FAILURE : valueOf(steps));
        // Clearing takes as long as the set has ever been large.
        visited = visited.isEmpty() ? visited : new HashSet<>();
    }

    /** Takes one step at an instruction, if there is one left. */
    boolean spend(Instruction at) {
        if (isEmpty()) {
            return !isPast(Limit.STEPS, Long.MAX_VALUE);
        }
        if (reached == null && visited.add(at)) {
            allowed += valueOf(Limit.STEPS_PER_INSTRUCTION);
        }
        spent++;

        return true;
    }

    void charge(int steps) {
        spent += steps;
    }

    /** Whether the current question has used up its steps. */
    public boolean isEmpty() {
        return spent >= allowed;
    }

    /** The steps of all questions so far. */
    public long spent() {
        return spent;
    }

    /** The first limit that was reached since the last {@link #reset}. */
    public @Nullable Limit reached() {
        return reached;
    }

    /** Asks a question whose steps and limits count for no closure. */
    <T> T aside(Supplier<T> question) {
        Limit reachedBefore = reached;
        long spentBefore = spent;
        long allowedBefore = allowed;
        T answer = question.get();
        reached = reachedBefore;
        spent = spentBefore;
        allowed = allowedBefore;
        return answer;
    }

    /** Gives the next closure a fresh start. */
    public void reset() {
        reached = null;
    }
}
