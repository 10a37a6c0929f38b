package io.github.closureguard.ir;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.models.CallModel;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** An instruction that makes or uses a value, linked to the instructions that may have made its operands. */
public final class Instruction {
    static final Instruction[][] NO_OPERANDS = {};
    public static final int ENTRY = -1;
    public static final int EXIT = Integer.MAX_VALUE;

    /** Stands for the moment when a {@code throw} has left the method. */
    public static final int THROW = EXIT - 1;

    public enum Kind {
        PARAMETER,
        NULL,
        CONSTANT,
        NEW,
        NEW_ARRAY,
        LAMBDA,
        CALL,
        GET_FIELD,
        PUT_FIELD,
        GET_STATIC,
        PUT_STATIC,
        LOAD_ELEMENT,
        STORE_ELEMENT,
        CAST,
        INSTANCE_OF,
        /** A branch on whether a reference is null, or a number zero. */
        TEST,
        RETURN,
        /** Arithmetic, comparison, concatenation, a caught exception and the like. */
        OTHER
    }

    public final Kind kind;
    /** The instruction's position in its method. */
    public final int index;
    /** Numbers the ops of a body from 0. */
    public final int id;

    int line;
    int opcode;
    String type = "void";
    String owner = "";
    String name = "";
    String descriptor = "";
    /** A constant's value, or a parameter's position. */
    @Nullable
    Object constant;

    @Nullable
    Lambda lambda;

    @Nullable
    Instruction initializer;
    /** The first local variable that holds the result, by the debug information. */
    @Nullable
    String variable;

    @Nullable
    String variableSignature;

    // Looked up on first use, with the same result on every thread.
    volatile @Nullable CallModel model;
    volatile @Nullable MethodInfo named;
    volatile @Nullable FieldInfo field;
    volatile Linker.@Nullable Dispatch dispatch;
    private volatile @Nullable GenericType variableType;

    /** For a branch: the instructions that can run without its jump, and those that can without its other way. */
    volatile @Nullable List<BitSet> runnableWithout;

    Instruction[][] operands = NO_OPERANDS;
    List<Instruction> users = List.of();

    Instruction(Kind kind, int index, int id) {
        this.kind = kind;
        this.index = index;
        this.id = id;
    }

    public int line() {
        return line;
    }

    /** The declared type of its result; for an {@code INSTANCE_OF}, the tested type. */
    public String type() {
        return type;
    }

    public String owner() {
        return owner;
    }

    public String name() {
        return name;
    }

    public String descriptor() {
        return descriptor;
    }

    public @Nullable Object constant() {
        return constant;
    }

    /** The first local variable that holds the result, if the debug information names one. */
    public @Nullable String variable() {
        return variable;
    }

    public @Nullable Lambda lambda() {
        return lambda;
    }

    public List<Instruction> users() {
        return users;
    }

    public int operandCount() {
        return operands.length;
    }

    /** The instructions that may have made an operand. A call's receiver comes first. */
    public List<Instruction> operand(int position) {
        return Arrays.asList(operands[position]);
    }

    /** Whether {@code maker} may have made the operand. */
    public boolean takes(Instruction maker, int position) {
        for (Instruction candidate : operands[position]) {
            if (candidate == maker) {
                return true;
            }
        }
        return false;
    }

    public List<Instruction> lastOperand() {
        return operand(operands.length - 1);
    }

    public boolean hasReceiver() {
        return kind == Kind.CALL && opcode != Opcodes.INVOKESTATIC;
    }

    /** The operand for a parameter's position, where -1 is the receiver. */
    public int operandOf(int parameter) {
        return hasReceiver() ? parameter + 1 : parameter;
    }

    public int opcode() {
        return opcode;
    }

    public boolean dispatches() {
        return opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE;
    }

    public boolean isParameter(int position) {
        return kind == Kind.PARAMETER && position() == position;
    }

    /** For a parameter: its position, where the receiver counts. */
    public int position() {
        return constant instanceof Integer position ? position : -1;
    }

    /** Whether it is null, zero or false: what a field holds that was never set. */
    public boolean isDefault() {
        return kind == Kind.NULL || (kind == Kind.CONSTANT && constant instanceof Number n && n.doubleValue() == 0);
    }

    /** The instruction after which the value is ready for use. */
    public Instruction completion() {
        return initializer == null ? this : initializer;
    }

    /** The first instruction that may have made an operand. */
    public Instruction maker(int position) {
        return operands[position][0];
    }

    /** The type of the local variable that holds the result, if that has type arguments. */
    public @Nullable GenericType variableType() {
        if (variableType == null && variableSignature != null && variableSignature.indexOf('<') > 0) {
            variableType = GenericType.of(type, variableSignature);
        }
        return variableType;
    }

    /** For a {@code NEW}, the call of its constructor. */
    public @Nullable Instruction initializer() {
        return initializer;
    }

    /** Whether it is a conditional jump. */
    public boolean isBranch() {
        return (opcode >= Opcodes.IFEQ && opcode <= Opcodes.IF_ACMPNE)
                || opcode == Opcodes.IFNULL
                || opcode == Opcodes.IFNONNULL;
    }

    /** For a {@link Kind#TEST}: whether it jumps, given whether its operand is null, zero or false. */
    public boolean jumpsIfDefault(boolean isDefault) {
        return isDefault == (opcode == Opcodes.IFEQ || opcode == Opcodes.IFNULL);
    }

    /** The one instruction that makes an operand, before any cast; null if there are several. */
    public @Nullable Instruction onlyMaker(int position) {
        Instruction user = this;
        Instruction[] makers = operands[position];
        // In a loop a cast can be its own operand, which its place tells.
        while (makers.length == 1 && makers[0].kind == Kind.CAST && makers[0].index < user.index) {
            user = makers[0];
            makers = user.operands[0];
        }
        return makers.length == 1 ? makers[0] : null;
    }
}
