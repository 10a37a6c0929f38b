package io.github.closureguard.flow;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Synthetics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a field holds at a moment. */
public final class Heap {
    private static final int MAX_OTHER_WRITERS = 8;

    final Statics statics;
    private final Flow flow;
    private final Map<Value, List<Frame>> births = new HashMap<>();
    private final Map<List<Object>, Value> unknown = new HashMap<>();

    Heap(Flow flow) {
        this.flow = flow;
        statics = new Statics(flow);
    }

    /** What a {@code GETFIELD} or {@code GETSTATIC} yields. */
    List<Value> read(Moment at) {
        Op read = at.op();
        if (read.kind == Op.Kind.GET_STATIC && Synthetics.isSingletonField(read.owner, read.name, read.type)) {
            return List.of(flow.singleton(read.type));
        }
        FieldInfo field = flow.program.isLeaf(read.type) ? null : flow.program.field(read);
        if (field == null) {
            return List.of(flow.untraced(at, GenericType.raw(read.type)));
        }
        if (read.kind == Op.Kind.GET_STATIC) {
            return statics.values(field);
        }
        Set<Value> values = new LinkedHashSet<>();
        for (Value holder : flow.operand(at.frame(), read, 0)) {
            if (holder.kind != Value.Kind.NULL) {
                boolean set = false;
                for (Held held : field(holder, field, at)) {
                    set |= held.value().kind != Value.Kind.NULL;
                    values.add(held.value());
                }
                // Code that reads a field expects a value there: a framework or a method out of sight sets it.
                if (!set && !field.isFinal() && (holder.kind != Value.Kind.ALLOCATED || isUnseen(at.frame()))) {
                    values.add(unknown(holder, field));
                }
            }
        }
        return values.isEmpty() ? List.of(flow.untraced(at, declared(field))) : List.copyOf(values);
    }

    private static boolean isUnseen(Frame frame) {
        return frame.entry == Frame.Entry.HOOK || frame.onWorker || (frame.parent != null && isUnseen(frame.parent));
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
        List<Moment> writes = visible || !field.isFinal() ? writes(holder, field, visible) : List.of();
        Timeline timeline = new Timeline(writes);
        boolean onlyWrite = field.isFinal() && writes.size() == 1;
        for (Moment write : writes) {
            if (onlyWrite || timeline.leads(write, at)) {
                add(held, field, write, true);
            }
        }
        if (visible && !traced && !field.isFinal() && at.frame().root.self != holder && timeline.isReachable(at)) {
            addOtherWriters(holder, field, held);
        }
        return held;
    }

    private void add(List<Held> held, FieldInfo field, Moment write, boolean certain) {
        for (Value value : flow.narrowing.apply(flow.operand(write.frame(), write.op(), 1), declared(field))) {
            held.add(new Held(field.name, value, write, certain));
        }
    }

    /** Each write of the field on this object that is in sight. */
    public List<Moment> writes(Value holder, FieldInfo field) {
        return writes(holder, field, true);
    }

    private List<Moment> writes(Value holder, FieldInfo field, boolean withConstructors) {
        List<Moment> writes = new ArrayList<>();
        List<Frame> constructors = withConstructors ? constructors(holder) : List.of();
        if (field.isFinal()) {
            for (Frame constructor : constructors) {
                addFinalWrites(constructor, field, writes);
            }
        }
        // Scala 2.12 marks a trait's val as final, and yet sets it in a setter.
        if (writes.isEmpty()) {
            for (Use use : List.copyOf(flow.uses(holder))) {
                if (use.kind() == Use.Kind.WRITE
                        && use.op().name.equals(field.name)
                        && flow.program.field(use.op()) == field) {
                    writes.add(use.at());
                }
            }
        }
        return writes;
    }

    /** A short cut for the commonest case, which needs no search for the object's uses. */
    private void addFinalWrites(Frame constructor, FieldInfo field, List<Moment> writes) {
        Op self = constructor.body.parameters.get(0);
        boolean declares = constructor.method().owner == field.owner;
        for (Op user : self.users) {
            if (user.operand(0).contains(self)
                    && user.kind == Op.Kind.PUT_FIELD
                    && declares
                    && user.name.equals(field.name)) {
                writes.add(new Moment(constructor, user));
            } else if (user.operand(0).contains(self)
                    && user.name.equals(MethodInfo.CONSTRUCTOR)
                    && (!declares || user.owner.equals(field.owner.name))) {
                Frame next = constructorAt(new Moment(constructor, user));
                if (next != null) {
                    addFinalWrites(next, field, writes);
                }
            }
        }
    }

    private @Nullable Frame constructorAt(Moment call) {
        MethodInfo constructor = flow.calls.named(call.op());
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
            for (Frame birth : List.copyOf(frames)) {
                flow.track(holder).followLater(birth, birth.body.parameters.get(0));
            }
        }
        return frames;
    }

    /** Before an untraced object came into sight, any of its methods may have run. */
    private void addOtherWriters(Value holder, FieldInfo field, List<Held> held) {
        List<MethodInfo> writers = Synthetics.isLazy(field.name) ? List.of() : flow.program.writers(field);
        for (MethodInfo writer : writers.subList(0, Math.min(writers.size(), MAX_OTHER_WRITERS))) {
            boolean initializes =
                    writer.isConstructor() || Synthetics.isLazy(writer.name) || writer.name.contains("_setter_$");
            Body body = initializes ? null : flow.program.body(writer);
            for (Op write : body == null ? List.<Op>of() : body.find(Op.Kind.PUT_FIELD, field.name)) {
                Moment moment = new Moment(flow.root(Objects.requireNonNull(body)), write);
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
            Value value = new Value(Value.Kind.UNTRACED, declared(field), null);
            value.holder = holder;
            value.field = field;
            value.openIn = holder.openIn;
            return value;
        });
    }

    static GenericType declared(FieldInfo field) {
        return GenericType.of(field.type(), field.signature);
    }
}
