package io.github.closureguard.pointsto;

import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** The values that the sources of a model's statement, such as {@code arg0.element}, stand for at a call. */
final class ModelSources {
    private final PointsToSolver solver;

    ModelSources(PointsToSolver solver) {
        this.solver = solver;
    }

    PointsTo evaluate(ProgramPoint call, @Nullable AbstractObject receiver, List<Source> sources) {
        PointsTo.Join all = new PointsTo.Join();
        for (Source source : sources) {
            if (source.argument() >= 0 && solver.branches.ignoresArgument(call)) {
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

    private PointsTo step(ProgramPoint call, PointsTo values, String step) {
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
            default -> solver.contents.slot(values, step, call);
        };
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
