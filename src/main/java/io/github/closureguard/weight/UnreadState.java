package io.github.closureguard.weight;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.Slot;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The fields of an enclosing instance that are written only because a closure captures it, and are never read. */
public final class UnreadState {
    /**
     * One unread field.
     *
     * @param edge the way to its heaviest value
     * @param weighsNothing whether it holds only null, objects that are shipped anyway, and singletons without state
     */
    public record Field(Edge edge, Weight weight, boolean weighsNothing) {}

    public final Node instance;

    /** The fields that worker code reads. */
    public final List<Slot> read = new ArrayList<>();

    public final List<Field> fields = new ArrayList<>();
    private final List<List<Edge>> unread = new ArrayList<>();
    private final Shipment shipment;
    private final Scale scale;

    /** The nodes that stand for the instance. */
    private final List<Node> names;

    private UnreadState(Shipment shipment, Node instance, long limit) {
        this.shipment = shipment;
        this.instance = instance;
        names = shipment.graph.nodes().stream()
                .filter(node -> node.value.identity == instance.value.identity)
                .toList();
        scale = new Scale(shipment.solver, shipment.writtenAt, limit);
        for (List<Edge> slot : Scale.slots(instance)) {
            FieldInfo field = slot.getFirst().slot.field();
            if (field == null
                    || Synthetics.isLazyFlag(field.name)
                    || Synthetics.isPatternHolder(field)
                    || shipment.program.libraries.isLibrary(field.owner)) {
                continue;
            }
            if (isRead(field)) {
                read.add(slot.getFirst().slot);
            } else {
                unread.add(slot);
            }
        }
    }

    /** An untraced instance has a further node behind each function that it holds, and that holds it in turn. */
    private boolean isRead(FieldInfo field) {
        return names.stream()
                .flatMap(name -> name.edges.stream())
                .anyMatch(
                        edge -> edge.slot.field() == field && shipment.worker().isRead(edge));
    }

    /** One for each enclosing instance with unread fields, the nearest first. Nothing else is weighed. */
    public static List<UnreadState> of(Shipment shipment, long limit) {
        return shipment.once(All.class, () -> new All(find(shipment, limit))).states;
    }

    /** Those of one shipment. A run has one limit. */
    private record All(List<UnreadState> states) {}

    private static List<UnreadState> find(Shipment shipment, long limit) {
        List<UnreadState> states = new ArrayList<>();
        Set<Node> payload = null;
        for (Node node : shipment.graph.nodes()) {
            if (!isEnclosingInstance(shipment, node)) {
                continue;
            }
            payload = payload != null ? payload : reachable(shipment.graph.root, edge -> !edge.isOuter());
            UnreadState state = payload.contains(node) ? null : new UnreadState(shipment, node, limit);
            if (state != null && !state.unread.isEmpty() && !Keepers.isKeptByOwner(shipment, node)) {
                state.weigh();
                states.add(state);
            }
        }
        return states;
    }

    private static boolean isEnclosingInstance(Shipment shipment, Node node) {
        Edge outer = shipment.graph.edgeTo(node);
        if (outer == null || !outer.isOuter()) {
            return false;
        }
        Shape shape = shipment.shape(node);
        return (shape == null || !shape.isLiteral())
                && !shipment.program.libraries.isLibrary(node.type())
                && shipment.graph.isCertain(node)
                && shipment.isUsersCode(outer.from);
    }

    private static Set<Node> reachable(Node root, Predicate<Edge> followed) {
        Set<Node> found = new LinkedHashSet<>(Set.of(root));
        Deque<Node> open = new ArrayDeque<>();
        for (Node node = root; node != null; node = open.poll()) {
            for (Edge edge : node.edges) {
                if (edge.isShipped() && followed.test(edge) && found.add(edge.to)) {
                    open.add(edge.to);
                }
            }
        }
        return found;
    }

