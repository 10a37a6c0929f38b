package io.github.closureguard.api;

import org.jspecify.annotations.Nullable;

/**
 * An allowed capture, as the user wrote it. It hides the findings that match all of {@code in}, {@code type} and
 * {@code rule} that are given; a blank one counts as not given. A malformed entry is refused when a check starts.
 *
 * @param in the class or method that makes the closure, such as {@code com.acme.Scoring#predict}; {@code *} is a
 *     wildcard
 * @param type a type on the capture path, or a supertype of one
 * @param rule a rule's id
 * @param inherited whether it comes from a configuration that other modules use too, so that it may match nothing here
 */
public record Allowance(
        @Nullable String in,
        @Nullable String type,
        @Nullable String rule,
        @Nullable String reason,
        boolean inherited) {}
