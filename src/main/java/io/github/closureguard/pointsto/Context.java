package io.github.closureguard.pointsto;

import io.github.closureguard.classes.Lists;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
    final int depth;
    /** Whether a call on the way here may as well go to another implementation. */
    private boolean guessed;

    private @Nullable Map<Instruction, List<Context>> children;
    private @Nullable Map<Instruction, List<AbstractObject>> resolved;

    /** Whether it is on the way to a hand-off. */
    boolean onChain;

    boolean branchesDecided;
    /** The instructions that can run; null for all. */
    @Nullable
    BitSet runnable;

    private Set<Instruction> sketchy = Set.of();

    Context(Body body, Entry entry, @Nullable Context parent, Instruction site, @Nullable AbstractObject self) {
        this.body = body;
        this.entry = entry;
        this.parent = parent;
        this.site = site;
        this.self = self;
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
        Context child = new Context(callee, how, this, at, receiver);
        known.add(child);
        return child;
    }

    boolean hasChild(Instruction at) {
        return children != null && children.containsKey(at);
    }

    public void markGuessed() {
        guessed = true;
    }

    public boolean isGuessed() {
        return guessed || (parent != null && entry != Entry.WORKER && parent.isGuessed());
    }

    /** How many calls on the way here may as well go to another implementation. */
    public int guesses() {
        return (guessed ? 1 : 0) + (parent == null ? 0 : parent.guesses());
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
                || method.name.startsWith("access$")
                || Shape.of(method.owner) != null
                || (parent != null
                        && parent.method().has(Opcodes.ACC_BRIDGE)
                        && !body.isAccessor()
                        && parent.entry == Entry.WORKER);
    }

    public boolean isWithin(Context outer) {
        return this == outer || (parent != null && parent.isWithin(outer));
    }

    public MethodInfo method() {
        return body.method;
    }

    public boolean isChecked() {
        return body.method.owner.checked;
    }

    /** How many methods that a user wrote this context lies below another, or below their common caller. */
    public int helpersBelow(@Nullable Context other) {
        int helpers = 0;
        Context above = other;
        for (Context context = this; context != null && context.parent != null; context = context.parent) {
            while (above != null && above.depth > context.depth) {
                above = above.parent;
            }
            if (above == context || context.onChain) {
                break;
            }
            MethodInfo method = context.method();
            boolean written =
                    context.entry == Entry.CALL && !method.isConstructor() && context.body.instructions.size() > 3;
            helpers += written ? 1 : 0;
        }
        return helpers;
    }

    /** How often a method is running in this context and those above it. */
    int runsOf(Body callee) {
        int runs = 0;
        for (Context context = this; context != null; context = context.parent) {
            runs += context.body == callee ? 1 : 0;
        }
        return runs;
    }

    @Nullable
    List<AbstractObject> resolved(Instruction instruction) {
        return resolved == null ? null : resolved.get(instruction);
    }

    /** Whether the answer was given deep inside a search or with no budget left, and is worth working out again for a direct question. */
    boolean isSketchy(Instruction instruction) {
        return sketchy.contains(instruction);
    }

    void remember(Instruction instruction, List<AbstractObject> values, boolean isSketchy) {
        if (isSketchy) {
            sketchy = sketchy.isEmpty() ? new HashSet<>() : sketchy;
            sketchy.add(instruction);
        } else if (!sketchy.isEmpty()) {
            sketchy.remove(instruction);
        }
        if (resolved == null) {
            resolved = new HashMap<>(8);
        }
        resolved.put(instruction, values);
    }
}
