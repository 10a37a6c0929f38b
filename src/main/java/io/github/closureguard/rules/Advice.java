package io.github.closureguard.rules;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Remedy;
import io.github.closureguard.api.Rule;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.models.Entry;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.remedies.Obstacle;
import io.github.closureguard.remedies.Remedies;
import io.github.closureguard.worker.Shipment;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The fix that fits a capture, in the language of the closure's source. Where edits can be proved harmless, it describes
 * those. Otherwise it starts from what stands in their way, and proposes none of them.
 */
public final class Advice {
    public record Fix(String text, Remedy remedy) {}

    private final Shipment shipment;
    private final Program program;

    public Advice(Shipment shipment) {
        this.shipment = shipment;
        program = shipment.program;
    }

    Fix forUnserializable(Node culprit, List<Edge> path) {
        if (culprit.judgement() == Judgement.UNREGISTERED) {
            return new Fix("Register it with its context, before the closure is handed over.", Remedy.BY_HAND);
        }
        Remedies.Choice choice = Remedies.without(shipment, culprit);
        return fix(choice, () -> byHand(culprit, path, choice.obstacle()));
    }

    /** How to do without the enclosing instance at the end of this edge. */
    public Fix forEnclosingInstance(Edge outer) {
        Remedies.Choice choice = Remedies.without(shipment, outer.to);
        return fix(choice, () -> withoutInstance(outer, choice.obstacle()));
    }

    private static Fix fix(Remedies.Choice choice, Supplier<String> byHand) {
        Location file = choice.remedy().file();
        return new Fix(
                file == null ? byHand.get() : EditWording.of(choice.remedy(), Language.ofFile(file.sourcePath())),
                choice.remedy());
    }

    private Language language(Node node) {
        ProgramPoint made = node.value.origin == null ? null : node.value.origin.nearestChecked();
        return Language.of((made == null ? shipment.at : made).context().method().owner);
    }

    private String byHand(Node culprit, List<Edge> path, @Nullable Obstacle obstacle) {
        boolean isFunction = culprit.judgement() == Judgement.PLAIN_LAMBDA
                || (culprit.judgement() == Judgement.VIEW && shipment.isFunction(culprit));
        for (int i = 0; i < path.size(); i++) {
            Edge edge = path.get(i);
            Shape shape = shipment.shape(edge.to);
            boolean needless = i + 1 == path.size() || !shipment.worker().isRead(path.get(i + 1));
            if (edge.isOuter()
                    && (shape == null || !shape.isLiteral())
                    && needless
                    && shipment.isUsersCode(edge.from)) {
                return withoutInstance(edge, obstacle) + (edge.to == culprit ? orMarker(culprit) : "");
            }
        }
        if (isFunction) {
            return forFunction(culprit);
        }
        return culprit.judgement() == Judgement.VIEW ? forView(culprit) : forObject(culprit, path);
    }

    private String orMarker(Node culprit) {
        return needsOnlyTheMarker(culprit)
                ? " Or make " + program.names.simpleType(culprit.type()) + " Serializable, and ship all of it."
                : "";
    }

    /** A superclass would lose its state on the way, and an interface tells nothing of its objects. */
    private boolean needsOnlyTheMarker(Node culprit) {
        ClassInfo type = program.libraries.checked(culprit.type());
        return type != null
                && type.isConcrete()
                && Types.OBJECT.equals(type.superName)
                && !program.types.isSerializable(type.name)
                && Obstacles.toDeclaring(program, type.name) == null;
    }

    private String forFunction(Node function) {
        if (function.judgement() != Judgement.PLAIN_LAMBDA || Shipment.madeAt(function) == null) {
            return "Write this function yourself, as a serializable lambda or class, in place of the library's.";
        }
        return switch (language(function)) {
            case JAVA ->
                "Assign the lambda to a variable of an interface that extends both "
                        + program.names.simpleType(function.type())
                        + " and Serializable, pass that on, and let it capture only what can be shipped.";
            case KOTLIN ->
                "Annotate the lambda with `@JvmSerializableLambda`, or write it directly for a Serializable interface.";
            case SCALA ->
                "Write `new " + program.names.simpleType(function.type())
                        + " with Serializable { ... }` in place of the function literal.";
        };
    }

    /** When the copy is taken is the user's choice, since what is viewed may still change. */
    private String forView(Node view) {
        return "Once its content is complete, put that into "
                + switch (language(view)) {
                    case JAVA -> "a collection of its own, such as an `ArrayList` or a `HashMap`, and ship that.";
                    case KOTLIN -> "a collection of its own, with `toList()`, `toSet()` or `toMap()`, and ship that.";
                    case SCALA -> "a strict collection, with `.toList`, or `.toList.toMap` for a map, and ship that.";
                };
    }

