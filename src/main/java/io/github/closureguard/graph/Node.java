package io.github.closureguard.graph;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Doubts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object in a {@link Graph}. */
public final class Node {
    public final AbstractObject value;
    public final List<Edge> edges = new ArrayList<>(0);

    /** The nodes with an edge to it, unless it is plain. */
    final List<Node> holders = new ArrayList<>(0);

    Judgement judgement;
    /** Whether {@code writeReplace} sends another object in its place. */
    boolean replaced;

    boolean enumerated;

    /** The doubts on the surest way to it that is known, those about the sink included. */
    Doubts doubts = Doubts.NONE;

    /** The node through which it was first reached. */
    @Nullable
    Node firstHolder;

    Node(AbstractObject value, Judgement judgement) {
        this.value = value;
        this.judgement = judgement;
    }

    void add(Edge edge) {
        edges.add(edge);
        if (edge.to.judgement != Judgement.PLAIN) {
            edge.to.holders.add(this);
        }
    }

    public String type() {
        return value.type();
    }

    public Judgement judgement() {
        return judgement;
    }

    public boolean isBad() {
        return judgement.verdict == CaptureGraph.Verdict.NOT_SERIALIZABLE;
    }

    public boolean isNull() {
        return value.kind == AbstractObject.Kind.NULL;
    }

    /** For an untraced object of an abstract type: whether each class that it can have is in the graph beside it. */
    public boolean isEnumerated() {
        return enumerated;
    }
}
