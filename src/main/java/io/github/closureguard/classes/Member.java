package io.github.closureguard.classes;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** What fields and methods have in common. There is one object for each, so they compare by identity. */
public abstract class Member {
    public final ClassInfo owner;
    public final String name;
    public final String descriptor;
    public final @Nullable String signature;
    private final int access;
    private List<String> annotations = List.of();

    Member(ClassInfo owner, int access, String name, String descriptor, @Nullable String signature) {
        this.owner = owner;
        this.access = access;
        this.name = owner.share(Objects.requireNonNull(name));
        this.descriptor = owner.share(Objects.requireNonNull(descriptor));
        this.signature = signature == null ? null : owner.share(signature);
    }

    public final boolean has(int accessFlags) {
        return (access & accessFlags) != 0;
    }

    public final boolean isStatic() {
        return has(Opcodes.ACC_STATIC);
    }

    public final boolean isPrivate() {
        return has(Opcodes.ACC_PRIVATE);
    }

    public final boolean isFinal() {
        return has(Opcodes.ACC_FINAL);
    }

    /** The internal names of its annotations, whatever their retention. */
    public final List<String> annotations() {
        return annotations;
    }

    final void annotate(String annotationDescriptor) {
        annotations = new ArrayList<>(annotations);
        annotations.add(Types.fromDescriptor(annotationDescriptor));
    }

    @Override
    public final String toString() {
        return owner.name + "." + name + descriptor;
    }
}
