package io.github.closureguard.sinks;

import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Sink;
import io.github.closureguard.models.Source;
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
 * @param step what leads from there to what is written; empty if that is the operand itself
 * @param via the API or the way out, such as {@code RDD.map}
 */
public record SinkSite(
        Site site, int operand, @Nullable Instruction made, String step, Sink sink, Way way, String via) {

    public enum Way {
        PASSED("passed to "),
        /** A custom RDD, say, which travels from the point that it exists. */
        CONSTRUCTED("shipped as a subclass of "),
        RETURNED_TO_ENGINE("returned from "),
        /** Of a class whose objects an engine always serializes, though no checked code is seen to hand it over. */
        DECLARED("written for "),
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
            return this == PASSED || this == CONSTRUCTED || this == RETURNED_TO_ENGINE || this == DECLARED;
        }
    }

    /** A closure that is checked as it is made, with no sink in sight. */
    public static SinkSite ofClosure(Site closure, Way way, String via) {
        return ofClosure(closure, way, via, Sink.PLAIN_STREAM);
    }

    static SinkSite ofClosure(Site closure, Way way, String via, Sink sink) {
        Site made = new Site(closure.body(), closure.instruction().completion());
        return new SinkSite(made, -1, closure.instruction(), "", sink, way, via);
    }

    /** An object of a class that is written to be shipped, as it is when the method that makes it returns. */
    public static SinkSite ofDeclared(Site made, Sink sink) {
        Instruction ready = made.instruction().isParameter(0)
                ? made.body().exit
                : made.instruction().completion();
        return new SinkSite(
                new Site(made.body(), ready),
                -1,
                made.instruction(),
                "",
                sink,
                Way.DECLARED,
                sink.engine().name());
    }

    /** Whether the records of a data set are written. */
    public boolean writesRecords() {
        return step.startsWith(Source.RECORD) || step.equals(Source.INVOKE);
    }

    /** Such as "passed to RDD.map". */
    public String phrase() {
        return way.phrase + via;
    }

    public PointsTo values(PointsToSolver solver, Context context) {
        Instruction call = site.instruction();
        PointsTo given = operand < 0 ? solver.resolve(context, maker()) : solver.operand(context, call, operand);
        ProgramPoint at = new ProgramPoint(context, call);
        PointsTo written = step.isEmpty() ? given : solver.contents.step(given, step, at);
        return sink.mechanism() == Sink.Mechanism.JAVA_IF_DECLARED ? withParts(solver, written, at) : written;
    }

    /** The coder of a pair or a list leaves each part to the coder for that. */
    private static PointsTo withParts(PointsToSolver solver, PointsTo records, ProgramPoint at) {
        PointsTo.Join all = new PointsTo.Join();
        all.addAll(records);
        for (String slot : List.of(Effect.ELEMENT, Effect.KEY, Effect.VALUE)) {
            all.addAll(solver.contents.slot(records, slot, at));
        }
        return all.result();
    }

    /** The first instruction that may yield the value. */
    public Instruction maker() {
        return made != null ? made : site.instruction().maker(operand);
    }

    /** The point at which the engine writes what it is handed here. */
    public ProgramPoint writtenAt(PointsToSolver solver, ProgramPoint handOver) {
        boolean deferred = way == Way.DECLARED
                || (sink.written() == Sink.Written.WITH_THE_JOB
                        && !sink.engine().methods(Keyword.WRITES_ALL).isEmpty());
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
