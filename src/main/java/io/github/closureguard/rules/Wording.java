package io.github.closureguard.rules;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import io.github.closureguard.api.Step;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Places;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.sinks.SinkSite;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts a fault into the words of a finding, in source terms. */
public final class Wording {
    private static final int MAX_LISTED = 5;

    private final Shipment shipment;
    private final SourceNames names;
    private final Places places;

    public Wording(Shipment shipment) {
        this.shipment = shipment;
        names = shipment.program.names;
        places = shipment.program.places;
    }

    Diagnosis diagnosis(Fault fault, Severity severity) {
        Node subject = subject(fault.path());
        ProgramPoint declaration = declaration(fault.path(), subject);
        ProgramPoint place = declaration == null ? place(subject) : declaration;
        Location location = locate(place);
        boolean aboutValue = fault.rule() == Rule.NON_SERIALIZABLE_CAPTURE
                || fault.rule() == Rule.NON_SERIALIZABLE_DATA
                || fault.rule() == Rule.NOT_DESERIALIZABLE;
        ProgramPoint call = aboutValue ? Ownership.faultyCaller(shipment, fault.path(), place) : null;
        Location caller = call == null ? null : call.locate(places);
        String message = opening(location) + " " + fault.problem();
        if (call != null && caller != null) {
            message += ", when called from " + places.describe(call.context().method()) + at(caller, location);
        }
        String doubts = DoubtWording.of(shipment.program, fault);
        List<Step> steps = new ArrayList<>();
        boolean allowed = places.allowsCapture(place.context().method())
                || isAllowed(subject)
                || (call != null && places.allowsCapture(call.context().method()));
        for (Edge edge : fault.path()) {
            steps.add(step(edge, location));
            FieldInfo field = edge.slot.field();
            allowed |= field != null && Places.allowsCapture(field);
        }
        Site code = fault.offendingCode();
        Finding finding = new Finding(
                fault.rule(),
                severity,
                location,
                doubts.isEmpty() ? message : message + " (" + doubts + ")",
                declaration == null ? describe(subject) : names.simpleType(shipment.graph.root.type()),
                shipment.sinkSite.via(),
                steps,
                fault.culprit(),
                code == null ? null : code.locate(places),
                fault.fix(),
                allowed);
        return new Diagnosis(
                finding.withRemedy(fault.remedy()),
                caller,
                fault.path().isEmpty() ? null : fault.path().getLast().slot.field(),
                fault.path());
    }

    private String opening(Location finding) {
        SinkSite sinkSite = shipment.sinkSite;
        String noun = sinkSite.writesRecords() && shipment.graph.root.judgement() == Judgement.VIEW
                ? "Record"
                : noun(shipment.graph.root);
        if (sinkSite.way() == SinkSite.Way.DECLARED) {
            return noun + ", which " + sinkSite.via() + " always serializes,";
        }
        ProgramPoint call = shipment.at.nearestChecked();
        Location sent = call == null ? finding : call.locate(places);
        return sinkSite.writesRecords()
                ? noun + " that " + sinkSite.via() + " sends"
                        + (sent.line() == finding.line() && sent.sourcePath().equals(finding.sourcePath())
                                ? ""
                                : at(sent, finding))
                : noun + " " + sinkSite.phrase();
    }

    /**
     * For a class that is checked where it is declared: where the field is set that leads to the cause, in the innermost
     * such class. Null if a closure behind that holds the cause.
     */
    private @Nullable ProgramPoint declaration(List<Edge> path, Node subject) {
        ProgramPoint found = null;
        for (Edge edge : shipment.sinkSite.way() == SinkSite.Way.DECLARED ? path : List.<Edge>of()) {
            FieldInfo field = edge.slot.kind() == CaptureGraph.Kind.FIELD ? edge.slot.field() : null;
            if (field != null && field.owner.checked && shipment.program.models.shipperOf(edge.from.type()) != null) {
                List<ProgramPoint> writes =
                        edge.putAt != null ? List.of(edge.putAt) : shipment.solver.heap.writes(edge.from.value, field);
                found = writes.isEmpty() ? found : writes.getFirst();
            }
            found = edge.to == subject && shipment.isClosure(subject) ? null : found;
        }
        // A trait's body sets each val through a setter that the source does not have.
        return found != null && Synthetics.isTraitSetter(found.context().method()) ? found.caller() : found;
    }

    private boolean isAllowed(Node subject) {
        ClassInfo type = subject.value.lambda() == null ? shipment.program.libraries.checked(subject.type()) : null;
        return type != null && places.allowsCapture(type);
    }

    /** Where wrappers hold one another, the fix belongs in the innermost closure, so the finding points there. */
    private Node subject(List<Edge> path) {
        Node subject = shipment.graph.root;
        for (Edge edge : path) {
            if (edge.isOuter() && shipment.isUsersCode(edge.from)) {
                break;
            }
            boolean isFunction = shipment.isClosure(edge.to) && shipment.isFunction(edge.to);
            if (Shipment.madeAt(edge.to) != null && (isFunction || Shipment.madeAt(subject) == null)) {
                subject = edge.to;
            }
        }
        return subject;
    }

