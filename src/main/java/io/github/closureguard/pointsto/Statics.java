package io.github.closureguard.pointsto;

import io.github.closureguard.calls.CallChain;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Static fields and the fields of singletons. They belong to no calling context, so each write counts. */
final class Statics {
    private static final int MAX_CALLERS = 16;

    private final PointsToSolver solver;
    private final Map<FieldInfo, List<StoredValue>> known = new HashMap<>();

    Statics(PointsToSolver solver) {
        this.solver = solver;
    }

    void forget() {
        known.clear();
    }

    List<AbstractObject> values(FieldInfo field) {
        Set<AbstractObject> values = new LinkedHashSet<>();
        for (StoredValue held : held(field)) {
            values.add(held.value());
        }
        return List.copyOf(values);
    }

    List<StoredValue> held(FieldInfo field) {
        List<StoredValue> held = known.get(field);
        if (held == null) {
            known.put(field, List.of());
            held = new ArrayList<>();
            if (!solver.program.libraries.isLibrary(field.owner)) {
                for (MethodInfo writer : solver.program.writers.of(field)) {
                    addWrites(writer, field, held);
                }
            }
            if (held.isEmpty() && field.isStatic()) {
                AbstractObject unknown = new AbstractObject(AbstractObject.Kind.UNTRACED, field.genericType(), null);
                unknown.field = field;
                held.add(new StoredValue(field.name, unknown, null, true));
            }
            known.put(field, held);
        }
        return held;
    }

    private void addWrites(MethodInfo writer, FieldInfo field, List<StoredValue> held) {
        Body body = solver.program.bodies.of(writer);
        if (body == null) {
            return;
        }
        boolean always =
                SourceNames.member(writer.name).equals(MethodInfo.CONSTRUCTOR) || Synthetics.isTraitSetter(writer);
        for (Instruction write :
                body.find(field.isStatic() ? Instruction.Kind.PUT_STATIC : Instruction.Kind.PUT_FIELD, field.name)) {
            boolean setter =
                    write.lastOperand().size() == 1 && write.lastOperand().get(0).kind == Instruction.Kind.PARAMETER;
            for (Context context : setter ? contexts(body) : List.of(solver.root(body))) {
                List<AbstractObject> values = solver.operand(context, write, write.operandCount() - 1);
                for (AbstractObject value : solver.narrowing.apply(values, field.genericType())) {
                    held.add(new StoredValue(field.name, value, new ProgramPoint(context, write), always));
                }
            }
        }
    }

    /** The runs of an accessor under each of its callers, or alone if it has none. */
    private List<Context> contexts(Body accessor) {
        List<Context> contexts = new ArrayList<>();
        for (CallChain chain : solver.program.callers.direct(CallChain.of(accessor))) {
            if (contexts.size() < MAX_CALLERS) {
                contexts.addAll(ChainContexts.of(solver, chain));
            }
        }
        return contexts.isEmpty() ? List.of(solver.root(accessor)) : contexts;
    }

    /** Where checked code reads the field. */
    List<ProgramPoint> reads(FieldInfo field) {
        List<MethodInfo> readers =
                field.isStatic() ? solver.program.index.methodsUsing(field) : field.owner.methods(field.name);
        List<ProgramPoint> reads = new ArrayList<>();
        for (MethodInfo reader : readers.subList(0, Math.min(readers.size(), MAX_CALLERS))) {
            for (Site read : solver.program.bodies.find(
                    reader, field.isStatic() ? Instruction.Kind.GET_STATIC : Instruction.Kind.GET_FIELD, field.name)) {
                Body body = read.body();
                if (solver.program.linker.field(read.instruction()) == field) {
                    boolean getter =
                            body.instructions.size() <= 2 && !body.returns().isEmpty();
                    for (Context context : getter ? contexts(body) : List.of(solver.root(body))) {
                        reads.add(new ProgramPoint(context, read.instruction()));
                    }
                }
            }
        }
        return reads;
    }
}
