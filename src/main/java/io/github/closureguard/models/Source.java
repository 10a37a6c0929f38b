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

    public static final String INVOKE = "()";
}
