package io.github.closureguard.pointsto;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a field holds at a point. */
public final class Heap {
    private static final int MAX_OTHER_WRITERS = 8;
    private static final int MAX_BIRTHS = 4;

    final Statics statics;
    private final PointsToSolver solver;
    private final Map<AbstractObject, List<Context>> births = new HashMap<>();
    private final Map<List<Object>, AbstractObject> unknown = new HashMap<>();

    Heap(PointsToSolver solver) {
        this.solver = solver;
        statics = new Statics(solver);
    }

    void forget() {
        births.clear();
        unknown.clear();
        statics.forget();
    }

    /** What a {@code GETFIELD} or {@code GETSTATIC} yields. */
    List<AbstractObject> read(ProgramPoint at) {
        Instruction read = at.instruction();
        if (read.kind == Instruction.Kind.GET_STATIC
                && Synthetics.isSingletonField(read.owner(), read.name(), read.type())) {
            return List.of(solver.singleton(read.type()));
        }
        FieldInfo field = solver.program.types.isSettled(read.type()) ? null : solver.program.linker.field(read);
        if (field == null) {
            return List.of(solver.untraced(at, GenericType.raw(read.type())));
        }
        if (read.kind == Instruction.Kind.GET_STATIC) {
            return statics.values(field);
        }
        Set<AbstractObject> values = new LinkedHashSet<>();
        AbstractObject born = at.context().root.self;
        for (AbstractObject holder : solver.operand(at.context(), read, 0)) {
            if (born != null && holder.kind == AbstractObject.Kind.UNTRACED && holder.identity != born.identity) {
                // A copy constructor would lead from one untraced object to the next without end.
                values.add(unknown(holder, field));
            } else if (holder.kind != AbstractObject.Kind.NULL) {
                boolean set = false;
                for (StoredValue held : field(holder, field, at)) {
                    set |= held.value().kind != AbstractObject.Kind.NULL;
                    values.add(held.value());
                }
                // Code that reads a field expects a value there: a framework or a method out of sight sets it.
                if (!set
                        && !field.isFinal()
                        && (holder.kind != AbstractObject.Kind.ALLOCATED
                                || at.context().onWorker
                                || at.context().followsUnseenCode())) {
                    values.add(unknown(holder, field));
                } else if (!set
                        && holder.kind == AbstractObject.Kind.ALLOCATED
                        && !solver.program.libraries.isLibrary(field.owner)) {
                    values.add(
                            solver.program.models.isAnnotated(field, Keyword.INJECTED)
                                    ? unknown(holder, field)
                                    : solver.nullOf(field.type()));
                }
            }
        }
        return values.isEmpty() ? List.of(solver.untraced(at, field.genericType())) : List.copyOf(values);
    }

    /** The values that may be in the field; empty if it has never been set. */
    public List<StoredValue> field(AbstractObject holder, FieldInfo field, ProgramPoint at) {
        List<StoredValue> held = new ArrayList<>();
        boolean traced = holder.kind == AbstractObject.Kind.ALLOCATED;
        if (holder.kind == AbstractObject.Kind.SINGLETON && !solver.program.libraries.isLibrary(field.owner)) {
            return statics.held(field);
        }
        boolean visible = traced
                ? !solver.program.libraries.isOpaque(field.owner)
                : !solver.program.libraries.isLibrary(field.owner);
        if (!visible && !traced) {
            held.add(new StoredValue(field.name, unknown(holder, field), null, true));
        }
        boolean setOnce = solver.program.writers.isSetOnlyInConstruction(field);
        if ((!traced && isRemote(holder)) || (!setOnce && !solver.maySearch(holder, field))) {
            return List.of(new StoredValue(field.name, unknown(holder, field), null, false));
        }
        List<ProgramPoint> writes = visible || !setOnce ? writes(holder, field) : List.of();
        ReachingStores stores = ReachingStores.of(holder, writes);
        boolean onlyWrite = setOnce && writes.size() == 1;
        List<ElementLoop> loops = ElementLoop.among(solver, holder, writes);
        for (ProgramPoint write : writes) {
            if (onlyWrite || (stores.leads(write, at) && !ElementLoop.anyHides(loops, write, at))) {
                add(held, field, write, true);
            }
        }
        if (visible && !traced && !setOnce && at.context().root.self != holder && stores.isReachable(at)) {
            addOtherWriters(holder, field, held);
        }
        return held;
    }

    /** Whether an untraced object is known only as the argument of an untraced object's constructor, and so on. */
    private static boolean isRemote(AbstractObject value) {
        int births = 0;
        for (AbstractObject next = value; next != null && births <= MAX_BIRTHS; births++) {
            next = next.origin != null ? next.origin.context().root.self : next.holder;
        }
        return births > MAX_BIRTHS;
    }

    private void add(List<StoredValue> held, FieldInfo field, ProgramPoint write, boolean certain) {
        for (AbstractObject value :
                solver.narrowing.apply(solver.operand(write.context(), write.instruction(), 1), field.genericType())) {
            held.add(new StoredValue(field.name, value, write, certain));
        }
    }

