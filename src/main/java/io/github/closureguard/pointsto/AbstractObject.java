package io.github.closureguard.pointsto;

import io.github.closureguard.calls.TypeFacts;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Effect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One object or primitive that an expression may yield. Within one {@link PointsToSolver}, values compare by identity. */
public final class AbstractObject {
    public enum Kind {
        NULL,
        CONSTANT,
        /** An object or array whose allocation was traced. */
        ALLOCATED,
        LAMBDA,
        /** A Scala or Kotlin {@code object}, or another class with one instance. */
        SINGLETON,
        /** What a library method makes, by its model. */
        MODELLED,
        /** Only its declared type is known. */
        UNTRACED
    }

    public final Kind kind;
    public final GenericType declared;
    /** Where it is made, or where it comes into sight. Null for a singleton and for what a field holds. */
    public final @Nullable ProgramPoint origin;
    /** The same object, before any cast or declaration told more about its type. */
    public final AbstractObject identity;

    /** The root context whose callers would tell more about it. */
    @Nullable
    Context openIn;

    @Nullable
    Effect effect;
    /** For an untraced value in a field or container: the object that holds it. */
    @Nullable
    AbstractObject holder;

    @Nullable
    FieldInfo field;

    private @Nullable List<AbstractObject> narrowed;

    AbstractObject(Kind kind, GenericType declared, @Nullable ProgramPoint origin) {
        this.kind = kind;
        this.declared = declared;
        this.origin = origin;
        identity = this;
        AbstractObject born = origin == null ? null : origin.context().root.self;
        openIn = born == null ? null : born.openIn;
    }

    private AbstractObject(AbstractObject same, GenericType declared) {
        kind = same.kind;
        this.declared = declared;
        origin = same.origin;
        identity = same.identity;
        openIn = same.openIn;
        effect = same.effect;
        holder = same.holder;
        field = same.field;
    }

    /** The same object under a more telling type. */
    AbstractObject as(GenericType type) {
        if (identity.narrowed == null) {
            identity.narrowed = new ArrayList<>(1);
        }
        for (AbstractObject known : identity.narrowed) {
            if (known.type().equals(type.type())
                    && known.declared.arguments().size() == type.arguments().size()) {
                return known;
            }
        }
        AbstractObject value = new AbstractObject(this, type);
        identity.narrowed.add(value);
        return value;
    }

    public String type() {
        return declared.type();
    }

    /** Whether {@link #type} is its very class; for a lambda, the interface that it was written for. */
    public boolean isExact() {
        return kind != Kind.UNTRACED && (effect == null || effect.kind() == Effect.Kind.INSTANCE);
    }

    public boolean isModelledAs(Effect.Kind modelled) {
        return effect != null && effect.kind() == modelled;
    }

    public @Nullable Lambda lambda() {
        return kind == Kind.LAMBDA && origin != null ? origin.instruction().lambda() : null;
    }

    public boolean isOpenIn(Context root) {
        return openIn == root;
    }

    /** Whether it is a parameter of the root context, or sits in a field or container close behind one. */
    public boolean isGivenTo(Context root) {
        return parameterOf(root) != null;
    }

    /** Whether the place that makes the root context's receiver may tell more about it. */
    public boolean mayComeWithReceiver(Context root) {
        Instruction parameter = parameterOf(root);
        return openIn == root && (parameter == null || parameter.isParameter(0));
    }

    private @Nullable Instruction parameterOf(Context root) {
        AbstractObject value = this;
        for (int hops = 0; value != null && hops < 3 && kind == Kind.UNTRACED && openIn == root; hops++) {
            ProgramPoint origin = value.origin;
            if (origin != null && origin.context() == root) {
                return origin.instruction().kind == Instruction.Kind.PARAMETER ? origin.instruction() : null;
            }
            value = origin == null
                    ? value.holder
                    : origin.instruction().kind == Instruction.Kind.PARAMETER ? origin.context().root.self : null;
        }
        return null;
    }

    /** Whether it is null, zero or false. */
    public boolean isDefault() {
        return kind == Kind.NULL
                || (kind == Kind.CONSTANT
                        && origin != null
                        && origin.instruction().isDefault());
    }

    @Override
    public String toString() {
        return kind + " " + type();
    }

    public boolean isClosure(TypeFacts types) {
        return kind == Kind.LAMBDA || (kind != Kind.NULL && types.shape(type()) != null);
    }

    /** Whether it is a lambda, or an object that implements a function type. */
    public boolean isFunction(TypeFacts types) {
        return kind == Kind.LAMBDA || types.implementsFunction(type());
    }
}
