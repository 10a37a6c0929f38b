package io.github.closureguard.pointsto;

import io.github.closureguard.ir.Site;
import org.jspecify.annotations.Nullable;

/**
 * A reason why a link in a finding's witness may not hold.
 *
 * @param subject the field or type that it is about; for {@link Kind#STATED}, the whole reason
 * @param site the code that it is about, if there is any
 */
public record Doubt(Kind kind, String subject, @Nullable Site site) {
    /** How much of a finding a doubt leaves. */
    public enum Ceiling {
        WARNING,
        NOTE,
        SILENCE
    }

    public enum Kind {
        /** A model or a rule gives the reason in its own words. */
        STATED(Ceiling.WARNING),
        /** The sink serializes only after a call, such as {@code checkpoint}, that was not traced to this job. */
        CONDITION_UNTRACED(Ceiling.WARNING),
        /** The method that stores it may not have run. */
        MAY_BE_UNSET(Ceiling.WARNING),
        /** Code that was not followed, or that may or may not run, can store something else. */
        MAY_BE_OVERWRITTEN(Ceiling.WARNING),
        /** A container sets it, perhaps to a proxy. */
        INJECTED(Ceiling.WARNING),
        /** Only the class hierarchy offers this class. */
        ONE_IMPLEMENTATION(Ceiling.WARNING),
        /** Only a type argument says that an untraced container holds it. */
        TYPE_ARGUMENT(Ceiling.WARNING),
        /** A call on the way may go to another implementation. */
        GUESSED_CALL(Ceiling.WARNING),
        /** It comes only by a branch that depends on the class of untraced data. */
        CLASS_TEST(Ceiling.WARNING),
        /** A search that could have ruled it out reached a {@link Limit}. */
        CUT_SHORT(Ceiling.WARNING),
        /** What travels for nothing is not known to be large, but is sent with each task. */
        LIGHT_PER_TASK(Ceiling.WARNING),
        /** What travels for nothing is of unknown length, and is not seen to be sent with each task. */
        OPEN_ENDED_ONCE(Ceiling.WARNING),
        /** What travels for nothing is not known to be large, and is not seen to be sent with each task. */
        LIGHT_ONCE(Ceiling.NOTE),
        /** The closure is declared serializable, but is never seen to leave. */
        STAYS_LOCAL(Ceiling.NOTE),
        /** The closure and the cause both lie in a dependency. */
        IN_DEPENDENCY(Ceiling.NOTE),
        /** It stands for whatever a search would have found, had it not reached a {@link Limit}. */
        GAP(Ceiling.SILENCE),
        /** A filter, a removal or a dependency's own tests choose between it and objects of other kinds. */
        ONE_CHOICE(Ceiling.SILENCE),

        /** The code that would store it runs only on workers, or something else is seen to take its place. */
        UNDONE(Ceiling.SILENCE),
        /** The tests on its way contradict each other. */
        CONTRADICTED(Ceiling.SILENCE);

        final Ceiling ceiling;

        Kind(Ceiling ceiling) {
            this.ceiling = ceiling;
        }
    }
}
