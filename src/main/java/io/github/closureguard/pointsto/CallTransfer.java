package io.github.closureguard.pointsto;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** What becomes of a tracked object that is the receiver or an argument of a call. */
final class CallTransfer {
    private final UseQuery query;
    private boolean calledBack;

    CallTransfer(UseQuery query) {
        this.query = query;
    }

    void call(ProgramPoint at, int operand, boolean bag) {
        Instruction call = at.instruction();
        PointsToSolver solver = query.solver;
        boolean isReceiver = operand == 0 && call.hasReceiver();
        Lambda lambda = isReceiver && !bag ? query.value.lambda() : null;
        if (lambda != null && CallContexts.invokes(call, lambda)) {
            Context run = solver.calls.enterLambda(at, Context.Entry.LAMBDA_CALL, query.value);
            query.record(new Use(Use.Kind.ENTER, at, 0, run == null ? List.of() : List.of(run)));
            return;
        }
        CallModel model = solver.program.linker.model(call);
        int position = call.hasReceiver() ? operand - 1 : operand;
        if (model.classifies(position) && !(isReceiver && call.name().equals(MethodInfo.CONSTRUCTOR))) {
            if (!bag) {
                query.record(Use.Kind.HAND_OFF, at, operand);
            }
        } else if (model.is(Keyword.IGNORES)) {
            passOn(at, position, model, bag);
        } else if (query.isTooDeep(at.context())
                || !(isReceiver ? enterAsReceiver(at, bag) : enterAsArgument(at, operand, bag))) {
            if (bag) {
                throughLibrary(at, operand);
            } else {
                library(at, operand, position, model);
            }
        }
    }

    private boolean enterAsReceiver(ProgramPoint at, boolean bag) {
        PointsToSolver solver = query.solver;
        Instruction call = at.instruction();
        if (bag || (call.name().equals(MethodInfo.CONSTRUCTOR) && call.owner().equals(Types.OBJECT))) {
            return !bag;
        }
        List<MethodInfo> targets = solver.calls.targets(query.value, call);
        if (targets.size() == 1 && isFollowed(targets.get(0)) && !query.matters(targets.get(0), true)) {
            return true;
        }
        boolean certain = solver.calls.isCertain(query.value, call, targets);
        List<Context> runs = new ArrayList<>();
        for (MethodInfo target : certain || query.copy ? targets : List.<MethodInfo>of()) {
            Context run = isFollowed(target) ? solver.calls.enter(at, target) : null;
            if (run != null) {
                if (!certain || (query.copy && mayHaveRunOnDriver(target, at.context()))) {
                    run.markGuessed();
                }
                runs.add(run);
            }
        }
        if (!runs.isEmpty()) {
            query.record(new Use(Use.Kind.ENTER, at, 0, runs));
        }
        for (Context run : runs) {
            query.enter(run, 0, false);
        }
        if (targets.isEmpty() || runs.size() == targets.size()) {
            return !targets.isEmpty();
        }
        return certain ? recurs(at, targets.get(0), false) : running(at, targets.get(0)) != null;
    }

    /** A lazy val that is forced on the driver arrives with its value, and its initializer does not run again. */
    private boolean mayHaveRunOnDriver(MethodInfo target, Context context) {
        FieldInfo lazy = Synthetics.lazyFieldOf(target);
        return lazy != null
                && !lazy.isTransient()
                && (query.value.kind != AbstractObject.Kind.ALLOCATED
                        || context.followsUnseenCode()
                        || !query.solver.heap.writes(query.value, lazy).isEmpty());
    }

    /** Tells whether the method is running already. If it takes nothing but the object, that run stands for this one. */
    private boolean recurs(ProgramPoint at, MethodInfo target, boolean bag) {
        Context running = running(at, target);
        if (running != null && !query.copy && !running.onWorker && running.body.parameters.size() == 1) {
            query.follow(running, running.body.parameters.get(0), bag);
        }
        return running != null;
    }

