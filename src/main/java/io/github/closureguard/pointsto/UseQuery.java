package io.github.closureguard.pointsto;

import io.github.closureguard.calls.ModRef;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.Lists;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.ir.Instruction;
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
public final class UseQuery {
    /** On the driver the order of calls matters, so a method gets a context for each of its first calls. */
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

    private record Step(Context context, Instruction instruction, boolean bag) {}

    /** The runs of one method with the object in one parameter, and the further calls that share their result. */
    private static final class Entries {
        int count;

        @Nullable
        Context first;
    }

    final PointsToSolver solver;
    final AbstractObject value;
    /** Whether this follows a deserialized copy, of which a library may run whatever it is given. */
    final boolean copy;

    final HeapAliases holders = new HeapAliases(this);

    private final ModRef.@Nullable OfField modRef;
    private final List<Use> uses = new ArrayList<>();
    private final List<Consumer<Use>> listeners = new ArrayList<>(0);
    private final Deque<Step> open = new ArrayDeque<>(4);
    private final Map<Context, BitSet> seen = new HashMap<>(4);
    private final Map<Instruction, Entries> entries = new HashMap<>(4);
    private final Map<Context, List<ProgramPoint>> sharingResult = new HashMap<>(0);
    private final Set<Context> returning = new HashSet<>(0);
    private final CallTransfer transfer = new CallTransfer(this);

    private boolean running;
    private boolean started;
    private boolean local;
    private Depth depth = Depth.HELPERS;
    private @Nullable Context start;

    UseQuery(PointsToSolver solver, AbstractObject value, boolean copy, ModRef.@Nullable OfField modRef) {
        this.modRef = modRef;
        this.solver = solver;
        this.value = value;
        this.copy = copy;
    }

    /** A query for the deserialized copy of an object. It starts wherever {@link #follow} says. */
    public static UseQuery ofCopy(PointsToSolver solver, AbstractObject original, Depth depth) {
        UseQuery query = new UseQuery(solver, original, true, null);
        query.depth = depth;
        return query;
    }

    static UseQuery local(PointsToSolver solver, AbstractObject value) {
        UseQuery query = new UseQuery(solver, value, false, null);
        query.local = true;
        return query;
    }

    private void startAtOrigin() {
        for (Context birth : modRef == null ? List.<Context>of() : solver.heap.births(value)) {
            followLater(birth, birth.body.parameters.get(0));
        }
        if (value.origin != null) {
            followLater(value.origin.context(), value.origin.instruction());
        } else if (value.holder != null) {
            holders.heldBy(value.holder, value.field);
        } else if (value.field != null) {
            holders.heldStatically(value.field);
        }
    }

    private void followLater(Context context, Instruction instruction) {
        start = start == null ? context : start;
        open.add(new Step(context, instruction, false));
    }

    /** Whether calls in this context are no longer followed. */
    boolean isTooDeep(Context context) {
        if (depth == Depth.CLOSURE) {
            return !context.isClosureCode() && context.helpersBelow(start) > 0;
        }
        return depth == Depth.HELPERS && context.helpersBelow(start) >= MAX_HELPERS;
    }

