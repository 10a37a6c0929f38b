package io.github.closureguard.models;

import java.util.List;

/**
 * How an engine serializes what it is handed.
 *
 * @param unless roots of these types go another way
 * @param allows the types that serialize here, though a model says that they never do
 * @param doubt why the outcome is not certain; empty if it is
 */
public record Sink(
        Engine engine,
        Cleaner cleaner,
        Mechanism mechanism,
        Runs runs,
        Written written,
        Takes takes,
        Carries carries,
        List<String> unless,
        List<String> allows,
        String doubt,
        Conditions conditions) {

    /** For a closure that is checked though no sink is in sight. */
    public static final Sink PLAIN_STREAM = new Sink(
            new Engine("Java serialization"),
            Cleaner.NONE,
            Mechanism.JAVA,
            Runs.ANYWHERE,
            Written.NOW,
            Takes.OBJECTS,
            Carries.FUNCTIONS,
            List.of(),
            List.of(),
            "",
            new Conditions(List.of(), List.of(), List.of(), List.of()));

    /**
     * When anything is serialized at all. An empty list sets no condition.
     *
     * @param when only if one of these is called on the receiver, or on an object that it was derived from
     * @param from only if one of these yields another operand of the call, or an object that this was derived from
     * @param unlessCalled not if the program calls one of these
     * @param unlessTold not if one of these is called on the receiver
     */
    public record Conditions(
            List<MethodPattern> when,
            List<MethodPattern> from,
            List<MethodPattern> unlessCalled,
            List<MethodPattern> unlessTold) {}

    public boolean carriesData() {
        return carries != Carries.FUNCTIONS;
    }

    /** The same sink, once it is known which serializer it uses. */
    public Sink using(Mechanism chosen) {
        return new Sink(engine, cleaner, chosen, runs, written, takes, carries, unless, allows, doubt, conditions);
    }

    public enum Cleaner {
        NONE,
        SPARK,
        FLINK
    }

    public enum Mechanism {
        JAVA,
        JAVA_OR_REFLECTIVE,
        REFLECTIVE,
        /** Java serialization for a checked class that is Serializable, unless it has an annotation of the engine's. */
        JAVA_IF_DECLARED,
        /** Whichever {@code spark.serializer} names. */
        JAVA_OR_KRYO,
        KRYO;

        /** Whether any object is copied field by field, Serializable or not, and no hook is run. */
        public boolean copiesFields() {
            return this == REFLECTIVE || this == KRYO;
        }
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

    public enum Carries {
        FUNCTIONS,
        DATA,
        /** Data that is sent only if it is not partitioned by its keys already. */
        SHUFFLE
    }

    public enum Written {
        /** At the engine's {@code writes-all} call, if its model has one. */
        WITH_THE_JOB,
        NOW
    }
}
