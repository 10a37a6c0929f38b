package io.github.closureguard.pointsto;

import io.github.closureguard.calls.Assumptions;
import io.github.closureguard.calls.CallResolver;
import io.github.closureguard.classes.Lists;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** One run of a method, in the context of the calls that lead to it. Contexts form trees. */
public final class Context {
    /** How the context is entered, which tells where its parameters come from. */
    public enum Entry {
        /** By callers that are not looked at. */
        ROOT,
        /** As a constructor of {@link #self}, an object whose creation was not traced. */
        BIRTH,
        /** By the call at {@link #site}. */
        CALL,
        /** By the call at {@link #site}, on the lambda {@link #self}. */
        LAMBDA_CALL,
        /** On {@link #self}, by the library method that is called at {@link #site}. */
        CALLBACK,
        /** On {@link #self}, by code that is out of sight, no earlier than {@link #site}. */
        HOOK,
        /** On the copy of {@link #self} that is shipped at {@link #site}. */
        WORKER
    }

    public final Body body;
    public final Entry entry;
    public final @Nullable Context parent;
    public final Context root;
    public final boolean onWorker;
    /** The instruction in the parent; for a root, its own exit. */
    public final Instruction site;

    final @Nullable AbstractObject self;
    public final int depth;

    /** What must hold for the chain that this tree was made for. */
    public final Assumptions assumptions;

    /** How many methods its call may run, this one included. */
    int alternatives = 1;

    /** What {@link Branches} has worked out; null until it is asked. */
    Branches.@Nullable Decided decided;

    @Nullable
    Map<Instruction, PointsToSolver.Answer> answers;

    private boolean guessed;
    private @Nullable Map<Instruction, List<Context>> children;

    /** A root. */
    Context(Body body, @Nullable AbstractObject born, Assumptions assumptions) {
        this(body, born == null ? Entry.ROOT : Entry.BIRTH, null, body.exit, born, assumptions);
    }

    private Context(
            Body body,
            Entry entry,
            @Nullable Context parent,
            Instruction site,
            @Nullable AbstractObject self,
            Assumptions assumptions) {
        this.body = body;
        this.entry = entry;
        this.parent = parent;
        this.site = site;
        this.self = self == null ? null : self.undoubted;
        this.assumptions = assumptions;
        root = parent == null ? this : parent.root;
        depth = parent == null ? 0 : parent.depth + 1;
        onWorker = entry == Entry.WORKER || (parent != null && parent.onWorker);
    }

    public Context child(Entry how, Instruction at, Body callee, @Nullable AbstractObject receiver) {
        if (children == null) {
            children = new HashMap<>(4);
        }
        List<Context> known = Lists.in(children, at);
        AbstractObject identity = receiver == null ? null : receiver.identity;
        for (Context child : known) {
            if (child.body == callee && child.entry == how && (child.self == null || child.self.identity == identity)) {
                return child;
            }
        }
        Context child = new Context(callee, how, this, at, receiver, assumptions);
        known.add(child);
        return child;
    }

    public boolean isBodyOf(AbstractObject lambda) {
        return self != null && self.identity == lambda.identity && self.kind == AbstractObject.Kind.LAMBDA;
    }

    /** The context through which the engine entered worker code; off the worker, this context. */
    public Context workerEntry() {
        return entry == Entry.WORKER || !onWorker || parent == null ? this : parent.workerEntry();
    }

    /** Whether it runs under a method that code out of sight calls, after who knows what else. */
    boolean followsUnseenCode() {
        return parent != null && ((entry == Entry.HOOK && site == parent.body.exit) || parent.followsUnseenCode());
    }

    /** Whether it runs what is written in a closure, and not a method that this calls. */
    public boolean isClosureCode() {
        MethodInfo method = body.method;
        return entry == Entry.WORKER
                || body.isStandIn()
                || Synthetics.isLifted(method)
                || Synthetics.isAccessBridge(method)
                || Shape.of(method.owner) != null
                || (parent != null
                        && parent.method().has(Opcodes.ACC_BRIDGE)
                        && !body.isAccessor()
                        && parent.entry == Entry.WORKER);
    }

    /** Whether it runs under a constructor of an untraced object. */
    public boolean isInBirth() {
        return root.entry == Entry.BIRTH;
    }

    boolean isInBirthOfDependency() {
        return isInBirth() && !root.isChecked();
    }

    public MethodInfo method() {
        return body.method;
    }

    public boolean isChecked() {
        return body.method.owner.checked;
    }

    /** Says that the call which leads here may as well go elsewhere, or not be made at all. */
    public void markGuessed() {
        guessed = true;
    }

    /** Whether its own call is a guess among more targets than are worth following. */
    public boolean isWildGuess() {
        return guessed && alternatives > CallResolver.Targets.PLAUSIBLE;
    }

    /** Whether its own call is a guess. */
    public boolean isGuess() {
        return guessed;
    }

    /** Whether any call on the way here is a guess. On a worker, the way begins where the engine enters. */
    public boolean isGuessed() {
        for (Context context = this; context != null; context = context.entry == Entry.WORKER ? null : context.parent) {
            if (context.guessed) {
                return true;
            }
        }
        return false;
    }

    /** How many calls are guesses, on the part of the way here that does not lead to the other context too. */
    public int guessesApartFrom(@Nullable Context other) {
        int guesses = 0;
        Context shared = other == null ? null : commonAncestor(other);
        for (Context context = this; context != null && context != shared; context = context.parent) {
            guesses += context.guessed ? 1 : 0;
        }
        return guesses;
    }

    /** Null if the two are in different trees. */
    public @Nullable Context commonAncestor(Context other) {
        Context mine = root == other.root ? this : null;
        Context theirs = other;
        while (mine != null && theirs != null && mine != theirs) {
            if (mine.depth >= theirs.depth) {
                mine = mine.parent;
            } else {
                theirs = theirs.parent;
            }
        }
        return mine;
    }

    public boolean isWithin(Context outer) {
        return commonAncestor(outer) == outer;
    }

    /** How often a method is running in this context and those above it. */
    int runsOf(Body callee) {
        int runs = 0;
        for (Context context = this; context != null; context = context.parent) {
            runs += context.body == callee ? 1 : 0;
        }
        return runs;
    }

    private @Nullable ProgramPoint lambda() {
        return self != null && self.kind == AbstractObject.Kind.LAMBDA ? self.origin : null;
    }

    /** The call, or for a capture the lambda, that has a parameter among its operands; null if none is in sight. */
    @Nullable
    ProgramPoint giverOf(int position) {
        ProgramPoint lambda = lambda();
        if (lambda != null && position < lambda.instruction().operandCount()) {
            return lambda;
        }
        boolean called = entry == Entry.CALL || entry == Entry.LAMBDA_CALL;
        return called && parent != null && operandFor(position) < site.operandCount()
                ? new ProgramPoint(parent, site)
                : null;
    }

    /** The position of a parameter among the operands of its {@linkplain #giverOf giver}. */
    int operandFor(int position) {
        ProgramPoint lambda = lambda();
        int captures = lambda == null ? 0 : lambda.instruction().operandCount();
        return lambda == null || position < captures ? position : position - captures + 1;
    }
}
