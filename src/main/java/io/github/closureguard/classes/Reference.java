package io.github.closureguard.classes;

import org.objectweb.asm.Opcodes;

/**
 * A use of a member by a method's code.
 *
 * @param opcode the instruction; {@code INVOKEDYNAMIC} for a lambda, and the member is then its implementation
 */
public record Reference(int opcode, String owner, String name, String descriptor) {
    public boolean isCall() {
        return opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEINTERFACE;
    }

    public boolean isLambda() {
        return opcode == Opcodes.INVOKEDYNAMIC;
    }

    public boolean isWrite() {
        return opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC;
    }

    public boolean names(String memberName, String memberDescriptor) {
        return name.equals(memberName) && descriptor.equals(memberDescriptor);
    }
}