    private String forObject(Node culprit, List<Edge> path) {
        Edge holder = null;
        for (Edge edge : path) {
            FieldInfo field = edge.slot.field();
            boolean inOwnClass = field != null && field.owner.checked && edge.slot.kind() == CaptureGraph.Kind.FIELD;
            holder = inOwnClass || (edge.slot.kind() == CaptureGraph.Kind.CAPTURE && shipment.isUsersCode(edge.from))
                    ? edge
                    : holder;
        }
        Entry never = program.models.about(culprit.type(), Keyword.NEVER);
        String advised = never == null ? null : never.engine().fix(Rule.NON_SERIALIZABLE_CAPTURE);
        String other = holder == null
                ? "ship the plain data that it is made from, and build it on the worker."
                : inPlaceOf(holder, staysOnDriver(culprit));
        if (needsOnlyTheMarker(culprit)) {
            return "Make " + program.names.simpleType(culprit.type()) + " Serializable, or " + other;
        }
        return advised != null ? advised : Character.toUpperCase(other.charAt(0)) + other.substring(1);
    }

    /** A worker cannot build an engine's handle, nor an interface that a library implements, as Beam does with options. */
    private boolean staysOnDriver(Node node) {
        ClassInfo type = program.libraries.checked(node.type());
        return program.models.speaksOf(node.type(), Keyword.DRIVER_ONLY)
                || (type == null
                        ? program.models.isEngineClass(node.type()) && program.models.is(node.type(), Keyword.NEVER)
                        : type.isInterface());
    }

    private String inPlaceOf(Edge holder, boolean staysOnDriver) {
        String name = holder.slot.name().equals("receiver") ? "it" : "`" + holder.slot.sourceName() + "`";
        if (staysOnDriver) {
            return "take what worker code needs from " + name + " on the driver, and keep only that.";
        }
        if (holder.slot.kind() == CaptureGraph.Kind.CAPTURE) {
            return "create " + name + " inside the closure, or capture only the plain values that you need from it.";
        }
        if (isOnlyReadInConstruction(Objects.requireNonNull(holder.slot.field()))) {
            return "mark " + name + " as transient: no method reads it.";
        }
        return "keep only the plain data that " + name + " is made from, and build it "
                + (language(holder.from) == Language.SCALA
                        ? "in a `@transient lazy val`."
                        : "on the worker in a transient field.");
    }

    private boolean isOnlyReadInConstruction(FieldInfo field) {
        return field.isPrivate()
                && field.annotations().isEmpty()
                && program.accesses.reads(field).stream()
                        .allMatch(read -> read.body().method.isConstructor());
    }

    private String withoutInstance(Edge outer, @Nullable Obstacle obstacle) {
        String name = obstacle == null ? "" : "`" + obstacle.name + "`";
        String ownClass = "a small Serializable class that is not an inner one";
        Language language = language(outer.from);
        return switch (obstacle == null ? Obstacle.Kind.OUT_OF_SIGHT : obstacle.kind) {
            case WRITES ->
                "Return what the closure writes to " + name + " as a result, or count it with an accumulator: on a"
                        + " worker, it would write to a copy.";
            case CHANGES ->
                "Create the closure in " + staticPlace(language) + " that is passed what it reads. " + name
                        + " can change, so choose when its value is taken.";
            case NOT_SET_YET -> "Set " + name + " before the constructor gets to the code that makes this closure.";
            case LAZY, DIFFERS_ON_ARRIVAL ->
                "Move " + name + " and what it is made from to " + ownClass + ", and let the closure use that.";
            case UNSHIPPABLE ->
                "Capture only the plain values that the closure needs from " + name + ", or create its like inside the"
                        + " closure.";
            case NEEDS_INSTANCE ->
                "Move " + name + ", with all that it uses of the instance, to " + ownClass
                        + ", and let the closure use that.";
            case DEPENDS_ON_SUBCLASS ->
                "Let each subclass supply " + name + " as a serializable value or function that does not hold the"
                        + " instance, and capture that.";
            case COMPUTED, DECLARED_ELSEWHERE ->
                "If " + name + " gives the same for every record, call it before the closure and capture the result;"
                        + " else do its work in " + ownClass + ".";
            case BY_NAME ->
                "Pass the value of " + name + " in place of its computation, or compute it inside the closure.";
            case READS_CONSTANT -> "Make the constant fields that this code reads static, and check again.";
            case INNER_CLASS ->
                "Declare " + name + " at the top level, and pass its constructor only the values that it needs.";
            case USED_ELSEWHERE, AMBIGUOUS, IN_INNER_CLASS ->
                "Leave " + name + " where it is, and let both it and the closure call " + staticPlace(language)
                        + " that does its work.";
            case KEPT, THROWS, HANDS_ON, LIVE_VIEW, OUT_OF_SIGHT ->
                shipment.isClosure(outer.from)
                        ? "Create the closure in " + staticPlace(language)
                                + ", and pass in only the values that it needs."
                        : "Declare " + program.names.simpleType(outer.from.type())
                                + " outside the instance, and pass its constructor only the values that it needs.";
        };
    }

    private static String staticPlace(Language language) {
        return switch (language) {
            case JAVA -> "a static method";
            case KOTLIN -> "a top-level function";
            case SCALA -> "a method of an `object`";
        };
    }
}
