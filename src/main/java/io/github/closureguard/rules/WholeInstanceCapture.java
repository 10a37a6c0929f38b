package io.github.closureguard.rules;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import io.github.closureguard.api.Size;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.Slot;
import io.github.closureguard.pointsto.Doubt;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.weight.UnreadState;
import io.github.closureguard.weight.Weight;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** A closure ships its enclosing instance, with fields that worker code never reads. Their weight decides. */
final class WholeInstanceCapture {
    private final Shipment shipment;
    private final UnreadState state;
    private final long limit;

    /** The unread fields that count, the heaviest first. */
    private final List<UnreadState.Field> fields;

    private final Weight total;
    private final Location place;

    private WholeInstanceCapture(Shipment shipment, UnreadState state, long limit) {
        this.shipment = shipment;
        this.state = state;
        this.limit = limit;
        Wording wording = new Wording(shipment);
        place = wording.locate(wording.place(Objects.requireNonNull(shipment.graph.edgeTo(state.instance)).from));
        fields = new ArrayList<>(state.fields);
        fields.removeIf(field -> field.weighsNothing() && limit > 0);
        fields.sort(Comparator.comparingInt(
                        (UnreadState.Field field) -> rank(doubts(field.weight()).and(field.edge().doubts)))
                .thenComparing(field -> field.weight().toSize(limit, place), Comparator.reverseOrder()));
        total = fields.stream().map(UnreadState.Field::weight).reduce(Weight.NOTHING, Weight::plus);
    }

    /** @param limit the bytes from which unread state is bulky */
    static List<Fault> check(Shipment shipment, long limit) {
        List<Fault> faults = new ArrayList<>();
        Set<Slot> counted = new HashSet<>();
        Set<Node> failing = new HashSet<>();
        for (UnreadState state : UnreadState.of(shipment, limit)) {
            WholeInstanceCapture capture = new WholeInstanceCapture(shipment, state, limit);
            boolean covered = shipment.graph.pathTo(state.instance).stream()
                    .anyMatch(edge -> failing.contains(edge.from) || counted.contains(edge.slot));
            if (!covered && !capture.fields.isEmpty()) {
                Fault fault = capture.fault();
                faults.add(fault);
                capture.fields.forEach(field -> counted.add(field.edge().slot));
                if (fault.doubts().isEmpty()) {
                    failing.add(state.instance);
                }
            }
        }
        return faults;
    }

    private Fault fault() {
        List<Edge> path = shipment.graph.pathTo(state.instance);
        Edge outer = path.getLast();
        Doubts doubts = doubts(total);
        Edge heaviest = fields.getFirst().edge();
        // The path brings the field's doubts with it. Light state is reported for all its fields, so it does not take
        // them on.
        if (heaviest.doubts.isEmpty() || !(isLight(doubts) || limit == 0)) {
            path.add(heaviest);
        }
        Advice.Fix fix = new Advice(shipment).forEnclosingInstance(outer);
        return new Fault(
                Rule.WHOLE_INSTANCE_CAPTURE,
                path,
                problem(doubts, new Wording(shipment).locate(path)),
                shipment.program.names.type(outer.slot.type()),
                doubts,
                null,
                fix.text(),
                fix.remedy());
    }

    /** What keeps state of this weight from failing the build, at this sink. */
    private Doubts doubts(Weight weight) {
        if (weight.peak() >= limit) {
            return Doubts.NONE;
        }
        boolean perTask = shipment.isSentPerTask();
        Doubts best = Doubts.of(perTask ? Doubt.Kind.LIGHT_PER_TASK : Doubt.Kind.LIGHT_ONCE);
        Weight.Cause openEnd = weight.openEnd();
        if (openEnd != null) {
            best = better(openEnd.doubts().and(perTask ? Doubts.NONE : Doubts.of(Doubt.Kind.OPEN_ENDED_ONCE)), best);
        }
        Weight.Cause bulk = weight.bulk();
        return bulk == null ? best : better(bulk.doubts(), best);
    }

    private static Doubts better(Doubts first, Doubts second) {
        return rank(first) <= rank(second) ? first : second;
    }

    /** The lowest for those that leave an error. */
    private static int rank(Doubts doubts) {
        Severity severity = doubts.severity();
        return switch (severity) {
            case ERROR -> 0;
            case WARNING -> 1;
            case NOTE -> 2;
            case null, default -> 3;
        };
    }

    private static boolean isLight(Doubts doubts) {
        return doubts.has(Doubt.Kind.LIGHT_PER_TASK) || doubts.has(Doubt.Kind.LIGHT_ONCE);
    }

    /** Leads with the heaviest field: by its bytes if those decide, and else by what makes it grow. */
    private String problem(Doubts doubts, Location finding) {
        Set<String> unread = new LinkedHashSet<>();
        fields.forEach(field -> unread.add(name(field.edge().slot)));
        Weight heaviest = fields.getFirst().weight();
        Weight.Cause bulk = heaviest.bulk();
        Weight.Cause cause = bulk != null && rank(bulk.doubts()) <= rank(doubts) ? bulk : heaviest.openEnd();
        String whole = "the whole " + shipment.program.names.type(state.instance.type()) + ", of which it reads "
                + (state.read.isEmpty()
                        ? "no field"
                        : "only "
                                + Wording.list(state.read.stream()
                                        .map(this::name)
                                        .distinct()
                                        .toList()));
        if (cause == null || isLight(doubts) || (limit > 0 && total.peak() >= limit)) {
            boolean certain = total.least() >= limit || total.peak() < limit;
            long bytes = certain ? total.least() : total.peak();
            // A null takes one byte, so a bound of one byte for each field is not worth printing.
            return (certain ? "ships " : "can ship ")
                    + (bytes <= fields.size() ? "state" : "at least " + Size.format(bytes)) + " that it never reads: "
                    + goAlong(unread) + " with " + whole;
        }
        String first = unread.iterator().next();
        unread.remove(first);
        return "ships state that it never reads: `" + first + "` " + cause.describe(finding) + ", and "
                + (unread.isEmpty() ? "goes along" : goAlong(unread) + " too,") + " with " + whole;
    }

    /** A superclass may have a private field of the same name, and {@code this} would be taken for the instance. */
    private String name(Slot slot) {
        SourceNames names = shipment.program.names;
        if (slot.kind() == CaptureGraph.Kind.OUTER) {
            return names.simpleType(slot.type()) + ".this";
        }
        String name = slot.sourceName();
        ClassInfo owner = Objects.requireNonNull(slot.field()).owner;
        boolean ambiguous = state.instance.edges.stream()
                .map(edge -> edge.slot.field())
                .anyMatch(other -> other != null
                        && other.owner != owner
                        && !shipment.program.libraries.isLibrary(other.owner)
                        && SourceNames.field(other).equals(name));
        return ambiguous ? names.simpleType(owner.name) + "." + name : name;
    }

    private static String goAlong(Set<String> names) {
        return Wording.list(names) + (names.size() == 1 ? " goes along" : " go along");
    }
}