    private @Nullable Context running(ProgramPoint at, MethodInfo target) {
        Body body = isFollowed(target) ? query.solver.program.bodies.of(target) : null;
        Context context = body == null ? null : at.context();
        while (context != null && context.body != body) {
            context = context.parent;
        }
        return context;
    }

    /** A library's methods are followed on an object that is known well enough for that to tell anything. */
    private boolean isFollowed(MethodInfo target) {
        Program program = query.solver.program;
        if (!program.libraries.isLibrary(target.owner)) {
            return !program.libraries.isVouchedFor(target.owner);
        }
        AbstractObject value = query.value;
        boolean known = value.kind == AbstractObject.Kind.ALLOCATED
                || !program.libraries.isLibrary(value.type())
                || Synthetics.isVariableBox(target.owner.name);
        return known
                && !program.libraries.isOpaque(target.owner)
                && !program.models.isSafe(target.owner.name)
                && !program.models.is(target.owner.name, Keyword.NEVER)
                && program.models
                                .call(target.owner.name, target.name, target.descriptor)
                                .change()
                        == null;
    }

    private boolean enterAsArgument(ProgramPoint at, int operand, boolean bag) {
        PointsToSolver solver = query.solver;
        Instruction call = at.instruction();
        if (solver.program.libraries.isLibrary(call.owner())
                && call.hasReceiver()
                && !solver.program.types.isFunction(call.owner())) {
            return false;
        }
        MethodInfo fixed = solver.program.resolver.fixedTarget(call);
        if (fixed != null) {
            return enter(at, fixed, operand, bag, true);
        }
        if (!call.hasReceiver()) {
            return false;
        }
        List<AbstractObject> receivers = solver.operand(at.context(), call, 0);
        boolean followed = true;
        boolean any = false;
        for (AbstractObject receiver : receivers) {
            if (receiver.kind != AbstractObject.Kind.NULL) {
                any = true;
                followed &= enterOn(at, receiver, operand, bag);
            }
        }
        return any ? followed : enterOn(at, solver.assumed(call.owner()), operand, bag);
    }

    private boolean enterOn(ProgramPoint at, AbstractObject receiver, int operand, boolean bag) {
        CallContexts calls = query.solver.calls;
        Lambda lambda = receiver.lambda();
        if (lambda != null && receiver.origin != null && CallContexts.invokes(at.instruction(), lambda)) {
            Context run = calls.enterLambda(at, Context.Entry.LAMBDA_CALL, receiver);
            if (run != null) {
                query.enter(run, receiver.origin.instruction().operandCount() + operand - 1, bag);
            }
            return run != null;
        }
        List<MethodInfo> targets = calls.targets(receiver, at.instruction());
        boolean certain = calls.isCertain(receiver, at.instruction(), targets);
        boolean followed = certain;
        for (MethodInfo target : certain || query.copy ? targets : List.<MethodInfo>of()) {
            followed &= enter(at, target, operand, bag, certain);
        }
        return followed;
    }

    private boolean enter(ProgramPoint at, MethodInfo target, int operand, boolean bag, boolean certain) {
        Program program = query.solver.program;
        if (program.libraries.isLibrary(target.owner)
                && (bag || operand != 0 || !isTraitMethod(target) || !isFollowed(target))) {
            return false;
        }
        if (!query.matters(target, operand == 0 && isTraitMethod(target))) {
            return true;
        }
        Context run = query.solver.calls.enter(at, target);
        if (run == null) {
            return recurs(at, target, bag);
        }
        if (!certain) {
            run.markGuessed();
        }
        if (!bag) {
            query.record(new Use(Use.Kind.ENTER, at, operand, List.of(run)));
        }
        query.enter(run, operand, bag);
        return true;
    }

    /** Scala calls a trait's method through a static one that takes the instance first. */
    private static boolean isTraitMethod(MethodInfo target) {
        return target.isStatic()
                && (Synthetics.hasReceiver(target) || (target.owner.isInterface() && target.name.endsWith("$")));
    }

