package io.github.closureguard.flow;

import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Synthetics;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;

/** A method's code as a graph of {@link Op}s. It does not change once built, and is shared between threads. */
public final class Body {
    /** The method; for the body that stands in for a method reference, the method that holds the reference. */
    public final MethodInfo method;

    public final List<Op> parameters;
    /** The instructions, in order. */
    public final List<Op> ops;

    final List<Op> returns = new ArrayList<>();
    /** The branches on a flag or a reference that is a parameter. */
    final List<Op> parameterTests = new ArrayList<>(0);
    /** Stands for the moment when the method has returned. */
    final Op exit = new Op(Op.Kind.OTHER, Op.EXIT, -1);

    final ControlFlow controlFlow;
    final boolean standIn;
    final boolean testsTypes;
    private final List<Handler> handlers;

    /** A catch block for the instructions from {@code start} up to {@code end}. */
    record Handler(int start, int end, String type) {}

    Body(
            MethodInfo method,
            boolean standIn,
            List<Op> parameters,
            List<Op> ops,
            ControlFlow controlFlow,
            List<Handler> handlers) {
        this.method = method;
        this.standIn = standIn;
        this.parameters = parameters;
        this.ops = ops;
        this.controlFlow = controlFlow;
        this.handlers = handlers;
        int typeTests = 0;
        for (Op op : ops) {
            typeTests += op.kind == Op.Kind.INSTANCE_OF ? 1 : 0;
            if (op.kind == Op.Kind.RETURN) {
                returns.add(op);
            } else if (op.kind == Op.Kind.TEST && op.operands[0].length == 1 && dependsOnParameter(op.operands[0][0])) {
                parameterTests.add(op);
            }
        }
        testsTypes = typeTests > 0;
    }

    /** kotlinc passes the arguments that are left out as bits of a mask. */
    private static boolean dependsOnParameter(Op condition) {
        Op tested = condition.opcode == Opcodes.IAND ? condition.operands[0][0] : condition;
        return tested.kind == Op.Kind.PARAMETER;
    }

    /** Whether an instruction can run, given for some tests whether their operand is null, zero or false. */
    public boolean canRun(Op op, Map<Op, Boolean> isDefault) {
        return isDefault.isEmpty() || op.index < 0 || runnable(isDefault).get(op.index);
    }

    /** The same for one test. */
    boolean canRun(Op op, Op test, boolean isDefault) {
        List<BitSet> outcomes = test.outcomes;
        if (outcomes == null) {
            outcomes = List.of(runnable(Map.of(test, true)), runnable(Map.of(test, false)));
            test.outcomes = outcomes;
        }
        return op.index < 0 || outcomes.get(isDefault ? 0 : 1).get(op.index);
    }

    BitSet runnable(Map<Op, Boolean> isDefault) {
        Map<Integer, Boolean> taken = new HashMap<>();
        for (Map.Entry<Op, Boolean> test : isDefault.entrySet()) {
            int opcode = test.getKey().opcode;
            taken.put(test.getKey().index, test.getValue() == (opcode == Opcodes.IFEQ || opcode == Opcodes.IFNULL));
        }
        return controlFlow.runnable(taken);
    }

    /** Whether it stands in for a method reference, and is not the code of {@link #method}. */
    public boolean isStandIn() {
        return standIn;
    }

    public List<Op> returns() {
        return returns;
    }

    /** Whether it only gets or sets one field. */
    public boolean isAccessor() {
        if (ops.size() > 2) {
            return false;
        }
        int accesses = 0;
        for (Op op : ops) {
            if (op.kind == Op.Kind.GET_FIELD || op.kind == Op.Kind.PUT_FIELD) {
                accesses++;
            } else if (op.kind != Op.Kind.RETURN) {
                return false;
            }
        }
        return accesses == 1;
    }

    /** Whether it is short, and calls nothing on its own receiver. */
    boolean isSetter() {
        for (Op user : parameters.get(0).users) {
            if (user.kind == Op.Kind.CALL || user.kind == Op.Kind.LAMBDA) {
                return false;
            }
        }
        return ops.size() < 10;
    }

    /** Whether it can end in another way than by throwing. */
    public boolean canReturn() {
        return controlFlow.reaches(Op.ENTRY, Op.EXIT, new BitSet());
    }

    /** Whether the instruction yields the {@code this} of the source, or an instance around that. */
    public boolean isEnclosingInstance(Op op) {
        return switch (op.kind) {
            case CAST ->
                op.operands[0].length == 1
                        && op.operands[0][0].index < op.index
                        && isEnclosingInstance(op.operands[0][0]);
            case GET_FIELD, CALL -> Synthetics.isOuterReference(op.name);
            case PARAMETER ->
                !standIn && ((op.isParameter(0) && Synthetics.hasReceiver(method)) || isPassedInstance(op));
            default -> false;
        };
    }

    /** Scala 2 and Kotlin lift a lambda's body into a static method that takes the instance as a parameter. */
    private boolean isPassedInstance(Op parameter) {
        String name = parameter.variable;
        return method.isStatic()
                && Synthetics.isLifted(method)
                && parameter.type.equals(method.owner.name)
                && Language.of(method.owner) != Language.JAVA
                && (name == null ? parameter.isParameter(0) : name.equals("$this") || name.startsWith("this"));
    }

    /** Whether a catch block around the instruction names exactly this exception. */
    boolean catches(Op op, String exception) {
        for (Handler handler : handlers) {
            if (handler.start <= op.index && op.index < handler.end && handler.type.equals(exception)) {
                return true;
            }
        }
        return false;
    }

    List<Site> sites(List<Op> some) {
        List<Site> sites = new ArrayList<>(some.size());
        for (Op op : some) {
            sites.add(new Site(this, op));
        }
        return sites;
    }

    /** The instructions of one kind that name this member. */
    public List<Op> find(Op.Kind kind, String name) {
        List<Op> found = new ArrayList<>();
        for (Op op : ops) {
            if (op.kind == kind && op.name.equals(name)) {
                found.add(op);
            }
        }
        return found;
    }
}
