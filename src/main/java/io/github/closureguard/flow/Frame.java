package io.github.closureguard.flow;

import io.github.closureguard.classes.Lists;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.Synthetics;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** One run of a method, in the context of the calls that lead to it. Frames form trees. */
public final class Frame {
    /** How the frame is entered, which tells where its parameters come from. */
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
    public final @Nullable Frame parent;
    public final Frame root;
    public final boolean onWorker;
    /** The instruction in the parent; for a root, its own exit. */
    public final Op site;

    final @Nullable Value self;
    final int depth;
    /** Whether a call on the way here may as well go to another implementation. */
    private boolean guessed;

    private @Nullable Map<Op, List<Frame>> children;
    private @Nullable Map<Op, List<Value>> resolved;

    /** Whether it is on the way to a hand-off. */
    boolean onRoute;

    boolean branchesDecided;
    /** The instructions that can run; null for all. */
    @Nullable
    BitSet runnable;

    private Set<Op> sketchy = Set.of();

    Frame(Body body, Entry entry, @Nullable Frame parent, Op site, @Nullable Value self) {
        this.body = body;
        this.entry = entry;
        this.parent = parent;
        this.site = site;
        this.self = self;
        root = parent == null ? this : parent.root;
        depth = parent == null ? 0 : parent.depth + 1;
        onWorker = entry == Entry.WORKER || (parent != null && parent.onWorker);
    }

    public Frame child(Entry how, Op at, Body callee, @Nullable Value receiver) {
        if (children == null) {
            children = new HashMap<>(4);
        }
        List<Frame> known = Lists.in(children, at);
        Value identity = receiver == null ? null : receiver.identity;
        for (Frame child : known) {
            if (child.body == callee && child.entry == how && (child.self == null || child.self.identity == identity)) {
                return child;
            }
        }
        Frame child = new Frame(callee, how, this, at, receiver);
        known.add(child);
        return child;
    }

    boolean hasChild(Op at) {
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

    public boolean isBodyOf(Value lambda) {
        return self != null && self.identity == lambda.identity && self.kind == Value.Kind.LAMBDA;
    }

    /** The frame through which the engine entered worker code; off the worker, this frame. */
    public Frame workerEntry() {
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
                || body.standIn
                || Synthetics.isLifted(method)
                || method.name.startsWith("access$")
                || Shape.of(method.owner) != null
                || (parent != null
                        && parent.method().has(Opcodes.ACC_BRIDGE)
                        && !body.isAccessor()
                        && parent.entry == Entry.WORKER);
    }

    public boolean isWithin(Frame outer) {
        return this == outer || (parent != null && parent.isWithin(outer));
    }

    public MethodInfo method() {
        return body.method;
    }

    public boolean isChecked() {
        return body.method.owner.checked;
    }

    /** How many methods that a user wrote this frame lies below another, or below their common caller. */
    public int helpersBelow(@Nullable Frame other) {
        int helpers = 0;
        Frame above = other;
        for (Frame frame = this; frame != null && frame.parent != null; frame = frame.parent) {
            while (above != null && above.depth > frame.depth) {
                above = above.parent;
            }
            if (above == frame || frame.onRoute) {
                break;
            }
            MethodInfo method = frame.method();
            boolean written = frame.entry == Entry.CALL && !method.isConstructor() && frame.body.ops.size() > 3;
            helpers += written ? 1 : 0;
        }
        return helpers;
    }

    /** How often a method is running in this frame and those above it. */
    int runsOf(Body callee) {
        int runs = 0;
        for (Frame frame = this; frame != null; frame = frame.parent) {
            runs += frame.body == callee ? 1 : 0;
        }
        return runs;
    }

    @Nullable
    List<Value> resolved(Op op) {
        return resolved == null ? null : resolved.get(op);
    }

    /** Whether the answer was given deep inside a search or with no budget left, and is worth working out again for a direct question. */
    boolean isSketchy(Op op) {
        return sketchy.contains(op);
    }

    void remember(Op op, List<Value> values, boolean isSketchy) {
        if (isSketchy) {
            sketchy = sketchy.isEmpty() ? new HashSet<>() : sketchy;
            sketchy.add(op);
        } else if (!sketchy.isEmpty()) {
            sketchy.remove(op);
        }
        if (resolved == null) {
            resolved = new HashMap<>(8);
        }
        resolved.put(op, values);
    }
}
