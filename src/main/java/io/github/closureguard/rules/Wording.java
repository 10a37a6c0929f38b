package io.github.closureguard.rules;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import io.github.closureguard.api.Step;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.closures.Lines;
import io.github.closureguard.closures.Places;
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
        Node root = shipment.graph.root;
        boolean aboutValue = fault.rule() == Rule.NON_SERIALIZABLE_CAPTURE
                || fault.rule() == Rule.NON_SERIALIZABLE_DATA
                || fault.rule() == Rule.NOT_DESERIALIZABLE;
        ProgramPoint call = aboutValue ? Ownership.faultyCaller(shipment, fault.path(), place) : null;
        Location caller = call == null ? null : call.locate(places);
        String message = opening(location, subject != root) + " " + fault.problem();
        String heir = heir(fault.path(), location);
        if (heir != null && !List.of(message.split("[^\\w$]+")).containsAll(List.of(heir.split("\\.")))) {
            message += ", as inherited by " + heir;
        }
        if (call != null && caller != null) {
            message += ", when called from " + places.describe(call.context().method()) + Lines.at(caller, location);
        }
        String doubts = DoubtWording.of(shipment.program, fault);
        List<Step> steps = new ArrayList<>();
        boolean allowed = places.allowsCapture(place.context().method())
                || isAllowed(subject)
                || (call != null && places.allowsCapture(call.context().method()));
        for (Edge edge : fault.path()) {
            steps.add(new Steps(shipment, location).of(edge));
            FieldInfo field = edge.slot.field();
            allowed |= field != null && Places.allowsCapture(field);
        }
        Site code = fault.offendingCode();
        Finding finding = new Finding(
                fault.rule(),
                severity,
                location,
                doubts.isEmpty() ? message : message + " (" + doubts + ")",
                declaration == null ? describeRoot(location) : names.simpleType(root.type()),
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

    /** Where the finding with this path stands, and so the place from which it cites other lines. */
    Location locate(List<Edge> path) {
        Node subject = subject(path);
        return locate(Objects.requireNonNullElseGet(declaration(path, subject), () -> place(subject)));
    }

    /** @param nested whether the finding stands at something that the shipped object holds */
    private String opening(Location finding, boolean nested) {
        SinkSite sinkSite = shipment.sinkSite;
        Node root = shipment.graph.root;
        String type = names.simpleType(root.type());
        if (sinkSite.way() == SinkSite.Way.DECLARED) {
            return type + ", which " + sinkSite.via() + " always serializes,";
        }
        String noun = shipment.isClosure(root) ? "Closure" : type;
        ProgramPoint call = shipment.at.nearestChecked();
        Location sent = call == null ? finding : call.locate(places);
        if (sinkSite.writesRecords()) {
            boolean here = sent.line() == finding.line() && sent.sourcePath().equals(finding.sourcePath());
            return (root.judgement() == Judgement.VIEW ? "Record" : noun) + " that " + sinkSite.via() + " sends"
                    + (here ? "" : Lines.at(sent, finding));
        }
        return noun + " " + sinkSite.phrase()
                + (nested && call != null && sinkSite.way() == SinkSite.Way.PASSED && !inOneMethod(sent, finding)
                        ? " in " + places.describe(call.context().method())
                        : "");
    }

    private static boolean inOneMethod(Location first, Location second) {
        return first.className().equals(second.className()) && first.method().equals(second.method());
    }

    /** The path starts at the shipped object, which is not always the closure that the finding stands at. */
    private String describeRoot(Location finding) {
        Node root = shipment.graph.root;
        ProgramPoint place = place(root);
        Location made = locate(place);
        boolean worthCiting = !inOneMethod(made, finding)
                && !Synthetics.isForwarder(place.context().method());
        return describe(root) + (worthCiting ? Lines.at(made, finding) : "");
    }

    /** The subclass that brings the cause, if the finding stands in a method that it inherits. */
    private @Nullable String heir(List<Edge> path, Location finding) {
        for (Edge edge : path) {
            ProgramPoint origin = edge.to.value.origin;
            String type = edge.isOuter() || origin == null
                    ? edge.to.type()
                    : origin.context().method().owner.name;
            if ((edge.isOuter() || origin != null)
                    && !names.type(type).equals(finding.className())
                    && shipment.program.hierarchy.supertypes(type).stream()
                            .map(names::type)
                            .anyMatch(finding.className()::equals)) {
                return names.simpleType(type);
            }
        }
        return null;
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

    /** Such as "closure in Pricing.discounted". */
    public String describe(Node node) {
        return (shipment.isClosure(node) ? "closure" : names.simpleType(node.type())) + " in "
                + places.describe(place(node).context().method());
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
