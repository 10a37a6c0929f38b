package io.github.closureguard.flow;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Synthetics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides which code a call runs. */
final class Calls {
    private static final int MAX_GUESSES = 8;
    /** A decorator runs the same method on another object, so one repeat is not yet recursion. */
    private static final int MAX_RUNS = 3;

    /** Further down than this, a method is followed in its first few calling contexts only. */
    private static final int SHALLOW = 2;

    private static final int MAX_DEEP_RUNS = 6;

    private final Flow flow;
    private final Map<Body, Integer> deepRuns = new HashMap<>();

    Calls(Flow flow) {
        this.flow = flow;
    }

    void startRoute() {
        deepRuns.clear();
    }

    private Hierarchy hierarchy() {
        return flow.program.hierarchy;
    }

    /** The only method that the call can run, if that is clear without looking at its receiver. */
    @Nullable
    MethodInfo fixedTarget(Op call) {
        MethodInfo named = flow.program.named(call);
        if (named == null || !call.dispatches() || !named.isOverridable()) {
            return named;
        }
        boolean neverOverridden = named.hasCode()
                && named.owner.checked
                && !named.owner.isInterface()
                && implementations(call.owner, call).size() == 1;
        return neverOverridden ? named : null;
    }

    /** The type by which a call on this receiver is looked up. */
    String receiverType(Value receiver, Op call) {
        return receiver.isExact() || hierarchy().isSubtype(receiver.type(), call.owner) ? receiver.type() : call.owner;
    }

    /** The methods that a call may run on this receiver, as far as they are known. */
    List<MethodInfo> targets(Value receiver, Op call) {
        if (!call.dispatches() || receiver.isExact()) {
            MethodInfo method = call.dispatches()
                    ? hierarchy().method(receiver.type(), call.name, call.descriptor)
                    : flow.program.named(call);
            return method != null && method.hasCode() ? List.of(method) : List.of();
        }
        return implementations(receiverType(receiver, call), call);
    }

    private List<MethodInfo> implementations(String type, Op call) {
        MethodInfo named = flow.program.named(call);
        if (named == null) {
            return findImplementations(type, call);
        }
        Map<MethodInfo, List<MethodInfo>> ofType = flow.program.implementations.get(type);
        List<MethodInfo> known = ofType.get(named);
        if (known == null) {
            known = findImplementations(type, call);
            ofType.put(named, known);
        }
        return known;
    }

    private List<MethodInfo> findImplementations(String type, Op call) {
        List<MethodInfo> found = new ArrayList<>();
        MethodInfo own = hierarchy().method(type, call.name, call.descriptor);
        if (own != null && own.hasCode()) {
            found.add(own);
        }
        if ((own == null || own.isOverridable()) && !flow.program.isLibrary(type)) {
            for (ClassInfo subtype : hierarchy().checkedSubtypes(type)) {
                MethodInfo override = hierarchy().method(subtype.name, call.name, call.descriptor);
                if (override != null
                        && override.hasCode()
                        && !found.contains(override)
                        && Synthetics.forwardedTrait(override) == null) {
                    found.add(override);
                }
                if (found.size() > MAX_GUESSES) {
                    return List.of();
                }
            }
        }
        return found;
    }

    /** Whether these targets are all that a call on the receiver can run. */
    boolean isCertain(Value receiver, Op call, List<MethodInfo> targets) {
        if (targets.size() != 1) {
            return false;
        }
        MethodInfo declared = hierarchy().method(receiverType(receiver, call), call.name, call.descriptor);
        return receiver.isExact() || (declared != null && (declared.hasCode() || !declared.owner.isInterface()));
    }

    /** The receivers for which the frame's call runs the frame's method. */
    List<Value> dispatchingTo(List<Value> receivers, Frame frame) {
        List<Value> fitting = new ArrayList<>(receivers.size());
        for (Value receiver : receivers) {
            boolean exact = receiver.isExact() && receiver.kind != Value.Kind.NULL;
            if (exact ? targets(receiver, frame.site).contains(frame.method()) : receiver.kind != Value.Kind.NULL) {
                fitting.add(receiver);
            }
        }
        return fitting;
    }

    /** Whether a call on a lambda runs its body. Scala calls {@code apply} under specialized names too. */
    static boolean invokes(Op call, Lambda lambda) {
        return call.name.equals(lambda.method()) || (isApply(call.name) && isApply(lambda.method()));
    }

    private static boolean isApply(String name) {
        return name.equals("apply") || name.startsWith("apply$mc");
    }

    @Nullable
    Frame enter(Moment call, MethodInfo target) {
        Body body = flow.program.isOpaque(target.owner) ? null : flow.program.body(target);
        return child(call, Frame.Entry.CALL, body, null);
    }

    @Nullable
    Frame enterLambda(Moment call, Frame.Entry how, Value lambda) {
        Moment made = Objects.requireNonNull(lambda.origin);
        return child(call, how, flow.program.lambdaBody(made.frame().method(), made.op()), lambda);
    }

    /** The runs of a function's methods by the library method that it is passed to. */
    List<Frame> callBack(Moment call, Value function) {
        List<Frame> frames = new ArrayList<>();
        if (function.kind == Value.Kind.LAMBDA) {
            add(frames, enterLambda(call, Frame.Entry.CALLBACK, function));
        } else if (function.isExact() && function.kind != Value.Kind.NULL && !flow.program.isLibrary(function.type())) {
            for (MethodInfo method : flow.program.callbacks.ofLibraries(function.type())) {
                add(frames, child(call, Frame.Entry.CALLBACK, flow.program.body(method), function));
            }
        }
        return frames;
    }

    private static void add(List<Frame> frames, @Nullable Frame frame) {
        if (frame != null) {
            frames.add(frame);
        }
    }

    private static boolean mayHaveAnotherReceiver(Moment call) {
        Op op = call.op();
        if (op.operands.length == 0) {
            return false;
        }
        boolean onOwnReceiver = call.frame().body.isEnclosingInstance(op.operands[0][0]);
        return op.hasReceiver() ? !onOwnReceiver && !op.owner.endsWith("$") : Lambda.isBody(op.name);
    }

    private @Nullable Frame child(Moment call, Frame.Entry how, @Nullable Body body, @Nullable Value self) {
        Frame caller = call.frame();
        if (caller.depth >= Budget.MAX_CALL_DEPTH) {
            flow.budget.exceed();
            return null;
        }
        if (body == null
                || caller.runsOf(body) >= (how != Frame.Entry.CALL || mayHaveAnotherReceiver(call) ? MAX_RUNS : 1)) {
            return null;
        }
        boolean deep = !caller.onWorker
                && !body.isAccessor()
                && !body.method.isConstructor()
                && !caller.hasChild(call.op())
                && caller.helpersBelow(null) >= SHALLOW;
        if (deep && deepRuns.merge(body, 1, Integer::sum) > MAX_DEEP_RUNS) {
            return null;
        }
        return caller.child(how, call.op(), body, self);
    }
}
