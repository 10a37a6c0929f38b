package io.github.closureguard.flow;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Static fields and the fields of singletons. They belong to no calling context, so each write counts. */
final class Statics {
    private static final int MAX_CALLERS = 16;

    private final Flow flow;
    private final Map<FieldInfo, List<Held>> known = new HashMap<>();

    Statics(Flow flow) {
        this.flow = flow;
    }

    void forget() {
        known.clear();
    }

    List<Value> values(FieldInfo field) {
        Set<Value> values = new LinkedHashSet<>();
        for (Held held : held(field)) {
            values.add(held.value());
        }
        return List.copyOf(values);
    }

    List<Held> held(FieldInfo field) {
        List<Held> held = known.get(field);
        if (held == null) {
            known.put(field, List.of());
            held = new ArrayList<>();
            if (!flow.program.isLibrary(field.owner)) {
                for (MethodInfo writer : flow.program.writers(field)) {
                    addWrites(writer, field, held);
                }
            }
            if (held.isEmpty() && field.isStatic()) {
                Value unknown = new Value(Value.Kind.UNTRACED, field.genericType(), null);
                unknown.field = field;
                held.add(new Held(field.name, unknown, null, true));
            }
            known.put(field, held);
        }
        return held;
    }

    private void addWrites(MethodInfo writer, FieldInfo field, List<Held> held) {
        Body body = flow.program.body(writer);
        if (body == null) {
            return;
        }
        boolean always =
                SourceNames.member(writer.name).equals(MethodInfo.CONSTRUCTOR) || Synthetics.isTraitSetter(writer);
        for (Op write : body.find(field.isStatic() ? Op.Kind.PUT_STATIC : Op.Kind.PUT_FIELD, field.name)) {
            boolean setter =
                    write.lastOperand().size() == 1 && write.lastOperand().get(0).kind == Op.Kind.PARAMETER;
            for (Frame frame : setter ? contexts(body) : List.of(flow.root(body))) {
                List<Value> values = flow.operand(frame, write, write.operands.length - 1);
                for (Value value : flow.narrowing.apply(values, field.genericType())) {
                    held.add(new Held(field.name, value, new Moment(frame, write), always));
                }
            }
        }
    }

    /** The runs of an accessor under each of its callers, or alone if it has none. */
    private List<Frame> contexts(Body accessor) {
        List<Frame> frames = new ArrayList<>();
        for (Route route : new Callers(flow.program).direct(Route.of(accessor))) {
            if (frames.size() < MAX_CALLERS) {
                frames.addAll(route.frames(flow));
            }
        }
        return frames.isEmpty() ? List.of(flow.root(accessor)) : frames;
    }

    /** Where checked code reads the field. */
    List<Moment> reads(FieldInfo field) {
        List<MethodInfo> readers =
                field.isStatic() ? flow.program.index.methodsUsing(field) : field.owner.methods(field.name);
        List<Moment> reads = new ArrayList<>();
        for (MethodInfo reader : readers.subList(0, Math.min(readers.size(), MAX_CALLERS))) {
            for (Site read :
                    flow.program.find(reader, field.isStatic() ? Op.Kind.GET_STATIC : Op.Kind.GET_FIELD, field.name)) {
                Body body = read.body();
                if (flow.program.field(read.op()) == field) {
                    boolean getter = body.ops.size() <= 2 && !body.returns.isEmpty();
                    for (Frame frame : getter ? contexts(body) : List.of(flow.root(body))) {
                        reads.add(new Moment(frame, read.op()));
                    }
                }
            }
        }
        return reads;
    }
}
