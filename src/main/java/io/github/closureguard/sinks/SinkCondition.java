package io.github.closureguard.sinks;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.MethodPattern;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** For a sink that serializes only after some call, such as a stream's {@code checkpoint}: whether that is made. */
public enum SinkCondition {
    PULLED,
    NOT_PULLED,
    /** It is called somewhere, on an object that may or may not be this one's context. */
    UNKNOWN;

    private static final int MAX_ANCESTORS = 200;

    public static SinkCondition of(PointsToSolver solver, Sink sink, ProgramPoint call) {
        if (sink.when().isEmpty()) {
            return PULLED;
        }
        if (!isCalledAnywhere(solver.program, sink.when())
                || !call.instruction().hasReceiver()) {
            return NOT_PULLED;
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
                            return PULLED;
                        }
                    }
                    traced |= ancestor.kind == AbstractObject.Kind.ALLOCATED;
                    untraced |= ancestor.kind != AbstractObject.Kind.ALLOCATED;
                }
            }
        }
        return traced && !untraced ? NOT_PULLED : UNKNOWN;
    }

    private static boolean isCalledAnywhere(Program program, List<MethodPattern> patterns) {
        for (MethodPattern pattern : patterns) {
            ClassInfo owner = program.hierarchy.find(pattern.owner());
            for (MethodInfo method : owner == null ? List.<MethodInfo>of() : owner.methods()) {
                if (pattern.matches(method.name, method.descriptor)
                        && !program.index
                                .methodsCalling(Set.of(pattern.owner()), method.name, method.descriptor)
                                .isEmpty()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The call's receiver, and the engine's objects that it was derived from. */
    private static List<AbstractObject> ancestors(PointsToSolver solver, ProgramPoint call) {
        List<AbstractObject> ancestors = new ArrayList<>(solver.operand(call.context(), call.instruction(), 0));
        for (int i = 0; i < Math.min(ancestors.size(), MAX_ANCESTORS); i++) {
            ProgramPoint origin = ancestors.get(i).origin;
            Instruction made = origin == null ? null : origin.instruction().completion();
            for (int operand = 0; origin != null && made != null && operand < made.operandCount(); operand++) {
                for (AbstractObject value : solver.operand(origin.context(), made, operand)) {
                    if (solver.program.models.isEngineClass(value.type()) && !ancestors.contains(value)) {
                        ancestors.add(value);
                    }
                }
            }
        }
        return ancestors;
    }
}
