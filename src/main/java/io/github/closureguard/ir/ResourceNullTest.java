package io.github.closureguard.ir;

import org.objectweb.asm.Opcodes;

/** For {@code try (resource)}, javac tests the variable before it closes it, even if it holds a new object. */
final class ResourceNullTest implements Idiom {
    @Override
    public Instruction normalize(Instruction test, Draft draft) {
        if ((test.opcode == Opcodes.IFNULL || test.opcode == Opcodes.IFNONNULL)
                && test.operands[0].length == 1
                && test.operands[0][0].kind == Instruction.Kind.NEW) {
            draft.controlFlow().decide(test.index, test.opcode == Opcodes.IFNONNULL);
        }
        return test;
    }
}
