package io.github.closureguard.ir;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** kotlinc tests a {@code lateinit} property for null on each read, only to throw. The user wrote no such test. */
final class KotlinLateinitCheck implements Idiom {
    @Override
    public @Nullable Instruction normalize(Instruction test, Draft draft) {
        if (test.opcode != Opcodes.IFNULL && test.opcode != Opcodes.IFNONNULL) {
            return test;
        }
        JumpInsnNode jump = (JumpInsnNode) draft.code().get(test.index);
        AbstractInsnNode next = test.opcode == Opcodes.IFNULL ? jump.label : jump.getNext();
        while (next != null
                && (next.getOpcode() < 0 || next.getOpcode() == Opcodes.POP || next.getOpcode() == Opcodes.LDC)) {
            next = next.getNext();
        }
        return next instanceof MethodInsnNode call && call.name.equals("throwUninitializedPropertyAccessException")
                ? null
                : test;
    }
}
