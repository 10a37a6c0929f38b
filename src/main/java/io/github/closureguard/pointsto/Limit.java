package io.github.closureguard.pointsto;

/** The points at which the analysis gives up. Each is reached through {@link Budget#isPast}, and so is reported. */
public enum Limit {
    /** The steps for one field, capture or call chain, besides those that the code which it visits earns. */
    STEPS(5_000),
    /** The steps that an instruction earns when a question first visits it, so that mere size costs nothing. */
    STEPS_PER_INSTRUCTION(12),
    /** The steps for the worker code of one shipment. */
    WORKER_STEPS(20_000),
    /** The steps for one graph, besides a few for each of its objects. */
    GRAPH_STEPS(20_000),
    /** The steps for one closure under all of its callers, and for finding the closures that a wrapper is given. */
    SINK_STEPS(100_000),
    /** The questions that are open at once, each asked for the sake of the one before. */
    NESTED_QUESTIONS(10_000),
    /** The rounds in which questions that depend on each other must come to rest. */
    ROUNDS(20),
    /** The runs of a method that one call chain stands for. */
    CONTEXTS(64),
    /** The differing ways from one method to one sink. */
    WAYS(32),
    /** The lengths that are worked out at once, each from the next, as when a list is copied again and again. */
    NESTED_LENGTHS(200),
    /** The objects in one graph, and the lengths that are worked out for it. */
    OBJECTS(50_000);

    public final int standard;

    Limit(int standard) {
        this.standard = standard;
    }
}
