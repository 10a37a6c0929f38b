package io.github.closureguard.scale;

/** What a program has many of. */
enum Family {
    /** Jobs that share one helper, which makes the closure. */
    CALLERS,
    /** Implementations of an interface, of which one ships what it is given. */
    SHIPPING_IMPLEMENTATIONS,
    /** Implementations of an interface, of which one gives the value that is shipped. */
    GIVING_IMPLEMENTATIONS,
    /** Fields of the captured object. */
    FIELDS,
    /** Helpers that pass the value down to the closure. */
    HELPERS_DOWN,
    /** Helpers that return the value from the one below. */
    HELPERS_UP,
    /** Columns of a schema, each added by a statement of its own. */
    COLUMNS,
    /** Columns of a schema, each added to the result of the call before. */
    CHAINED_COLUMNS,
    /** Places that fill a static registry. */
    REGISTRATIONS,
    /** Classes beside the sink's wrapper, in the dependency. */
    DEPENDENCY_CLASSES
}
