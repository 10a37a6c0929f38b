package io.github.closureguard.api;

/**
 * Something that could not be analysed.
 *
 * @param subject the file, class or closure
 * @param cause what went wrong, in words for the user
 */
public record Problem(Kind kind, String subject, String cause) {

    public enum Kind {
        /** A checked file cannot be read. The run counts as failed on bad input. */
        UNREADABLE_INPUT,
        /** A jar or class on the class path cannot be read. What it holds is unknown. */
        UNREADABLE_DEPENDENCY,
        /** A class that the analysis needed is not on the class path. */
        MISSING_CLASS,
        /** A closure was followed only in part, because its analysis budget ran out. */
        BUDGET_SPENT,
        /** The analysis of a closure failed. The run counts as an internal failure. */
        INTERNAL_FAILURE
    }
}