    boolean matters(MethodInfo callee, boolean asReceiver) {
        return modRef == null || modRef.matters(callee, asReceiver);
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
    public void follow(Context context, Instruction instruction) {
        follow(context, instruction, false);
    }

    void follow(Context context, Instruction instruction, boolean bag) {
        start = start == null ? context : start;
        BitSet visited = seen.get(context);
        if (visited == null) {
            visited = new BitSet();
            seen.put(context, visited);
        }
        int mark = 2 * instruction.id + (bag ? 1 : 0);
        if (!visited.get(mark)) {
            visited.set(mark);
            open.add(new Step(context, instruction, bag));
            run();
        }
    }

    /** Goes on from a use of the container that holds the object. */
    public void followOutOf(Use containerUse) {
        if (containerUse.kind() == Use.Kind.READ && containerUse.instruction().kind == Instruction.Kind.LOAD_ELEMENT) {
            follow(containerUse.context(), containerUse.instruction(), false);
        } else if (containerUse.kind() == Use.Kind.CALL) {
            transfer.throughLibrary(containerUse.at(), containerUse.operand());
        }
    }

    /** Goes on in a method that gets the object as a parameter. */
    public void enter(Context callee, int position) {
        enter(callee, position, false);
    }

    private void run() {
        if (running) {
            return;
        }
        running = true;
        solver.searches += copy ? 0 : 1;
        if (!started && !copy) {
            started = true;
            startAtOrigin();
        }
        holders.resume();
        while (!open.isEmpty() && solver.budget.spend()) {
            Step step = open.remove();
            for (Instruction user : step.instruction.users()) {
                for (int operand = 0; operand < user.operandCount(); operand++) {
                    if (user.takes(step.instruction, operand) && solver.branches.canRun(step.context, user)) {
                        use(new ProgramPoint(step.context, user), operand, step.bag);
                    }
                }
            }
        }
        solver.searches -= copy ? 0 : 1;
        running = false;
    }

    private void use(ProgramPoint at, int operand, boolean bag) {
        Context context = at.context();
        Instruction user = at.instruction();
        switch (user.kind) {
            case CAST -> cast(context, user, user.type(), bag);
            case CALL -> transfer.call(at, operand, bag);
            case RETURN -> leave(at, bag);
            case LAMBDA -> capture(at, operand, bag);
            case GET_FIELD, LOAD_ELEMENT -> {
                if (bag) {
                    // What a library returned as an array or a tuple may hold the object.
                    cast(context, user, user.type(), true);
                } else {
                    record(Use.Kind.READ, at, operand);
                }
            }
            case PUT_FIELD, PUT_STATIC, STORE_ELEMENT -> {
                if (!bag && operand == user.operandCount() - 1) {
                    store(at, operand);
                } else if (!bag) {
                    record(Use.Kind.WRITE, at, operand);
                }
            }
            default -> {
                if (!bag && user.kind != Instruction.Kind.INSTANCE_OF) {
                    record(user.kind == Instruction.Kind.TEST ? Use.Kind.TEST : Use.Kind.OTHER, at, operand);
                }
            }
        }
    }

    /** Goes on from an instruction whose result has the given type. */
    void cast(Context context, Instruction instruction, String type, boolean bag) {
        if (bag && (Types.isPrimitive(type) || type.equals(Types.STRING))) {
            return;
        }
        if (bag) {
            follow(context, instruction, true);
        }
        Hierarchy hierarchy = solver.program.hierarchy;
        boolean fits = bag
                ? !type.equals(Types.OBJECT)
                        && (hierarchy.isSubtype(value.type(), type)
                                || (!value.isExact() && hierarchy.isSubtype(type, value.type())))
                : solver.narrowing.mayBe(value, type);
        if (fits) {
            follow(context, instruction, false);
        }
    }

    void record(Use.Kind kind, ProgramPoint at, int operand) {
        record(new Use(kind, at, operand, List.of()));
    }

    /** Adds a use, such as the engine's call of the object's methods. */
    public void record(Use use) {
        uses.add(use);
        for (int i = 0, known = listeners.size(); i < known; i++) {
            listeners.get(i).accept(use);
        }
    }

    void enter(Context callee, int position, boolean bag) {
        if (position >= callee.body.parameters.size()) {
            return;
        }
        Instruction parameter = callee.body.parameters.get(position);
        if (!isLeafCall(callee, position) && !isFirstLevel(callee) && !seen.containsKey(callee)) {
            Entries known = entries.computeIfAbsent(parameter, p -> new Entries());
            Context first = known.first;
            boolean enough = known.count++ >= (callee.onWorker ? 1 : DRIVER_ENTRIES);
            if (first != null && enough && callee.parent != null && (callee.isGuessed() || !first.isGuessed())) {
                Lists.in(sharingResult, first).add(new ProgramPoint(callee.parent, callee.site));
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
    private static boolean isLeafCall(Context callee, int position) {
        return callee.body.isAccessor()
                || (callee.method().isConstructor() && !callee.onWorker)
                || (position == 0 && !callee.onWorker && callee.body.isSetter());
    }

    /**
     * The driver's calls in the method that has the object are as many as its lines, so each gets a context. On a worker
     * they are not: a library may call back each method of an iterator, say, from each of the others.
     */
    private boolean isFirstLevel(Context callee) {
        return !copy && !callee.onWorker && callee.parent != null && callee.parent.helpersBelow(start) == 0;
    }

    private void leave(ProgramPoint at, boolean bag) {
        Context context = at.context();
        Context caller = context.parent;
        if (caller == null || context.entry == Context.Entry.HOOK || context.entry == Context.Entry.WORKER) {
            if (!bag) {
                record(Use.Kind.RETURN, at, 0);
            }
            return;
        }
        follow(caller, context.site, bag || context.entry == Context.Entry.CALLBACK);
        if (!bag && returning.add(context)) {
            for (ProgramPoint call : List.copyOf(sharingResult.getOrDefault(context, List.of()))) {
                follow(call.context(), call.instruction(), false);
            }
        }
    }

    private void capture(ProgramPoint at, int capture, boolean bag) {
        MethodInfo method = modRef == null
                ? null
                : solver.program.linker.implementation(
                        Objects.requireNonNull(at.instruction().lambda()));
        if (method != null && !method.isOverridable() && !matters(method, true)) {
            return;
        }
        for (AbstractObject lambda : solver.resolve(at.context(), at.instruction())) {
            (at.context().onWorker ? solver.queries.of(lambda, null) : solver.queries.runsOf(lambda)).listen(use -> {
                for (Context run : use.runs()) {
                    if (run.isBodyOf(lambda)) {
                        enter(run, capture, bag);
                    }
                }
            });
        }
    }

    private void store(ProgramPoint at, int operand) {
        Instruction store = at.instruction();
        record(Use.Kind.STORE, at, operand);
        FieldInfo field = store.kind == Instruction.Kind.STORE_ELEMENT ? null : solver.program.linker.field(store);
        if (local || isRemote()) {
            return;
        } else if (store.kind == Instruction.Kind.PUT_STATIC) {
            if (field != null) {
                holders.heldStatically(field);
            }
        } else {
            for (AbstractObject holder : solver.operand(at.context(), store, 0)) {
                holders.heldBy(holder, field, at);
            }
        }
    }

    /**
     * Whether the search is for a field of an untraced object that only another object leads to. An engine's context is
     * one: it is stored in everything, and each of those would be searched in turn.
     */
    private boolean isRemote() {
        return modRef != null
                && value.kind == AbstractObject.Kind.UNTRACED
                && (value.origin == null || solver.searches > 1);
    }
}
