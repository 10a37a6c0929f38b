package io.github.closureguard.pointsto;

import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Source;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The values that the sources of a model's statement, such as {@code arg0.element}, stand for at a call. */
final class ModelSources {
    private static final Effect ENTRY =
            new Effect(Effect.Kind.VIEW, "", Map.of(Effect.COPIES, List.of(new Source(Source.RECEIVER, List.of()))));

    private static final Effect PAIR = new Effect(
            Effect.Kind.INSTANCE,
            "scala/Tuple2",
            new TreeMap<>(Map.of(
                    "_1",
                    List.of(new Source(Source.RECEIVER, List.of(Effect.KEY))),
                    "_2",
                    List.of(new Source(Source.RECEIVER, List.of(Effect.VALUE))))));

    private final PointsToSolver solver;
    private final Records records;

    ModelSources(PointsToSolver solver) {
        this.solver = solver;
        records = new Records(solver);
    }

    PointsTo evaluate(ProgramPoint call, @Nullable AbstractObject receiver, List<Source> sources) {
        PointsTo.Join all = new PointsTo.Join();
        for (Source source : sources) {
            if (source.argument() >= 0 && solver.branches.ignoresArgument(call)) {
                continue;
            }
            if (source.argument() == Source.NAMED_CLASS) {
                all.add(solver.untraced(call, GenericType.raw(source.steps().getFirst())));
                continue;
            }
            PointsTo values = start(call, receiver, source);
            for (String step : source.steps()) {
                values = step(call, values, step);
            }
            for (AbstractObject value : values) {
                if (!Types.isPrimitive(value.type())) {
                    all.add(value);
                }
            }
        }
        return all.result();
    }

    private PointsTo start(ProgramPoint call, @Nullable AbstractObject receiver, Source source) {
        Instruction instruction = call.instruction();
        PointsTo.Join values = new PointsTo.Join();
        if (source.argument() == Source.CONSUMER) {
            for (Instruction consumer : solver.program.resolver.usersOf(instruction)) {
                values.addAll(consumer.hasReceiver() ? solver.operand(call.context(), consumer, 0) : PointsTo.NOTHING);
            }
            return values.result();
        }
        for (int operand = 0; operand < instruction.operandCount(); operand++) {
            boolean isReceiver = operand == 0 && instruction.hasReceiver();
            if (source.argument() == Source.EACH_ARGUMENT
                    ? !isReceiver
                    : operand == instruction.operandOf(source.argument())) {
                PointsTo given = isReceiver && receiver != null
                        ? PointsTo.of(receiver)
                        : solver.operand(call.context(), instruction, operand);
                boolean spread = source.steps().isEmpty()
                        && operand == instruction.operandCount() - 1
                        && isVariadic(instruction);
                values.addAll(spread ? solver.contents.slot(given, Effect.ELEMENT, call) : given);
            }
        }
        return values.result();
    }

    PointsTo step(ProgramPoint call, PointsTo values, String step) {
        return switch (step) {
            case Source.INVOKE -> invoke(call, values);
            case Source.AT ->
                step(
                        call,
                        values,
                        call.instruction().lastOperand().stream()
                                        .allMatch(index -> index.kind == Instruction.Kind.CONSTANT)
                                ? Source.SOME
                                : Effect.ELEMENT);
            case Source.SOME -> {
                PointsTo elements = solver.contents.slot(values, Effect.ELEMENT, call);
                yield LookUps.areAlike(elements) ? elements : elements.doubted(Doubts.of(Doubt.Kind.ONE_CHOICE));
            }
            case Source.LOOKUP -> lookUp(call, values);
            case Source.RECORD, Source.RECORD_KEY, Source.RECORD_VALUE -> records.of(values, step, call);
            case Source.OUTPUT -> records.outputs(values, call);
            case Source.INSTANCE -> instances(call, values);
            case Source.ENTRY -> entries(call, values, "java/util/Map$Entry", ENTRY);
            case Source.RECEIVED -> {
                List<GenericType> declared = values.isEmpty()
                        ? List.of()
                        : values.getFirst().declared.arguments();
                AbstractObject copy =
                        solver.untraced(call, declared.isEmpty() ? GenericType.raw(Types.OBJECT) : declared.getLast());
                copy.received = true;
                yield PointsTo.of(copy);
            }
            case Source.FORWARDED -> solver.results.forwardedTo(values, call);
            default -> solver.contents.slot(values, step, call);
        };
    }

    private PointsTo instances(ProgramPoint call, PointsTo classes) {
        PointsTo.Join instances = new PointsTo.Join();
        for (AbstractObject literal : classes) {
            if (literal.origin != null && literal.origin.instruction().constant() instanceof Type named) {
                instances.add(
                        solver.untraced(call, GenericType.raw(Types.of(named))).doubted(literal.doubts));
            }
        }
        return instances.result();
    }

    /** The tuples in which Scala's maps give their entries to a function. */
    PointsTo pairs(ProgramPoint call, List<AbstractObject> maps) {
        return entries(call, maps, PAIR.type(), PAIR);
    }

    private PointsTo entries(ProgramPoint call, List<AbstractObject> maps, String type, Effect form) {
        PointsTo.Join entries = new PointsTo.Join();
        for (AbstractObject map : maps) {
            AbstractObject entry =
                    solver.madeAt(call, AbstractObject.Kind.MODELLED, GenericType.raw(type), map.undoubted);
            entry.effect = form;
            entries.add(entry.doubted(map.doubts));
        }
        return entries.result();
    }

    private PointsTo lookUp(ProgramPoint call, PointsTo maps) {
        Contents contents = solver.contents;
        PointsTo key = solver.operand(call.context(), call.instruction(), 1);
        PointsTo.Join found = new PointsTo.Join();
        found.addAll(contents.slot(maps, Effect.VALUE, key, call));
        // Scala's maps are made from pairs.
        for (AbstractObject pair : contents.slot(maps, Effect.ELEMENT, call)) {
            if (!LookUps.differ(contents.slot(List.of(pair), "_1", call), key)) {
                found.addAll(contents.slot(List.of(pair), "_2", call));
            }
        }
        return found.result();
    }

    /** A model speaks of each of a variable number of arguments, and not of the array that carries them. */
    private boolean isVariadic(Instruction call) {
        MethodInfo method = call.descriptor().contains("[") ? solver.program.linker.named(call) : null;
        return method != null && method.has(Opcodes.ACC_VARARGS);
    }

    private PointsTo invoke(ProgramPoint call, PointsTo functions) {
        PointsTo.Join results = new PointsTo.Join();
        for (AbstractObject function : functions) {
            List<Context> runs = solver.calls.callBack(call, function);
            for (Context run : runs) {
                results.addAll(solver.returned(run), function.doubts);
            }
            if (runs.isEmpty()) {
                results.add(solver.untraced(call, GenericType.raw(Types.OBJECT), List.of(function)));
            }
        }
        return results.result();
    }
}
