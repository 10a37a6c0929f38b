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
    public static final String INVOKE = "()";
}
