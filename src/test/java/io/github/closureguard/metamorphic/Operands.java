package io.github.closureguard.metamorphic;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Detours for each argument, each value that is stored in a field, and each result. */
final class Operands {
    private interface Detour {
        void append(InsnList code, ClassNode type, Type operand, int line);
    }

    private Operands() {}

    /** {@code send(value)} becomes {@code var copy = value; send(copy)}. */
    static void copyToLocals(Classes classes) {
        reroute(classes, (code, type, operand, line) -> {});
    }

    /** {@code send(value)} becomes {@code send(same(value))}. A class has one such helper for each type. */
    static void passThroughHelpers(Classes classes) {
        Map<String, MethodNode> helpers = new HashMap<>();
        reroute(classes, (code, type, operand, line) -> {
            if (Bytecode.isReference(operand)) {
                MethodNode helper =
                        helpers.computeIfAbsent(type.name + " " + operand, _ -> addIdentity(type, operand, line));
                code.add(Bytecode.callStatic(type, helper));
            }
        });
    }

    private static void reroute(Classes classes, Detour detour) {
        classes.forEachWrittenMethod((type, method) -> {
            for (AbstractInsnNode user : method.instructions.toArray()) {
                InsnList code = Bytecode.reload(
                        method,
                        operandsOf(user, method, classes),
                        (loaded, operand) -> detour.append(loaded, type, operand, Bytecode.lineOf(user)));
                method.instructions.insertBefore(user, code);
            }
        });
    }

    private static Type[] operandsOf(AbstractInsnNode user, MethodNode method, Classes classes) {
        if (user instanceof MethodInsnNode call && SourceCode.isWritten(call, classes)) {
            return Type.getArgumentTypes(call.desc);
        }
        boolean stores = user.getOpcode() == PUTFIELD || user.getOpcode() == PUTSTATIC;
        if (stores && user instanceof FieldInsnNode store && SourceCode.isWritten(store)) {
            return new Type[] {Type.getType(store.desc)};
        }
        return user.getOpcode() == ARETURN ? new Type[] {Type.getReturnType(method.desc)} : new Type[0];
    }

    private static MethodNode addIdentity(ClassNode type, Type operand, int line) {
        MethodNode helper = Bytecode.addHelper(type, "same", Type.getMethodDescriptor(operand, operand), line);
        helper.visitVarInsn(ALOAD, 0);
        helper.visitInsn(ARETURN);
        return helper;
    }
}
