package io.github.closureguard.classes;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Lists the {@link Reference}s of each method of a class. */
final class ReferenceScanner extends ClassVisitor {
    private final Iterator<MethodInfo> methods;

    ReferenceScanner(List<MethodInfo> methods) {
        super(Opcodes.ASM9);
        this.methods = methods.iterator();
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String[] exceptions) {
        MethodInfo method = methods.next();
        // Generated: it repeats each serializable lambda of the class.
        if (name.equals("$deserializeLambda$")) {
            return null;
        }
        List<Reference> references = new ArrayList<>();
        method.references = references;
        return new MethodVisitor(api) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String callee, String type, boolean isInterface) {
                references.add(new Reference(opcode, owner, callee, type));
            }

            @Override
            public void visitFieldInsn(int opcode, String owner, String field, String type) {
                references.add(new Reference(opcode, owner, field, type));
            }

            @Override
            public void visitInvokeDynamicInsn(String site, String type, Handle bootstrap, Object... arguments) {
                if (bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                        && arguments[1] instanceof Handle target) {
                    references.add(new Reference(
                            Opcodes.INVOKEDYNAMIC, target.getOwner(), target.getName(), target.getDesc()));
                }
            }
        };
    }
}
