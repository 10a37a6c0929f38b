package io.github.closureguard.graph;

import io.github.closureguard.api.CaptureGraph;

/** Whether an object can be written, whatever it holds, and why. */
public enum Judgement {
    /** Nothing inside it matters: a primitive, a string or an enum. */
    PLAIN(CaptureGraph.Verdict.SERIALIZABLE, ""),
    NULL(CaptureGraph.Verdict.SERIALIZABLE, CaptureGraph.Node.NULL),
    SERIALIZABLE(CaptureGraph.Verdict.SERIALIZABLE, ""),
    /** The models vouch for what its library classes hold. */
    SAFE(CaptureGraph.Verdict.SERIALIZABLE, "made to be shipped"),
    UNTRACED(CaptureGraph.Verdict.UNKNOWN, "its class was not traced"),
    NOT_FOLLOWED(CaptureGraph.Verdict.UNKNOWN, "not followed"),
    MISSING(CaptureGraph.Verdict.UNKNOWN, "not on the class path"),
    PLAIN_LAMBDA(CaptureGraph.Verdict.NOT_SERIALIZABLE, "a plain lambda"),
    VIEW(CaptureGraph.Verdict.NOT_SERIALIZABLE, "a library's view or helper"),
    REFUSES(CaptureGraph.Verdict.NOT_SERIALIZABLE, "its write hook throws"),
    UNREGISTERED(CaptureGraph.Verdict.NOT_SERIALIZABLE, "never registered"),
    NOT_SERIALIZABLE(CaptureGraph.Verdict.NOT_SERIALIZABLE, "");

    public final CaptureGraph.Verdict verdict;
    public final String note;

    Judgement(CaptureGraph.Verdict verdict, String note) {
        this.verdict = verdict;
        this.note = note;
    }
}
