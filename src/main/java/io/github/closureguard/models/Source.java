package io.github.closureguard.models;

import java.util.List;

/**
 * A value that a statement speaks of: the receiver or an argument of a call, and steps from there.
 *
 * @param argument its position, {@link #RECEIVER} or {@link #EACH_ARGUMENT}
 * @param steps slots to look into, or {@link #INVOKE}
 */
public record Source(int argument, List<String> steps) {
    public static final int RECEIVER = -1;
    public static final int EACH_ARGUMENT = -2;
    /** The receiver of the call that this call's result is passed to, such as the stream of a collector. */
    public static final int CONSUMER = -3;

    /** The elements, if they are all of one kind: a filter or a position chooses among them. */
    public static final String SOME = "some";
    /** A map's values, but for those under another constant than the call's first argument. */
    public static final String LOOKUP = "lookup";

    /** The elements at the position that the argument gives: {@link #SOME} if that is a constant, else all. */
    public static final String AT = "at";

    /** What a function returns. After a sink's operand, it is written {@code result}. */
    public static final String INVOKE = "()";

    /** A class that is named in the place of the receiver or an argument. Its name is the first step. */
    public static final int NAMED_CLASS = -4;

    /** The objects in the records of a data set. */
    public static final String RECORD = "record";

    public static final String RECORD_KEY = "record-key";
    public static final String RECORD_VALUE = "record-value";

    /** What the methods that an engine calls on a function give to an {@code outputs} method. */
    public static final String OUTPUT = "output";

    /** An object of the class that a class literal names. */
    public static final String INSTANCE = "instance";

    /** A copy that an engine's container hands out, after it has called the copy's life-cycle methods. */
    public static final String RECEIVED = "received";

    /** An entry of the map, which is not serializable. */
    public static final String ENTRY = "entry";

    /** What the same call returns on these objects. */
    public static final String FORWARDED = "forwarded";

    /** The steps that may follow a sink's operand. */
    static final List<String> SHIPPED_STEPS =
            List.of(Effect.ELEMENT, RECORD, RECORD_KEY, RECORD_VALUE, INSTANCE, INVOKE);
}
