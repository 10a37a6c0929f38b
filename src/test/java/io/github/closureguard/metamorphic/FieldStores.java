package io.github.closureguard.metamorphic;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.RETURN;

import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** {@code owner.field = value} becomes {@code store(owner, value)}, with a helper for each store. */
final class FieldStores {
    private FieldStores() {}

    static void extract(Classes classes) {
        classes.forEachWrittenMethod((type, method) -> {
            // Until it has called its super constructor, a constructor may not pass `this` on.
            int unconstructed = method.name.equals("<init>") ? 1 : 0;
            boolean mayPassThis = unconstructed == 0;
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction.getOpcode() == NEW) {
                    unconstructed++;
                } else if (instruction instanceof MethodInsnNode call && call.name.equals("<init>")) {
                    unconstructed--;
                    mayPassThis |= unconstructed == 0;
                } else if (mayPassThis && instruction instanceof FieldInsnNode store && isMovable(store, classes)) {
                    method.instructions.set(store, Bytecode.callStatic(type, addHelper(type, store)));
                }
            }
        });
    }

    private static boolean isMovable(FieldInsnNode store, Classes classes) {
        return store.getOpcode() == PUTFIELD
                && SourceCode.isWritten(store)
                && classes.named(store.owner).stream()
                        .flatMap(owner -> owner.fields.stream())
                        .anyMatch(field -> field.name.equals(store.name) && (field.access & ACC_FINAL) == 0);
    }

    private static MethodNode addHelper(ClassNode type, FieldInsnNode store) {
        Type value = Type.getType(store.desc);
        String descriptor = Type.getMethodDescriptor(Type.VOID_TYPE, Type.getObjectType(store.owner), value);
        MethodNode helper = Bytecode.addHelper(type, "store", descriptor, Bytecode.lineOf(store));
        helper.visitVarInsn(ALOAD, 0);
        helper.visitVarInsn(value.getOpcode(ILOAD), 1);
        helper.visitFieldInsn(PUTFIELD, store.owner, store.name, store.desc);
        helper.visitInsn(RETURN);
        return helper;
    }
}
