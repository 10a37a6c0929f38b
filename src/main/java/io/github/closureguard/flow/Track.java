package io.github.closureguard.flow;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.Lists;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows one object forwards: through locals, calls, returns, and the fields, lambdas and containers that hold it.
 *
 * <p>Libraries' collection code is not followed. Whatever such a call returns may contain the object, or be it; that is
 * followed as a "bag" until a cast, which erasure forces before any use, takes the object out again.
 */
public final class Track {
    /** On the driver the order of calls matters, so a method gets a frame for each of its first calls. */
    private static final int DRIVER_ENTRIES = 4;

    private static final int MAX_HELPERS = 5;

    /** How far calls are followed. */
    public enum Depth {
        /** Into the methods that a closure's own code calls, and no further. */
        CLOSURE,
        /** Through a few levels of helpers, as when only changes are looked for. */
        HELPERS,
        ALL
    }

    private record Step(Frame frame, Op op, boolean bag) {}

    /** The runs of one method with the object in one parameter, and the further calls that share their result. */
    private static final class Entries {
        int count;

        @Nullable
        Frame first;
    }

    final Flow flow;
    final Value value;
    /** Whether this follows a deserialized copy, of which a library may run whatever it is given. */
    final boolean copy;

    final Holders holders = new Holders(this);

    private final Relevance.@Nullable OfField relevance;
    private final List<Use> uses = new ArrayList<>();
    private final List<Consumer<Use>> listeners = new ArrayList<>(0);
    private final Deque<Step> open = new ArrayDeque<>(4);
    private final Map<Frame, BitSet> seen = new HashMap<>(4);
    private final Map<Op, Entries> entries = new HashMap<>(4);
    private final Map<Frame, List<Moment>> sharingResult = new HashMap<>(0);
    private final Set<Frame> returning = new HashSet<>(0);
    private final Passing passing = new Passing(this);

    private boolean running;
    private boolean started;
    private boolean local;
    private Depth depth = Depth.HELPERS;
    private @Nullable Frame start;

    Track(Flow flow, Value value, boolean copy, Relevance.@Nullable OfField relevance) {
        this.relevance = relevance;
        this.flow = flow;
        this.value = value;
        this.copy = copy;
    }

    /** A track for the deserialized copy of an object. It starts wherever {@link #follow} says. */
    public static Track ofCopy(Flow flow, Value original, Depth depth) {
        Track track = new Track(flow, original, true, null);
        track.depth = depth;
        return track;
    }

    static Track local(Flow flow, Value value) {
        Track track = new Track(flow, value, false, null);
        track.local = true;
        return track;
    }

    private void startAtOrigin() {
        for (Frame birth : relevance == null ? List.<Frame>of() : flow.heap.births(value)) {
            followLater(birth, birth.body.parameters.get(0));
        }
        if (value.origin != null) {
            followLater(value.origin.frame(), value.origin.op());
        } else if (value.holder != null) {
            holders.heldBy(value.holder, value.field);
        } else if (value.field != null) {
            holders.heldStatically(value.field);
        }
    }

    private void followLater(Frame frame, Op op) {
        start = start == null ? frame : start;
        open.add(new Step(frame, op, false));
    }

    /** Whether calls in this frame are no longer followed. */
    boolean isTooDeep(Frame frame) {
        if (depth == Depth.CLOSURE) {
            return !frame.isClosureCode() && frame.helpersBelow(start) > 0;
        }
        return depth == Depth.HELPERS && frame.helpersBelow(start) >= MAX_HELPERS;
    }

    boolean matters(MethodInfo callee, boolean asReceiver) {
        return relevance == null || relevance.matters(callee, asReceiver);
    }

    boolean isLocal() {
        return local;
    }

    boolean isStarted() {
        return started;
    }

    boolean isRunning() {
        return running;
    }

    public List<Use> uses() {
        run();
        return uses;
    }

