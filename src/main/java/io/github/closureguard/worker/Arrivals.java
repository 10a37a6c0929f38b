package io.github.closureguard.worker;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.ReachingStores;
import java.util.ArrayList;
import java.util.List;

/** Finds where a copy is read back from a plain stream. */
final class Arrivals {

    private final Program program;
    private final ReachingStores order;

    Arrivals(PointsToSolver solver) {
        program = solver.program;
        order = new ReachingStores(solver, List.of());
    }

    /** The first calls after the hand-off, in this context or in its helpers, that yield a deserialized object. */
    List<ProgramPoint> after(ProgramPoint sinkSite, Context context) {
        for (Instruction instruction : program.callGraph.streamReads(context.body)) {
            if (order.leads(sinkSite, new ProgramPoint(context, instruction))
                    && !isAbove(sinkSite, context, instruction)) {
                List<ProgramPoint> arrivals = arrivals(new ProgramPoint(context, instruction));
                if (!arrivals.isEmpty()) {
                    return arrivals;
                }
            }
        }
        return List.of();
    }

    private static boolean isAbove(ProgramPoint sinkSite, Context context, Instruction instruction) {
        for (Context below = sinkSite.context(); below != null; below = below.parent) {
            if (below.parent == context && below.site == instruction) {
                return true;
            }
        }
        return false;
    }

    /** The call itself, and those in the helper that it names. */
    private List<ProgramPoint> arrivals(ProgramPoint call) {
        List<ProgramPoint> arrivals = new ArrayList<>();
        if (yieldsCopy(call.instruction())) {
            arrivals.add(call);
        }
        MethodInfo helper = program.callGraph.streamReader(call.instruction());
        for (Site inner : helper == null ? List.<Site>of() : program.bodies.sites(helper)) {
            if (inner.instruction().kind == Instruction.Kind.CALL && yieldsCopy(inner.instruction())) {
                arrivals.add(new ProgramPoint(
                        call.context().child(Context.Entry.CALL, call.instruction(), inner.body(), null),
                        inner.instruction()));
            }
        }
        return arrivals;
    }

    private boolean yieldsCopy(Instruction call) {
        CallModel model = program.linker.model(call);
        return model.is(Keyword.ARRIVAL) && model.shipped().isEmpty();
    }
}
