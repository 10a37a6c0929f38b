package io.github.closureguard.api;

/**
 * Accepted findings that differ only in their line.
 *
 * @param in the class and method, such as {@code shop.Pricing#discounted}
 * @param culprit as in {@link Finding#culprit()}
 * @param count how many findings the entry stands for
 */
public record BaselineEntry(String in, Rule rule, String culprit, int count) {}