    private void library(ProgramPoint at, int operand, int position, CallModel model) {
        PointsToSolver solver = query.solver;
        Instruction call = at.instruction();
        Effect change = model.change();
        boolean added = position >= 0 && call.hasReceiver() && change != null && mentions(change, position);
        boolean runs = !added && (query.copy || at.context().onWorker || (position >= 0 && model.is(Keyword.RUNS)));
        // Where it is a guess that a library calls an object back, one such run tells all.
        boolean function = query.value.isClosure(solver.program.types) || takesFunction(call, position);
        boolean guess = runs && !function && query.copy && !calledBack;
        calledBack |= guess;
        List<Context> callbacks = (runs && function) || guess ? solver.calls.callBack(at, query.value) : List.of();
        query.record(new Use(Use.Kind.CALL, at, operand, callbacks));
        if (query.value.kind != AbstractObject.Kind.LAMBDA) {
            for (Context callback : callbacks) {
                if (guess) {
                    callback.markGuessed();
                }
                query.enter(callback, 0, false);
            }
        }
        if (added && !query.isLocal()) {
            for (AbstractObject container : solver.operand(at.context(), call, 0)) {
                query.holders.heldBy(container, null, at);
            }
        }
        passOn(at, position, model, false);
    }

    private boolean takesFunction(Instruction call, int position) {
        return position >= 0
                && query.solver.program.types.isFunction(Types.of(Type.getArgumentTypes(call.descriptor())[position]));
    }

    /** Follows the object into the call's result, if the model returns it or puts it there. */
    private void passOn(ProgramPoint at, int position, CallModel model, boolean bag) {
        Effect result = model.result();
        if (result != null && mentions(result, position)) {
            query.follow(at.context(), at.instruction(), bag || result.kind() != Effect.Kind.RETURNS);
        }
    }

    private static boolean mentions(Effect effect, int position) {
        for (Map.Entry<String, List<Source>> slot : effect.slots().entrySet()) {
            for (Source source : slot.getValue()) {
                boolean same =
                        source.argument() == position || (source.argument() == Source.EACH_ARGUMENT && position >= 0);
                if (same && source.steps().isEmpty() && !slot.getKey().equals(Effect.COPIES)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Something that contains the object is given to a library, which may return it or hand it to a function. */
    void throughLibrary(ProgramPoint at, int operand) {
        PointsToSolver solver = query.solver;
        Instruction call = at.instruction();
        Context context = at.context();
        if (call.name().equals(MethodInfo.CONSTRUCTOR)) {
            for (Instruction made : operand == 0 ? List.<Instruction>of() : call.operand(0)) {
                query.follow(context, made, true);
            }
            return;
        }
        CallModel model = solver.program.linker.model(call);
        if (solver.program.models.isSafe(call.type()) || model.is(Keyword.SINK)) {
            return;
        }
        if (!Types.isPrimitive(call.type()) && !call.type().equals(Types.STRING)) {
            query.follow(context, call, true);
        }
        if (query.copy || context.onWorker || model.is(Keyword.RUNS)) {
            for (int other = 0; other < call.operandCount(); other++) {
                if (other != operand && mayBeFunction(call.operand(other))) {
                    handToFunctions(at, solver.operand(context, call, other));
                }
            }
        }
    }

    private static boolean mayBeFunction(List<Instruction> makers) {
        for (Instruction maker : makers) {
            if (maker.kind == Instruction.Kind.LAMBDA
                    || maker.kind == Instruction.Kind.NEW
                    || maker.kind == Instruction.Kind.CAST) {
                return true;
            }
        }
        return false;
    }

    private void handToFunctions(ProgramPoint at, List<AbstractObject> functions) {
        for (AbstractObject function : functions) {
            int bound = function.lambda() != null && function.origin != null
                    ? function.origin.instruction().operandCount()
                    : 1;
            for (Context run : query.solver.calls.callBack(at, function)) {
                for (int position = bound; position < run.body.parameters.size(); position++) {
                    Instruction parameter = run.body.parameters.get(position);
                    query.cast(run, parameter, parameter.type(), true);
                }
            }
        }
    }
}
