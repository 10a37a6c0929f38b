package io.github.closureguard.weight;

import io.github.closureguard.pointsto.ProgramPoint;
import org.jspecify.annotations.Nullable;

/**
 * What is known about a number: a length, or how often something runs.
 *
 * @param data the call that reads the data on which it depends; null if there is none
 * @param distinct whether it counts integers that all differ, as those of a range do
 */
record Count(long least, long most, @Nullable ProgramPoint data, boolean distinct) {
    /** Far above any real size, and far enough below the largest long that a sum of two cannot overflow. */
    static final long ENDLESS = Long.MAX_VALUE / 4;

    static final Count ZERO = of(0);
    static final Count ONE = of(1);
    static final Count UNKNOWN = new Count(0, ENDLESS, null, false);

    static Count of(long number) {
        return new Count(number, number, null, false);
    }

    static Count ofData(@Nullable ProgramPoint call) {
        return new Count(0, ENDLESS, call, false);
    }

    /** The integers from one number up to another. */
    static Count between(Count from, Count to, boolean inclusive) {
        if (!from.isExact() || to.most == ENDLESS) {
            return ofData(to.data);
        }
        long offset = (inclusive ? 1 : 0) - from.least;
        return new Count(Math.max(0, sum(to.least, offset)), Math.max(0, sum(to.most, offset)), null, true);
    }

    boolean isExact() {
        return least == most && most != ENDLESS;
    }

    Count plus(Count other) {
        return most == 0 && least == 0
                ? other
                : new Count(sum(least, other.least), sum(most, other.most), dataWith(other), false);
    }

    Count times(Count other) {
        return new Count(product(least, other.least), product(most, other.most), dataWith(other), false);
    }

    /** One or the other. */
    Count or(@Nullable Count other) {
        return other == null
                ? this
                : new Count(
                        Math.min(least, other.least),
                        Math.max(most, other.most),
                        dataWith(other),
                        distinct && other.distinct);
    }

    /** The same, or anything down to this number. */
    Count downTo(long fewer) {
        return new Count(Math.min(least, fewer), most, data, false);
    }

    Count withDistinct(boolean known) {
        return new Count(least, most, data, known);
    }

    private @Nullable ProgramPoint dataWith(Count other) {
        return data != null ? data : other.data;
    }

    static long sum(long first, long second) {
        return Math.min(ENDLESS, first + second);
    }

    /** A negative factor counts as none. */
    static long product(long first, long second) {
        return first <= 0 || second <= 0 ? 0 : first > ENDLESS / second ? ENDLESS : first * second;
    }
}