    private void weigh() {
        Set<Slot> slots = new HashSet<>();
        unread.forEach(slot -> slots.add(slot.getFirst().slot));
        // An untraced object has a node for each field that leads to it, so objects are told apart by identity.
        AbstractObject self = instance.value.identity;
        Predicate<Edge> needed = edge -> edge.from.value.identity != self || !slots.contains(edge.slot);
        scale.skip(reachable(shipment.graph.root, needed), needed);
        for (List<Edge> slot : unread) {
            Weight weight = scale.weighSlot(slot);
            FieldInfo field = slot.getFirst().slot.field();
            boolean nothing = isStillEmpty(field)
                    || isInLineage(field)
                    || isLazyNumber(field)
                    || slot.stream()
                            .allMatch(edge -> edge.to.isNull() || scale.isSkipped(edge.to) || isStateless(edge.to));
            fields.add(new Field(heaviest(slot), nothing ? Weight.NOTHING : weight, nothing));
        }
    }

    /** Whether a test on the way to the sink has found the field empty, or the constructor sets it only afterwards. */
    private boolean isStillEmpty(@Nullable FieldInfo field) {
        Context context = shipment.at.context();
        return (field != null && context.assumptions.showEmpty(shipment.program, field)) || isSetAfterJob(field);
    }

    /** As in {@code val counts = words.aggregate(zero)(add, merge)}. A call that yields a data set runs no job yet. */
    private boolean isSetAfterJob(@Nullable FieldInfo field) {
        Instruction call = shipment.at.instruction();
        for (Site write : field == null || !field.isFinal() || shipment.program.models.isEngineClass(call.type())
                ? List.<Site>of()
                : shipment.program.accesses.writes(field)) {
            if (write.body() == shipment.at.context().body && write.instruction().index > call.index) {
                return true;
            }
        }
        return false;
    }

    /** In {@code rows.filter(isValid).map(row => row * rate)}, each task holds {@code rows} whether or not the closure does. */
    private boolean isInLineage(@Nullable FieldInfo field) {
        Site sink = shipment.sinkSite.site();
        Instruction dataSet = sink.instruction().hasReceiver() && shipment.isSentPerTask()
                ? sink.instruction().onlyMaker(0)
                : null;
        while (dataSet != null
                && dataSet.hasReceiver()
                && dataSet.owner().equals(dataSet.type())
                && shipment.program.models.isEngineClass(dataSet.type())) {
            Instruction parent = dataSet.onlyMaker(0);
            dataSet = parent != null && parent.index < dataSet.index ? parent : null;
        }
        return dataSet != null
                && shipment.program.conditions.fieldReadBy(dataSet) == field
                && dataSet.operandCount() == 1
                && sink.body().isEnclosingInstance(dataSet.maker(0));
    }

    /** Scala 3 keeps it in a field that is null until it is forced, and the verdict is the same for Scala 2. */
    private boolean isLazyNumber(@Nullable FieldInfo field) {
        return field != null && Types.isPrimitive(field.type()) && shipment.program.accesses.isLazy(field);
    }

    private boolean isStateless(Node node) {
        return node.value.kind == AbstractObject.Kind.SINGLETON
                && Scale.slots(node).isEmpty();
    }

    private Edge heaviest(List<Edge> slot) {
        return slot.stream()
                .max(Comparator.comparing((Edge edge) -> edge.doubts.isEmpty()).thenComparingLong(this::rank))
                .orElseThrow();
    }

    private long rank(Edge edge) {
        Weight weight = scale.weightOf(edge.to);
        if (weight == null) {
            return 0;
        }
        return weight.bulk() != null
                ? Long.MAX_VALUE
                : Math.max(weight.peak(), weight.openEnd() == null ? 0 : scale.limit - 1);
    }

    /** The untraced objects in the unread fields, whose size the code that makes them would tell. */
    public Set<Node> unsized() {
        return scale.unsized;
    }

    public boolean isOpenEnded(Node node) {
        return scale.openEnded.contains(node);
    }

    /** Whether it is bulky beyond doubt, so that nothing more needs to be known. */
    public boolean isBulky() {
        for (Field field : fields) {
            Weight.Cause bulk = field.weight.bulk();
            if (field.weight.peak() >= scale.limit
                    || (bulk != null && bulk.doubts().isEmpty())) {
                return true;
            }
        }
        return false;
    }
}
