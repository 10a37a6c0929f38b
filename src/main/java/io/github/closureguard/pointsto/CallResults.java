package io.github.closureguard.pointsto;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Effect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a call returns: by its model, or by the bytecode of what it runs. */
final class CallResults {
    private final PointsToSolver solver;

    CallResults(PointsToSolver solver) {
        this.solver = solver;
    }

    PointsTo of(ProgramPoint at) {
        Instruction call = at.instruction();
        Program program = solver.program;
        // A text may be a key, and a constant is the one thing about it that matters.
        int passedOn = call.type().equals(Types.STRING) ? program.resolver.returnedOperand(call) : -1;
        if (passedOn >= 0) {
            return solver.operand(at.context(), call, passedOn);
        }
        if (program.types.isSettled(call.type())
                || (Types.isArray(call.type())
                        && program.types.isLeaf(Types.elementOf(call.type()))
                        && !isGetter(call))) {
            return PointsTo.of(solver.untraced(at, GenericType.raw(call.type())));
        }
        PointsTo.Join results = new PointsTo.Join();
        GenericType declared = declaredResult(call);
        MethodInfo fixed = program.resolver.fixedTarget(call);
        PointsTo receivers = PointsTo.NOTHING;
        boolean complete = true;
        if (!call.hasReceiver() || (fixed != null && !program.libraries.isLibrary(fixed.owner))) {
            PointsTo result = modelled(at, program.linker.model(call), null);
            result = result == null && fixed != null ? returned(at, solver.calls.enter(at, fixed)) : result;
            complete = result != null;
            results.addAll(result == null ? PointsTo.NOTHING : result);
        } else {
            receivers = solver.operand(at.context(), call, 0);
            for (AbstractObject receiver : receivers) {
                PointsTo result =
                        receiver.kind == AbstractObject.Kind.NULL ? PointsTo.NOTHING : callOn(at, receiver.undoubted);
                complete &= result != null;
                results.addAll(result == null ? PointsTo.NOTHING : result, receiver.doubts);
            }
        }
        if (!complete || results.isEmpty()) {
            results.add(
                    isEnginesOwn(call, receivers)
                            ? solver.untraced(at, declared)
                            : solver.untraced(at, declared, receivers));
        }
        return solver.narrowing.apply(results.result(), declared);
    }

    /** What an engine's object hands out, as a collection does its coder, no caller can tell more about. */
    private boolean isEnginesOwn(Instruction call, PointsTo receivers) {
        Program program = solver.program;
        return program.models.isEngineClass(call.owner())
                && program.hierarchy.checkedSubtypes(call.owner()).isEmpty()
                && program.linker.model(call).result() == null
                && receivers.stream().noneMatch(AbstractObject::isGap);
    }

    private GenericType declaredResult(Instruction call) {
        MethodInfo named = solver.program.linker.named(call);
        return named == null ? GenericType.raw(call.type()) : GenericType.ofResult(call.type(), named);
    }

    /** An array of numbers matters only for who else holds it, so it is traced no further than to a field. */
    private boolean isGetter(Instruction call) {
        return call.operandCount() == 1 && call.hasReceiver() && !solver.program.libraries.isLibrary(call.owner());
    }

    /** What the call returns on other receivers, to which its own passes it on. */
    PointsTo forwardedTo(PointsTo receivers, ProgramPoint at) {
        PointsTo.Join results = new PointsTo.Join();
        for (AbstractObject receiver : receivers) {
            PointsTo result = receiver.isExact() && receiver.kind != AbstractObject.Kind.NULL
                    ? callOn(at, receiver.undoubted)
                    : null;
            results.addAll(result == null ? PointsTo.NOTHING : result, receiver.doubts);
        }
        return results.result();
    }

    /** What the call returns on one receiver; null if that is not known. */
    private @Nullable PointsTo callOn(ProgramPoint at, AbstractObject receiver) {
        Instruction call = at.instruction();
        Lambda lambda = receiver.lambda();
        if (lambda != null && Synthetics.invokes(call.name(), lambda)) {
            return returned(at, solver.calls.enterLambda(at, Context.Entry.LAMBDA_CALL, receiver));
        }
        CallModel model = solver.calls.model(receiver, call);
        boolean library = solver.program.libraries.isLibrary(
                solver.program.resolver.lookUpType(receiver.type(), receiver.isExact(), call));
        PointsTo result = library ? modelled(at, model, receiver) : null;
        if (result != null || (library && !isWorthFollowing(receiver, call))) {
            return result;
        }
        MethodInfo target = solver.calls.targets(receiver, call).only();
        result = target == null ? null : returned(at, solver.calls.enter(at, target));
        return result == null && target != null ? modelled(at, model, receiver) : result;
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

    private @Nullable PointsTo modelled(ProgramPoint at, CallModel model, @Nullable AbstractObject receiver) {
        Effect effect = model.result();
        if (effect == null) {
            return null;
        }
        if (effect.kind() == Effect.Kind.RETURNS) {
            PointsTo returned = solver.contents.sources.evaluate(
                    at, receiver, effect.slots().getOrDefault(Effect.RESULT, List.of()));
            return returned.isEmpty() ? null : returned;
        }
        String type = effect.kind() == Effect.Kind.INSTANCE
                ? effect.type()
                : at.instruction().type();
        // In a loop such as `list = list.map(f)`, one object stands for all rounds after the first.
        AbstractObject earlier = madeEarlier(receiver, at);
        if (earlier != null) {
            return PointsTo.of(earlier);
        }
        AbstractObject made = solver.madeAt(at, AbstractObject.Kind.MODELLED, GenericType.raw(type), receiver);
        made.effect = effect;
        if (receiver != null && !receiver.isExact() && receiver.openIn != null) {
            made.openIn = receiver.openIn;
        }
        return PointsTo.of(made);
    }

    /** The result of this very call that the receiver was made from; null if there is none. */
    private static @Nullable AbstractObject madeEarlier(@Nullable AbstractObject receiver, ProgramPoint call) {
        for (AbstractObject next = receiver; next != null && next.effect != null; next = next.holder) {
            if (call.equals(next.origin)) {
                return next.identity;
            }
        }
        return null;
    }

    private @Nullable PointsTo returned(ProgramPoint at, @Nullable Context callee) {
        if (callee == null) {
            return null;
        }
        PointsTo returned = solver.returned(callee);
        return callee.isChecked() || !at.context().isChecked() ? returned : leaveDependency(at, returned);
    }

    /**
     * A dependency often chooses among implementations by tests that are not followed here. So what it makes is
     * evidence only if its choices agree on being serializable.
     */
    private PointsTo leaveDependency(ProgramPoint at, PointsTo returned) {
        boolean anySerializable = false;
        for (AbstractObject value : returned) {
            anySerializable |= value.kind != AbstractObject.Kind.NULL && !isUnserializableChoice(value);
        }

        PointsTo.Join results = new PointsTo.Join();
        for (AbstractObject value : returned) {
            boolean librarysOwn = value.kind == AbstractObject.Kind.UNTRACED
                    && value.origin != null
                    && value.openIn == null
                    && solver.program.libraries.isLibrary(value.origin.context().method().owner);
            if (librarysOwn) {
                results.add(
                        solver.untraced(at, declaredResult(at.instruction())).doubted(value.doubts));
            } else {
                results.add(
                        anySerializable && isUnserializableChoice(value)
                                ? value.doubted(Doubts.of(Doubt.Kind.ONE_CHOICE))
                                : value);
            }
        }
        return results.result();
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