    /** Where an object is made, or the nearest checked line; if that was not seen, the call that hands it on. */
    public ProgramPoint place(Node node) {
        ProgramPoint origin = node.value.origin;
        ProgramPoint place =
                origin != null && node.value.kind != AbstractObject.Kind.UNTRACED ? origin.nearestChecked() : null;
        if (place != null) {
            return place;
        }
        place = shipment.at;
        while (place.context().parent != null
                && place.context().entry == Context.Entry.CALL
                && (origin == null ? passesOn(place) : !origin.context().isWithin(place.context()))) {
            place = new ProgramPoint(place.context().parent, place.context().site);
        }
        return Objects.requireNonNullElse(place.nearestChecked(), place);
    }

    private boolean passesOn(ProgramPoint call) {
        return call.instruction() == shipment.at.instruction()
                && shipment.sinkSite.maker().kind == Instruction.Kind.PARAMETER;
    }

    /** Code that is inlined from another file has no line here, unless it is the closure's own. */
    public Location locate(ProgramPoint place) {
        Location location = place.locate(places);
        Body body = place.instruction().lambda() == null || location.line() > 0
                ? null
                : shipment.program.bodies.ofLambda(place.context().method(), place.instruction());
        for (Instruction instruction : body == null ? List.<Instruction>of() : body.instructions) {
            Location inside = places.locate(Objects.requireNonNull(body).method, instruction.line());
            if (inside.line() > 0) {
                return inside;
            }
        }
        return location;
    }

    private String noun(Node root) {
        return shipment.isClosure(root) ? "Closure" : names.simpleType(root.type());
    }

    /** Such as "closure in Pricing.discounted". */
    public String describe(Node node) {
        return (shipment.isClosure(node) ? "closure" : names.simpleType(node.type())) + " in "
                + places.describe(place(node).context().method());
    }

    private Step step(Edge edge, Location finding) {
        String type = edge.to.type();
        List<String> supertypes = new ArrayList<>();
        for (String supertype : shipment.program.hierarchy.supertypes(type)) {
            if (!supertype.equals(type)) {
                supertypes.add(names.type(supertype));
            }
        }
        Location location = null;
        String reason = "";
        ProgramPoint put = edge.putAt == null ? null : edge.putAt.nearestChecked();
        // A trait's body sets each val through a setter that the source does not have.
        put = put != null && Synthetics.isTraitSetter(put.context().method()) ? put.caller() : put;
        Shape shape = shipment.shape(edge.to);
        if (edge.isOuter() && shape != null && shape.isLiteral()) {
            reason = "the closure around it";
        } else if (edge.isOuter()) {
            CaptureReason capture = CaptureReason.first(shipment, edge.to);
            location = capture == null ? null : capture.site().locate(places);
            reason = capture == null || location == null
                    ? "kept by the compiler, though nothing uses it"
                    : "captured because " + (location.line() > 0 ? line(location, finding) : "it") + " "
                            + capture.kind().verb + " `" + capture.name() + "`";
        } else if (edge.slot.kind() == CaptureGraph.Kind.CAPTURE) {
            ProgramPoint origin = edge.to.value.origin == null ? null : edge.to.value.origin.nearestChecked();
            location = origin == null ? null : origin.locate(places);
            reason = location == null || location.line() == 0 ? "captured" : "captured; made" + at(location, finding);
        } else if (put != null) {
            location = put.locate(places);
            reason = putReason(edge, put.context().method()) + at(location, finding);
        } else if (edge.slot.kind() == CaptureGraph.Kind.ELEMENT) {
            reason = "by its declared type";
        }
        return new Step(
                edge.slot.sourceName(),
                names.type(type),
                reason,
                location == null || location.line() == 0 ? null : location,
                supertypes);
    }

    private String putReason(Edge edge, MethodInfo method) {
        return switch (edge.slot.kind()) {
            case ELEMENT -> "put in";
            case WRITTEN -> "written in place of the fields";
            default ->
                method.isConstructor() && edge.slot.field() != null && method.owner == edge.slot.field().owner
                        ? "set in the constructor"
                        : "set in " + places.describe(method);
        };
    }

    private static String at(Location location, Location finding) {
        return location.line() > 0 ? " at " + line(location, finding) : "";
    }

    /** A line in another file than the finding's comes with the name of that file. */
    private static String line(Location location, Location finding) {
        String path = location.sourcePath();
        return "line " + location.line()
                + (path.equals(finding.sourcePath()) ? "" : " of " + path.substring(path.lastIndexOf('/') + 1));
    }

    /** Names in backticks, such as "`a`, `b` and `c`". */
    static String list(Collection<String> items) {
        StringBuilder text = new StringBuilder();
        int index = 0;
        for (String item : items) {
            if (index == MAX_LISTED && items.size() > MAX_LISTED + 1) {
                return text + " and " + (items.size() - index) + " more";
            }
            text.append(index == 0 ? "" : index == items.size() - 1 ? " and " : ", ")
                    .append('`')
                    .append(item)
                    .append('`');
            index++;
        }
        return text.toString();
    }
}
