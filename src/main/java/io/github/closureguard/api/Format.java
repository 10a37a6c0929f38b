package io.github.closureguard.api;

/** The ways to write a result. Those that show closures need a request that asks for {@link Request.Closures}. */
public enum Format {
    /** The findings and the summary, as a build logs them. */
    TEXT,
    /** The findings as SARIF 2.1.0. */
    SARIF,
    /** The findings as GitLab's Code Quality report. */
    GITLAB,
    /** The cleaning analysis of each closure, in source terms. */
    EXPLAIN,
    /** The same, with the names that class files use. */
    EXPLAIN_VERBOSE,
    /** The shipped closures with their sizes, one on a line, the heaviest first. */
    HEAVIEST,
    /** The capture graph of each closure, for Graphviz. */
    DOT,
    /** One self-contained page with the findings and the closures. */
    HTML
}
