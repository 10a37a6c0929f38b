package io.github.closureguard.models;

import java.util.List;

/**
 * How an engine serializes what it is handed.
 *
 * @param unless roots of these types go another way
 * @param allows the types that serialize here, though a model says that they never do
 * @param doubt why the outcome is not certain; empty if it is
 * @param when if not empty, nothing is serialized unless one of these methods is called
 * @param unlessNamed another serializer takes over if checked code names one of these classes
 * @param unlessCalled the same, if it calls one of these methods
 */
public record Sink(
        Engine engine,
        Cleaner cleaner,
        Mechanism mechanism,
        Runs runs,
        Written written,
        Takes takes,

        List<String> unless,
        List<String> allows,
        String doubt,
        List<MethodPattern> when,
        List<String> unlessNamed,
        List<MethodPattern> unlessCalled) {

    /** For a closure that is checked though no sink is in sight. */
    public static final Sink PLAIN_STREAM = new Sink(
            new Engine("Java serialization"),
            Cleaner.NONE,
            Mechanism.JAVA,
            Runs.ANYWHERE,
            Written.NOW,
            Takes.OBJECTS,
            List.of(),
            List.of(),
            "",
            List.of(),
            List.of(),
            List.of());

    public enum Cleaner {
        NONE,
        SPARK,
        FLINK
    }

    public enum Mechanism {
        JAVA,
        JAVA_OR_REFLECTIVE,
        REFLECTIVE
    }

    public enum Runs {
        WORKER,
        ANYWHERE,
        NEVER
    }

    /** What the engine can give to the function. */
    public enum Takes {
        OBJECTS,
        /** The values of a table's columns, and so never an object of the driver. */
        COLUMNS
    }

    public enum Written {
        /** At the engine's {@code writes-all} call, if its model has one. */
        WITH_THE_JOB,
        NOW
    }
}
