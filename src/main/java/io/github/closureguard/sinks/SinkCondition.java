package io.github.closureguard.sinks;

import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.MethodPattern;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.Use;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** For a sink that serializes only after some call, such as a stream's {@code checkpoint}: whether that is made. */
public enum SinkCondition {
    MET,
    NOT_MET,
    /** It is called somewhere, on an object that may or may not be this one's context. */
    UNKNOWN;

    public static SinkCondition of(PointsToSolver solver, Sink sink, ProgramPoint call) {
        if (sink.when().isEmpty()) {
            return MET;
        }
        if (!solver.program.callers.isAnyCalled(sink.when())
                || !call.instruction().hasReceiver()) {
            return NOT_MET;
        }
        boolean traced = false;
        boolean untraced = false;
        for (AbstractObject ancestor : ancestors(solver, call)) {
            for (MethodPattern pattern : sink.when()) {
                if (solver.program.hierarchy.isSubtype(ancestor.type(), pattern.owner())) {
                    for (Use use : solver.uses(ancestor)) {
                        if (use.isOnReceiver()
                                && pattern.matches(
                                        use.instruction().name(),
                                        use.instruction().descriptor())) {
                            return MET;
                        }
                    }
                    traced |= ancestor.kind == AbstractObject.Kind.ALLOCATED;
                    untraced |= ancestor.kind != AbstractObject.Kind.ALLOCATED;
                }
            }
        }
        return traced && !untraced && solver.budget.reached() == null ? NOT_MET : UNKNOWN;
    }

    /** The call's receiver, and the engine's objects that it was derived from. */
    private static List<AbstractObject> ancestors(PointsToSolver solver, ProgramPoint call) {
        List<AbstractObject> ancestors = new ArrayList<>(solver.operand(call.context(), call.instruction(), 0));
        Set<AbstractObject> seen = new HashSet<>();
        for (int i = 0; i < ancestors.size(); i++) {
            ProgramPoint origin = ancestors.get(i).origin;
            Instruction made = origin == null ? null : origin.instruction().completion();
            for (int operand = 0; origin != null && made != null && operand < made.operandCount(); operand++) {
                for (AbstractObject value : solver.operand(origin.context(), made, operand)) {
                    if (solver.program.models.isEngineClass(value.type()) && seen.add(value.identity)) {
                        ancestors.add(value);
                    }
                }
            }
        }
        return ancestors;
    }
}
