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
    REPLACES,
    RUNS,
    VISITS,
    IGNORES,
    TESTS,
    PRINTS,
    PURE,
    OPTION,
    REFLECTS,
    WRITES_ALL,
    TRIAL,
    SAFE,
    SMALL,
    NEVER,
    ACCUMULATOR,
    CONTAINER,
    INJECTED,
    RESTORED,
    NON_LOCAL_RETURN;

    boolean takesTypes() {
        return switch (this) {
            case SAFE, SMALL, NEVER, ACCUMULATOR, CONTAINER, INJECTED, RESTORED, NON_LOCAL_RETURN -> true;
            default -> false;
        };
    }

    /** Whether objects of such a type serialize, whatever they declare. */
    public boolean isSafe() {
        return this == SAFE || this == SMALL || this == ACCUMULATOR;
    }
}
