package io.github.closureguard.sinks;

import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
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
public record SinkSite(Site site, List<Instruction> makers, boolean elements, Sink sink, Way way, String via) {

    public enum Way {
        PASSED("passed to "),
        /** A custom RDD, say, which travels from the point that it exists. */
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
    public static SinkSite ofClosure(Site closure, Way way, String via) {
        Site made = new Site(closure.body(), closure.instruction().completion());
        return new SinkSite(made, List.of(closure.instruction()), false, Sink.PLAIN_STREAM, way, via);
    }

    /** Such as "passed to RDD.map". */
    public String phrase() {
        return way.phrase + via;
    }

    public List<AbstractObject> values(PointsToSolver solver, Context context) {
        Set<AbstractObject> values = new LinkedHashSet<>();
        for (Instruction maker : makers) {
            if (solver.branches.canRun(context, maker) && solver.branches.canRun(context, site.instruction())) {
                values.addAll(solver.resolve(context, maker));
            }
        }
        List<AbstractObject> given = List.copyOf(values);
        return elements
                ? solver.contents.slot(given, Effect.ELEMENT, new ProgramPoint(context, site.instruction()))
                : given;
    }
}
