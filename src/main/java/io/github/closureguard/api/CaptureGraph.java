package io.github.closureguard.api;

import java.util.List;

/**
 * The objects that a closure holds. The graph may have cycles.
 *
 * @param nodes the objects; the first is the closure itself, and edges refer to them by index
 * @param edges the references, in field order. A field that may hold one of several objects has an edge for each
 */
public record CaptureGraph(List<Node> nodes, List<Edge> edges) {
    /** What the closure weighs, with all that it holds. */
    public Size size() {
        return nodes.isEmpty() ? Size.NONE : nodes.getFirst().size();
    }

    /**
     * An object, or a primitive value.
     *
     * @param type its qualified source name
     * @param bytecodeType its name in class files
     * @param verdict about this object alone, whatever it holds
     * @param note why the verdict is what it is, or why nothing is shown below it; may be empty
     * @param size what it adds to the stream; an element that a loop makes stands for all that the loop makes
     */
    public record Node(String type, String bytecodeType, Verdict verdict, String note, Size size) {
        /** The note on a field that holds nothing yet. */
        public static final String NULL = "null when shipped";

        /** An object that was not weighed. */
        public Node(String type, String bytecodeType, Verdict verdict, String note) {
            this(type, bytecodeType, verdict, note, Size.NONE);
        }
    }

    /**
     * A reference from one object to another.
     *
     * @param name the variable or field as in source
     * @param bytecodeName its name in class files
     * @param read whether worker code reads it, or hands its holder to code that cannot be followed
     * @param failing whether it lies on the path of a finding
     */
    public record Edge(
            int from, int to, String name, String bytecodeName, Kind kind, Fate fate, boolean read, boolean failing) {}

    public enum Verdict {
        SERIALIZABLE,
        NOT_SERIALIZABLE,
        UNKNOWN
    }

    public enum Kind {
        /** A local variable that a closure uses. */
        CAPTURE,
        /** The enclosing instance, or an enclosing closure. */
        OUTER,
        FIELD,
        /** The content of an array, collection, map or option. */
        ELEMENT,
        /** What {@code writeObject}, {@code writeExternal} or {@code writeReplace} hands to the stream. */
        WRITTEN
    }

    public enum Fate {
        SHIPPED,
        /** Set to null by the engine's closure cleaner. */
        CLEANED,
        /** Skipped by the stream: transient, or declared by a superclass that is not serializable. */
        SKIPPED
    }
}
