package io.github.closureguard.pointsto;

import io.github.closureguard.calls.ModRef;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.Types;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows one object forwards: through locals, calls, returns, and the fields, lambdas and containers that hold it.
 *
 * <p>Libraries' collection code is not followed. Whatever such a call returns may contain the object, or be it; that is
 * followed as a "bag" until a cast, which erasure forces before any use, takes the object out again.
 */
public final class UseQuery extends FixedPoint.Question {
    /** What is followed, and how far. */
    public enum Scope {
        /** The object itself, from its origin on. */
        ORIGINAL,

        /** Its deserialized copy, from wherever {@link #follow} says. A library may run whatever it is given of that. */
        COPY,
        /** The copy, into the methods that a closure's own code calls and no further. */
        COPY_IN_CLOSURE
    }

    private record Step(Context context, Instruction instruction, boolean bag) {}

    final PointsToSolver solver;
    final AbstractObject value;
    final Scope scope;
    final HeapAliases aliases = new HeapAliases(this);
    final SharedRuns sharedRuns = new SharedRuns(this);
    final ModRef.@Nullable Interest interest;

    /** How many holders, each inside the next, the object is followed out of. */
    final int holders;

    private final CallTransfer transfer = new CallTransfer(this);
    private final List<Use> uses = new ArrayList<>();
    private final List<Consumer<Use>> listeners = new ArrayList<>(0);
    private final Deque<Step> open = new ArrayDeque<>(4);
    private final Map<Context, BitSet> seen = new HashMap<>(4);

    /** The steps that used an answer which was not final yet. They are taken again in the next round. */
    private final List<Step> tentative = new ArrayList<>(0);

    /** The calls that get the object and are not followed, though they may run the program's own code. */
    private final List<ProgramPoint> skipped = new ArrayList<>(0);

    /** The searches for the objects that hold this one. */
    private final List<UseQuery> sources = new ArrayList<>(0);

    /** The uses so far, once steps are taken again and may repeat them. */
    private @Nullable Set<Use> recorded;

    private boolean started;
    private boolean draining;
    private boolean cutShort;
    private boolean lostSight;

    /** @param interest the uses that are wanted; null for all */
    UseQuery(
            PointsToSolver solver, AbstractObject value, Scope scope, ModRef.@Nullable Interest interest, int holders) {
        this.holders = holders;
        this.solver = solver;
        this.value = value;
        this.scope = scope;
        this.interest = interest;
    }

    public static UseQuery ofCopy(PointsToSolver solver, AbstractObject original, Scope scope) {
        return solver.queries.ofCopy(original, scope);
    }

    boolean isOfCopy() {
        return scope == Scope.COPY || scope == Scope.COPY_IN_CLOSURE;
    }

    /** Whether a method that gets the object at this position is worth entering. */
    boolean concerns(Context caller, @Nullable Body callee, int position) {
        if (interest == null || callee == null || position >= callee.parameters.size()) {
            return true;
        }
        Site parameter = new Site(callee, callee.parameters.get(position));
        // Constructors wire the parts of an object to each other, so there only a plain store leads on to a holder.
        boolean followsHolders =
                !isBeingBorn(caller) && (!caller.isInBirth() || callee.method.isConstructor() || callee.isTiny());
        if (followsHolders || interest.concernsDirectly(parameter)) {
            return interest.concerns(parameter);
        }
        loseSight();
        return false;
    }

    /** The uses that have been found. The list does not change when more are. */
    public List<Use> uses() {
        run();
        return List.copyOf(uses);
    }

    List<ProgramPoint> writesOf(FieldInfo field) {
        run();
        List<ProgramPoint> writes = new ArrayList<>();
        for (int i = 0; i < uses.size(); i++) {
            Use use = uses.get(i);
            if (use.kind() == Use.Kind.WRITE
                    && use.instruction().name().equals(field.name)
                    && solver.program.linker.field(use.instruction()) == field) {
                writes.add(use.at());
            }
        }
        return writes;
    }

