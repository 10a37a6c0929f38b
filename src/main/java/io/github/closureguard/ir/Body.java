package io.github.closureguard.ir;

import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Synthetics;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A method's code as a graph of {@link Instruction}s. It does not change once built, and is shared between threads. */
public final class Body {
    private static final int TINY = 3;

    /** The method; for the body that stands in for a method reference, the method that holds the reference. */
    public final MethodInfo method;

    public final List<Instruction> parameters;
    /** The instructions, in order. */
    public final List<Instruction> instructions;

    private final List<Instruction> returns = new ArrayList<>();

    /** The conditional jumps. */
    public final List<Instruction> branches = new ArrayList<>(0);
    /** Stands for the moment when the method has returned. */
    public final Instruction exit = new Instruction(Instruction.Kind.OTHER, Instruction.EXIT, -1);

    public final ControlFlowGraph controlFlow;
    final boolean standIn;
    public final boolean testsTypes;
    private final List<Handler> handlers;

    /** A catch block for the instructions from {@code start} up to {@code end}. */
    record Handler(int start, int end, int block, String type) {
        boolean covers(Instruction instruction) {
            return start <= instruction.index && instruction.index < end;
        }
    }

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
            } else if (instruction.isBranch()) {
                branches.add(instruction);
            }
        }
        testsTypes = typeTests > 0;
    }

    /** Whether it stands in for a method reference or for an unseen caller of a constructor, and is not the code of {@link #method}. */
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

    /** Whether it does no more than an accessor, a setter that returns its object, or a bridge. */
    public boolean isTiny() {
        return instructions.size() <= TINY;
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
                && (name == null ? parameter.isParameter(0) : Synthetics.isInstanceParameter(name));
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

    /** The way that a branch must go for the instruction to run: true for its jump. Null if either will do. */
    public @Nullable Boolean requiredWay(Instruction branch, Instruction instruction) {
        if (instruction.index <= branch.index || instruction == exit) {
            return null;
        }
        List<BitSet> without = branch.runnableWithout;
        if (without == null) {
            without = List.of(
                    controlFlow.runnableWithout(branch.index, true), controlFlow.runnableWithout(branch.index, false));
            branch.runnableWithout = without;
        }
        boolean needsJump = !without.getFirst().get(instruction.index);
        boolean needsFallThrough = !without.get(1).get(instruction.index);
        return needsJump == needsFallThrough ? null : needsJump;
    }

    /** The branches that must go one way for the instruction to run, each with that way. */
    public Map<Instruction, Boolean> guardsOf(Instruction instruction) {
        Map<Instruction, Boolean> guards = new LinkedHashMap<>();
        for (Instruction branch : branches) {
            Boolean way = requiredWay(branch, instruction);
            if (way != null) {
                guards.put(branch, way);
            }
        }
        return guards;
    }

    public boolean isInTry(Instruction instruction) {
        return handlers.stream().anyMatch(handler -> handler.covers(instruction));
    }

    /** Whether a catch block around the instruction names exactly this exception, and the method can go on from it. */
    public boolean recoversFrom(Instruction instruction, String exception) {
        for (Handler handler : handlers) {
            if (handler.covers(instruction) && handler.type.equals(exception)) {
                return controlFlow.reaches(handler.block, Instruction.EXIT, new BitSet());
            }
        }
        return false;
    }
}
