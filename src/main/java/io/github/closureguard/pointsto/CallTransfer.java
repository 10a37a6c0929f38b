package io.github.closureguard.pointsto;

import io.github.closureguard.calls.CallResolver;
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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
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
        if (lambda != null && Synthetics.invokes(call.name(), lambda)) {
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
            passOn(at, position, model, bag);
        } else if (model.is(Keyword.IGNORES)) {
            passOn(at, position, model, bag);
        } else if (isBeyondScope(at.context())
                || !(isReceiver ? enterAsReceiver(at, bag) : enterAsArgument(at, operand, bag))) {
            if (bag) {
                throughLibrary(at, operand);
            } else {
                notFollowed(at, operand, position, model);
            }
        }
    }

    /** Whether the context is that of a method which a closure calls, where only the closure's own code is wanted. */
    private boolean isBeyondScope(Context context) {
        return query.scope == UseQuery.Scope.COPY_IN_CLOSURE
                && !context.isClosureCode()
                && !context.method().isConstructor()
                && !context.method().has(Opcodes.ACC_BRIDGE | Opcodes.ACC_SYNTHETIC)
                && !context.body.isTiny();
    }

    /** Tells whether the call is accounted for. */
    private boolean enterAsReceiver(ProgramPoint at, boolean bag) {
        Instruction call = at.instruction();
        if (bag || (call.name().equals(MethodInfo.CONSTRUCTOR) && call.owner().equals(Types.OBJECT))) {
            return !bag;
        }
        CallResolver.Targets targets = query.solver.calls.targets(query.value, call);
        List<MethodInfo> methods = targets.plausible();
        boolean followed = !methods.isEmpty();
        List<Context> runs = new ArrayList<>(1);
        for (MethodInfo target : methods) {
            if (!isFollowed(target)) {
                followed = false;
            } else if (query.concerns(at.context(), query.solver.program.bodies.of(target), 0)) {
                Context run = enter(at, target, methods.size(), targets.only() == null);
                if (run == null) {
                    followed &= recurs(at, target, false);
                } else {
                    runs.add(run);
                }
            }
        }
        if (!runs.isEmpty()) {
            query.record(new Use(Use.Kind.ENTER, at, 0, runs));
        }
        for (Context run : runs) {
            if (query.isOfCopy() && mayHaveRunOnDriver(run.method(), at.context())) {
                run.markGuessed();
            }
            query.enter(run, 0, false);
        }
        return followed;
    }

    private @Nullable Context enter(ProgramPoint at, MethodInfo target, int alternatives, boolean guessed) {
        Context run = query.solver.calls.enter(at, target);
        if (run != null) {
            run.alternatives = Math.max(run.alternatives, alternatives);
            if (guessed) {
                run.markGuessed();
            }
        }
        return run;
    }

    /** A lazy val that is forced on the driver arrives with its value, and its initializer does not run again. */
    private boolean mayHaveRunOnDriver(MethodInfo target, Context context) {
        FieldInfo lazy = Synthetics.lazyFieldOf(target);
        return lazy != null
                && !lazy.isTransient()
                && (context.followsUnseenCode() || query.solver.heap.mayBeSetOnDriver(query.value, lazy));
    }

    /** Tells whether the method is running already. If it takes nothing but the object, that run stands for this one. */
    private boolean recurs(ProgramPoint at, MethodInfo target, boolean bag) {
        Body body =
                query.solver.program.libraries.isOpaque(target.owner) ? null : query.solver.program.bodies.of(target);
        Context running = at.context();
        while (running != null && running.body != body) {
            running = running.parent;
        }
        if (running == null || query.isOfCopy() || running.onWorker) {
            return running != null;
        } else if (running.body.parameters.size() == 1) {
            query.follow(running, running.body.parameters.getFirst(), bag);
        } else {
            query.skip(at);
        }
        return true;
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
        if (fixed != null || !call.hasReceiver()) {
            return fixed != null && pass(at, fixed, operand, bag, 1, false);
        }
        List<AbstractObject> receivers =
                new ArrayList<>(query.isBeingBorn(at.context()) ? List.of() : solver.operand(at.context(), call, 0));
        receivers.removeIf(receiver -> receiver.kind == AbstractObject.Kind.NULL);
        if (receivers.isEmpty()) {
            receivers.add(solver.assumed(call.owner()));
        }
        boolean followed = true;
        List<AbstractObject> lambdas = new ArrayList<>(0);
        Map<MethodInfo, Boolean> certainty = new LinkedHashMap<>();
        for (AbstractObject receiver : receivers) {
            Lambda lambda = receiver.lambda();
            if (receiver.isGap()) {
                query.giveUp();
            } else if (lambda != null && Synthetics.invokes(call.name(), lambda)) {
                lambdas.add(receiver);
            } else {
                CallResolver.Targets targets = solver.calls.targets(receiver, call);
                followed &= targets.exhaustive() && !targets.plausible().isEmpty();
                for (MethodInfo target : targets.plausible()) {
                    certainty.merge(target, targets.only() != null, Boolean::logicalOr);
                }
            }
        }
        int alternatives = lambdas.size() + certainty.size();
        for (AbstractObject lambda : lambdas) {
            followed &= passToLambda(at, lambda, operand, bag, alternatives);
        }
        for (Map.Entry<MethodInfo, Boolean> target : certainty.entrySet()) {
            followed &= pass(at, target.getKey(), operand, bag, alternatives, !target.getValue());
        }
        return followed;
    }

    private boolean passToLambda(ProgramPoint at, AbstractObject lambda, int operand, boolean bag, int alternatives) {
        Context run = query.solver.calls.enterLambda(at, Context.Entry.LAMBDA_CALL, lambda);
        int position = Objects.requireNonNull(lambda.origin).instruction().operandCount() + operand - 1;
        if (run != null && (bag || query.concerns(at.context(), run.body, position))) {
            run.alternatives = Math.max(run.alternatives, alternatives);
            query.enter(run, position, bag);
        }
        return run != null;
    }

    private boolean pass(
            ProgramPoint at, MethodInfo target, int operand, boolean bag, int alternatives, boolean guessed) {
        Program program = query.solver.program;
        if (program.libraries.isLibrary(target.owner)
                && (bag || operand != 0 || !Synthetics.isTraitMethod(target) || !isFollowed(target))) {
            return false;
        }
        if (!bag && !query.concerns(at.context(), program.bodies.of(target), operand)) {
            return true;
        }
        Context run = enter(at, target, alternatives, guessed);
        if (run == null) {
            return recurs(at, target, bag);
        }
        if (!bag) {
            query.record(new Use(Use.Kind.ENTER, at, operand, List.of(run)));
        }
        query.enter(run, operand, bag);
        return true;
    }

    private void notFollowed(ProgramPoint at, int operand, int position, CallModel model) {
        PointsToSolver solver = query.solver;
        Instruction call = at.instruction();
        Effect change = model.change();
        boolean added = position >= 0 && call.hasReceiver() && change != null && change.takes(position);
        boolean runs = !added
                && !solver.branches.ignoresArgument(at)
                && (query.isOfCopy() || at.context().onWorker || (position >= 0 && model.is(Keyword.RUNS)));
        // A library may call any method of an object that it is given. Following that once finds all that they do.
        boolean function = query.value.isClosure(solver.program.types) || takesFunction(call, position);
        boolean guess = runs && !function && query.isOfCopy() && !calledBack;
        calledBack |= guess;
        List<Context> callbacks = (runs && function) || guess ? solver.calls.callBack(at, query.value) : List.of();
        query.record(new Use(Use.Kind.CALL, at, operand, callbacks));
        if (model.isEmpty() && mayRunUnknownCode(call, position)) {
            query.skip(at);
        }
        if (query.value.kind != AbstractObject.Kind.LAMBDA) {
            for (Context callback : callbacks) {
                if (guess) {
                    callback.markGuessed();
                }
                query.enter(callback, 0, false);
            }
        }
        if (added
                && (!query.followsAliases()
                        || (query.interest != null && at.context().isInBirth())
                        || (query.isOfCopy() && !at.context().isChecked()))) {
            query.loseSight();
        } else if (added) {
            for (AbstractObject container : solver.operand(at.context(), call, 0)) {
                query.aliases.heldBy(container, null, at);
            }
        }
        passOn(at, position, model, false);
    }

    /** Whether the call goes to the program's own code, which might write to the object, and no target is known. */
    private boolean mayRunUnknownCode(Instruction call, int position) {
        Program program = query.solver.program;
        if (program.libraries.isLibrary(call.owner())) {
            return position >= 0 && call.hasReceiver() && program.types.isFunction(call.owner());
        }
        MethodInfo named = program.linker.named(call);
        return named == null
                || (!program.libraries.isLibrary(named.owner)
                        && call.dispatches()
                        && program.resolver
                                .targets(call.owner(), false, call)
                                .plausible()
                                .isEmpty());
    }

    private boolean takesFunction(Instruction call, int position) {
        return position >= 0
                && query.solver.program.types.isFunction(Types.of(Type.getArgumentTypes(call.descriptor())[position]));
    }

    /** Follows the object into the call's result, if the model returns it or puts it there. */
    private void passOn(ProgramPoint at, int position, CallModel model, boolean bag) {
        Effect result = model.result();
        if (result != null && result.takes(position)) {
            query.follow(at.context(), at.instruction(), bag || result.kind() != Effect.Kind.RETURNS);
        }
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
        if (query.isOfCopy() || context.onWorker || model.is(Keyword.RUNS)) {
            for (int other = 0; other < call.operandCount(); other++) {
                if (other != operand && mayBeFunction(call.operand(other))) {
                    handToFunctions(at, solver.operand(context, call, other));
                }
            }
        }
    }

    private boolean mayBeFunction(List<Instruction> makers) {
        for (Instruction maker : makers) {
            if (maker.kind == Instruction.Kind.LAMBDA
                    || maker.kind == Instruction.Kind.NEW
                    || maker.kind == Instruction.Kind.CAST
                    || query.solver.program.types.isFunction(maker.type())) {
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
