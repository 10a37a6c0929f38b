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

/**
 * One object or primitive that an expression may yield, with the type by which it is known there and the doubts that
 * it has picked up on the way. Within one solver, the same object always has the same {@link #identity}.
 */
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

    public final Doubts doubts;

    /** The same object, before any cast or declaration told more about its type, and with no doubts. */
    public final AbstractObject identity;

    /** The same object under this type, with no doubts. */
    public final AbstractObject undoubted;

    /** The root context whose callers would tell more about it. */
    @Nullable
    Context openIn;

    @Nullable
    Effect effect;

    /** The object whose field or content it is; for a modelled result, the receiver of the call. */
    @Nullable
    AbstractObject holder;

    @Nullable
    FieldInfo field;

    /** For the result of a call that is not followed: the receiver that callers would tell more about. */
    @Nullable
    AbstractObject derivedFrom;

    boolean received;

    /** For an {@linkplain PointsToSolver#exemplar exemplar}, the point at which it was first asked for. */
    @Nullable
    ProgramPoint firstWanted;

    private @Nullable List<AbstractObject> narrowed;

    AbstractObject(Kind kind, GenericType declared, @Nullable ProgramPoint origin) {
        this.kind = kind;
        this.declared = declared;
        this.origin = origin;
        doubts = Doubts.NONE;
        identity = this;
        undoubted = this;
        AbstractObject born = origin == null ? null : origin.context().root.self;
        openIn = born == null ? null : born.openIn;
    }

    private AbstractObject(AbstractObject same, GenericType declared, Doubts doubts) {
        kind = same.kind;
        this.declared = declared;
        this.doubts = doubts;
        origin = same.origin;
        identity = same.identity;
        undoubted = doubts.isEmpty() ? this : same.undoubted;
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
                return known.doubted(doubts);
            }
        }
        AbstractObject value = new AbstractObject(this, type, Doubts.NONE);
        identity.narrowed.add(value);
        return value.doubted(doubts);
    }

    /** The same object, with these doubts too. */
    public AbstractObject doubted(Doubts more) {
        return more.isWithin(doubts) ? this : new AbstractObject(this, declared, doubts.and(more));
    }

    /** If it is an exemplar or a part of one, a point that stands for all after the exemplar's making; else null. */
    @Nullable
    ProgramPoint timeOfExemplar() {
        AbstractObject whole = origin != null ? origin.context().root.self : holder;
        return whole != null ? whole.timeOfExemplar() : identity.firstWanted;
    }

    /** Whether what is known about it is of use only under the call chain that it was met on. */
    boolean isPassing() {
        return timeOfExemplar() == null;
    }

    /** Whether it stands for what a search did not get to. */
    public boolean isGap() {
        return doubts.has(Doubt.Kind.GAP);
    }

    /** Whether an engine has read it from a stream, and called its life-cycle methods. */
    public boolean isReceived() {
        return identity.received;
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

    /** Whether it is untraced because it is, or sits inside, a parameter of the root context. */
    public boolean isGivenTo(Context root) {
        Input input = kind == Kind.UNTRACED ? inputOf(root) : null;
        return input != null && input.direct;
    }

    /**
     * The parameter of a root context that an object comes with.
     *
     * @param position negative if it may be any of them
     * @param direct false if a call that is not followed lies between the parameter and the object
     */
    public record Input(int position, boolean direct) {}

    /** How the root's callers would tell more about it; null if they would not. */
    public @Nullable Input inputOf(Context root) {

        boolean direct = true;
        AbstractObject value = identity;
        while (value != null && value.openIn == root) {
            ProgramPoint at = value.origin;
            if (at != null && at.context() == root && at.instruction().kind == Instruction.Kind.PARAMETER) {
                return new Input(at.instruction().position(), direct);
            }

            AbstractObject born = at == null ? null : at.context().root.self;
            direct &= at == null || at.instruction().kind == Instruction.Kind.PARAMETER;
            AbstractObject source = value.source();
            value = born != null ? born.identity : source == null ? null : source.identity;
        }
        return openIn == root ? new Input(-1, false) : null;
    }

    /** Whether it is null, zero or false. */
    public boolean isDefault() {
        return kind == Kind.NULL
                || (kind == Kind.CONSTANT
                        && origin != null
                        && origin.instruction().isDefault());
    }

    public boolean isClosure(TypeFacts types) {
        return kind == Kind.LAMBDA || (kind != Kind.NULL && types.shape(type()) != null);
    }

    /** Whether it is a lambda, or an object that implements a function type. */
    public boolean isFunction(TypeFacts types) {
        return kind == Kind.LAMBDA || types.implementsFunction(type());
    }

    @Override
    public String toString() {
        return kind + " " + type() + (doubts.isEmpty() ? "" : " " + doubts);
    }

    /** The field that it is known only as the content of; else null. */
    public @Nullable FieldInfo field() {
        return field;
    }

    /** The object that holds it, or whose method yields it, where it is known only through that; else null. */
    public @Nullable AbstractObject source() {
        return identity.derivedFrom != null ? identity.derivedFrom : holder;
    }
}
