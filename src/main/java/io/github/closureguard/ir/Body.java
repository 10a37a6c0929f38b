package io.github.closureguard.ir;

import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Synthetics;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;

/** A method's code as a graph of {@link Instruction}s. It does not change once built, and is shared between threads. */
public final class Body {
    /** The method; for the body that stands in for a method reference, the method that holds the reference. */
    public final MethodInfo method;

    public final List<Instruction> parameters;
    /** The instructions, in order. */
    public final List<Instruction> instructions;

    final List<Instruction> returns = new ArrayList<>();
    /** The branches on a flag or a reference that is a parameter. */
    public final List<Instruction> parameterTests = new ArrayList<>(0);
    /** Stands for the moment when the method has returned. */
    public final Instruction exit = new Instruction(Instruction.Kind.OTHER, Instruction.EXIT, -1);

    public final ControlFlowGraph controlFlow;
    final boolean standIn;
    public final boolean testsTypes;
    private final List<Handler> handlers;

    /** A catch block for the instructions from {@code start} up to {@code end}. */
    record Handler(int start, int end, String type) {}

    Body(
            MethodInfo method,
            boolean standIn,
            List<Instruction> parameters,
            List<Instruction> instructions,
            ControlFlowGraph controlFlow,
            List<Handler> handlers) {
        this.method = method;
        this.standIn = standIn;
        this.parameters = parameters;
        this.instructions = instructions;
        this.controlFlow = controlFlow;
        this.handlers = handlers;
        int typeTests = 0;
        for (Instruction instruction : instructions) {
            typeTests += instruction.kind == Instruction.Kind.INSTANCE_OF ? 1 : 0;
            if (instruction.kind == Instruction.Kind.RETURN) {
                returns.add(instruction);
            } else if (instruction.kind == Instruction.Kind.TEST
                    && instruction.operands[0].length == 1
                    && dependsOnParameter(instruction.operands[0][0])) {
                parameterTests.add(instruction);
            }
        }
        testsTypes = typeTests > 0;
    }

    /** kotlinc passes the arguments that are left out as bits of a mask. */
    private static boolean dependsOnParameter(Instruction condition) {
        Instruction tested = condition.opcode == Opcodes.IAND ? condition.operands[0][0] : condition;
        return tested.kind == Instruction.Kind.PARAMETER;
    }

    /** Whether an instruction can run, given for some tests whether their operand is null, zero or false. */
    public boolean canRun(Instruction instruction, Map<Instruction, Boolean> isDefault) {
        return isDefault.isEmpty()
                || instruction.index < 0
                || runnable(isDefault).get(instruction.index);
    }

    /** The same for one test. */
    public boolean canRun(Instruction instruction, Instruction test, boolean isDefault) {
        List<BitSet> outcomes = test.outcomes;
        if (outcomes == null) {
            outcomes = List.of(runnable(Map.of(test, true)), runnable(Map.of(test, false)));
            test.outcomes = outcomes;
        }
        return instruction.index < 0 || outcomes.get(isDefault ? 0 : 1).get(instruction.index);
    }

    public BitSet runnable(Map<Instruction, Boolean> isDefault) {
        Map<Integer, Boolean> taken = new HashMap<>();
        for (Map.Entry<Instruction, Boolean> test : isDefault.entrySet()) {
            int opcode = test.getKey().opcode;
            taken.put(test.getKey().index, test.getValue() == (opcode == Opcodes.IFEQ || opcode == Opcodes.IFNULL));
        }
        return controlFlow.runnable(taken);
    }

    /** Whether it stands in for a method reference, and is not the code of {@link #method}. */
    public boolean isStandIn() {
        return standIn;
    }

    public List<Instruction> returns() {
        return returns;
    }

    /** Whether it only gets or sets one field. */
    public boolean isAccessor() {
        if (instructions.size() > 2) {
            return false;
        }
        int accesses = 0;
        for (Instruction instruction : instructions) {
            if (instruction.kind == Instruction.Kind.GET_FIELD || instruction.kind == Instruction.Kind.PUT_FIELD) {
                accesses++;
            } else if (instruction.kind != Instruction.Kind.RETURN) {
                return false;
            }
        }
        return accesses == 1;
    }

    /** Whether it is short, and calls nothing on its own receiver. */
    public boolean isSetter() {
        for (Instruction user : parameters.get(0).users) {
            if (user.kind == Instruction.Kind.CALL || user.kind == Instruction.Kind.LAMBDA) {
                return false;
            }
        }
        return instructions.size() < 10;
    }

    /** Whether it can end in another way than by throwing. */
    public boolean canReturn() {
        return controlFlow.reaches(Instruction.ENTRY, Instruction.EXIT, new BitSet());
    }

    /** Whether the instruction yields the {@code this} of the source, or an instance around that. */
    public boolean isEnclosingInstance(Instruction instruction) {
        return switch (instruction.kind) {
            case CAST ->
                instruction.operands[0].length == 1
                        && instruction.operands[0][0].index < instruction.index
                        && isEnclosingInstance(instruction.operands[0][0]);
            case GET_FIELD, CALL -> Synthetics.isOuterReference(instruction.name);
            case PARAMETER ->
                !standIn
                        && ((instruction.isParameter(0) && Synthetics.hasReceiver(method))
                                || isPassedInstance(instruction));
            default -> false;
        };
    }

    /** Scala 2 and Kotlin lift a lambda's body into a static method that takes the instance as a parameter. */
    private boolean isPassedInstance(Instruction parameter) {
        String name = parameter.variable;
        return method.isStatic()
                && Synthetics.isLifted(method)
                && parameter.type.equals(method.owner.name)
                && Language.of(method.owner) != Language.JAVA
                && (name == null ? parameter.isParameter(0) : name.equals("$this") || name.startsWith("this"));
    }

    /** Whether a catch block around the instruction names exactly this exception. */
    public boolean catches(Instruction instruction, String exception) {
        for (Handler handler : handlers) {
            if (handler.start <= instruction.index
                    && instruction.index < handler.end
                    && handler.type.equals(exception)) {
                return true;
            }
        }
        return false;
    }

    List<Site> sites(List<Instruction> some) {
        List<Site> sites = new ArrayList<>(some.size());
        for (Instruction instruction : some) {
            sites.add(new Site(this, instruction));
        }
        return sites;
    }

    /** The instructions of one kind that name this member. */
    public List<Instruction> find(Instruction.Kind kind, String name) {
        List<Instruction> found = new ArrayList<>();
        for (Instruction instruction : instructions) {
            if (instruction.kind == kind && instruction.name.equals(name)) {
                found.add(instruction);
            }
        }
        return found;
    }
}
