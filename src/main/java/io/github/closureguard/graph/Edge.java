package io.github.closureguard.graph;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.pointsto.ProgramPoint;
import org.jspecify.annotations.Nullable;

/** One object that a slot may hold. */
public final class Edge {
    public final Node from;
    public final Slot slot;
    public final Node to;
    /** Where it is put there, if that was seen. */
    public final @Nullable ProgramPoint putAt;

    public final Doubt doubt;
    private CaptureGraph.Fate fate;

    /** Why the slot may hold something else. */
    public enum Doubt {
        NONE,
        /** The method that sets it may not have run. */
        MAY_BE_UNSET,
        /** A container sets it, perhaps to a proxy. */
        INJECTED,
        /** It is only one of the classes that implement the declared type. */
        ONE_IMPLEMENTATION
    }

    Edge(Node from, Slot slot, Node to, @Nullable ProgramPoint putAt, Doubt doubt, CaptureGraph.Fate fate) {
        this.from = from;
        this.slot = slot;
        this.to = to;
        this.putAt = putAt;
        this.doubt = doubt;
        this.fate = fate;
    }

    public CaptureGraph.Fate fate() {
        return fate;
    }

    public boolean isShipped() {
        return fate == CaptureGraph.Fate.SHIPPED;
    }

    public boolean isOuter() {
        return slot.kind() == CaptureGraph.Kind.OUTER;
    }

    /** Sets the slot to null, as a closure cleaner does. */
    public void clean() {
        fate = CaptureGraph.Fate.CLEANED;
    }
}
