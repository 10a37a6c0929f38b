package io.github.closureguard.sinks;

import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.PointsTo;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.ReachingStores;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place where a value is given up for serialization.
 *
 * @param site the instruction at which it is written
 * @param operand its position among the operands of that instruction; negative if it is given by {@code made}
 * @param made the instruction that makes a closure which is checked with no sink in sight
 * @param elements whether only its elements are written
 * @param via the API or the way out, such as {@code RDD.map}
 */
public record SinkSite(
        Site site, int operand, @Nullable Instruction made, boolean elements, Sink sink, Way way, String via) {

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

        /** Whether a model says that this is a sink. */
        public boolean isModelled() {
            return this == PASSED || this == CONSTRUCTED || this == RETURNED_TO_ENGINE;
        }
    }

    /** A closure that is checked as it is made, with no sink in sight. */
    public static SinkSite ofClosure(Site closure, Way way, String via) {
        Site made = new Site(closure.body(), closure.instruction().completion());
        return new SinkSite(made, -1, closure.instruction(), false, Sink.PLAIN_STREAM, way, via);
    }

    /** Such as "passed to RDD.map". */
    public String phrase() {
        return way.phrase + via;
    }

    public PointsTo values(PointsToSolver solver, Context context) {
        Instruction call = site.instruction();
        PointsTo given = operand < 0 ? solver.resolve(context, maker()) : solver.operand(context, call, operand);
        return elements ? solver.contents.slot(given, Effect.ELEMENT, new ProgramPoint(context, call)) : given;
    }

    /** The first instruction that may yield the value. */
    public Instruction maker() {
        return made != null ? made : site.instruction().maker(operand);
    }

    /** The point at which the engine writes what it is handed here. */
    public ProgramPoint writtenAt(PointsToSolver solver, ProgramPoint handOver) {
        boolean deferred = sink.written() == Sink.Written.WITH_THE_JOB
                && !sink.engine().methods(Keyword.WRITES_ALL).isEmpty();
        ReachingStores order = new ReachingStores(solver, List.of());
        ProgramPoint last = handOver;
        for (ProgramPoint call = deferred ? handOver : null; call != null; call = call.caller()) {
            Context context = call.context();
            for (Instruction later : context.body.instructions) {
                ProgramPoint run = new ProgramPoint(context, later);
                if (later.kind == Instruction.Kind.CALL
                        && solver.program.linker.model(later).is(Keyword.WRITES_ALL)
                        && order.leads(handOver, run)) {
                    return run;
                }
            }
            ProgramPoint exit = new ProgramPoint(context, context.body.exit);
            last = order.leads(handOver, exit) ? exit : last;
        }
        return last;
    }
}
