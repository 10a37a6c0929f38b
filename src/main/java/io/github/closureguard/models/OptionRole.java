package io.github.closureguard.models;

/** What a method has to do with an optional value, such as Scala's {@code Option}. */
public enum OptionRole {
    /** It makes one that is present. */
    SOME,
    NONE,
    /** It makes one that is present unless its last argument is null. */
    OF_NULLABLE,
    /** It tells whether its receiver is present. */
    IS_SOME,
    IS_NONE,
    /** It runs the function that it is given only if its receiver is present. */
    IF_SOME,
    /** It yields or runs its argument only if its receiver is empty. */
    IF_NONE
}
