package io.github.closureguard.weight;

import io.github.closureguard.api.Location;
import io.github.closureguard.api.Size;
import io.github.closureguard.closures.Lines;
import io.github.closureguard.pointsto.Doubts;
import org.jspecify.annotations.Nullable;

/**
 * What some objects add to a stream.
 *
 * @param least the bytes, whichever way the program runs
 * @param peak the bytes on the heaviest way for which there is a witness
 * @param complete whether all of it was seen
 * @param bulk why it is bulky whatever its bytes; null if it is not
 * @param openEnd a collection in it whose length is not known; null if there is none
 */
public record Weight(
        long least,
        long peak,
        boolean complete,
        @Nullable Cause bulk,
        @Nullable Cause openEnd) {
    public static final Weight NOTHING = of(0);

    /**
     * What makes something bulky or open-ended.
     *
     * @param what such as "the result of `collect`"
     * @param at where that is made, if the place tells something
     * @param field the innermost field that holds it; empty if the weighed object is it
     * @param doubts those on the way to it
     */
    public record Cause(String what, @Nullable Location at, String field, Doubts doubts) {
        /** For a reader at the given place. */
        public String describe(Location from) {
            return "holds " + (field.isEmpty() ? "" : "in `" + field + "` ") + what
                    + (at == null ? "" : Lines.at(at, from));
        }
    }

    static Weight of(long bytes) {
        return new Weight(bytes, bytes, true, null, null);
    }

    /** At least these bytes, and who knows how many more. */
    static Weight unknown(long bytes) {
        return new Weight(bytes, bytes, false, null, null);
    }

    static Weight bulky(String what, @Nullable Location at) {
        return new Weight(0, 0, false, new Cause(what, at, "", Doubts.NONE), null);
    }

    static Weight openEnded(String what) {
        return new Weight(0, 0, false, null, new Cause(what, null, "", Doubts.NONE));
    }

    public Weight plus(Weight other) {
        return with(other, Count.sum(least, other.least), Count.sum(peak, other.peak), true);
    }

    /** One or the other. */
    Weight or(@Nullable Weight other) {
        return other == null
                ? this
                : with(other, Math.min(least, other.least), Math.max(peak, other.peak), least == other.least);
    }

    private Weight with(Weight other, long newLeast, long newPeak, boolean close) {
        return new Weight(
                newLeast,
                newPeak,
                close && complete && other.complete,
                surer(bulk, other.bulk),
                surer(openEnd, other.openEnd));
    }

    private static @Nullable Cause surer(@Nullable Cause first, @Nullable Cause second) {
        return first == null || (second != null && second.doubts.areFewerThan(first.doubts)) ? second : first;
    }

    /** The same, if it may be left out and only these bytes written. */
    Weight orOnly(long bytes) {
        return new Weight(Math.min(least, bytes), peak, false, bulk, openEnd);
    }

    /** The same, if no collection in it grows large. */
    Weight closed() {
        return new Weight(least, peak, complete, bulk, null);
    }

    /** The same, if all of its bytes may be counted elsewhere. */
    Weight withoutBytes() {
        return new Weight(0, 0, false, bulk, openEnd);
    }

    /** The same, as seen from the object that has it in a field. */
    Weight inside(String field) {
        return new Weight(least, peak, complete, inside(bulk, field), inside(openEnd, field));
    }

    private static @Nullable Cause inside(@Nullable Cause cause, String field) {
        return cause == null || !cause.field.isEmpty() ? cause : new Cause(cause.what, cause.at, field, cause.doubts);
    }

    /** The same without bytes that are counted elsewhere. */
    Weight minus(long bytes) {
        return new Weight(Math.max(0, least - bytes), Math.max(0, peak - bytes), complete, bulk, openEnd);
    }

    /** The same behind a link that may not hold. Its bytes no longer count, but what they say stays, with the doubts. */
    Weight doubted(Doubts doubts, long limit) {
        if (doubts.isEmpty()) {
            return this;
        }
        Cause heavy =
                limit > 0 && peak >= limit ? new Cause("at least " + Size.format(peak), null, "", Doubts.NONE) : bulk;
        long bytes = Math.min(least, StreamBytes.NULL);
        return new Weight(bytes, bytes, false, doubted(heavy, doubts), doubted(openEnd, doubts));
    }

    private static @Nullable Cause doubted(@Nullable Cause cause, Doubts doubts) {
        return cause == null || cause.doubts.and(doubts).severity() == null
                ? null
                : new Cause(cause.what, cause.at, cause.field, cause.doubts.and(doubts));
    }

    /** As the API shows it, to a reader at the given place. */
    public Size toSize(long limit, Location from) {
        if (bulk != null) {
            return new Size(least, Size.Growth.BULKY, bulk.describe(from));
        } else if (limit > 0 && peak >= limit) {
            return new Size(least, Size.Growth.BULKY, least >= limit ? "" : "can hold at least " + Size.format(peak));
        } else if (openEnd != null) {
            return new Size(least, Size.Growth.OPEN_ENDED, openEnd.describe(from));
        }
        return new Size(least, complete ? Size.Growth.BOUNDED : Size.Growth.UNKNOWN, "");
    }
}