    /** Each write of the field on this object that is in sight. */
    public List<ProgramPoint> writes(AbstractObject holder, FieldInfo field) {
        List<ProgramPoint> writes = new ArrayList<>();
        if (solver.program.writers.isSetOnlyInConstruction(field)) {
            for (Context constructor : constructors(holder)) {
                addInitializingWrites(constructor, field, writes);
            }
            return writes;
        }
        for (Use use : List.copyOf(solver.uses(holder, field))) {
            if (use.kind() == Use.Kind.WRITE
                    && use.instruction().name().equals(field.name)
                    && solver.program.linker.field(use.instruction()) == field) {
                writes.add(use.at());
            }
        }
        return writes;
    }

    /** A short cut for the commonest case, which needs no search for the object's uses. */
    private void addInitializingWrites(Context context, FieldInfo field, List<ProgramPoint> writes) {
        Instruction self = context.body.parameters.get(0);
        boolean declares = context.method().owner == field.owner;
        String traitSetter = "_setter_$" + field.name + "_$eq";
        for (Instruction user : self.users()) {
            if (!user.takes(self, 0)
                    || !solver.branches.canRun(context, user)
                    || (user.kind == Instruction.Kind.PUT_FIELD && !user.name().equals(field.name))) {
                continue;
            }
            MethodInfo next = null;
            if (user.kind == Instruction.Kind.PUT_FIELD
                    && declares
                    && user.name().equals(field.name)) {
                writes.add(new ProgramPoint(context, user));
            } else if (user.name().equals(MethodInfo.CONSTRUCTOR)
                    && (!declares || user.owner().equals(field.owner.name))) {
                next = solver.program.linker.named(user);
            } else if (user.name().equals("$init$") && declares && isSetBy(user, traitSetter)) {
                next = solver.program.linker.named(user);
            } else if (user.name().endsWith(traitSetter)) {
                next = field.owner.method(user.name(), user.descriptor());
            }
            Context callee = next == null ? null : solver.calls.enter(new ProgramPoint(context, user), next);
            if (callee != null) {
                addInitializingWrites(callee, field, writes);
            }
        }
    }

    /** Whether this is the initializer of the Scala trait that declares the setter. */
    private boolean isSetBy(Instruction initializer, String setter) {
        MethodInfo method = solver.program.linker.named(initializer);
        for (Reference reference : method == null ? List.<Reference>of() : method.references()) {
            if (reference.name().endsWith(setter)) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Context constructorAt(ProgramPoint call) {
        MethodInfo constructor = solver.program.linker.named(call.instruction());
        return constructor == null ? null : solver.calls.enter(call, constructor);
    }

    /** The constructor that made the object; for an untraced one, each that may have. */
    private List<Context> constructors(AbstractObject holder) {
        ProgramPoint origin = holder.origin;
        if (holder.kind == AbstractObject.Kind.ALLOCATED && origin != null) {
            Instruction call = origin.instruction().initializer();
            Context constructor = call == null ? null : constructorAt(new ProgramPoint(origin.context(), call));
            return constructor == null ? List.of() : List.of(constructor);
        }
        return births(holder);
    }

    /** For an untraced object of a user's class, a run of each of that class's constructors. */
    List<Context> births(AbstractObject holder) {
        if (holder.kind != AbstractObject.Kind.UNTRACED
                || solver.program.libraries.isLibrary(holder.type())
                || isRemote(holder)) {
            return List.of();
        }
        List<Context> contexts = births.get(holder);
        if (contexts == null) {
            contexts = new ArrayList<>();
            births.put(holder, contexts);
            ClassInfo type = solver.program.hierarchy.find(holder.type());
            for (MethodInfo constructor : type == null ? List.<MethodInfo>of() : type.methods(MethodInfo.CONSTRUCTOR)) {
                Body body = solver.program.bodies.of(constructor);
                if (body != null) {
                    contexts.add(new Context(body, Context.Entry.BIRTH, null, body.exit, holder));
                }
            }
        }
        return contexts;
    }

    /** Before an untraced object came into sight, any of its methods may have run. */
    private void addOtherWriters(AbstractObject holder, FieldInfo field, List<StoredValue> held) {
        List<MethodInfo> writers = Synthetics.isLazy(field.name) ? List.of() : solver.program.writers.of(field);
        for (MethodInfo writer : writers.subList(0, Math.min(writers.size(), MAX_OTHER_WRITERS))) {
            boolean initializes =
                    writer.isConstructor() || Synthetics.isLazy(writer.name) || Synthetics.isTraitSetter(writer);
            for (Site site : initializes
                    ? List.<Site>of()
                    : solver.program.bodies.find(writer, Instruction.Kind.PUT_FIELD, field.name)) {
                Instruction write = site.instruction();
                ProgramPoint point = new ProgramPoint(solver.root(site.body()), write);
                if (write.lastOperand().size() == 1 && write.lastOperand().get(0).kind == Instruction.Kind.PARAMETER) {
                    held.add(new StoredValue(field.name, unknown(holder, field), point, false));
                } else {
                    add(held, field, point, false);
                }
            }
        }
    }

    /** Whatever the field holds, known by its declared type alone. */
    public AbstractObject unknown(AbstractObject holder, FieldInfo field) {
        return unknown.computeIfAbsent(List.of(holder.identity, field), key -> {
            AbstractObject value = new AbstractObject(AbstractObject.Kind.UNTRACED, field.genericType(), null);
            value.holder = holder;
            value.field = field;
            value.openIn = holder.openIn;
            return value;
        });
    }
}
