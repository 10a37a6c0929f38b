package io.github.closureguard.rules;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Step;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Lines;
import io.github.closureguard.closures.Places;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Node;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.remedies.Obstacle;
import io.github.closureguard.worker.Shipment;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Says of each hop on a finding's path why it is there. */
final class Steps {
    /** Why a hop is there, and the line that this speaks of. */
    private record Reason(String text, @Nullable Location location) {}

    private final Shipment shipment;
    private final Places places;
    private final Location finding;

    Steps(Shipment shipment, Location finding) {
        this.shipment = shipment;
        this.finding = finding;
        places = shipment.program.places;
    }

    Step of(Edge edge) {
        SourceNames names = shipment.program.names;
        String type = edge.to.type();
        List<String> supertypes = shipment.program.hierarchy.supertypes(type).stream()
                .filter(supertype -> !supertype.equals(type))
                .map(names::type)
                .toList();
        Reason reason = reason(edge);
        Location location = reason.location;
        return new Step(
                edge.slot.sourceName(),
                names.type(type),
                reason.text,
                location == null || location.line() == 0 ? null : location,
                supertypes);
    }

    private Reason reason(Edge edge) {
        if (edge.isOuter() && shipment.isUsersCode(edge.from)) {
            return whyEnclosing(edge);
        }
        if (edge.isOuter() || edge.slot.kind() == CaptureGraph.Kind.CAPTURE) {
            return whereFrom(edge.to);
        }
        ProgramPoint put = edge.putAt == null ? null : asWritten(edge.putAt);
        if (edge.putAt != null && put != null) {
            return wherePut(edge, put, edge.putAt.context().isChecked());
        }
        return new Reason(edge.slot.kind() == CaptureGraph.Kind.ELEMENT ? "by its declared type" : "", null);
    }

    private Reason whyEnclosing(Edge outer) {
        Shape shape = shipment.shape(outer.to);
        if (shape != null && shape.isLiteral()) {
            return new Reason("the closure around it", null);
        }
        CaptureReason use;
        try {
            use = CaptureReason.of(shipment, outer);
        } catch (Obstacle codeCannotBeRead) {
            return new Reason("captured", null);
        }
        if (use == null) {
            return new Reason("kept by the compiler, though nothing uses it", null);
        }
        Location location = use.site().locateName(places);
        String user = location.line() > 0 ? Lines.name(location, finding) : "the closure";
        return new Reason("captured because " + user + " " + use.deed(), location);
    }

    private Reason whereFrom(Node captured) {
        ProgramPoint origin = captured.value.origin == null ? null : captured.value.origin.nearestChecked();
        Location location = origin == null ? null : origin.locate(places);
        return location == null || location.line() == 0
                ? new Reason("captured", null)
                : new Reason("captured; made" + Lines.at(location, finding), location);
    }

    /** @param direct whether checked code has the store itself, and not just a call that leads to it */
    private Reason wherePut(Edge edge, ProgramPoint put, boolean direct) {
        FieldInfo field = edge.slot.field();
        MethodInfo method = put.context().method();
        if (isGenerated(put)) {
            return new Reason("set through its setter", null);
        }
        if (Synthetics.initializesLazyValOfTrait(method)) {
            return new Reason("set on first use", null);
        }
        String how;
        if (edge.slot.kind() == CaptureGraph.Kind.WRITTEN) {
            how = "written in place of the fields";
        } else if (field == null || !direct || Synthetics.isVariableBox(field.owner.name)) {
            how = "put in";
        } else {
            how = method.isConstructor() && method.owner == field.owner
                    ? "set in the constructor"
                    : "set in " + places.describe(method);
        }
        Location location = direct ? put.site().locateName(places) : put.locate(places);
        return new Reason(how + Lines.at(location, finding), location);
    }

    /** The checked code that leads to a store, past the setters that a compiler writes. */
    static @Nullable ProgramPoint asWritten(ProgramPoint store) {
        ProgramPoint point = store.nearestChecked();
        while (point != null && isGenerated(point) && point.context().entry == Context.Entry.CALL) {
            point = Objects.requireNonNull(point.caller()).nearestChecked();
        }
        return point;
    }

    /** Whether the line is that of a declaration, for which a compiler has written an accessor. */
    static boolean isGenerated(ProgramPoint access) {
        return Synthetics.isGeneratedAccessor(
                access.context().method(), access.instruction().name());
    }
}
