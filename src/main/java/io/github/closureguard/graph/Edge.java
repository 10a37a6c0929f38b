package io.github.closureguard.graph;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.pointsto.Doubt;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.pointsto.ProgramPoint;
import org.jspecify.annotations.Nullable;

/** One object that a slot may hold. */
public final class Edge {
    public final Node from;
    public final Slot slot;
    public final Node to;
    /** Where it is put there, if that was seen. */
    public final @Nullable ProgramPoint putAt;

    public final Doubts doubts;
    private CaptureGraph.Fate fate;

    Edge(Node from, Slot slot, Node to, @Nullable ProgramPoint putAt, Doubts doubts, CaptureGraph.Fate fate) {
        this.from = from;
        this.slot = slot;
        this.to = to;
        this.putAt = putAt;
        this.doubts = doubts;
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

    /** Whether only the class hierarchy offers the object. */
    public boolean isHypothetical() {
        return doubts.has(Doubt.Kind.ONE_IMPLEMENTATION);
    }
}
