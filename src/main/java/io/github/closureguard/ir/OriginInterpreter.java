package io.github.closureguard.ir;

import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Lets ASM's frames carry, for each local and stack slot, the instructions that may have made its value. */
final class OriginInterpreter extends Interpreter<OriginInterpreter.Origins> {
    private static final Instruction[] NONE = {};
    static final Origins UNSET = new Origins(1, NONE);
    /** The result types of the opcodes from IADD to DCMPG. */
    private static final String ARITHMETIC = "IJFDIJFDIJFDIJFDIJFDIJFDIJIJIJIJIJIJIJFDIFDIJDIJFIIIIIIII";

    /** Ops in the order of their ids. */
    static final class Origins implements org.objectweb.asm.tree.analysis.Value {
        final int size;
        final Instruction[] instructions;

        Origins(int size, Instruction[] instructions) {
            this.size = size;
            this.instructions = instructions;
        }

        @Override
        public int getSize() {
            return size;
        }
    }

    final List<Instruction> parameters = new ArrayList<>();
    final @Nullable Instruction[] byInstruction;
    private final @Nullable Origins[] results;
    private final InsnList code;
    private int idCount;

    OriginInterpreter(InsnList code) {
        super(Opcodes.ASM9);
        this.code = code;
        byInstruction = new Instruction[code.size()];
        results = new Origins[code.size()];
    }

    @Override
    public @Nullable Origins newValue(@Nullable Type type) {
        return Type.VOID_TYPE.equals(type) ? null : UNSET;
    }

    Origins parameter(Type type) {
        Instruction parameter = new Instruction(Instruction.Kind.PARAMETER, Instruction.ENTRY, idCount++);
        parameter.type = Types.of(type);
        parameter.constant = parameters.size();
        parameters.add(parameter);
        return new Origins(type.getSize(), new Instruction[] {parameter});
    }

    @Override
    public Origins newOperation(AbstractInsnNode node) {
        return run(node, List.of());
    }

    @Override
    public Origins copyOperation(AbstractInsnNode node, Origins value) {
        return value;
    }

    @Override
    public Origins unaryOperation(AbstractInsnNode node, Origins value) {
        return run(node, List.of(value));
    }

    @Override
    public Origins binaryOperation(AbstractInsnNode node, Origins first, Origins second) {
        return run(node, List.of(first, second));
    }

    @Override
    public Origins ternaryOperation(AbstractInsnNode node, Origins first, Origins second, Origins third) {
        return run(node, List.of(first, second, third));
    }

    @Override
    public Origins naryOperation(AbstractInsnNode node, List<? extends Origins> values) {
        return run(node, values);
    }

    @Override
    public void returnOperation(AbstractInsnNode node, Origins value, Origins expected) {
        // The frame has passed the instruction to unaryOperation already.
    }

    /** Returns {@code known} itself if nothing is added, which is how a frame sees that it has not changed. */
    @Override
    public Origins merge(Origins known, Origins added) {
        if (known == added || known == UNSET) {
            return known;
        }
        if (added == UNSET || known.size != added.size) {
            return UNSET;
        }
        Instruction[] union = new Instruction[known.instructions.length + added.instructions.length];
        int count = 0;
        for (int i = 0, j = 0; i < known.instructions.length || j < added.instructions.length; ) {
            int left = i < known.instructions.length ? known.instructions[i].id : Integer.MAX_VALUE;
            int right = j < added.instructions.length ? added.instructions[j].id : Integer.MAX_VALUE;
            union[count++] = left <= right ? known.instructions[i] : added.instructions[j];
            i += left <= right ? 1 : 0;
            j += right <= left ? 1 : 0;
        }
        return count == known.instructions.length ? known : new Origins(known.size, Arrays.copyOf(union, count));
    }

    private Origins run(AbstractInsnNode node, List<? extends Origins> operands) {
        int index = code.indexOf(node);
        Instruction instruction = byInstruction[index];
        Origins result = results[index];
        if (instruction == null || result == null) {
            instruction = new Instruction(kindOf(node), index, idCount++);
            instruction.opcode = node.getOpcode();
            instruction.operands = operands.isEmpty() ? Instruction.NO_OPERANDS : new Instruction[operands.size()][];
            describe(node, instruction);
            result = new Origins(
                    instruction.type.equals("long") || instruction.type.equals("double") ? 2 : 1,
                    new Instruction[] {instruction});
            byInstruction[index] = instruction;
            results[index] = result;
        }
        for (int i = 0; i < instruction.operands.length; i++) {
            instruction.operands[i] = operands.get(i).instructions;
        }
        return result;
    }

