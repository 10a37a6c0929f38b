package io.github.closureguard.classes;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/** A declared method. Its code is parsed only on demand. */
public final class MethodInfo extends Member {
    public static final String CONSTRUCTOR = "<init>";
    public static final String STATIC_INITIALIZER = "<clinit>";

    final int index;
    List<Reference> references = List.of();

    private volatile @Nullable List<GenericType> genericTypes;

    MethodInfo(ClassInfo owner, int index, int access, String name, String descriptor, @Nullable String signature) {
        super(owner, access, name, descriptor, signature);
        this.index = index;
    }

    public boolean isConstructor() {
        return name.equals(CONSTRUCTOR);
    }

    public boolean hasCode() {
        return !has(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE);
    }

    public boolean isOverridable() {
        return !has(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL)
                && !isConstructor()
                && !owner.has(Opcodes.ACC_FINAL);
    }

    /** The calls, lambdas and field accesses in its code. */
    public List<Reference> references() {
        owner.scanReferences();
        return references;
    }

    /** Whether its code has a {@link Reference} to a member of this name and descriptor. */
    public boolean uses(String memberName, String memberDescriptor) {
        List<Reference> all = references();
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i).names(memberName, memberDescriptor)) {
                return true;
            }
        }
        return false;
    }

    /** Its parameters' types and then its result's; empty if none of them has type arguments. */
    List<GenericType> genericTypes() {
        List<GenericType> known = genericTypes;
        if (known == null) {
            known = signature == null || signature.lastIndexOf('<') <= 0 ? List.of() : GenericType.parse(signature);
            genericTypes = known;
        }
        return known;
    }

    /** A fresh copy of its instructions; null if it has none, or they cannot be read. */
    public @Nullable MethodNode parse() {
        return hasCode() ? owner.parse(this) : null;
    }
}
