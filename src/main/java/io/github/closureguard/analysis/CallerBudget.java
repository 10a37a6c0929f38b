package io.github.closureguard.analysis;

import io.github.closureguard.ir.Instruction;
import io.github.closureguard.pointsto.Budget;
import java.util.HashMap;
import java.util.Map;

/** How much work the callers of one hand-off get. The steps are those of the {@link Budget}. */
final class CallerBudget {
    /** The calling contexts that one traced closure is looked at in. Past them, its captures count as untraced. */
    static final int CONTEXTS = 16;

    static final int CONTEXT_DEPTH = 12;

    /** The steps after which one traced closure gets no further context. */
    private static final int CONTEXT_STEPS = 600;

    /** What a plain caller costs, so that a helper with very many of those has them all looked at. */
    private static final int STEPS_PER_CALLER = 40;

    private static final int WRAPPER_ROUTES = 20_000;
    private static final int WRAPPER_STEPS = 40_000;

    /** Those for callers behind several calls that may each go to another implementation. They fan out endlessly. */
    private static final int GUESSED_STEPS = 3_000;

    /** A call in a wrapper that reaches one sink in many ways has its callers followed along the first few. */
    private static final int WRAPPER_VISITS = 4;

    private final Budget budget;
    private final boolean onlyNotes;
    private final Map<Instruction, Integer> visits = new HashMap<>();
    private int chains;
    private long contextLimit;
    private final long wrapperLimit;
    private long guessedLimit = Long.MAX_VALUE;

    /** @param onlyNotes whether the closure stays local, so that nothing more than a note is at stake */
    CallerBudget(Budget budget, boolean onlyNotes) {
        this.budget = budget;
        this.onlyNotes = onlyNotes;
        contextLimit = budget.spent() + CONTEXT_STEPS;
        wrapperLimit = budget.spent() + (onlyNotes ? CONTEXT_STEPS : WRAPPER_STEPS);
    }

    boolean allowsContext() {
        return budget.spent() <= contextLimit;
    }

    /** Takes on a caller that tells more about a traced closure, if there is room for it. */
    boolean takeContext() {
        boolean allowed = allowsContext();
        contextLimit += allowed ? STEPS_PER_CALLER : 0;
        return allowed;
    }

    /** Takes on a caller that gives a wrapper what it ships, if there is room. One that is left out is reported. */
    boolean takeWrapperCaller(boolean guessed) {
        long beyondAllowance = budget.spent() - (long) STEPS_PER_CALLER * ++chains;
        if (guessed && guessedLimit == Long.MAX_VALUE) {
            guessedLimit = beyondAllowance + GUESSED_STEPS;
        }
        if (chains > WRAPPER_ROUTES || beyondAllowance > wrapperLimit || (guessed && beyondAllowance > guessedLimit)) {
            if (!onlyNotes) {
                budget.exceed();
            }
            return false;
        }
        contextLimit = budget.spent() + CONTEXT_STEPS + STEPS_PER_CALLER;
        return true;
    }

    /** Counts a way through this call in a wrapper, and tells whether enough others have been followed already. */
    boolean isWornOut(Instruction call) {
        int earlier = visits.getOrDefault(call, 0);
        visits.put(call, earlier + 1);
        return earlier >= WRAPPER_VISITS;
    }
}
