package io.github.closureguard.flow;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.models.Keyword;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a field holds at a moment. */
public final class Heap {
    private static final int MAX_OTHER_WRITERS = 8;
    private static final int MAX_BIRTHS = 4;

    final Statics statics;
    private final Flow flow;
    private final Map<Value, List<Frame>> births = new HashMap<>();
    private final Map<List<Object>, Value> unknown = new HashMap<>();

    Heap(Flow flow) {
        this.flow = flow;
        statics = new Statics(flow);
    }

    void forget() {
        births.clear();
        unknown.clear();
        statics.forget();
    }

    /** What a {@code GETFIELD} or {@code GETSTATIC} yields. */
    List<Value> read(Moment at) {
        Op read = at.op();
        if (read.kind == Op.Kind.GET_STATIC && Synthetics.isSingletonField(read.owner, read.name, read.type)) {
            return List.of(flow.singleton(read.type));
        }
        FieldInfo field = flow.program.isSettled(read.type) ? null : flow.program.field(read);
        if (field == null) {
            return List.of(flow.untraced(at, GenericType.raw(read.type)));
        }
        if (read.kind == Op.Kind.GET_STATIC) {
            return statics.values(field);
        }
        Set<Value> values = new LinkedHashSet<>();
        Value born = at.frame().root.self;
        for (Value holder : flow.operand(at.frame(), read, 0)) {
            if (born != null && holder.kind == Value.Kind.UNTRACED && holder.identity != born.identity) {
                // A copy constructor would lead from one untraced object to the next without end.
                values.add(unknown(holder, field));
            } else if (holder.kind != Value.Kind.NULL) {
                boolean set = false;
                for (Held held : field(holder, field, at)) {
                    set |= held.value().kind != Value.Kind.NULL;
                    values.add(held.value());
                }
                // Code that reads a field expects a value there: a framework or a method out of sight sets it.
                if (!set
                        && !field.isFinal()
                        && (holder.kind != Value.Kind.ALLOCATED
                                || at.frame().onWorker
                                || at.frame().followsUnseenCode())) {
                    values.add(unknown(holder, field));
                } else if (!set && holder.kind == Value.Kind.ALLOCATED && !flow.program.isLibrary(field.owner)) {
                    values.add(
                            flow.program.models.isAnnotated(field, Keyword.INJECTED)
                                    ? unknown(holder, field)
                                    : flow.nullOf(field.type()));
                }
            }
        }
        return values.isEmpty() ? List.of(flow.untraced(at, field.genericType())) : List.copyOf(values);
    }

    /** The values that may be in the field; empty if it has never been set. */
    public List<Held> field(Value holder, FieldInfo field, Moment at) {
        List<Held> held = new ArrayList<>();
        boolean traced = holder.kind == Value.Kind.ALLOCATED;
        if (holder.kind == Value.Kind.SINGLETON && !flow.program.isLibrary(field.owner)) {
            return statics.held(field);
        }
        boolean visible = traced ? !flow.program.isOpaque(field.owner) : !flow.program.isLibrary(field.owner);
        if (!visible && !traced) {
            held.add(new Held(field.name, unknown(holder, field), null, true));
        }
        boolean setOnce = flow.program.isSetOnlyInConstruction(field);
        if ((!traced && isRemote(holder)) || (!setOnce && !flow.maySearch(holder, field))) {
            return List.of(new Held(field.name, unknown(holder, field), null, false));
        }
        List<Moment> writes = visible || !setOnce ? writes(holder, field) : List.of();
        Timeline timeline = Timeline.of(holder, writes);
        boolean onlyWrite = setOnce && writes.size() == 1;
        List<Sweep> sweeps = Sweep.among(flow, holder, writes);
        for (Moment write : writes) {
            if (onlyWrite || (timeline.leads(write, at) && !Sweep.anyHides(sweeps, write, at))) {
                add(held, field, write, true);
            }
        }
        if (visible && !traced && !setOnce && at.frame().root.self != holder && timeline.isReachable(at)) {
            addOtherWriters(holder, field, held);
        }
        return held;
    }

    /** Whether an untraced object is known only as the argument of an untraced object's constructor, and so on. */
    private static boolean isRemote(Value value) {
        int births = 0;
        for (Value next = value; next != null && births <= MAX_BIRTHS; births++) {
            next = next.origin != null ? next.origin.frame().root.self : next.holder;
        }
        return births > MAX_BIRTHS;
    }

    private void add(List<Held> held, FieldInfo field, Moment write, boolean certain) {
        for (Value value : flow.narrowing.apply(flow.operand(write.frame(), write.op(), 1), field.genericType())) {
            held.add(new Held(field.name, value, write, certain));
        }
    }

