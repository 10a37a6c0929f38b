package io.github.closureguard.pointsto;

import io.github.closureguard.calls.CallResolver;
import io.github.closureguard.calls.Callbacks;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.CallModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the context in which a call runs its target. Recursion ends here, so that every tree of contexts is finite. */
public final class CallContexts {
    /** A decorator runs the same method on another object, so one repeat is not yet recursion. */
    private static final int RUNS_ON_OTHER_RECEIVERS = 3;

    private final Program program;
    private final Branches branches;

    CallContexts(Program program, Branches branches) {
        this.program = program;
        this.branches = branches;
    }

    CallResolver.Targets targets(AbstractObject receiver, Instruction call) {
        return program.resolver.targets(receiver.type(), receiver.isExact(), call);
    }

    /** The model of a call on this receiver. */
    CallModel model(AbstractObject receiver, Instruction call) {
        return program.models.call(
                program.resolver.lookUpType(receiver.type(), receiver.isExact(), call), call.name(), call.descriptor());
    }

    /** The receivers for which the context's call runs the context's method. */
    PointsTo dispatchingTo(PointsTo receivers, Context context) {
        PointsTo.Join fitting = new PointsTo.Join();
        for (AbstractObject receiver : receivers) {
            if (receiver.kind != AbstractObject.Kind.NULL
                    && (!receiver.isExact()
                            || leadsTo(targets(receiver, context.site).only(), context.method()))) {
                fitting.add(receiver);
            }
        }
        return fitting.result();
    }

    /** A Scala class repeats each method of its traits, as a call of the trait's own. A checked one is found as a caller. */
    private static boolean leadsTo(@Nullable MethodInfo target, MethodInfo method) {
        return target == method
                || (target != null
                        && !target.owner.checked
                        && method.owner.name.equals(Synthetics.forwardedTrait(target)));
    }

    /** Null if the target has no code to follow, or is running already. */
    public @Nullable Context enter(ProgramPoint call, MethodInfo target) {
        Body body = program.libraries.isOpaque(target.owner) ? null : program.bodies.of(target);
        return child(call, Context.Entry.CALL, body, null);
    }

    @Nullable
    Context enterLambda(ProgramPoint call, Context.Entry how, AbstractObject lambda) {
        ProgramPoint made = Objects.requireNonNull(lambda.origin);
        return child(call, how, program.bodies.ofLambda(made.context().method(), made.instruction()), lambda);
    }

    /** The runs of a function's methods by the library method that it is passed to. */
    public List<Context> callBack(ProgramPoint call, AbstractObject function) {
        List<Context> contexts = new ArrayList<>();
        if (function.kind == AbstractObject.Kind.LAMBDA) {
            add(contexts, enterLambda(call, Context.Entry.CALLBACK, function));
        } else if (function.isExact()
                && function.kind != AbstractObject.Kind.NULL
                && !program.libraries.isLibrary(function.type())) {
            for (MethodInfo method : program.callbacks.ofLibraries(function.type())) {
                add(contexts, child(call, Context.Entry.CALLBACK, program.bodies.of(method), function));
            }
        }
        return contexts;
    }

    /** The runs of all that a closure can be asked to do, by code that is not followed. */
    public List<Context> runsOfClosure(ProgramPoint made, AbstractObject closure) {
        List<Context> contexts = new ArrayList<>();
        if (closure.lambda() != null) {
            add(contexts, program.bodies.ofLambda(made.context().method(), made.instruction()), made, closure);
        } else if (closure.isExact()) {
            for (Callbacks.Callback callback : program.callbacks.of(closure.type())) {
                add(contexts, program.bodies.of(callback.method()), made, closure);
            }
        }
        return contexts;
    }

    private static void add(List<Context> contexts, @Nullable Body body, ProgramPoint made, AbstractObject closure) {
        if (body != null && made.context().runsOf(body) == 0) {
            contexts.add(
                    made.context().child(Context.Entry.HOOK, made.instruction().completion(), body, closure));
        }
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
                ? !onOwnReceiver && !Synthetics.isObjectClass(instruction.owner())
                : Lambda.isBody(instruction.name());
    }

    private @Nullable Context child(
            ProgramPoint call, Context.Entry how, @Nullable Body body, @Nullable AbstractObject self) {
        if (body == null) {
            return null;
        }
        int allowed = how != Context.Entry.CALL || mayHaveAnotherReceiver(call) ? RUNS_ON_OTHER_RECEIVERS : 1;
        int runs = call.context().runsOf(body);
        return runs < allowed || (runs == 1 && body.method.owner.checked && leavesCodeOut(call.context(), body))
                ? call.context().child(how, call.instruction(), body, self)
                : null;
    }

    /** In {@code count(10)}, the branch for {@code n == 0} is left out, so that run cannot stand for the deeper ones. */
    private boolean leavesCodeOut(Context caller, Body callee) {
        Context running = caller;
        while (running.body != callee && running.parent != null) {
            running = running.parent;
        }
        return !branches.decisions(running).isEmpty();
    }

    /** Where an operand is made, before casts and calls that only pass it on; null if there are several places. */
    public @Nullable ProgramPoint sourceOf(ProgramPoint user, int position) {
        Context context = user.context();
        Instruction maker = user.instruction().onlyMaker(position);
        while (maker != null) {
            ProgramPoint giver = maker.kind == Instruction.Kind.PARAMETER ? context.giverOf(maker.position()) : null;
            int returned = program.resolver.returnedOperand(maker);
            if (giver != null) {
                maker = giver.instruction().onlyMaker(context.operandFor(maker.position()));
                context = giver.context();
            } else if (returned >= 0) {
                Instruction earlier = maker.onlyMaker(returned);
                maker = earlier != null && earlier.index < maker.index ? earlier : null;
            } else {
                return new ProgramPoint(context, maker);
            }
        }
        return null;
    }
}
