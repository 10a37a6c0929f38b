package io.github.closureguard.pointsto;

import io.github.closureguard.calls.Assumptions;
import io.github.closureguard.calls.Callbacks;
import io.github.closureguard.calls.FieldAccesses;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a field holds at a point. */
public final class Heap {
    final Statics statics;
    final Construction construction;
    private final PointsToSolver solver;
    private final Program program;
    private final Map<AbstractObject, Map<FieldInfo, AbstractObject>> unknown = new HashMap<>();

    Heap(PointsToSolver solver) {
        this.solver = solver;
        program = solver.program;
        statics = new Statics(solver);
        construction = new Construction(solver);
    }

    void forget() {
        construction.forget();
        unknown.keySet().removeIf(AbstractObject::isPassing);
        statics.forget();
    }

    /** What a {@code GETFIELD} or {@code GETSTATIC} yields. */
    PointsTo read(ProgramPoint at) {
        Instruction read = at.instruction();
        if (read.kind == Instruction.Kind.GET_STATIC
                && Synthetics.isSingletonField(read.owner(), read.name(), read.type())) {
            return PointsTo.of(solver.singleton(read.type()));
        }
        FieldInfo field = program.types.isSettled(read.type()) ? null : program.linker.field(read);
        if (field == null) {
            return PointsTo.of(solver.untraced(at, GenericType.raw(read.type())));
        }
        PointsTo.Join values = new PointsTo.Join();
        if (read.kind == Instruction.Kind.GET_STATIC) {
            for (StoredValue stored : statics.held(field, at)) {
                values.add(stored.value());
            }
            return values.result();
        }
        for (AbstractObject holder : solver.operand(at.context(), read, 0)) {
            if (holder.kind != AbstractObject.Kind.NULL) {
                values.addAll(
                        holder.isGap() ? List.of(solver.gap()) : read(holder.undoubted, field, at), holder.doubts);
            }
        }
        return values.isEmpty() ? PointsTo.of(solver.untraced(at, field.genericType())) : values.result();
    }

    private List<AbstractObject> read(AbstractObject holder, FieldInfo field, ProgramPoint at) {
        AbstractObject born = at.context().root.self;
        if (born != null && holder.kind == AbstractObject.Kind.UNTRACED && holder.identity != born.identity) {
            // A copy constructor would lead from one untraced object to the next without end.
            return List.of(unknown(holder, field));
        }
        List<AbstractObject> values = new ArrayList<>();
        boolean set = false;
        for (StoredValue stored : field(holder, field, at)) {
            set |= stored.value().kind != AbstractObject.Kind.NULL;
            values.add(stored.value());
        }
        boolean allocated = holder.kind == AbstractObject.Kind.ALLOCATED;
        // Code that reads a field expects a value there: a framework or a method out of sight sets it.
        if (!set && !field.isFinal() && (!allocated || at.context().onWorker || predatesUnseenCode(holder, at))) {
            values.add(unknown(holder, field));
        } else if (!set && allocated && !program.libraries.isLibrary(field.owner)) {
            values.add(
                    program.models.isAnnotated(field, Keyword.INJECTED)
                            ? unknown(holder, field)
                            : solver.nullOf(field.type()));
        }
        return List.copyOf(values);
    }

    private static boolean predatesUnseenCode(AbstractObject holder, ProgramPoint at) {
        return at.context().followsUnseenCode()
                && (holder.origin == null || !holder.origin.context().followsUnseenCode());
    }

    /** The values that may be in the field; empty if it has never been set. */
    public List<StoredValue> field(AbstractObject holder, FieldInfo field, ProgramPoint at) {
        return field(holder, field, at, Doubts.NONE);
    }

    /** The same for a holder that has these doubts, behind which a value with more of them is not worth tracing. */
    public List<StoredValue> field(AbstractObject holder, FieldInfo field, ProgramPoint at, Doubts given) {
        boolean traced = holder.kind == AbstractObject.Kind.ALLOCATED;
        if (holder.kind == AbstractObject.Kind.SINGLETON && !program.libraries.isLibrary(field.owner)) {
            return statics.held(field, at);
        }
        List<StoredValue> held = new ArrayList<>();
        if ((!traced && Construction.recurs(holder))
                || (program.accesses.isManagedByDependency(field) && !isHeldByCheckedCode(holder))) {
            held.add(new StoredValue(field.name, unknown(holder, field), null));
            return held;
        }
        boolean visible = traced ? !program.libraries.isOpaque(field.owner) : !program.libraries.isLibrary(field.owner);
        if (!visible && !traced) {
            held.add(new StoredValue(field.name, unknown(holder, field), null));
        }
        UseQuery query =
                program.accesses.isSetOnlyInConstruction(field) ? null : solver.queries.writesOf(holder, field);
        List<ProgramPoint> writes = visible || query != null ? writes(holder, field) : List.of();
        Overwrites overwrites = new Overwrites(solver, holder, field, writes, query);
        boolean hasUnseenPast = visible
                && !traced
                && query != null
                && at.context().root.self != holder
                && Construction.constructorInSight(holder) == null
                && overwrites.mayAllBeSkipped(at);
        List<ProgramPoint> reaching = overwrites.reaching(at);
        for (ProgramPoint write : reaching) {
            Doubts since = hasUnseenPast && write.context().root.self == holder ? undoneOutOfSight(field) : Doubts.NONE;
            for (AbstractObject value : stored(write, field)) {
                Doubts doubts = overwrites.between(write, value, at, reaching);
                if (doubts != null) {
                    held.add(new StoredValue(field.name, value.doubted(doubts.and(since)), write));
                }
            }
        }
        if (hasUnseenPast) {
            addOtherWrites(holder, field, given, held);
        }
        if (query != null && query.isCutShort()) {
            held.add(new StoredValue(field.name, solver.gap(), null));
        }
        return held;
    }