    /** Tells the listener of each use so far, and of each that is found later. */
    public void listen(Consumer<Use> listener) {
        run();
        listeners.add(listener);
        for (int i = 0, known = uses.size(); i < known; i++) {
            listener.accept(uses.get(i));
        }
    }

    /** Goes on from an instruction that yields the object. */
    public void follow(Frame frame, Op op) {
        follow(frame, op, false);
    }

    void follow(Frame frame, Op op, boolean bag) {
        start = start == null ? frame : start;
        BitSet visited = seen.get(frame);
        if (visited == null) {
            visited = new BitSet();
            seen.put(frame, visited);
        }
        int mark = 2 * op.id + (bag ? 1 : 0);
        if (!visited.get(mark)) {
            visited.set(mark);
            open.add(new Step(frame, op, bag));
            run();
        }
    }

    /** Goes on from a use of the container that holds the object. */
    public void followOutOf(Use containerUse) {
        if (containerUse.kind() == Use.Kind.READ && containerUse.op().kind == Op.Kind.LOAD_ELEMENT) {
            follow(containerUse.frame(), containerUse.op(), false);
        } else if (containerUse.kind() == Use.Kind.CALL) {
            passing.throughLibrary(containerUse.at(), containerUse.operand());
        }
    }

    /** Goes on in a method that gets the object as a parameter. */
    public void enter(Frame callee, int position) {
        enter(callee, position, false);
    }

    private void run() {
        if (running) {
            return;
        }
        running = true;
        flow.searches += copy ? 0 : 1;
        if (!started && !copy) {
            started = true;
            startAtOrigin();
        }
        holders.resume();
        while (!open.isEmpty() && flow.budget.spend()) {
            Step step = open.remove();
            for (Op user : step.op.users) {
                for (int operand = 0; operand < user.operands.length; operand++) {
                    if (user.takes(step.op, operand) && flow.branches.canRun(step.frame, user)) {
                        use(new Moment(step.frame, user), operand, step.bag);
                    }
                }
            }
        }
        flow.searches -= copy ? 0 : 1;
        running = false;
    }

    private void use(Moment at, int operand, boolean bag) {
        Frame frame = at.frame();
        Op user = at.op();
        switch (user.kind) {
            case CAST -> cast(frame, user, user.type, bag);
            case CALL -> passing.call(at, operand, bag);
            case RETURN -> leave(at, bag);
            case LAMBDA -> capture(at, operand, bag);
            case GET_FIELD, LOAD_ELEMENT -> {
                if (bag) {
                    // What a library returned as an array or a tuple may hold the object.
                    cast(frame, user, user.type, true);
                } else {
                    record(Use.Kind.READ, at, operand);
                }
            }
            case PUT_FIELD, PUT_STATIC, STORE_ELEMENT -> {
                if (!bag && operand == user.operands.length - 1) {
                    store(at, operand);
                } else if (!bag) {
                    record(Use.Kind.WRITE, at, operand);
                }
            }
            default -> {
                if (!bag && user.kind != Op.Kind.INSTANCE_OF) {
                    record(user.kind == Op.Kind.TEST ? Use.Kind.TEST : Use.Kind.OTHER, at, operand);
                }
            }
        }
    }

    /** Goes on from an instruction whose result has the given type. */
    void cast(Frame frame, Op op, String type, boolean bag) {
        if (bag && (Types.isPrimitive(type) || type.equals(Types.STRING))) {
            return;
        }
        if (bag) {
            follow(frame, op, true);
        }
        Hierarchy hierarchy = flow.program.hierarchy;
        boolean fits = bag
                ? !type.equals(Types.OBJECT)
                        && (hierarchy.isSubtype(value.type(), type)
                                || (!value.isExact() && hierarchy.isSubtype(type, value.type())))
                : flow.narrowing.mayBe(value, type);
        if (fits) {
            follow(frame, op, false);
        }
    }

    void record(Use.Kind kind, Moment at, int operand) {
        record(new Use(kind, at, operand, List.of()));
    }

