package io.github.closureguard.pointsto;

import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides which code a call runs. */
final class CallContexts {
    /** A decorator runs the same method on another object, so one repeat is not yet recursion. */
    private static final int MAX_RUNS = 3;

    /** Further down than this, a method is followed in its first few calling contexts only. */
    private static final int SHALLOW = 2;

    private static final int MAX_DEEP_RUNS = 6;

    private final PointsToSolver solver;
    private final Map<Body, Integer> deepRuns = new HashMap<>();

    CallContexts(PointsToSolver solver) {
        this.solver = solver;
    }

    void startChain() {
        deepRuns.clear();
    }

    private Hierarchy hierarchy() {
        return solver.program.hierarchy;
    }

    /** The type by which a call on this receiver is looked up. */
    String receiverType(AbstractObject receiver, Instruction call) {
        return receiver.isExact() || hierarchy().isSubtype(receiver.type(), call.owner())
                ? receiver.type()
                : call.owner();
    }

    /** The methods that a call may run on this receiver, as far as they are known. */
    List<MethodInfo> targets(AbstractObject receiver, Instruction call) {
        if (!call.dispatches() || receiver.isExact()) {
            MethodInfo method = call.dispatches()
                    ? hierarchy().method(receiver.type(), call.name(), call.descriptor())
                    : solver.program.linker.named(call);
            return method != null && method.hasCode() ? List.of(method) : List.of();
        }
        return solver.program.resolver.implementations(receiverType(receiver, call), call);
    }

    /** Whether these targets are all that a call on the receiver can run. */
    boolean isCertain(AbstractObject receiver, Instruction call, List<MethodInfo> targets) {
        if (targets.size() != 1) {
            return false;
        }
        MethodInfo declared = hierarchy().method(receiverType(receiver, call), call.name(), call.descriptor());
        return receiver.isExact() || (declared != null && (declared.hasCode() || !declared.owner.isInterface()));
    }

    /** The receivers for which the context's call runs the context's method. */
    List<AbstractObject> dispatchingTo(List<AbstractObject> receivers, Context context) {
        List<AbstractObject> fitting = new ArrayList<>(receivers.size());
        for (AbstractObject receiver : receivers) {
            boolean exact = receiver.isExact() && receiver.kind != AbstractObject.Kind.NULL;
            if (exact
                    ? targets(receiver, context.site).contains(context.method())
                    : receiver.kind != AbstractObject.Kind.NULL) {
                fitting.add(receiver);
            }
        }
        return fitting;
    }

    /** Whether a call on a lambda runs its body. Scala calls {@code apply} under specialized names too. */
    static boolean invokes(Instruction call, Lambda lambda) {
        return call.name().equals(lambda.method()) || (isApply(call.name()) && isApply(lambda.method()));
    }

    private static boolean isApply(String name) {
        return name.equals("apply") || name.startsWith("apply$mc");
    }

    @Nullable
    Context enter(ProgramPoint call, MethodInfo target) {
        Body body = solver.program.libraries.isOpaque(target.owner) ? null : solver.program.bodies.of(target);
        return child(call, Context.Entry.CALL, body, null);
    }

    @Nullable
    Context enterLambda(ProgramPoint call, Context.Entry how, AbstractObject lambda) {
        ProgramPoint made = Objects.requireNonNull(lambda.origin);
        return child(call, how, solver.program.bodies.ofLambda(made.context().method(), made.instruction()), lambda);
    }

    /** The runs of a function's methods by the library method that it is passed to. */
    List<Context> callBack(ProgramPoint call, AbstractObject function) {
        List<Context> contexts = new ArrayList<>();
        if (function.kind == AbstractObject.Kind.LAMBDA) {
            add(contexts, enterLambda(call, Context.Entry.CALLBACK, function));
        } else if (function.isExact()
                && function.kind != AbstractObject.Kind.NULL
                && !solver.program.libraries.isLibrary(function.type())) {
            for (MethodInfo method : solver.program.callbacks.ofLibraries(function.type())) {
                add(contexts, child(call, Context.Entry.CALLBACK, solver.program.bodies.of(method), function));
            }
        }
        return contexts;
    }

    private static void add(List<Context> contexts, @Nullable Context context) {
        if (context != null) {
            contexts.add(context);
        }
    }

    private static boolean mayHaveAnotherReceiver(ProgramPoint call) {
        Instruction instruction = call.instruction();
        if (instruction.operandCount() == 0) {
            return false;
        }
        boolean onOwnReceiver = call.context().body.isEnclosingInstance(instruction.maker(0));
        return instruction.hasReceiver()
                ? !onOwnReceiver && !instruction.owner().endsWith("$")
                : Lambda.isBody(instruction.name());
    }

    private @Nullable Context child(
            ProgramPoint call, Context.Entry how, @Nullable Body body, @Nullable AbstractObject self) {
        Context caller = call.context();
        if (caller.depth >= Budget.MAX_CALL_DEPTH) {
            solver.budget.exceed();
            return null;
        }
        if (body == null
                || caller.runsOf(body) >= (how != Context.Entry.CALL || mayHaveAnotherReceiver(call) ? MAX_RUNS : 1)) {
            return null;
        }
        boolean deep = !caller.onWorker
                && !body.isAccessor()
                && !body.method.isConstructor()
                && !caller.hasChild(call.instruction())
                && caller.helpersBelow(null) >= SHALLOW;
        if (deep && deepRuns.merge(body, 1, Integer::sum) > MAX_DEEP_RUNS) {
            return null;
        }
        return caller.child(how, call.instruction(), body, self);
    }
}