    /** Whether checked code makes the object, or calls the method that does. */
    public static boolean isHeldByCheckedCode(AbstractObject object) {
        Context made =
                object.kind == AbstractObject.Kind.UNTRACED || object.origin == null ? null : object.origin.context();
        while (made != null && made.method().isConstructor()) {
            made = made.isChecked() ? null : made.parent;
        }
        return made == null ? object.isExact() : made.isChecked() || (made.parent != null && made.parent.isChecked());
    }

    PointsTo stored(ProgramPoint write, FieldInfo field) {
        return solver.narrowing.apply(
                solver.operand(
                        write.context(),
                        write.instruction(),
                        write.instruction().operandCount() - 1),
                field.genericType());
    }

    /** Each write of the field on this object that is in sight. */
    public List<ProgramPoint> writes(AbstractObject holder, FieldInfo field) {
        return program.accesses.isSetOnlyInConstruction(field)
                ? construction.writes(holder, field)
                : solver.queries.writesOf(holder, field).writesOf(field);
    }

    /** Between its constructor and its coming into sight, an untraced object may have been given to any caller. */
    private Doubts undoneOutOfSight(FieldInfo field) {
        for (Site write : program.accesses.writes(field)) {
            if (program.accesses.undoes(write, field)
                    && program.callers.isCalled(write.body().method)
                    && program.lifecycle.mayRunOnDriverLater(write.body().method)) {
                return Doubts.of(Doubt.Kind.MAY_BE_OVERWRITTEN, field.name, write);
            }
        }
        return Doubts.NONE;
    }

    /** Before an untraced object came into sight, any of its methods may have run. */
    private void addOtherWrites(AbstractObject holder, FieldInfo field, Doubts given, List<StoredValue> held) {
        for (Site site : Synthetics.isLazy(field.name) ? List.<Site>of() : program.accesses.writes(field)) {
            MethodInfo writer = site.body().method;
            if (FieldAccesses.initializes(writer)
                    || Synthetics.isLazy(writer.name)
                    || isOverwrittenBeforeReturn(site, field)) {
                continue;
            }
            ProgramPoint write = new ProgramPoint(solver.root(site.body(), Assumptions.NONE), site.instruction());
            boolean hasRun = holder.isReceived()
                    && program.models
                            .call(holder.type(), writer.name, writer.descriptor)
                            .is(Keyword.LIFECYCLE);
            Doubts doubts = hasRun ? Doubts.NONE : Doubts.of(Doubt.Kind.MAY_BE_UNSET, field.name, site);
            boolean traced = !Overwrites.isSetter(site) && given.and(doubts).severity() != null;
            List<AbstractObject> values = new ArrayList<>(traced ? stored(write, field) : List.of());
            // What the writer makes of its arguments, only the holder's callers can tell.
            if (!traced
                    || (holder.openIn != null
                            && !program.accesses.parametersStoredBy(site).isEmpty())) {
                values.addFirst(unknown(holder, field));
            }
            for (AbstractObject value : values) {
                held.add(new StoredValue(field.name, value.doubted(doubts), write));
            }
        }
    }

    /** As in {@code rows = load(); mean = average(rows); rows = null}. */
    private boolean isOverwrittenBeforeReturn(Site write, FieldInfo field) {
        BitSet others = new BitSet();
        for (Site other : program.accesses.writes(field)) {
            if (other.body() == write.body()
                    && other.instruction() != write.instruction()
                    && other.instruction().operand(0).equals(write.instruction().operand(0))) {
                others.set(other.instruction().index);
            }
        }
        return !others.isEmpty()
                && !write.body().controlFlow.reaches(write.instruction().index, Instruction.EXIT, others);
    }

    /** Whatever the field holds, known by its declared type alone. */
    public AbstractObject unknown(AbstractObject holder, FieldInfo field) {
        // In a loop such as `node = node.next`, one object stands for all after the first.
        for (AbstractObject next = holder; next != null && next.origin == null; next = next.holder) {
            if (next.field == field) {
                return next.identity;
            }
        }
        return unknown.computeIfAbsent(holder.identity, _ -> new HashMap<>(4)).computeIfAbsent(field, _ -> {
            AbstractObject value = new AbstractObject(AbstractObject.Kind.UNTRACED, field.genericType(), null);
            value.holder = holder;
            value.field = field;
            value.openIn = holder.openIn;
            return value;
        });
    }

    /** Whether the driver may set the field after construction: in sight, out of it, or when the engine plans a job. */
    public boolean mayBeSetOnDriver(AbstractObject holder, FieldInfo field) {
        if (holder.kind != AbstractObject.Kind.ALLOCATED) {
            return true;
        }
        for (ProgramPoint write : writes(holder, field)) {
            if (!write.instruction().lastOperand().getFirst().isDefault()) {
                return true;
            }
        }
        for (Callbacks.Callback callback : program.callbacks.of(holder.type())) {
            MethodInfo method = callback.method();
            Body body = program.models
                            .call(holder.type(), method.name, method.descriptor)
                            .is(Keyword.DRIVER_SIDE)
                    ? program.bodies.of(method)
                    : null;
            if (body != null
                    && program.modRefs.get(holder.type()).uses(new Site(body, body.parameters.getFirst()), field)) {
                return true;
            }
        }
        return false;
    }
}
