package io.github.closureguard.flow;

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
    private static final Op[] NONE = {};
    static final Origins UNSET = new Origins(1, NONE);
    /** The result types of the opcodes from IADD to DCMPG. */
    private static final String ARITHMETIC = "IJFDIJFDIJFDIJFDIJFDIJFDIJIJIJIJIJIJIJFDIFDIJDIJFIIIIIIII";

    /** Ops in the order of their ids. */
    static final class Origins implements org.objectweb.asm.tree.analysis.Value {
        final int size;
        final Op[] ops;

        Origins(int size, Op[] ops) {
            this.size = size;
            this.ops = ops;
        }

        @Override
        public int getSize() {
            return size;
        }
    }

    final List<Op> parameters = new ArrayList<>();
    final @Nullable Op[] byInstruction;
    private final @Nullable Origins[] results;
    private final InsnList code;
    private int idCount;

    OriginInterpreter(InsnList code) {
        super(Opcodes.ASM9);
        this.code = code;
        byInstruction = new Op[code.size()];
        results = new Origins[code.size()];
    }

    @Override
    public @Nullable Origins newValue(@Nullable Type type) {
        return Type.VOID_TYPE.equals(type) ? null : UNSET;
    }

    Origins parameter(Type type) {
        Op parameter = new Op(Op.Kind.PARAMETER, Op.ENTRY, idCount++);
        parameter.type = Types.of(type);
        parameter.constant = parameters.size();
        parameters.add(parameter);
        return new Origins(type.getSize(), new Op[] {parameter});
    }

    @Override
    public Origins newOperation(AbstractInsnNode instruction) {
        return run(instruction, List.of());
    }

    @Override
    public Origins copyOperation(AbstractInsnNode instruction, Origins value) {
        return value;
    }

    @Override
    public Origins unaryOperation(AbstractInsnNode instruction, Origins value) {
        return run(instruction, List.of(value));
    }

    @Override
    public Origins binaryOperation(AbstractInsnNode instruction, Origins first, Origins second) {
        return run(instruction, List.of(first, second));
    }

    @Override
    public Origins ternaryOperation(AbstractInsnNode instruction, Origins first, Origins second, Origins third) {
        return run(instruction, List.of(first, second, third));
    }

    @Override
    public Origins naryOperation(AbstractInsnNode instruction, List<? extends Origins> values) {
        return run(instruction, values);
    }

    @Override
    public void returnOperation(AbstractInsnNode instruction, Origins value, Origins expected) {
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
        Op[] union = new Op[known.ops.length + added.ops.length];
        int count = 0;
        for (int i = 0, j = 0; i < known.ops.length || j < added.ops.length; ) {
            int left = i < known.ops.length ? known.ops[i].id : Integer.MAX_VALUE;
            int right = j < added.ops.length ? added.ops[j].id : Integer.MAX_VALUE;
            union[count++] = left <= right ? known.ops[i] : added.ops[j];
            i += left <= right ? 1 : 0;
            j += right <= left ? 1 : 0;
        }
        return count == known.ops.length ? known : new Origins(known.size, Arrays.copyOf(union, count));
    }

    private Origins run(AbstractInsnNode instruction, List<? extends Origins> operands) {
        int index = code.indexOf(instruction);
        Op op = byInstruction[index];
        Origins result = results[index];
        if (op == null || result == null) {
            op = new Op(kindOf(instruction), index, idCount++);
            op.opcode = instruction.getOpcode();
            op.operands = operands.isEmpty() ? Op.NO_OPERANDS : new Op[operands.size()][];
            describe(instruction, op);
            result = new Origins(op.type.equals("long") || op.type.equals("double") ? 2 : 1, new Op[] {op});
            byInstruction[index] = op;
            results[index] = result;
        }
        for (int i = 0; i < op.operands.length; i++) {
            op.operands[i] = operands.get(i).ops;
        }
        return result;
    }

    private static Op.Kind kindOf(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.LDC) {
            return Op.Kind.CONSTANT;
        } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
            return Op.Kind.LOAD_ELEMENT;
        } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
            return Op.Kind.STORE_ELEMENT;
        } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN) {
            return Op.Kind.RETURN;
        } else if (instruction instanceof MethodInsnNode) {
            return Op.Kind.CALL;
        } else if (instruction instanceof InvokeDynamicInsnNode site) {
            return Lambda.at(site) == null ? Op.Kind.OTHER : Op.Kind.LAMBDA;
        }
        return switch (opcode) {
            case Opcodes.ACONST_NULL -> Op.Kind.NULL;
            case Opcodes.NEW -> Op.Kind.NEW;
            case Opcodes.NEWARRAY, Opcodes.ANEWARRAY, Opcodes.MULTIANEWARRAY -> Op.Kind.NEW_ARRAY;
            case Opcodes.GETFIELD -> Op.Kind.GET_FIELD;
            case Opcodes.PUTFIELD -> Op.Kind.PUT_FIELD;
            case Opcodes.GETSTATIC -> Op.Kind.GET_STATIC;
            case Opcodes.PUTSTATIC -> Op.Kind.PUT_STATIC;
            case Opcodes.CHECKCAST -> Op.Kind.CAST;
            case Opcodes.INSTANCEOF -> Op.Kind.INSTANCE_OF;
            case Opcodes.IFNULL, Opcodes.IFNONNULL, Opcodes.IFEQ, Opcodes.IFNE -> Op.Kind.TEST;
            default -> Op.Kind.OTHER;
        };
    }

    private static void describe(AbstractInsnNode instruction, Op op) {
        if (instruction instanceof MethodInsnNode call) {
            name(op, call.owner, call.name, call.desc);
            op.type = Types.of(Type.getReturnType(call.desc));
        } else if (instruction instanceof FieldInsnNode field) {
            name(op, field.owner, field.name, field.desc);
            op.type = Types.fromDescriptor(field.desc);
        } else if (instruction instanceof InvokeDynamicInsnNode site) {
            name(op, "", site.name, site.desc);
            op.type = Types.of(Type.getReturnType(site.desc));
            op.lambda = Lambda.at(site);
        } else if (instruction instanceof TypeInsnNode typed) {
            op.type = op.opcode == Opcodes.ANEWARRAY ? Types.arrayOf(typed.desc) : typed.desc;
        } else if (instruction instanceof MultiANewArrayInsnNode array) {
            op.type = array.desc;
        } else if (instruction instanceof IntInsnNode number && op.opcode == Opcodes.NEWARRAY) {
            op.type = "[" + "ZCFDBSIJ".charAt(number.operand - Opcodes.T_BOOLEAN);
        } else if (op.kind == Op.Kind.CONSTANT) {
            op.constant = constantOf(instruction);
            op.type = typeOf(op.constant);
        } else {
            op.type = resultOf(op.opcode);
        }
    }

    private static void name(Op op, String owner, String name, String descriptor) {
        op.owner = owner;
        op.name = name;
        op.descriptor = descriptor;
    }

    private static Object constantOf(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof LdcInsnNode ldc) {
            return ldc.cst;
        } else if (instruction instanceof IntInsnNode number) {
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
