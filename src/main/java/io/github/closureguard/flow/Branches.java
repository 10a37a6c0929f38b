package io.github.closureguard.flow;

import io.github.closureguard.classes.MethodInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Finds the code of a frame that cannot run, because its caller passes a constant flag, null, or a new object. */
final class Branches {
    private final Flow flow;

    Branches(Flow flow) {
        this.flow = flow;
    }

    boolean canRun(Frame frame, Op op) {
        if (frame.parent == null || frame.body.parameterTests.isEmpty() || op.index < 0 || op.index == Op.EXIT) {
            return true;
        }
        if (!frame.branchesDecided) {
            frame.branchesDecided = true;
            Map<Integer, Boolean> taken = new HashMap<>();
            for (Op test : frame.body.parameterTests) {
                Boolean isDefault = isDefault(frame, test.operands[0][0]);
                if (isDefault != null) {
                    taken.put(test.index, isDefault == (test.opcode == Opcodes.IFEQ || test.opcode == Opcodes.IFNULL));
                }
            }
            frame.runnable = taken.isEmpty() ? null : frame.body.controlFlow.runnable(taken);
        }
        return frame.runnable == null || frame.runnable.get(op.index);
    }

    /** Whether the parameter is null or false; null if that is not written at the call. */
    private @Nullable Boolean isDefault(Frame frame, Op parameter) {
        Frame caller = frame.parent;
        Moment lambda = frame.self != null && frame.self.kind == Value.Kind.LAMBDA ? frame.self.origin : null;
        Moment given = lambda != null
                ? lambda
                : caller != null && frame.entry == Frame.Entry.CALL ? new Moment(caller, frame.site) : null;
        if (given == null || parameter.position() >= given.op().operands.length) {
            return null;
        }
        List<Op> makers = given.op().operand(parameter.position());
        Op maker = makers.size() == 1 ? makers.get(0) : parameter;
        if (maker.kind == Op.Kind.CALL && maker.name.contains("$default$") && maker.type.equals("boolean")) {
            // Scala computes a default argument in a method.
            MethodInfo method = flow.calls.fixedTarget(maker);
            Body body = method == null ? null : flow.program.body(method);
            maker = body != null && body.ops.size() == 2 ? body.ops.get(0) : maker;
        }
        return switch (maker.kind) {
            case NULL, CONSTANT, NEW, LAMBDA -> maker.isDefault();
            case PARAMETER -> makers.size() == 1 ? isDefault(given.frame(), maker) : null;
            default -> null;
        };
    }
}
