package io.github.closureguard.pointsto;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Effect;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a call returns: by its model, or by the bytecode of what it runs. */
final class CallResults {
    private static final int MAX_LIBRARY_DEPTH = 8;

    private final PointsToSolver solver;

    CallResults(PointsToSolver solver) {
        this.solver = solver;
    }

    List<AbstractObject> of(ProgramPoint at) {
        Instruction call = at.instruction();
        Program program = solver.program;
        if (program.types.isSettled(call.type())
                || (Types.isArray(call.type())
                        && program.types.isLeaf(Types.elementOf(call.type()))
                        && !isGetter(call))) {
            return List.of(solver.untraced(at, GenericType.raw(call.type())));
        }
        Set<AbstractObject> results = new LinkedHashSet<>();
        MethodInfo fixed = solver.program.resolver.fixedTarget(call);
        List<AbstractObject> receivers = List.of();
        boolean complete;
        if (!call.hasReceiver() || (fixed != null && !program.libraries.isLibrary(fixed.owner))) {
            complete = modelled(at, program.linker.model(call), null, results)
                    || (fixed != null && follow(at, fixed, results));
        } else {
            receivers = solver.operand(at.context(), call, 0);
            complete = !receivers.isEmpty();
            for (AbstractObject receiver : receivers) {
                complete &= receiver.kind == AbstractObject.Kind.NULL || callOn(at, receiver, results);
            }
        }
        MethodInfo named = solver.program.linker.named(call);
        GenericType declared = named == null ? GenericType.raw(call.type()) : GenericType.ofResult(call.type(), named);
        if (!complete || results.isEmpty()) {
            results.add(solver.untraced(at, declared, receivers));
        }
        return solver.narrowing.apply(List.copyOf(results), declared);
    }

    /** An array of numbers matters only for who else holds it, so it is traced no further than to a field. */
    private boolean isGetter(Instruction call) {
        return call.operandCount() == 1 && call.hasReceiver() && !solver.program.libraries.isLibrary(call.owner());
    }

    /** Adds what the call returns on one receiver, and tells whether that is all. */
    private boolean callOn(ProgramPoint at, AbstractObject receiver, Set<AbstractObject> results) {
        Instruction call = at.instruction();
        Lambda lambda = receiver.lambda();
        if (lambda != null && CallContexts.invokes(call, lambda)) {
            return add(at, solver.calls.enterLambda(at, Context.Entry.LAMBDA_CALL, receiver), results);
        }
        String type = solver.calls.receiverType(receiver, call);
        CallModel model = solver.program.models.call(type, call.name(), call.descriptor());
        boolean library = solver.program.libraries.isLibrary(type);
        if (library && modelled(at, model, receiver, results)) {
            return true;
        }
        if (library && !isWorthFollowing(receiver, call)) {
            return false;
        }
        List<MethodInfo> targets = solver.calls.targets(receiver, call);
        return solver.calls.isCertain(receiver, call, targets)
                && (follow(at, targets.get(0), results) || modelled(at, model, receiver, results));
    }

    /** Of an untraced library object, only a method that may wrap its arguments can tell anything. */
    private boolean isWorthFollowing(AbstractObject receiver, Instruction call) {
        if (receiver.isExact()) {
            return true;
        }
        MethodInfo named = solver.program.linker.named(call);
        return named != null
                && call.operandCount() > 1
                && (named.owner.isInterface() || !named.isOverridable())
                && !solver.program.models.isSafe(receiver.type());
    }

    private boolean modelled(
            ProgramPoint at, CallModel model, @Nullable AbstractObject receiver, Set<AbstractObject> results) {
        Effect effect = model.result();
        if (effect == null) {
            return false;
        }
        if (effect.kind() == Effect.Kind.RETURNS) {
            List<AbstractObject> returned =
                    solver.contents.evaluate(at, receiver, effect.slots().getOrDefault(Effect.RESULT, List.of()));
            results.addAll(returned);
            return !returned.isEmpty();
        }
        boolean exact = effect.kind() == Effect.Kind.INSTANCE;
        AbstractObject made = new AbstractObject(
                AbstractObject.Kind.MODELLED,
                GenericType.raw(exact ? effect.type() : at.instruction().type()),
                at);
        made.effect = effect;
        made.holder = receiver;
        if (receiver != null && !receiver.isExact() && receiver.openIn != null) {
            made.openIn = receiver.openIn;
        }
        results.add(made);
        return true;
    }

    private boolean follow(ProgramPoint at, MethodInfo target, Set<AbstractObject> results) {
        int libraryDepth = 0;
        for (Context context = at.context(); context != null && !context.isChecked(); context = context.parent) {
            libraryDepth++;
        }
        return libraryDepth < MAX_LIBRARY_DEPTH && add(at, solver.calls.enter(at, target), results);
    }

    private boolean add(ProgramPoint at, @Nullable Context callee, Set<AbstractObject> results) {
        if (callee == null) {
            return false;
        }
        List<AbstractObject> returned = solver.returned(callee);
        if (callee.isChecked() || !at.context().isChecked()) {
            results.addAll(returned);
            return true;
        }
        return leaveDependency(returned, results);
    }

    /**
     * A dependency often chooses among implementations by tests that are not followed here. So what it makes is
     * evidence only if its choices agree on being serializable.
     */
    private boolean leaveDependency(List<AbstractObject> returned, Set<AbstractObject> results) {
        boolean anySerializable = false;
        for (AbstractObject value : returned) {
            anySerializable |= value.kind != AbstractObject.Kind.NULL && !isUnserializableChoice(value);
        }
        boolean complete = true;
        for (AbstractObject value : returned) {
            boolean guess = value.kind == AbstractObject.Kind.UNTRACED
                    && value.origin != null
                    && value.openIn == null
                    && solver.program.libraries.isLibrary(value.origin.context().method().owner);
            if (guess || (anySerializable && isUnserializableChoice(value))) {
                complete = false;
            } else {
                results.add(value);
            }
        }
        return complete;
    }

    private boolean isUnserializableChoice(AbstractObject value) {
        if (value.origin != null && value.origin.context().isChecked()) {
            return false;
        }
        Lambda lambda = value.lambda();
        if (lambda != null) {
            return !lambda.serializable();
        }
        return value.isModelledAs(Effect.Kind.VIEW)
                || (value.isExact() && !solver.program.types.isSerializable(value.type()));
    }
}