    /** Whether a limit kept it from finding all uses. */
    public boolean isCutShort() {
        return cutShort || (!open.isEmpty() && !draining);
    }

    /** The doubts that this search leaves about what is stored in the object at one point and wanted at another. */
    Doubts doubtsBetween(ReachingStores stores, ProgramPoint store, ProgramPoint at, String slot) {
        if (isCutShort()) {
            return Doubts.of(Doubt.Kind.CUT_SHORT);
        }
        for (ProgramPoint call : skipped) {
            if (!call.equals(store) && stores.leads(store, call) && stores.leads(call, at)) {
                return Doubts.of(Doubt.Kind.MAY_BE_OVERWRITTEN, slot, call.site());
            }
        }
        return Doubts.NONE;
    }

    /** Says that the object has a name which is not followed. */
    void loseSight() {
        lostSight = true;
    }

    boolean hasLostSight() {
        boolean lost = lostSight;
        for (int i = 0; i < sources.size() && !lost; i++) {
            lost = sources.get(i).holders < holders && sources.get(i).hasLostSight();
        }
        return lost;
    }

    void skip(ProgramPoint call) {
        if (interest != null && !call.context().onWorker) {
            skipped.add(call);
        }
    }

    /** Tells the listener of each use so far, and of each that is found later. */
    public void listen(Consumer<Use> listener) {
        run();
        listeners.add(listener);
        for (int i = 0, known = uses.size(); i < known; i++) {
            listener.accept(uses.get(i));
        }
    }

    /** The same, for the sake of another search, which is then no more complete than this one. */
    void listenFor(UseQuery other, Consumer<Use> listener) {
        listen(listener);
        other.sources.add(this);
        other.cutShort |= isCutShort();
    }

    /** Goes on from an instruction that yields the object. */
    public void follow(Context context, Instruction instruction) {
        follow(context, instruction, false);
    }

    void follow(Context context, Instruction instruction, boolean bag) {
        BitSet visited = seen.get(context);
        if (visited == null) {
            visited = new BitSet();
            seen.put(context, visited);
        }
        int mark = 2 * instruction.id + (bag ? 1 : 0);
        if (!visited.get(mark)) {
            visited.set(mark);
            open.add(new Step(context, instruction, bag));
            if (!draining) {
                reopen();
                run();
            }
        }
    }

