package io.github.closureguard.flow;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Synthetics;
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
final class Passing {
    private final Track track;
    private boolean calledBack;

    Passing(Track track) {
        this.track = track;
    }

    void call(Moment at, int operand, boolean bag) {
        Op call = at.op();
        Flow flow = track.flow;
        boolean isReceiver = operand == 0 && call.hasReceiver();
        Lambda lambda = isReceiver && !bag ? track.value.lambda() : null;
        if (lambda != null && Calls.invokes(call, lambda)) {
            Frame run = flow.calls.enterLambda(at, Frame.Entry.LAMBDA_CALL, track.value);
            track.record(new Use(Use.Kind.ENTER, at, 0, run == null ? List.of() : List.of(run)));
            return;
        }
        CallModel model = flow.program.model(call);
        int position = call.hasReceiver() ? operand - 1 : operand;
        if (model.classifies(position) && !(isReceiver && call.name.equals(MethodInfo.CONSTRUCTOR))) {
            if (!bag) {
                track.record(Use.Kind.HAND_OFF, at, operand);
            }
        } else if (model.is(Keyword.IGNORES)) {
            passOn(at, position, model, bag);
        } else if (track.isTooDeep(at.frame())
                || !(isReceiver ? enterAsReceiver(at, bag) : enterAsArgument(at, operand, bag))) {
            if (bag) {
                throughLibrary(at, operand);
            } else {
                library(at, operand, position, model);
            }
        }
    }

    private boolean enterAsReceiver(Moment at, boolean bag) {
        Flow flow = track.flow;
        Op call = at.op();
        if (bag || (call.name.equals(MethodInfo.CONSTRUCTOR) && call.owner.equals(Types.OBJECT))) {
            return !bag;
        }
        List<MethodInfo> targets = flow.calls.targets(track.value, call);
        if (targets.size() == 1 && isFollowed(targets.get(0)) && !track.matters(targets.get(0), true)) {
            return true;
        }
        boolean certain = flow.calls.isCertain(track.value, call, targets);
        List<Frame> runs = new ArrayList<>();
        for (MethodInfo target : certain || track.copy ? targets : List.<MethodInfo>of()) {
            Frame run = isFollowed(target) ? flow.calls.enter(at, target) : null;
            if (run != null) {
                if (!certain || (track.copy && mayHaveRunOnDriver(target, at.frame()))) {
                    run.markGuessed();
                }
                runs.add(run);
            }
        }
        if (!runs.isEmpty()) {
            track.record(new Use(Use.Kind.ENTER, at, 0, runs));
        }
        for (Frame run : runs) {
            track.enter(run, 0, false);
        }
        if (targets.isEmpty() || runs.size() == targets.size()) {
            return !targets.isEmpty();
        }
        return certain ? recurs(at, targets.get(0), false) : running(at, targets.get(0)) != null;
    }

    /** A lazy val that is forced on the driver arrives with its value, and its initializer does not run again. */
    private boolean mayHaveRunOnDriver(MethodInfo target, Frame frame) {
        FieldInfo lazy = Synthetics.lazyFieldOf(target);
        return lazy != null
                && !lazy.isTransient()
                && (track.value.kind != Value.Kind.ALLOCATED
                        || frame.followsUnseenCode()
                        || !track.flow.heap.writes(track.value, lazy).isEmpty());
    }

    /** Tells whether the method is running already. If it takes nothing but the object, that run stands for this one. */
    private boolean recurs(Moment at, MethodInfo target, boolean bag) {
        Frame running = running(at, target);
        if (running != null && !track.copy && !running.onWorker && running.body.parameters.size() == 1) {
            track.follow(running, running.body.parameters.get(0), bag);
        }
        return running != null;
    }

    private @Nullable Frame running(Moment at, MethodInfo target) {
        Body body = isFollowed(target) ? track.flow.program.body(target) : null;
        Frame frame = body == null ? null : at.frame();
        while (frame != null && frame.body != body) {
            frame = frame.parent;
        }
        return frame;
    }

    /** A library's methods are followed on an object that is known well enough for that to tell anything. */
    private boolean isFollowed(MethodInfo target) {
        Program program = track.flow.program;
        if (!program.isLibrary(target.owner)) {
            return !program.isVouchedFor(target.owner);
        }
        Value value = track.value;
        boolean known = value.kind == Value.Kind.ALLOCATED
                || !program.isLibrary(value.type())
                || Synthetics.isVariableBox(target.owner.name);
        return known
                && !program.isOpaque(target.owner)
                && !program.models.isSafe(target.owner.name)
                && !program.models.is(target.owner.name, Keyword.NEVER)
                && program.models
                                .call(target.owner.name, target.name, target.descriptor)
                                .change()
                        == null;
    }

    private boolean enterAsArgument(Moment at, int operand, boolean bag) {
        Flow flow = track.flow;
        Op call = at.op();
        if (flow.program.isLibrary(call.owner) && call.hasReceiver() && !flow.program.isFunction(call.owner)) {
            return false;
        }
        MethodInfo fixed = flow.calls.fixedTarget(call);
        if (fixed != null) {
            return enter(at, fixed, operand, bag, true);
        }
        if (!call.hasReceiver()) {
            return false;
        }
        List<Value> receivers = flow.operand(at.frame(), call, 0);
        boolean followed = true;
        boolean any = false;
        for (Value receiver : receivers) {
            if (receiver.kind != Value.Kind.NULL) {
                any = true;
                followed &= enterOn(at, receiver, operand, bag);
            }
        }
        return any ? followed : enterOn(at, flow.assumed(call.owner), operand, bag);
    }

