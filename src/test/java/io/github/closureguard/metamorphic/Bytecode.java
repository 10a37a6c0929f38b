package io.github.closureguard.metamorphic;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ISTORE;

import java.util.function.BiConsumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The pieces that several rewrites need. */
final class Bytecode {
    private Bytecode() {}

    /** Adds a private static method, whose code the caller goes on to write. */
    static MethodNode addHelper(ClassNode type, String prefix, String descriptor, int line) {
        MethodNode helper =
                new MethodNode(ACC_PRIVATE | ACC_STATIC, prefix + type.methods.size(), descriptor, null, null);
        Label start = new Label();
        helper.visitLabel(start);
        helper.visitLineNumber(line, start);
        type.methods.add(helper);
        return helper;
    }

    static MethodInsnNode callStatic(ClassNode type, MethodNode method) {
        return new MethodInsnNode(
                INVOKESTATIC, type.name, method.name, method.desc, (type.access & ACC_INTERFACE) != 0);
    }

    static int lineOf(AbstractInsnNode instruction) {
        for (AbstractInsnNode at = instruction; at != null; at = at.getPrevious()) {
            if (at instanceof LineNumberNode number) {
                return number.line;
            }
        }
        return 0;
    }

    /** Moves the operands on top of the stack to unused locals, and loads them again, each followed by more code. */
    static InsnList reload(MethodNode method, Type[] operands, BiConsumer<InsnList, Type> afterEach) {
        InsnList code = new InsnList();
        int local = method.maxLocals;
        for (Type operand : operands) {
            code.insert(new VarInsnNode(operand.getOpcode(ISTORE), local));
            code.add(new VarInsnNode(operand.getOpcode(ILOAD), local));
            afterEach.accept(code, operand);
            local += operand.getSize();
        }
        return code;
    }

    static boolean isReference(Type type) {
        return type.getSort() >= Type.ARRAY;
    }
}
