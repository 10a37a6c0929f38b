package io.github.closureguard.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cause of trouble in one closure.
 *
 * @param location the line that creates the closure, or the nearest checked line if a library makes it
 * @param message one sentence, without the path, the rule's id or a full stop
 * @param subject what is shipped, such as "closure in Pricing.discounted"
 * @param sink the API that ships it, such as {@code RDD.map}
 * @param path the hops from the shipped object to the cause; empty if that object is the cause itself
 * @param culprit names the cause without lines or compiler counters, so that it is the same under every compiler: a
 *     type, or a type and a member
 * @param offendingCode the read, write or call on the worker that a worker-side rule speaks of
 * @param fix what to change, in the language of the source file
 * @param allowedByAnnotation whether an {@code AllowCapture} annotation covers the closure or a field on the path
 */
public record Finding(
        Rule rule,
        Severity severity,
        Location location,
        String message,
        String subject,
        String sink,
        List<Step> path,
        String culprit,
        @Nullable Location offendingCode,
        String fix,
        boolean allowedByAnnotation) {

    public Finding withSeverity(Severity changed) {
        return new Finding(
                rule,
                changed,
                location,
                message,
                subject,
                sink,
                path,
                culprit,
                offendingCode,
                fix,
                allowedByAnnotation);
    }
}
