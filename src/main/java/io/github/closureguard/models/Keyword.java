package io.github.closureguard.models;

/** The statements that say something about types or methods. */
public enum Keyword {
    SINK,
    LOCAL,
    ARRIVAL,
    LIFECYCLE,
    CALLED,
    LAST,
    DRIVER_SIDE,
    DRIVER_ONLY,
    WORKER_SAFE,
    RETURNS,
    MAKES,
    ADDS,
    CHANGES,
    CLEARS,
    REMOVES,
    RUNS,
    VISITS,
    IGNORES,
    TESTS,
    PRINTS,
    SAFE,
    SMALL,
    NEVER,
    ACCUMULATOR,
    CONTAINER,
    INJECTED,
    RESTORED,
    NON_LOCAL_RETURN;

    /** The statements about types come last. */
    boolean takesTypes() {
        return compareTo(SAFE) >= 0;
    }

    /** Whether objects of such a type serialize, whatever they declare. */
    public boolean isSafe() {
        return this == SAFE || this == SMALL || this == ACCUMULATOR;
    }
}
