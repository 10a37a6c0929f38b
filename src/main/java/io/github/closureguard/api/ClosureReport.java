package io.github.closureguard.api;

import java.util.List;
import java.util.Map;

/**
 * All that is known about one closure: what Spark's cleaner would log, and what is shipped.
 *
 * @param subject such as "closure in Pricing.discounted"
 * @param shape such as "Scala lambda" or "anonymous class"
 * @param bytecodeName its class, or for a lambda the class and method that implement it
 * @param shipments one for each sink that it reaches, or several if callers bring different findings there; empty if
 *     it stays local
 * @param whyLocal why it counts as local; empty if it is shipped
 */
public record ClosureReport(
        Location location,
        String subject,
        String shape,
        String bytecodeName,
        Anatomy anatomy,
        List<Shipment> shipments,
        String whyLocal) {

    /** Something that has one name in source and another in class files. */
    public record Name(String source, String bytecode) {}

    /**
     * The closure as Spark's {@code ClosureCleaner} sees it.
     *
     * @param fields its fields or captures, each as {@code name: Type}
     * @param outerClasses the enclosing closures and then the enclosing instance's class, innermost first
     * @param accessedFields for each outer class, in that order, the fields read there, transitively
     */
    public record Anatomy(
            List<Name> fields,
            List<Name> methods,
            List<Name> innerClosures,
            List<Name> outerClasses,
            Map<Name, List<Name>> accessedFields) {}

    /**
     * The closure's trip through one sink.
     *
     * @param sink such as {@code RDD.map}
     * @param calls the calls that take it there, ending with the call of the sink
     * @param cleaning what this sink's cleaner does, as a sentence
     * @param copied the enclosing closures that the cleaner copies
     * @param nulled the fields that the cleaner sets to null, each as {@code Class.field}
     * @param needs the least that it would have to capture, each as {@code name: Type}
     * @param change the source change that gets there; empty if it captures no more than that
     * @param findings what the rules say of this trip, before allowances and baseline
     */
    public record Shipment(
            String sink,
            List<Location> calls,
            String cleaning,
            List<Name> copied,
            List<Name> nulled,
            CaptureGraph graph,
            List<String> needs,
            String change,
            List<Finding> findings) {}
}
