package io.github.closureguard.rules;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Models;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.sinks.SinkSite;
import io.github.closureguard.worker.Shipment;
import java.util.List;

/** The fix that fits a capture, in the language of the closure's source. */
public final class Advice {
    private final Shipment shipment;
    private final SourceNames names;

    public Advice(Shipment shipment) {
        this.shipment = shipment;
        names = shipment.program.names;
    }

    private Language language(Node node) {
        ProgramPoint made = node.value.origin == null ? null : node.value.origin.nearestChecked();
        return Language.of((made == null ? shipment.at : made).context().method().owner);
    }

    String forUnserializable(Node culprit, List<Edge> path) {
        if (culprit.judgement() == Judgement.UNREGISTERED) {
            return "Register it with its context, before the closure is handed over.";
        }
        for (int i = 0; i < path.size(); i++) {
            Edge edge = path.get(i);
            Shape shape = shipment.shape(edge.to);
            boolean needless = i + 1 == path.size() || !shipment.worker().isRead(path.get(i + 1));
            if (edge.isOuter()
                    && (shape == null || !shape.isLiteral())
                    && needless
                    && shipment.isUsersCode(edge.from)) {
                return forEnclosingInstance(edge);
            }
        }
        String type = names.simpleType(culprit.type());
        Language language = language(culprit);
        if (culprit.judgement() == Judgement.PLAIN_LAMBDA && Shipment.madeAt(culprit) != null) {
            return switch (language) {
                case JAVA ->
                    "Write the lambda for an interface that extends Serializable, or cast it: `(" + type
                            + (isGeneric(culprit) ? "<...>" : "") + " & Serializable)`.";
                case KOTLIN ->
                    "Annotate the lambda with `@JvmSerializableLambda`, or write it directly for a Serializable interface.";
                case SCALA -> "Write `new " + type + " with Serializable { ... }` in place of the function literal.";
            };
        }
        if (culprit.judgement() == Judgement.PLAIN_LAMBDA
                || (culprit.judgement() == Judgement.VIEW && shipment.isFunction(culprit))) {
            return "Write this function yourself, as a serializable lambda or class, in place of the library's.";
        }
        if (culprit.judgement() == Judgement.VIEW) {
            return switch (language) {
                case JAVA -> "Copy it into a collection of its own, such as an `ArrayList` or a `HashSet`.";
                case KOTLIN -> "Copy it first, with `toList()`, `toSet()` or `toMap()`.";
                case SCALA -> "Copy it into a strict collection first, with `.map(identity)` or `.toList`.";
            };
        }
        return forObject(culprit, path, type);
    }

    private boolean isGeneric(Node function) {
        ClassInfo type = shipment.program.hierarchy.find(function.type());
        for (MethodInfo method : type == null ? List.<MethodInfo>of() : type.methods()) {
            if (!method.hasCode() && method.signature != null) {
                return true;
            }
        }
        return false;
    }

    private String forObject(Node culprit, List<Edge> path, String type) {
        Models models = shipment.program.models;
        boolean ownClass =
                shipment.program.libraries.checked(culprit.type()) != null && !models.is(culprit.type(), Keyword.NEVER);
        Edge holder = null;
        for (Edge edge : path) {
            FieldInfo field = edge.slot.field();
            boolean inOwnClass = field != null && field.owner.checked && edge.slot.kind() == CaptureGraph.Kind.FIELD;
            holder = inOwnClass || (edge.slot.kind() == CaptureGraph.Kind.CAPTURE && shipment.isUsersCode(edge.from))
                    ? edge
                    : holder;
        }
        String other;
        if (holder == null) {
            other = "ship the plain data that it is made from, and build it on the worker.";
        } else if (holder.slot.kind() == CaptureGraph.Kind.CAPTURE) {
            other = "create " + (holder.slot.name().equals("receiver") ? "it" : "`" + holder.slot.sourceName() + "`")
                    + " inside the closure, or capture only the plain values that you need from it.";
        } else if (!shipment.worker().isRead(holder)
                && shipment.sinkSite.way() != SinkSite.Way.RETURNED_TO_ENGINE
                && shipment.sink().runs() == Sink.Runs.WORKER) {
            other = "mark `" + holder.slot.sourceName() + "` as transient: worker code never reads it.";
        } else if (models.speaksOf(culprit.type(), Keyword.DRIVER_ONLY)) {
            other = "take what worker code needs from `" + holder.slot.sourceName()
                    + "` on the driver, and keep only that.";
        } else {
            String name = "`" + holder.slot.sourceName() + "`";
            other = language(holder.from) == Language.SCALA
                    ? "keep only the plain data that " + name
                            + " is made from, and build it in a `@transient lazy val`."
                    : "keep only the plain data that " + name
                            + " is made from, and build it on the worker in a transient field.";
        }
        return ownClass && culprit.judgement() != Judgement.REFUSES
                ? "Make " + type + " Serializable, or " + other
                : Character.toUpperCase(other.charAt(0)) + other.substring(1);
    }

    /** How to do without the enclosing instance at the end of this edge. */
    public String forEnclosingInstance(Edge outer) {
        Language language = language(outer.from);
        CaptureReason reason = CaptureReason.first(shipment, outer.to);
        if (reason == null && outer.from.value.lambda() != null) {
            return "Create the closure where there is no instance: in " + staticPlace(language) + ".";
        } else if (reason == null) {
            return switch (language) {
                case JAVA ->
                    "Make it a static nested class or a lambda, which holds no reference to the instance around it.";
                case KOTLIN -> "Make it a nested class without `inner`, or a lambda.";
                case SCALA -> "Move it to the companion object, where it holds no reference to an instance.";
            };
        }
        if (reason.kind() == CaptureReason.Kind.INNER_CLASS) {
            return "Declare that `" + reason.name() + "` outside the instance: as a top-level or static nested class.";
        }
        MethodInfo method = reason.kind() == CaptureReason.Kind.METHOD
                ? shipment.program.linker.named(reason.site().instruction())
                : null;
        if (method != null
                && (!method.owner.checked || !Character.isLetter(reason.name().charAt(0)))) {
            return "Call `" + reason.name() + "` before the closure, and capture its result.";
        }
        if (reason.kind() == CaptureReason.Kind.METHOD) {
            return "Move `" + reason.name() + "` to " + staticPlace(language)
                    + ", and pass it what it needs as local copies.";
        }
        String name = reason.name();
        String copy = language == Language.JAVA
                ? "`var " + name + " = this." + name + (reason.kind() == CaptureReason.Kind.GETTER ? "();`" : ";`")
                : "`val " + name + " = this." + name + "`";
        Shape shape = shipment.shape(outer.from);
        if (outer.from.value.lambda() == null && shape == null) {
            return "Pass `" + name + "` to a class that is not an inner one, through its constructor.";
        }
        String then = language == Language.JAVA && outer.from.value.lambda() == null
                ? "use the copy in a lambda or a static nested class."
                : "use the copy in the closure.";
        return "Copy " + (CaptureReason.fields(shipment, outer.to).size() > 1 ? "each field that it reads" : "it")
                + " first (" + copy + "), and " + then;
    }

    private static String staticPlace(Language language) {
        return switch (language) {
            case JAVA -> "a static method";
            case KOTLIN -> "a top-level function";
            case SCALA -> "the companion object";
        };
    }
}
