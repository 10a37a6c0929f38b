package io.github.closureguard.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cause of trouble in one closure.
 *
 * @param location the line that creates the closure, or the nearest checked line if a library makes it
 * @param message one sentence, without the path, the rule's id or a full stop
 * @param subject what is shipped, and so where {@code path} starts, such as "closure in Pricing.discounted"
 * @param sink the API that ships it, such as {@code RDD.map}
 * @param path the hops from the shipped object to the cause; empty if that object is the cause itself
 * @param culprit names the cause without lines or compiler counters, so that it is the same under every compiler: a
 *     type, or a type and a member
 * @param offendingCode the read, write or call on the worker that a worker-side rule speaks of
 * @param fix what to change, in the language of the source file
 * @param allowedByAnnotation whether an {@code AllowCapture} annotation covers the closure or a field on the path
 * @param graph what is shipped under the callers that the finding speaks of, with {@code path} marked as failing; null
 *     unless the request asks for closures
 * @param remedy the edits that carry out the fix, if any can be proved harmless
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
        boolean allowedByAnnotation,
        @Nullable CaptureGraph graph,
        Remedy remedy) {

    /** A finding without a graph. */
    public Finding(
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
        this(
                rule,
                severity,
                location,
                message,
                subject,
                sink,
                path,
                culprit,
                offendingCode,
                fix,
                allowedByAnnotation,
                null,
                Remedy.BY_HAND);
    }

    public Finding withSeverity(Severity changed) {
        return with(changed, graph, remedy);
    }

    public Finding withGraph(CaptureGraph shown) {
        return with(severity, shown, remedy);
    }

    public Finding withRemedy(Remedy found) {
        return with(severity, graph, found);
    }

    private Finding with(Severity changed, @Nullable CaptureGraph shown, Remedy found) {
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
                allowedByAnnotation,
                shown,
                found);
    }
}
