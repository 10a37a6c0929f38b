package io.github.closureguard.flow;

import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Effect;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a call returns: by its model, or by the bytecode of what it runs. */
final class Results {
    private static final int MAX_LIBRARY_DEPTH = 8;

    private final Flow flow;

    Results(Flow flow) {
        this.flow = flow;
    }

    List<Value> of(Moment at) {
        Op call = at.op();
        Program program = flow.program;
        if (program.isSettled(call.type)
                || (Types.isArray(call.type) && program.isLeaf(Types.elementOf(call.type)) && !isGetter(call))) {
            return List.of(flow.untraced(at, GenericType.raw(call.type)));
        }
        Set<Value> results = new LinkedHashSet<>();
        MethodInfo fixed = flow.calls.fixedTarget(call);
        List<Value> receivers = List.of();
        boolean complete;
        if (!call.hasReceiver() || (fixed != null && !program.isLibrary(fixed.owner))) {
            complete =
                    modelled(at, program.model(call), null, results) || (fixed != null && follow(at, fixed, results));
        } else {
            receivers = flow.operand(at.frame(), call, 0);
            complete = !receivers.isEmpty();
            for (Value receiver : receivers) {
                complete &= receiver.kind == Value.Kind.NULL || callOn(at, receiver, results);
            }
        }
        MethodInfo named = flow.program.named(call);
        GenericType declared = named == null ? GenericType.raw(call.type) : GenericType.ofResult(call.type, named);
        if (!complete || results.isEmpty()) {
            results.add(flow.untraced(at, declared, receivers));
        }
        return flow.narrowing.apply(List.copyOf(results), declared);
    }

    /** An array of numbers matters only for who else holds it, so it is traced no further than to a field. */
    private boolean isGetter(Op call) {
        return call.operands.length == 1 && call.hasReceiver() && !flow.program.isLibrary(call.owner);
    }

    /** Adds what the call returns on one receiver, and tells whether that is all. */
    private boolean callOn(Moment at, Value receiver, Set<Value> results) {
        Op call = at.op();
        Lambda lambda = receiver.lambda();
        if (lambda != null && Calls.invokes(call, lambda)) {
            return add(at, flow.calls.enterLambda(at, Frame.Entry.LAMBDA_CALL, receiver), results);
        }
        String type = flow.calls.receiverType(receiver, call);
        CallModel model = flow.program.models.call(type, call.name, call.descriptor);
        boolean library = flow.program.isLibrary(type);
        if (library && modelled(at, model, receiver, results)) {
            return true;
        }
        if (library && !isWorthFollowing(receiver, call)) {
            return false;
        }
        List<MethodInfo> targets = flow.calls.targets(receiver, call);
        return flow.calls.isCertain(receiver, call, targets)
                && (follow(at, targets.get(0), results) || modelled(at, model, receiver, results));
    }

    /** Of an untraced library object, only a method that may wrap its arguments can tell anything. */
    private boolean isWorthFollowing(Value receiver, Op call) {
        if (receiver.isExact()) {
            return true;
        }
        MethodInfo named = flow.program.named(call);
        return named != null
                && call.operands.length > 1
                && (named.owner.isInterface() || !named.isOverridable())
                && !flow.program.models.isSafe(receiver.type());
    }

    private boolean modelled(Moment at, CallModel model, @Nullable Value receiver, Set<Value> results) {
        Effect effect = model.result();
        if (effect == null) {
            return false;
        }
        if (effect.kind() == Effect.Kind.RETURNS) {
            List<Value> returned =
                    flow.contents.evaluate(at, receiver, effect.slots().getOrDefault(Effect.RESULT, List.of()));
            results.addAll(returned);
            return !returned.isEmpty();
        }
        boolean exact = effect.kind() == Effect.Kind.INSTANCE;
        Value made = new Value(Value.Kind.MODELLED, GenericType.raw(exact ? effect.type() : at.op().type), at);
        made.effect = effect;
        made.holder = receiver;
        if (receiver != null && !receiver.isExact() && receiver.openIn != null) {
            made.openIn = receiver.openIn;
        }
        results.add(made);
        return true;
    }

    private boolean follow(Moment at, MethodInfo target, Set<Value> results) {
        int libraryDepth = 0;
        for (Frame frame = at.frame(); frame != null && !frame.isChecked(); frame = frame.parent) {
            libraryDepth++;
        }
        return libraryDepth < MAX_LIBRARY_DEPTH && add(at, flow.calls.enter(at, target), results);
    }

    private boolean add(Moment at, @Nullable Frame callee, Set<Value> results) {
        if (callee == null) {
            return false;
        }
        List<Value> returned = flow.returned(callee);
        if (callee.isChecked() || !at.frame().isChecked()) {
            results.addAll(returned);
            return true;
        }
        return leaveDependency(returned, results);
    }

    /**
     * A dependency often chooses among implementations by tests that are not followed here. So what it makes is
     * evidence only if its choices agree on being serializable.
     */
    private boolean leaveDependency(List<Value> returned, Set<Value> results) {
        boolean anySerializable = false;
        for (Value value : returned) {
            anySerializable |= value.kind != Value.Kind.NULL && !isUnserializableChoice(value);
        }
        boolean complete = true;
        for (Value value : returned) {
            boolean guess = value.kind == Value.Kind.UNTRACED
                    && value.origin != null
                    && value.openIn == null
                    && flow.program.isLibrary(value.origin.frame().method().owner);
            if (guess || (anySerializable && isUnserializableChoice(value))) {
                complete = false;
            } else {
                results.add(value);
            }
        }
        return complete;
    }

    private boolean isUnserializableChoice(Value value) {
        if (value.origin != null && value.origin.frame().isChecked()) {
            return false;
        }
        Lambda lambda = value.lambda();
        if (lambda != null) {
            return !lambda.serializable();
        }
        return value.isModelledAs(Effect.Kind.VIEW) || (value.isExact() && !flow.program.isSerializable(value.type()));
    }
}