    private boolean enterOn(Moment at, Value receiver, int operand, boolean bag) {
        Calls calls = track.flow.calls;
        Lambda lambda = receiver.lambda();
        if (lambda != null && receiver.origin != null && Calls.invokes(at.op(), lambda)) {
            Frame run = calls.enterLambda(at, Frame.Entry.LAMBDA_CALL, receiver);
            if (run != null) {
                track.enter(run, receiver.origin.op().operands.length + operand - 1, bag);
            }
            return run != null;
        }
        List<MethodInfo> targets = calls.targets(receiver, at.op());
        boolean certain = calls.isCertain(receiver, at.op(), targets);
        boolean followed = certain;
        for (MethodInfo target : certain || track.copy ? targets : List.<MethodInfo>of()) {
            followed &= enter(at, target, operand, bag, certain);
        }
        return followed;
    }

    private boolean enter(Moment at, MethodInfo target, int operand, boolean bag, boolean certain) {
        Program program = track.flow.program;
        if (program.isLibrary(target.owner) && (bag || operand != 0 || !isTraitMethod(target) || !isFollowed(target))) {
            return false;
        }
        if (!track.matters(target, operand == 0 && isTraitMethod(target))) {
            return true;
        }
        Frame run = track.flow.calls.enter(at, target);
        if (run == null) {
            return recurs(at, target, bag);
        }
        if (!certain) {
            run.markGuessed();
        }
        if (!bag) {
            track.record(new Use(Use.Kind.ENTER, at, operand, List.of(run)));
        }
        track.enter(run, operand, bag);
        return true;
    }

    /** Scala calls a trait's method through a static one that takes the instance first. */
    private static boolean isTraitMethod(MethodInfo target) {
        return target.isStatic()
                && (Synthetics.hasReceiver(target) || (target.owner.isInterface() && target.name.endsWith("$")));
    }

    private void library(Moment at, int operand, int position, CallModel model) {
        Flow flow = track.flow;
        Op call = at.op();
        Effect change = model.change();
        boolean added = position >= 0 && call.hasReceiver() && change != null && mentions(change, position);
        boolean runs = !added && (track.copy || at.frame().onWorker || (position >= 0 && model.is(Keyword.RUNS)));
        // Where it is a guess that a library calls an object back, one such run tells all.
        boolean function = flow.program.isClosure(track.value) || takesFunction(call, position);
        boolean guess = runs && !function && track.copy && !calledBack;
        calledBack |= guess;
        List<Frame> callbacks = (runs && function) || guess ? flow.calls.callBack(at, track.value) : List.of();
        track.record(new Use(Use.Kind.CALL, at, operand, callbacks));
        if (track.value.kind != Value.Kind.LAMBDA) {
            for (Frame callback : callbacks) {
                if (guess) {
                    callback.markGuessed();
                }
                track.enter(callback, 0, false);
            }
        }
        if (added && !track.isLocal()) {
            for (Value container : flow.operand(at.frame(), call, 0)) {
                track.holders.heldBy(container, null, at);
            }
        }
        passOn(at, position, model, false);
    }

    private boolean takesFunction(Op call, int position) {
        return position >= 0
                && track.flow.program.isFunction(Types.of(Type.getArgumentTypes(call.descriptor)[position]));
    }

    /** Follows the object into the call's result, if the model returns it or puts it there. */
    private void passOn(Moment at, int position, CallModel model, boolean bag) {
        Effect result = model.result();
        if (result != null && mentions(result, position)) {
            track.follow(at.frame(), at.op(), bag || result.kind() != Effect.Kind.RETURNS);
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
    void throughLibrary(Moment at, int operand) {
        Flow flow = track.flow;
        Op call = at.op();
        Frame frame = at.frame();
        if (call.name.equals(MethodInfo.CONSTRUCTOR)) {
            for (Op made : operand == 0 ? List.<Op>of() : call.operand(0)) {
                track.follow(frame, made, true);
            }
            return;
        }
        CallModel model = flow.program.model(call);
        if (flow.program.models.isSafe(call.type) || model.is(Keyword.SINK)) {
            return;
        }
        if (!Types.isPrimitive(call.type) && !call.type.equals(Types.STRING)) {
            track.follow(frame, call, true);
        }
        if (track.copy || frame.onWorker || model.is(Keyword.RUNS)) {
            for (int other = 0; other < call.operands.length; other++) {
                if (other != operand && mayBeFunction(call.operand(other))) {
                    handToFunctions(at, flow.operand(frame, call, other));
                }
            }
        }
    }

    private static boolean mayBeFunction(List<Op> makers) {
        for (Op maker : makers) {
            if (maker.kind == Op.Kind.LAMBDA || maker.kind == Op.Kind.NEW || maker.kind == Op.Kind.CAST) {
                return true;
            }
        }
        return false;
    }

    private void handToFunctions(Moment at, List<Value> functions) {
        for (Value function : functions) {
            int bound = function.lambda() != null && function.origin != null ? function.origin.op().operands.length : 1;
            for (Frame run : track.flow.calls.callBack(at, function)) {
                for (int position = bound; position < run.body.parameters.size(); position++) {
                    Op parameter = run.body.parameters.get(position);
                    track.cast(run, parameter, parameter.type, true);
                }
            }
        }
    }
}
