package io.github.closureguard.api;

import org.jspecify.annotations.Nullable;

/**
 * Something that could not be analysed.
 *
 * @param subject the file, class, closure or pattern
 * @param cause what went wrong, in words for the user
 * @param location the line that it is about, if it is about one
 */
public record Problem(
        Kind kind, String subject, String cause, @Nullable Location location) {

    /** A problem that has no line. */
    public Problem(Kind kind, String subject, String cause) {
        this(kind, subject, cause, null);
    }

    public enum Kind {
        /** A checked file cannot be read, or a dependency cannot be opened. The run counts as failed on bad input. */
        UNREADABLE_INPUT,
        /** A jar or class on the class path is damaged. What it holds is unknown. */
        UNREADABLE_DEPENDENCY,
        /** A class that the analysis needed is not on the class path. */
        MISSING_CLASS,
        /** A closure was followed only in part, because its analysis budget ran out. It counts as a warning. */
        BUDGET_SPENT,
        /** The analysis of a closure failed. The run counts as an internal failure. */
        INTERNAL_FAILURE,
        /** Checked code hands something to an engine, at the location, through a class that is not on the class path. */
        MISSING_ENGINE,
        /** No input holds a class. The run counts as failed on bad input. */
        NO_CLASSES,
        /** A class path entry does not exist, or is a folder of jars. */
        BAD_CLASS_PATH_ENTRY,
        /** An include matches no checked class, or the closure pattern no closure. */
        UNMATCHED_PATTERN
    }
}
