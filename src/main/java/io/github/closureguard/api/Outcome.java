package io.github.closureguard.api;

/** How a check ended. Where several apply, the last one listed is given. */
public enum Outcome {
    PASSED,
    /** Something was found that the request says to fail on. */
    FAILED,
    /**
     * The check could not see what it was asked to: a file could not be read, an engine is missing, or there are no
     * classes. The findings of the rest are still there.
     */
    UNREADABLE_INPUT,
    /** The analysis of a closure failed. The findings of the other closures are still there. */
    INTERNAL_FAILURE
}
