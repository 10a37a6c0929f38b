package io.github.closureguard.pointsto;

import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the code of a context that cannot run, because of what its caller passes or of a type test. */
public final class Branches {
    private final PointsToSolver solver;

    Branches(PointsToSolver solver) {
        this.solver = solver;
    }

    public boolean canRun(Context context, Instruction instruction) {
        if (context.parent == null
                || context.body.parameterTests.isEmpty()
                || instruction.index < 0
                || instruction.index == Instruction.EXIT) {
            return true;
        }
        if (!context.branchesDecided) {
            context.branchesDecided = true;
            Map<Instruction, Boolean> decided = new HashMap<>();
            for (Instruction test : context.body.parameterTests) {
                Instruction condition = test.maker(0);
                Instruction given = argument(
                        context, condition.kind == Instruction.Kind.PARAMETER ? condition : condition.maker(0));
                if (given != null && condition.kind == Instruction.Kind.PARAMETER) {
                    decided.put(test, given.isDefault());
                } else if (given != null
                        && given.constant() instanceof Integer mask
                        && condition.maker(1).constant() instanceof Integer bit) {
                    decided.put(test, (mask & bit) == 0);
                }
            }
            context.runnable = decided.isEmpty() ? null : context.body.runnable(decided);
        }
        return context.runnable == null || context.runnable.get(instruction.index);
    }

    /** The values that reach an instruction, if that runs only when they pass or fail an {@code instanceof}. */
    List<AbstractObject> narrow(Context context, Instruction maker, Instruction user, List<AbstractObject> values) {
        if (!context.body.testsTypes || user.kind == Instruction.Kind.CAST) {
            return values;
        }
        List<AbstractObject> reaching = values;
        for (Instruction check : maker.users()) {
            for (Instruction test : check.kind == Instruction.Kind.INSTANCE_OF
                            && check.operand(0).size() == 1
                    ? check.users()
                    : List.<Instruction>of()) {
                if (test.kind == Instruction.Kind.TEST && !context.body.canRun(user, test, true)) {
                    reaching = solver.narrowing.apply(reaching, GenericType.raw(check.type()));
                } else if (test.kind == Instruction.Kind.TEST && !context.body.canRun(user, test, false)) {
                    reaching = new ArrayList<>(reaching);
                    reaching.removeIf(value -> solver.program.hierarchy.isSubtype(value.type(), check.type()));
                }
            }
        }
        return reaching;
    }

    /** The constant, null or new object that is written at the call for this parameter; null for anything else. */
    private @Nullable Instruction argument(Context context, Instruction parameter) {
        Context caller = context.parent;
        ProgramPoint lambda =
                context.self != null && context.self.kind == AbstractObject.Kind.LAMBDA ? context.self.origin : null;
        ProgramPoint given = lambda != null
                ? lambda
                : caller != null && context.entry == Context.Entry.CALL ? new ProgramPoint(caller, context.site) : null;
        if (given == null || parameter.position() >= given.instruction().operandCount()) {
            return null;
        }
        List<Instruction> makers = given.instruction().operand(parameter.position());
        Instruction maker = makers.size() == 1 ? makers.get(0) : parameter;
        if (maker.kind == Instruction.Kind.CALL
                && maker.name().contains("$default$")
                && maker.type().equals("boolean")) {
            // Scala computes a default argument in a method.
            MethodInfo method = solver.program.resolver.fixedTarget(maker);
            Body body = method == null ? null : solver.program.bodies.of(method);
            maker = body != null && body.instructions.size() == 2 ? body.instructions.get(0) : maker;
        }
        return switch (maker.kind) {
            case NULL, CONSTANT, NEW, LAMBDA -> maker;
            case PARAMETER -> makers.size() == 1 ? argument(given.context(), maker) : null;
            default -> null;
        };
    }
}
