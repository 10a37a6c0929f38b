package io.github.closureguard.pointsto;

import io.github.closureguard.api.Severity;
import io.github.closureguard.ir.Site;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A set of doubts, with at most one of each kind. Following a value only ever adds to it. */
public final class Doubts {
    public static final Doubts NONE = new Doubts(0, List.of());

    private final int kinds;
    private final List<Doubt> members;

    private Doubts(int kinds, List<Doubt> members) {
        this.kinds = kinds;
        this.members = members;
    }

    public static Doubts of(Doubt.Kind kind) {
        return of(kind, "", null);
    }

    public static Doubts of(Doubt.Kind kind, String subject, @Nullable Site site) {
        return new Doubts(bitOf(kind), List.of(new Doubt(kind, subject, site)));
    }

    @SuppressWarnings("EnumOrdinal") // The bits never leave this class.
    private static int bitOf(Doubt.Kind kind) {
        return 1 << kind.ordinal();
    }

    /** A doubt in the words of a model or a rule; none for an empty text. */
    public static Doubts stated(String reason) {
        return reason.isEmpty() ? NONE : of(Doubt.Kind.STATED, reason, null);
    }

    public Doubts and(Doubts more) {
        if (more.isWithin(this)) {
            return this;
        } else if (isEmpty()) {
            return more;
        }
        List<Doubt> union = new ArrayList<>(members);
        for (Doubt doubt : more.members) {
            if (!has(doubt.kind())) {
                union.add(doubt);
            }
        }
        return new Doubts(kinds | more.kinds, union);
    }

    public boolean isEmpty() {
        return kinds == 0;
    }

    public boolean has(Doubt.Kind kind) {
        return (kinds & bitOf(kind)) != 0;
    }

    public @Nullable Doubt get(Doubt.Kind kind) {
        for (Doubt doubt : members) {
            if (doubt.kind() == kind) {
                return doubt;
            }
        }
        return null;
    }

    /** In the order in which they arose. */
    public List<Doubt> all() {
        return members;
    }

    boolean isWithin(Doubts other) {
        return (kinds & ~other.kinds) == 0;
    }

    /** Whether they leave more of a finding than the others do. */
    public boolean areFewerThan(Doubts others) {
        return weight() < others.weight();
    }

    private int weight() {
        return isEmpty() ? 0 : Integer.bitCount(kinds) + (severity() == null ? Integer.SIZE : 0);
    }

    /**
     * The severity of a finding whose witness has these doubts; null if there is to be no finding. A warning must be
     * right more often than not, which one with two separate doubts is not.
     */
    public @Nullable Severity severity() {
        int warnings = 0;
        boolean note = false;
        for (Doubt doubt : members) {
            Doubt.Ceiling ceiling = doubt.kind().ceiling;
            if (ceiling == Doubt.Ceiling.SILENCE) {
                return null;
            }
            warnings += ceiling == Doubt.Ceiling.WARNING ? 1 : 0;
            note |= ceiling == Doubt.Ceiling.NOTE;
        }
        if (warnings > 1) {
            return null;
        }
        return note ? Severity.NOTE : warnings == 0 ? Severity.ERROR : Severity.WARNING;
    }

    @Override
    public String toString() {
        return members.toString();
    }
}
