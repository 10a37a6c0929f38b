package io.github.closureguard.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One hop on the way from a shipped object to the cause of a finding.
 *
 * @param name the variable or field as in source; {@code this} for an enclosing instance, {@code element} for the
 *     content of a container
 * @param type the qualified source name of what it holds, free of compiler counters
 * @param reason why the hop is there, such as "captured because line 31 reads `rate`"; may be empty
 * @param location the code that the reason speaks of, if known
 * @param supertypes every class and interface above {@code type}, in the same spelling
 */
public record Step(
        String name, String type, String reason, @Nullable Location location, List<String> supertypes) {}
