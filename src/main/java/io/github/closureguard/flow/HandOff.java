package io.github.closureguard.flow;

import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Sink;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A place where a value is given up for serialization.
 *
 * @param site the instruction at which it is written
 * @param makers the instructions that yield it
 * @param elements whether only its elements are written
 * @param via the API or the way out, such as {@code RDD.map}
 */
public record HandOff(Site site, List<Op> makers, boolean elements, Sink sink, Way way, String via) {

    public enum Way {
        PASSED("passed to "),
        /** A custom RDD, say, which travels from the moment that it exists. */
        CONSTRUCTED("shipped as a subclass of "),
        RETURNED_TO_ENGINE("returned from "),
        RETURNED("returned from "),
        STORED("stored in "),
        /** Given to a dependency that no model describes. */
        PASSED_ON("passed to "),
        /** Checked only because every closure is to be checked. */
        ASSUMED("made in "),
        /** Declared serializable, but never seen to leave. */
        KEPT("kept in ");

        private final String phrase;

        Way(String phrase) {
            this.phrase = phrase;
        }

        /** Whether a model says that this is a sink. Those ways come first. */
        public boolean isModelled() {
            return compareTo(RETURNED_TO_ENGINE) <= 0;
        }
    }

    /** A closure that is checked as it is made, with no sink in sight. */
    public static HandOff ofClosure(Site closure, Way way, String via) {
        Site made = new Site(closure.body(), closure.op().completion());
        return new HandOff(made, List.of(closure.op()), false, Sink.PLAIN_STREAM, way, via);
    }

    /** Such as "passed to RDD.map". */
    public String phrase() {
        return way.phrase + via;
    }

    public List<Value> values(Flow flow, Frame frame) {
        Set<Value> values = new LinkedHashSet<>();
        for (Op maker : makers) {
            if (flow.branches.canRun(frame, maker) && flow.branches.canRun(frame, site.op())) {
                values.addAll(flow.resolve(frame, maker));
            }
        }
        List<Value> given = List.copyOf(values);
        return elements ? flow.contents.slot(given, Effect.ELEMENT, new Moment(frame, site.op())) : given;
    }
}