    private static Instruction.Kind kindOf(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.LDC) {
            return Instruction.Kind.CONSTANT;
        } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
            return Instruction.Kind.LOAD_ELEMENT;
        } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
            return Instruction.Kind.STORE_ELEMENT;
        } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN) {
            return Instruction.Kind.RETURN;
        } else if (node instanceof MethodInsnNode) {
            return Instruction.Kind.CALL;
        } else if (node instanceof InvokeDynamicInsnNode site) {
            return Lambda.at(site) == null ? Instruction.Kind.OTHER : Instruction.Kind.LAMBDA;
        }
        return switch (opcode) {
            case Opcodes.ACONST_NULL -> Instruction.Kind.NULL;
            case Opcodes.NEW -> Instruction.Kind.NEW;
            case Opcodes.NEWARRAY, Opcodes.ANEWARRAY, Opcodes.MULTIANEWARRAY -> Instruction.Kind.NEW_ARRAY;
            case Opcodes.GETFIELD -> Instruction.Kind.GET_FIELD;
            case Opcodes.PUTFIELD -> Instruction.Kind.PUT_FIELD;
            case Opcodes.GETSTATIC -> Instruction.Kind.GET_STATIC;
            case Opcodes.PUTSTATIC -> Instruction.Kind.PUT_STATIC;
            case Opcodes.CHECKCAST -> Instruction.Kind.CAST;
            case Opcodes.INSTANCEOF -> Instruction.Kind.INSTANCE_OF;
            case Opcodes.IFNULL, Opcodes.IFNONNULL, Opcodes.IFEQ, Opcodes.IFNE -> Instruction.Kind.TEST;
            default -> Instruction.Kind.OTHER;
        };
    }

    private static void describe(AbstractInsnNode node, Instruction instruction) {
        if (node instanceof MethodInsnNode call) {
            name(instruction, call.owner, call.name, call.desc);
            instruction.type = Types.of(Type.getReturnType(call.desc));
        } else if (node instanceof FieldInsnNode field) {
            name(instruction, field.owner, field.name, field.desc);
            instruction.type = Types.fromDescriptor(field.desc);
        } else if (node instanceof InvokeDynamicInsnNode site) {
            name(instruction, "", site.name, site.desc);
            instruction.type = Types.of(Type.getReturnType(site.desc));
            instruction.lambda = Lambda.at(site);
        } else if (node instanceof TypeInsnNode typed) {
            instruction.type =
                    (instruction.opcode == Opcodes.ANEWARRAY ? Types.arrayOf(typed.desc) : typed.desc).intern();
        } else if (node instanceof MultiANewArrayInsnNode array) {
            instruction.type = array.desc;
        } else if (node instanceof IntInsnNode number && instruction.opcode == Opcodes.NEWARRAY) {
            instruction.type = "[" + "ZCFDBSIJ".charAt(number.operand - Opcodes.T_BOOLEAN);
        } else if (node instanceof IincInsnNode increment) {
            instruction.constant = increment.incr;
            instruction.type = "int";
        } else if (instruction.kind == Instruction.Kind.CONSTANT) {
            instruction.constant = constantOf(node);
            instruction.type = typeOf(instruction.constant);
        } else {
            instruction.type = resultOf(instruction.opcode);
        }
    }

    private static void name(Instruction instruction, String owner, String name, String descriptor) {
        instruction.owner = owner.intern();
        instruction.name = name;
        instruction.descriptor = descriptor;
    }

    private static Object constantOf(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        if (node instanceof LdcInsnNode ldc) {
            return ldc.cst;
        } else if (node instanceof IntInsnNode number) {
            return number.operand;
        } else if (opcode >= Opcodes.DCONST_0) {
            return (double) (opcode - Opcodes.DCONST_0);
        } else if (opcode >= Opcodes.FCONST_0) {
            return (float) (opcode - Opcodes.FCONST_0);
        } else if (opcode >= Opcodes.LCONST_0) {
            return (long) (opcode - Opcodes.LCONST_0);
        }
        return opcode - Opcodes.ICONST_0;
    }

    private static String typeOf(Object constant) {
        if (constant instanceof org.objectweb.asm.ConstantDynamic dynamic) {
            return Types.fromDescriptor(dynamic.getDescriptor());
        } else if (constant instanceof Number) {
            return constant instanceof Long ? "long" : constant instanceof Double ? "double" : "int";
        }
        return constant instanceof String ? Types.STRING : constant instanceof Type ? "java/lang/Class" : Types.OBJECT;
    }

    private static String resultOf(int opcode) {
        boolean arithmetic = opcode >= Opcodes.IADD && opcode <= Opcodes.DCMPG;
        char result = arithmetic ? ARITHMETIC.charAt(opcode - Opcodes.IADD) : 'I';
        if (result == 'J' || opcode == Opcodes.LALOAD) {
            return "long";
        } else if (result == 'D' || opcode == Opcodes.DALOAD) {
            return "double";
        }
        return opcode == Opcodes.AALOAD || opcode <= Opcodes.ACONST_NULL ? Types.OBJECT : "int";
    }
}