    /** Each write of the field on this object that is in sight. */
    public List<Moment> writes(Value holder, FieldInfo field) {
        List<Moment> writes = new ArrayList<>();
        if (flow.program.isSetOnlyInConstruction(field)) {
            for (Frame constructor : constructors(holder)) {
                addInitializingWrites(constructor, field, writes);
            }
            return writes;
        }
        for (Use use : List.copyOf(flow.uses(holder, field))) {
            if (use.kind() == Use.Kind.WRITE
                    && use.op().name.equals(field.name)
                    && flow.program.field(use.op()) == field) {
                writes.add(use.at());
            }
        }
        return writes;
    }

    /** A short cut for the commonest case, which needs no search for the object's uses. */
    private void addInitializingWrites(Frame frame, FieldInfo field, List<Moment> writes) {
        Op self = frame.body.parameters.get(0);
        boolean declares = frame.method().owner == field.owner;
        String traitSetter = "_setter_$" + field.name + "_$eq";
        for (Op user : self.users) {
            if (!user.takes(self, 0)
                    || !flow.branches.canRun(frame, user)
                    || (user.kind == Op.Kind.PUT_FIELD && !user.name.equals(field.name))) {
                continue;
            }
            MethodInfo next = null;
            if (user.kind == Op.Kind.PUT_FIELD && declares && user.name.equals(field.name)) {
                writes.add(new Moment(frame, user));
            } else if (user.name.equals(MethodInfo.CONSTRUCTOR) && (!declares || user.owner.equals(field.owner.name))) {
                next = flow.program.named(user);
            } else if (user.name.equals("$init$") && declares && isSetBy(user, traitSetter)) {
                next = flow.program.named(user);
            } else if (user.name.endsWith(traitSetter)) {
                next = field.owner.method(user.name, user.descriptor);
            }
            Frame callee = next == null ? null : flow.calls.enter(new Moment(frame, user), next);
            if (callee != null) {
                addInitializingWrites(callee, field, writes);
            }
        }
    }

    /** Whether this is the initializer of the Scala trait that declares the setter. */
    private boolean isSetBy(Op initializer, String setter) {
        MethodInfo method = flow.program.named(initializer);
        for (Reference reference : method == null ? List.<Reference>of() : method.references()) {
            if (reference.name().endsWith(setter)) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Frame constructorAt(Moment call) {
        MethodInfo constructor = flow.program.named(call.op());
        return constructor == null ? null : flow.calls.enter(call, constructor);
    }

    /** The constructor that made the object; for an untraced one, each that may have. */
    private List<Frame> constructors(Value holder) {
        Moment origin = holder.origin;
        if (holder.kind == Value.Kind.ALLOCATED && origin != null) {
            Op call = origin.op().initializer;
            Frame constructor = call == null ? null : constructorAt(new Moment(origin.frame(), call));
            return constructor == null ? List.of() : List.of(constructor);
        }
        return births(holder);
    }

    /** For an untraced object of a user's class, a run of each of that class's constructors. */
    List<Frame> births(Value holder) {
        if (holder.kind != Value.Kind.UNTRACED || flow.program.isLibrary(holder.type()) || isRemote(holder)) {
            return List.of();
        }
        List<Frame> frames = births.get(holder);
        if (frames == null) {
            frames = new ArrayList<>();
            births.put(holder, frames);
            ClassInfo type = flow.program.hierarchy.find(holder.type());
            for (MethodInfo constructor : type == null ? List.<MethodInfo>of() : type.methods(MethodInfo.CONSTRUCTOR)) {
                Body body = flow.program.body(constructor);
                if (body != null) {
                    frames.add(new Frame(body, Frame.Entry.BIRTH, null, body.exit, holder));
                }
            }
        }
        return frames;
    }

    /** Before an untraced object came into sight, any of its methods may have run. */
    private void addOtherWriters(Value holder, FieldInfo field, List<Held> held) {
        List<MethodInfo> writers = Synthetics.isLazy(field.name) ? List.of() : flow.program.writers(field);
        for (MethodInfo writer : writers.subList(0, Math.min(writers.size(), MAX_OTHER_WRITERS))) {
            boolean initializes =
                    writer.isConstructor() || Synthetics.isLazy(writer.name) || Synthetics.isTraitSetter(writer);
            for (Site site : initializes ? List.<Site>of() : flow.program.find(writer, Op.Kind.PUT_FIELD, field.name)) {
                Op write = site.op();
                Moment moment = new Moment(flow.root(site.body()), write);
                if (write.lastOperand().size() == 1 && write.lastOperand().get(0).kind == Op.Kind.PARAMETER) {
                    held.add(new Held(field.name, unknown(holder, field), moment, false));
                } else {
                    add(held, field, moment, false);
                }
            }
        }
    }

    /** Whatever the field holds, known by its declared type alone. */
    public Value unknown(Value holder, FieldInfo field) {
        return unknown.computeIfAbsent(List.of(holder.identity, field), key -> {
            Value value = new Value(Value.Kind.UNTRACED, field.genericType(), null);
            value.holder = holder;
            value.field = field;
            value.openIn = holder.openIn;
            return value;
        });
    }
}
