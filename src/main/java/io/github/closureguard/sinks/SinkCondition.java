package io.github.closureguard.sinks;

import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.MethodPattern;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.PointsTo;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.Use;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Whether a sink's {@linkplain Sink.Conditions conditions} hold at a call, such as that its stream is checkpointed. */
public enum SinkCondition {
    MET,
    NOT_MET,
    /** The call that it takes may or may not be made on this one's context. */
    UNKNOWN;

    public static SinkCondition of(PointsToSolver solver, SinkSite sinkSite, ProgramPoint call) {
        Sink.Conditions conditions = sinkSite.sink().conditions();
        if ((!conditions.from().isEmpty() && !hasOperandFrom(solver, conditions.from(), call, sinkSite.operand()))
                || isTold(solver, conditions.unlessTold(), call)
                || (sinkSite.sink().carries() == Sink.Carries.SHUFFLE
                        && isPartitioned(solver, call, sinkSite.operand(), new HashSet<>()))) {
            return NOT_MET;
        }
        return conditions.when().isEmpty() ? MET : ofContext(solver, conditions.when(), call);
    }

    private static boolean hasOperandFrom(
            PointsToSolver solver, List<MethodPattern> makers, ProgramPoint call, int shipped) {
        for (int operand = 0; operand < call.instruction().operandCount(); operand++) {
            ProgramPoint source = operand == shipped ? null : solver.calls.sourceOf(call, operand);
            while (source != null) {
                Instruction made = source.instruction().completion();
                if (isAmong(solver, made, makers)) {
                    return true;
                }
                ProgramPoint earlier =
                        made.hasReceiver() && made == source.instruction() ? solver.calls.sourceOf(source, 0) : null;
                source = earlier != null
                                && (earlier.context() != source.context() || earlier.instruction().index < made.index)
                        ? earlier
                        : null;
            }
        }
        return false;
    }

    private static boolean isPartitioned(
            PointsToSolver solver, ProgramPoint call, int operand, Set<AbstractObject> seen) {
        return isPartitioned(solver, solver.operand(call.context(), call.instruction(), operand), seen);
    }

    private static boolean isPartitioned(PointsToSolver solver, PointsTo dataSets, Set<AbstractObject> seen) {
        for (AbstractObject dataSet : dataSets) {
            ProgramPoint made =
                    dataSet.origin == null || !dataSet.isExact() ? dataSet.origin : dataSet.origin.nearestChecked();
            if (made != null
                    && made.instruction().kind == Instruction.Kind.CALL
                    && seen.add(dataSet.identity)
                    && yieldsPartitioned(solver, made, seen)) {
                return true;
            }
        }
        return false;
    }

    private static boolean yieldsPartitioned(PointsToSolver solver, ProgramPoint call, Set<AbstractObject> seen) {
        Instruction step = call.instruction();
        CallModel model = solver.program.linker.model(step);
        if (model.is(Keyword.KEEPS_PARTITIONS)) {
            return isPartitioned(solver, call, Synthetics.isObjectClass(step.owner()) ? 1 : 0, seen);
        }
        return model.is(Keyword.PARTITIONS) || isPartitioned(solver, solver.returnedByHelper(call), seen);
    }

    private static boolean isAmong(PointsToSolver solver, Instruction member, List<MethodPattern> patterns) {
        for (MethodPattern pattern : member.owner().isEmpty() ? List.<MethodPattern>of() : patterns) {
            if (pattern.matches(member.name(), member.descriptor())
                    && solver.program.hierarchy.isSubtype(member.owner(), pattern.owner())) {
                return true;
            }
        }
        return false;
    }

    private static boolean isTold(PointsToSolver solver, List<MethodPattern> methods, ProgramPoint call) {
        for (AbstractObject receiver :
                methods.isEmpty() ? PointsTo.NOTHING : solver.operand(call.context(), call.instruction(), 0)) {
            if (isCalledOn(solver, receiver, methods)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isCalledOn(PointsToSolver solver, AbstractObject object, List<MethodPattern> methods) {
        for (Use use : solver.uses(object)) {
            if (use.isOnReceiver() && isAmong(solver, use.instruction(), methods)) {
                return true;
            }
        }
        return false;
    }

    private static SinkCondition ofContext(PointsToSolver solver, List<MethodPattern> methods, ProgramPoint call) {
        if (!call.instruction().hasReceiver()) {
            return NOT_MET;
        }
        List<AbstractObject> ancestors = ancestors(solver, call);
        if (!solver.program.callers.isAnyCalled(methods)) {
            // A library is given its stream, and cannot see what its user does with the context.
            Context root = call.context().root;
            return ancestors.stream().anyMatch(ancestor -> ancestor.isGivenTo(root)) ? UNKNOWN : NOT_MET;
        }
        boolean traced = false;
        boolean untraced = false;
        for (AbstractObject ancestor : ancestors) {
            if (methods.stream()
                    .anyMatch(pattern -> solver.program.hierarchy.isSubtype(ancestor.type(), pattern.owner()))) {
                if (isCalledOn(solver, ancestor, methods)) {
                    return MET;
                }
                traced |= ancestor.kind == AbstractObject.Kind.ALLOCATED;
                untraced |= ancestor.kind != AbstractObject.Kind.ALLOCATED;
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
