package io.github.closureguard.models;

/** The statements that say something about types or methods. */
public enum Keyword {
    SINK,
    LOCAL,
    ARRIVAL,
    PAIRS,
    RECORDS,
    PARTITIONS,
    KEEPS_PARTITIONS,
    OUTPUTS,
    REGISTERS,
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
    KRYO_CALL,
    CODES,
    SAFE,
    SMALL,
    NEVER,
    ACCUMULATOR,
    CONTAINER,
    INJECTED,
    RESTORED,
    TEST_ONLY,
    NON_LOCAL_RETURN,
    SHIPS,
    KRYO_CLASS,
    KRYO_NEVER,
    KRYO_FORM,
    LOGGER,
    WRAPPER,
    READS_GENERICS,
    NEEDS_CLASS,
    COPYABLE,
    UNORDERED,
    QUERIES;

    boolean takesTypes() {
        return switch (this) {
            case INJECTED,
                    RESTORED,
                    TEST_ONLY,
                    PAIRS,
                    SHIPS,
                    KRYO_CLASS,
                    KRYO_NEVER,
                    KRYO_FORM,
                    LOGGER,
                    WRAPPER,
                    READS_GENERICS -> true;
            default -> isListing();
        };
    }

    /** Whether it says what the stream makes of a type. Only one such statement counts for each type. */
    boolean isListing() {
        return isSafe() || this == NEVER || this == CONTAINER || this == NON_LOCAL_RETURN;
    }

    /** Whether objects of such a type serialize, whatever they declare. */
    public boolean isSafe() {
        return this == SAFE || this == SMALL || this == ACCUMULATOR;
    }
}
