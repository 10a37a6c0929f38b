package io.github.closureguard.classes;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** A declared field. */
public final class FieldInfo extends Member {
    private volatile @Nullable GenericType genericType;

    FieldInfo(ClassInfo owner, int access, String name, String descriptor, @Nullable String signature) {
        super(owner, access, name, descriptor, signature);
    }

    public boolean isTransient() {
        return has(Opcodes.ACC_TRANSIENT);
    }

    /** The declared type, in the form of {@link Types}. */
    public String type() {
        return genericType().type();
    }

    public GenericType genericType() {
        GenericType known = genericType;
        if (known == null) {
            known = GenericType.of(Types.fromDescriptor(descriptor), signature);
            genericType = known;
        }
        return known;
    }
}