    boolean hasVisited(Context context) {
        return seen.containsKey(context);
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

    void enter(Context callee, int position, boolean bag) {
        if (position < callee.body.parameters.size()) {
            Instruction parameter = callee.body.parameters.get(position);
            follow(sharedRuns.standingFor(callee, parameter), parameter, bag);
        }
    }

    private void run() {
        // No answer of the solver depends on what is done with a copy.
        if (!isOfCopy()) {
            solver.fixedPoint.answer(this);
        } else if (!draining) {
            drain();
        }
    }

    @Override
    boolean evaluate(boolean onlyGrow) {
        int known = uses.size();
        int knownSkips = skipped.size();
        cutShort = false;
        if (!tentative.isEmpty()) {
            recorded = recorded != null ? recorded : new HashSet<>(uses);
            skipped.removeIf(this::isTentative);
            open.addAll(tentative);
            tentative.clear();
        }
        drain();
        return uses.size() != known || skipped.size() != knownSkips;
    }

    private boolean isTentative(ProgramPoint call) {
        for (Step step : tentative) {
            if (step.context == call.context() && step.instruction.users().contains(call.instruction())) {
                return true;
            }
        }
        return false;
    }

    @Override
    void giveUp() {
        cutShort = true;
    }

    private void drain() {
        draining = true;
        if (!isOfCopy() && !started) {
            started = true;
            startAtOrigin();
        }
        for (int i = 0; i < sources.size() && !isOfCopy(); i++) {
            sources.get(i).run();
            cutShort |= sources.get(i).isCutShort();
        }
        while (!open.isEmpty() && solver.spend(open.element().instruction)) {
            Step step = open.remove();
            long before = solver.fixedPoint.provisionalReads();
            for (Instruction user : step.instruction.users()) {
                for (int operand = 0; operand < user.operandCount(); operand++) {
                    if (user.takes(step.instruction, operand)
                            && (step.bag || !isOfAnotherField(user, operand))
                            && solver.branches.canRun(step.context, user)) {
                        use(new ProgramPoint(step.context, user), operand, step.bag);
                    }
                }
            }
            if (solver.fixedPoint.provisionalReads() != before && !isOfCopy()) {
                tentative.add(step);
            }
        }
        draining = false;
    }

    private boolean isOfAnotherField(Instruction user, int operand) {
        return interest != null
                && operand == 0
                && (user.kind == Instruction.Kind.GET_FIELD || user.kind == Instruction.Kind.PUT_FIELD)
                && !interest.concernsField(user.name());
    }

    private void startAtOrigin() {
        if (interest != null) {
            for (Context birth : solver.heap.construction.births(value)) {
                follow(birth, birth.body.parameters.getFirst());
            }
        }
        if (value.origin != null) {
            follow(value.origin.context(), value.origin.instruction());
        } else if (value.holder != null && holders > 0) {
            aliases.heldBy(value.holder, value.field, null);
        } else if (value.field != null) {
            aliases.heldStatically(value.field);
        }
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
        if (recorded == null || recorded.add(use)) {
            uses.add(use);
            for (int i = 0, known = listeners.size(); i < known; i++) {
                listeners.get(i).accept(use);
            }
        }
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
        if (!bag) {
            sharedRuns.returnsFrom(context);
        }
    }

    private void capture(ProgramPoint at, int capture, boolean bag) {
        if (isOfCopy() && !at.context().isChecked()) {
            record(Use.Kind.LOST, at, capture);
        } else if (concerns(
                at.context(), solver.program.bodies.ofLambda(at.context().method(), at.instruction()), capture)) {
            for (AbstractObject lambda : solver.resolve(at.context(), at.instruction())) {
                cutShort |= lambda.isGap();
                if (!lambda.isGap()) {
                    aliases.capturedBy(lambda, capture, bag);
                }
            }
        }
    }

    private void store(ProgramPoint at, int operand) {
        Instruction store = at.instruction();
        record(Use.Kind.STORE, at, operand);
        FieldInfo field = store.kind == Instruction.Kind.STORE_ELEMENT ? null : solver.program.linker.field(store);
        if (field != null && interest != null && !interest.concernsAlias(field)) {
            return;
        }
        if (isOfCopy() && !at.context().isChecked()) {
            record(Use.Kind.LOST, at, operand);
        } else if (!followsAliases()
                || isBeingBorn(at.context())
                || (field != null
                        && !Heap.isHeldByCheckedCode(value)
                        && solver.program.accesses.isHiddenInDependency(field))) {
            loseSight();
        } else if (store.kind != Instruction.Kind.PUT_STATIC) {
            for (AbstractObject holder : solver.operand(at.context(), store, 0)) {
                aliases.heldBy(holder, field, at);
            }
        } else if (field != null) {
            aliases.heldStatically(field);
        }
    }

    /** Whether this is a constructor's run on an untraced object, which hands itself to its parts. */
    boolean isBeingBorn(Context context) {
        AbstractObject born = context.root.self;
        return interest != null
                && (born != null
                        ? born.identity == value.identity
                        : Construction.constructorInSight(value) == context.root);
    }

    /** An untraced object that only another leads to, as an engine's context, sits in everything and is changed unseen. */
    boolean followsAliases() {
        boolean knownOnlyThroughAnother = value.kind == AbstractObject.Kind.UNTRACED
                && (value.origin == null || value.origin.context().isInBirth());
        return holders > 0 && !(interest != null && knownOnlyThroughAnother);
    }
}
