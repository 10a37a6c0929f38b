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
    private final ClassInfo type;
    /** A class uses the same members over and over. */
    private final @Nullable Reference[] recent = new Reference[256];

    ReferenceScanner(ClassInfo type) {
        super(Opcodes.ASM9);
        this.type = type;
        methods = type.methods().iterator();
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
        return new MethodVisitor(api) {
            @Override
            public void visitEnd() {
                method.references = List.copyOf(references);
            }

            @Override
            public void visitMethodInsn(
                    int opcode, String owner, String callee, String memberType, boolean isInterface) {
                references.add(reference(opcode, owner, callee, memberType));
            }

            @Override
            public void visitFieldInsn(int opcode, String owner, String field, String memberType) {
                references.add(reference(opcode, owner, field, memberType));
            }

            @Override
            public void visitInvokeDynamicInsn(String site, String memberType, Handle bootstrap, Object... arguments) {
                if (bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                        && arguments[1] instanceof Handle target) {
                    references.add(
                            reference(Opcodes.INVOKEDYNAMIC, target.getOwner(), target.getName(), target.getDesc()));
                }
            }
        };
    }

    private Reference reference(int opcode, String owner, String name, String descriptor) {
        int slot = (31 * owner.hashCode() + name.hashCode()) & (recent.length - 1);
        Reference known = recent[slot];
        if (known == null
                || known.opcode() != opcode
                || !known.names(name, descriptor)
                || !known.owner().equals(owner)) {
            known = new Reference(opcode, type.share(owner), type.share(name), type.share(descriptor));
            recent[slot] = known;
        }
        return known;
    }
}
