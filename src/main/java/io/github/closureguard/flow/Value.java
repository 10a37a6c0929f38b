package io.github.closureguard.flow;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.models.Effect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One object or primitive that an expression may yield. Within one {@link Flow}, values compare by identity. */
public final class Value {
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
    public final @Nullable Moment origin;
    /** The same object, before any cast or declaration told more about its type. */
    public final Value identity;

    /** The root frame whose callers would tell more about it. */
    @Nullable
    Frame openIn;

    @Nullable
    Effect effect;
    /** For an untraced value in a field or container: the object that holds it. */
    @Nullable
    Value holder;

    @Nullable
    FieldInfo field;

    private @Nullable List<Value> narrowed;

    Value(Kind kind, GenericType declared, @Nullable Moment origin) {
        this.kind = kind;
        this.declared = declared;
        this.origin = origin;
        identity = this;
        Value born = origin == null ? null : origin.frame().root.self;
        openIn = born == null ? null : born.openIn;
    }

    private Value(Value same, GenericType declared) {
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
    Value as(GenericType type) {
        if (identity.narrowed == null) {
            identity.narrowed = new ArrayList<>(1);
        }
        for (Value known : identity.narrowed) {
            if (known.type().equals(type.type())
                    && known.declared.arguments().size() == type.arguments().size()) {
                return known;
            }
        }
        Value value = new Value(this, type);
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
        return kind == Kind.LAMBDA && origin != null ? origin.op().lambda : null;
    }

    public boolean isOpenIn(Frame root) {
        return openIn == root;
    }

    /** Whether it is a parameter of the root frame, or sits in a field or container close behind one. */
    public boolean isGivenTo(Frame root) {
        return parameterOf(root) != null;
    }

    /** Whether the place that makes the root frame's receiver may tell more about it. */
    public boolean mayComeWithReceiver(Frame root) {
        Op parameter = parameterOf(root);
        return openIn == root && (parameter == null || parameter.isParameter(0));
    }

    private @Nullable Op parameterOf(Frame root) {
        Value value = this;
        for (int hops = 0; value != null && hops < 3 && kind == Kind.UNTRACED && openIn == root; hops++) {
            Moment origin = value.origin;
            if (origin != null && origin.frame() == root) {
                return origin.op().kind == Op.Kind.PARAMETER ? origin.op() : null;
            }
            value = origin == null
                    ? value.holder
                    : origin.op().kind == Op.Kind.PARAMETER ? origin.frame().root.self : null;
        }
        return null;
    }

    /** Whether it is null, zero or false. */
    public boolean isDefault() {
        return kind == Kind.NULL
                || (kind == Kind.CONSTANT && origin != null && origin.op().isDefault());
    }

    @Override
    public String toString() {
        return kind + " " + type();
    }
}
