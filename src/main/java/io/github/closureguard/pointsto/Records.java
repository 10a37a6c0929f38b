package io.github.closureguard.pointsto;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the records of a data set can be. The solver does not trace a handle such as an RDD, so this goes back from call
 * to call by the models, and falls back on the handle's type arguments.
 */
final class Records {
    private final PointsToSolver solver;
    private final Program program;
    private final Map<List<Object>, PointsTo> known = new HashMap<>();
    private int depth;

    Records(PointsToSolver solver) {
        this.solver = solver;
        program = solver.program;
    }

    /** @param part {@link Source#RECORD}, or the step for the keys or the values of pairs */
    PointsTo of(PointsTo dataSets, String part, ProgramPoint at) {
        PointsTo.Join records = new PointsTo.Join();
        depth++;
        for (AbstractObject dataSet : dataSets) {
            // In a loop such as `rows = rows.map(step)`, a data set is among its own sources.
            List<Object> question = List.of(dataSet.undoubted, part);
            PointsTo found = known.putIfAbsent(question, PointsTo.NOTHING);
            if (found == null) {
                found = solver.spend(at.instruction()) ? of(dataSet.undoubted, part) : PointsTo.of(solver.gap());
                known.put(question, found);
            }
            records.addAll(found, dataSet.doubts);
        }
        if (--depth == 0) {
            known.clear();
        }
        return records.result();
    }

    private PointsTo of(AbstractObject dataSet, String part) {
        ProgramPoint made =
                dataSet.origin == null || !dataSet.isExact() ? dataSet.origin : dataSet.origin.nearestChecked();
        Instruction call = made == null ? null : made.instruction().completion();
        PointsTo traced = made == null || call == null || call.kind != Instruction.Kind.CALL
                ? PointsTo.NOTHING
                : madeBy(new ProgramPoint(made.context(), call), part);
        if (traced.stream().anyMatch(value -> !value.type().equals(Types.OBJECT) || value.isExact())) {
            return traced;
        }
        PointsTo declared = byDeclaration(dataSet, part);
        return declared.isEmpty() ? traced : declared;
    }

    private PointsTo madeBy(ProgramPoint call, String part) {
        Effect effect = program.linker.model(call.instruction()).records();
        if (effect == null) {
            return of(solver.returnedByHelper(call), part, call);
        }
        PointsTo.Join records = new PointsTo.Join();
        for (Map.Entry<String, List<Source>> slot : effect.slots().entrySet()) {
            if (slot.getKey().equals(Effect.COPIES)) {
                records.addAll(of(solver.contents.sources.evaluate(call, null, slot.getValue()), part, call));
            } else if (slot.getKey().equals(Source.SOME)) {
                records.addAll(filtered(solver.contents.sources.evaluate(call, null, slot.getValue()), part, call));
            } else if (slot.getKey().equals(Effect.ELEMENT)) {
                records.addAll(partOf(solver.contents.sources.evaluate(call, null, slot.getValue()), part, call));
            } else if (part.equals(Source.RECORD)
                    || part.equals(Source.RECORD_KEY) == slot.getKey().equals(Effect.KEY)) {
                records.addAll(solver.contents.sources.evaluate(call, null, slot.getValue()));
            }
        }
        return records.result();
    }

    /** A test that is not followed may keep only the records of one class. */
    private PointsTo filtered(PointsTo dataSets, String part, ProgramPoint at) {
        PointsTo records = of(dataSets, part, at);
        PointsTo values = of(dataSets, Source.RECORD_VALUE, at);
        boolean alike = values.isEmpty() ? LookUps.areAlike(records) : LookUps.areAlike(values);
        return alike ? records : records.doubted(Doubts.of(Doubt.Kind.ONE_CHOICE));
    }

    private PointsTo partOf(PointsTo pairs, String part, ProgramPoint at) {
        return part.equals(Source.RECORD)
                ? pairs
                : solver.contents.slot(pairs, part.equals(Source.RECORD_KEY) ? "_1" : "_2", at);
    }

    /** A data set with two type arguments holds pairs. */
    private PointsTo byDeclaration(AbstractObject dataSet, String part) {
        List<GenericType> arguments =
                program.models.speaksOf(dataSet.type(), Keyword.RECORDS) && program.libraries.isLibrary(dataSet.type())
                        ? declaredType(dataSet).arguments()
                        : List.of();
        if (arguments.size() == 1 && isPair(arguments.getFirst())) {
            arguments = arguments.getFirst().arguments();
        }
        PointsTo.Join records = new PointsTo.Join();
        for (int i = 0; i < arguments.size(); i++) {
            if (part.equals(Source.RECORD) || (arguments.size() == 2 && part.equals(Source.RECORD_KEY) == (i == 0))) {
                AbstractObject record = new AbstractObject(AbstractObject.Kind.UNTRACED, arguments.get(i), null);
                record.holder = dataSet;
                // Callers are asked only where the declaration tells nothing.
                record.openIn = record.type().equals(Types.OBJECT) ? dataSet.openIn : null;
                records.add(record);
            }
        }
        return records.result();
    }

    private boolean isPair(GenericType type) {
        ClassInfo info = type.arguments().size() == 2 ? program.hierarchy.find(type.type()) : null;
        return info != null && info.field("_2") != null;
    }

    private GenericType declaredType(AbstractObject dataSet) {
        Instruction made =
                dataSet.origin == null || !dataSet.declared.arguments().isEmpty() ? null : dataSet.origin.instruction();
        MethodInfo method = made != null && made.kind == Instruction.Kind.CALL ? program.linker.named(made) : null;
        if (made != null && method != null) {
            return GenericType.ofResult(made.type(), method);
        }
        FieldInfo field = made == null ? null : program.conditions.fieldReadBy(made);
        return field == null ? dataSet.declared : field.genericType();
    }

    /** What the annotated methods of these functions hand to the collectors that the engine gives them. */
    PointsTo outputs(PointsTo functions, ProgramPoint at) {
        PointsTo.Join outputs = new PointsTo.Join();
        for (AbstractObject function : functions) {
            for (ClassInfo layer :
                    function.isExact() ? program.hierarchy.superclasses(function.type()) : List.<ClassInfo>of()) {
                for (MethodInfo method : layer.checked ? layer.methods() : List.<MethodInfo>of()) {
                    boolean runs = program.models.isAnnotated(method, Keyword.LIFECYCLE)
                            && program.hierarchy.method(function.type(), method.name, method.descriptor) == method;
                    Body body = runs ? program.bodies.of(method) : null;
                    if (body != null) {
                        addOutputs(
                                at.context().child(Context.Entry.CALLBACK, at.instruction(), body, function),
                                function.doubts,
                                outputs);
                    }
                }
            }
        }
        return outputs.result();
    }

    private void addOutputs(Context run, Doubts doubts, PointsTo.Join outputs) {
        for (Instruction parameter : run.body.parameters) {
            for (Instruction call : parameter.users()) {
                if (call.hasReceiver()
                        && call.operandCount() > 1
                        && call.takes(parameter, 0)
                        && program.linker.model(call).is(Keyword.OUTPUTS)) {
                    outputs.addAll(solver.operand(run, call, 1), doubts);
                }
            }
        }
    }
}