    /** Adds a use, such as the engine's call of the object's methods. */
    public void record(Use use) {
        uses.add(use);
        for (int i = 0, known = listeners.size(); i < known; i++) {
            listeners.get(i).accept(use);
        }
    }

    void enter(Frame callee, int position, boolean bag) {
        if (position >= callee.body.parameters.size()) {
            return;
        }
        Op parameter = callee.body.parameters.get(position);
        if (!isLeafCall(callee, position) && !isFirstLevel(callee) && !seen.containsKey(callee)) {
            Entries known = entries.computeIfAbsent(parameter, p -> new Entries());
            Frame first = known.first;
            boolean enough = known.count++ >= (callee.onWorker ? 1 : DRIVER_ENTRIES);
            if (first != null && enough && callee.parent != null && (callee.isGuessed() || !first.isGuessed())) {
                Lists.in(sharingResult, first).add(new Moment(callee.parent, callee.site));
                if (returning.contains(first)) {
                    follow(callee.parent, callee.site, false);
                }
                follow(first, parameter, bag);
                return;
            }
            known.first = callee;
        }
        follow(callee, parameter, bag);
    }

    /** Whether the call cannot lead far: to an accessor, a constructor, or a setter or adder of a few instructions. */
    private static boolean isLeafCall(Frame callee, int position) {
        return callee.body.isAccessor()
                || (callee.method().isConstructor() && !callee.onWorker)
                || (position == 0 && !callee.onWorker && callee.body.isSetter());
    }

    /**
     * The driver's calls in the method that has the object are as many as its lines, so each gets a frame. On a worker
     * they are not: a library may call back each method of an iterator, say, from each of the others.
     */
    private boolean isFirstLevel(Frame callee) {
        return !copy && !callee.onWorker && callee.parent != null && callee.parent.helpersBelow(start) == 0;
    }

    private void leave(Moment at, boolean bag) {
        Frame frame = at.frame();
        Frame caller = frame.parent;
        if (caller == null || frame.entry == Frame.Entry.HOOK || frame.entry == Frame.Entry.WORKER) {
            if (!bag) {
                record(Use.Kind.RETURN, at, 0);
            }
            return;
        }
        follow(caller, frame.site, bag || frame.entry == Frame.Entry.CALLBACK);
        if (!bag && returning.add(frame)) {
            for (Moment call : List.copyOf(sharingResult.getOrDefault(frame, List.of()))) {
                follow(call.frame(), call.op(), false);
            }
        }
    }

    private void capture(Moment at, int capture, boolean bag) {
        MethodInfo method =
                relevance == null ? null : flow.program.implementation(Objects.requireNonNull(at.op().lambda));
        if (method != null && !method.isOverridable() && !matters(method, true)) {
            return;
        }
        for (Value lambda : flow.resolve(at.frame(), at.op())) {
            (at.frame().onWorker ? flow.tracks.of(lambda, null) : flow.tracks.runsOf(lambda)).listen(use -> {
                for (Frame run : use.runs()) {
                    if (run.isBodyOf(lambda)) {
                        enter(run, capture, bag);
                    }
                }
            });
        }
    }

    private void store(Moment at, int operand) {
        Op store = at.op();
        record(Use.Kind.STORE, at, operand);
        FieldInfo field = store.kind == Op.Kind.STORE_ELEMENT ? null : flow.program.field(store);
        if (local || isRemote()) {
            return;
        } else if (store.kind == Op.Kind.PUT_STATIC) {
            if (field != null) {
                holders.heldStatically(field);
            }
        } else {
            for (Value holder : flow.operand(at.frame(), store, 0)) {
                holders.heldBy(holder, field, at);
            }
        }
    }

    /**
     * Whether the search is for a field of an untraced object that only another object leads to. An engine's context is
     * one: it is stored in everything, and each of those would be searched in turn.
     */
    private boolean isRemote() {
        return relevance != null && value.kind == Value.Kind.UNTRACED && (value.origin == null || flow.searches > 1);
    }
}
