package io.github.closureguard.flow;

import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.MethodInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the code of a frame that cannot run, because of what its caller passes or of a type test. */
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
            Map<Op, Boolean> decided = new HashMap<>();
            for (Op test : frame.body.parameterTests) {
                Op condition = test.operands[0][0];
                Op given = argument(frame, condition.kind == Op.Kind.PARAMETER ? condition : condition.operands[0][0]);
                if (given != null && condition.kind == Op.Kind.PARAMETER) {
                    decided.put(test, given.isDefault());
                } else if (given != null
                        && given.constant instanceof Integer mask
                        && condition.operands[1][0].constant instanceof Integer bit) {
                    decided.put(test, (mask & bit) == 0);
                }
            }
            frame.runnable = decided.isEmpty() ? null : frame.body.runnable(decided);
        }
        return frame.runnable == null || frame.runnable.get(op.index);
    }

    /** The values that reach an instruction, if that runs only when they pass or fail an {@code instanceof}. */
    List<Value> narrow(Frame frame, Op maker, Op user, List<Value> values) {
        if (!frame.body.testsTypes || user.kind == Op.Kind.CAST) {
            return values;
        }
        List<Value> reaching = values;
        for (Op check : maker.users) {
            for (Op test :
                    check.kind == Op.Kind.INSTANCE_OF && check.operands[0].length == 1 ? check.users : List.<Op>of()) {
                if (test.kind == Op.Kind.TEST && !frame.body.canRun(user, test, true)) {
                    reaching = flow.narrowing.apply(reaching, GenericType.raw(check.type));
                } else if (test.kind == Op.Kind.TEST && !frame.body.canRun(user, test, false)) {
                    reaching = new ArrayList<>(reaching);
                    reaching.removeIf(value -> flow.program.hierarchy.isSubtype(value.type(), check.type));
                }
            }
        }
        return reaching;
    }

    /** The constant, null or new object that is written at the call for this parameter; null for anything else. */
    private @Nullable Op argument(Frame frame, Op parameter) {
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
            case NULL, CONSTANT, NEW, LAMBDA -> maker;
            case PARAMETER -> makers.size() == 1 ? argument(given.frame(), maker) : null;
            default -> null;
        };
    }
}
