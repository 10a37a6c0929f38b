package io.github.closureguard.analysis;

import io.github.closureguard.calls.Program;
import io.github.closureguard.calls.Term;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.Doubt;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.Use;
import io.github.closureguard.weight.UnreadState;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether the callers of a shipment's outermost method could change what the rules say about it. */
final class OpenEnds {
    private final Shipment shipment;
    private final Program program;
    private final Suppliers suppliers;
    private final Context root;

    /** The objects about which those callers would tell more. */
    private final List<Node> open = new ArrayList<>();

    private @Nullable Map<Node, Risk> wanted;

    OpenEnds(Shipment shipment, Suppliers suppliers) {
        this.suppliers = suppliers;
        this.shipment = shipment;
        program = shipment.program;
        root = shipment.at.context().root;
        for (Node node : shipment.graph.nodes()) {
            if (node.value.isOpenIn(root) && node.judgement() != Judgement.PLAIN) {
                open.add(node);
            }
        }
    }

    /** Whether callers may bear out or rule out a culprit, or the sink itself. */
    boolean mayChangeVerdict() {
        if (shipment.doubts().has(Doubt.Kind.CONDITION_UNTRACED)) {
            return shipment.graph.hasBadNode()
                    || UnreadState.of(shipment, suppliers.maxUnreadBytes).stream()
                            .anyMatch(UnreadState::isBulky);
        }
        for (Node node : shipment.graph.nodes()) {
            if (node.isBad()
                    && !isHypothetical(node)
                    && (isBehindOpenNode(node)
                            || !shipment.graph.isCertain(node)
                            || shipment.at.context().isGuessed()
                            || mayBeRuledOut())) {
                return true;
            }
        }
        return false;
    }

    private boolean isHypothetical(Node node) {
        return shipment.graph.pathTo(node).stream().anyMatch(Edge::isHypothetical);
    }

    private boolean isBehindOpenNode(Node node) {
        return node.value.isOpenIn(root)
                || shipment.graph.pathTo(node).stream().anyMatch(edge -> edge.from.value.isOpenIn(root));
    }

    /** Whether callers may add something. */
    boolean wouldCallersTell() {
        return !wanted().isEmpty() || isReturnedChanged();
    }

    /** Whether it is enough to ask what callers put in the place of the open objects. */
    boolean isProbeEnough() {
        return !shipment.graph.hasBadNode() && !mayChangeVerdict() && !isReturnedChanged();
    }

    /** Whether callers get an object that is made here and changed on the worker, and so may read it in vain. */
    private boolean isReturnedChanged() {
        for (Node node : shipment.graph.nodes()) {

            if (node != shipment.graph.root
                    && node.value.kind == AbstractObject.Kind.ALLOCATED
                    && root.method().descriptor.endsWith(")L" + node.type() + ";")
                    && program.libraries.checked(node.type()) != null
                    && !shipment.isClosure(node)
                    && matters(node)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a caller's arguments may decide a branch, or a call, that a culprit depends on. */
    private boolean mayBeRuledOut() {
        for (Instruction parameter : root.body.parameters) {
            if (parameter.type().equals("boolean")) {
                return true;
            }
        }
        for (Term condition : program.conditions.of(root.body).values()) {
            if (condition.has(Term.Operator.PARAMETER) && !condition.has(Term.Operator.OPAQUE)) {
                return true;
            }
        }
        return !root.assumptions.aboutParameters().isEmpty();
    }

    /** Whether any of it may come with the outermost method's receiver, and not with its arguments. */
    boolean wouldMakersTell() {
        for (Node node : open) {
            if (mayComeWithReceiver(node.value, root)) {
                return true;
            }
        }
        return shipment.at.context().isGuessed()
                || shipment.doubts().has(Doubt.Kind.CONDITION_UNTRACED)
                || (shipment.graph.hasBadNode() && mayBeRuledOut());
    }

    static boolean mayComeWithReceiver(AbstractObject value, Context root) {
        AbstractObject.Input input = value.inputOf(root);
        return input != null && input.position() <= 0;
    }

    Graph graph() {
        return shipment.graph;
    }

    /** The objects about which callers could tell something that matters. */
    List<AbstractObject> inputs() {
        return wanted().keySet().stream().map(node -> node.value).toList();
    }

    /** Those objects, each with the mildest risk that would matter. */
    Map<Node, Risk> wanted() {
        if (wanted == null) {
            wanted = new LinkedHashMap<>();
            for (Node node : open) {
                if (node.isBad() || matters(node)) {
                    wanted.put(node, Risk.NONE);
                } else if (isUnknown(program, shipment.graph, node) && mayGetRisk(node)) {
                    // Whatever a subclass adds to an enclosing instance is shipped for nothing.
                    Edge edge = shipment.graph.edgeTo(node);
                    wanted.put(
                            node,
                            edge != null && edge.isOuter()
                                    ? Risk.NONE
                                    : isUsedOnWorker(node) ? Risk.WHEN_USED : Risk.WHEN_SHIPPED);
                }
            }
            addUnsized(wanted);
        }
        return wanted;
    }

    /** Adds what lies unread in a captured instance, if callers may show it to be bulky, or of a known length. */
    private void addUnsized(Map<Node, Risk> into) {
        if (open.isEmpty() || shipment.graph.hasBadNode()) {
            return;
        }
        for (UnreadState state : UnreadState.of(shipment, suppliers.maxUnreadBytes)) {
            for (Node node : state.isBulky() ? Set.<Node>of() : state.unsized()) {
                Risk size = state.isOpenEnded(node) ? Risk.SIZED : Risk.WHEN_UNREAD;
                if (node.value.isOpenIn(root)
                        && into.get(node) != Risk.NONE
                        && (into.containsKey(node) || suppliers.mayBring(node.value, size))) {
                    into.put(node, size);
                }
            }
        }
    }

    /** Where the root and the culprits are made. */
    Set<Instruction> cargo() {
        Set<Instruction> cargo = new HashSet<>();
        for (Node node : shipment.graph.nodes()) {
            if (node.value.origin != null && (node.isBad() || node == shipment.graph.root)) {
                cargo.add(node.value.origin.instruction());
            }
        }
        return cargo;
    }

    /** Whether calls on the chain are guesses that leave no finding, and that no further caller can settle. */
    static boolean restsOnWildGuesses(PointsToSolver solver, Context innermost) {
        int unsettled = 0;
        Set<AbstractObject> guessedAt = new HashSet<>();

        for (Context context = innermost; context != null; context = context.parent) {
            if (context.isGuess() && !hasOpenReceiver(solver, context)) {
                unsettled += context.isWildGuess() ? 2 : 1;
            } else if (context.isWildGuess()) {
                guessedAt.add(solver.resolve(context, context.body.parameters.getFirst())
                        .iterator()
                        .next()
                        .identity);
            }
        }
        // Of an object that is held by another of unknown class, only the makers of that other can tell.
        return unsettled > 1 || guessedAt.size() > 1;
    }

    private static boolean hasOpenReceiver(PointsToSolver solver, Context context) {
        for (AbstractObject receiver : solver.resolve(context, context.body.parameters.getFirst())) {
            if (receiver.isGivenTo(context.root)) {
                return true;
            }
        }
        return false;
    }

    private boolean mayGetRisk(Node node) {
        if (isHypothetical(node)) {
            return false;
        }
        return suppliers.mayBring(node.value, Risk.WHEN_SHIPPED)
                || (isUsedOnWorker(node) && suppliers.mayBring(node.value, Risk.WHEN_USED));
    }

    private boolean isUsedOnWorker(Node node) {
        Edge edge = shipment.graph.edgeTo(node);
        return shipment.sink().runs() != Sink.Runs.NEVER
                && (edge == null || shipment.worker().isRead(edge));
    }

    /** Whether the object may be of another class than the graph shows, or have more in it. */
    static boolean isUnknown(Program program, Graph graph, Node node) {
        Edge edge = graph.edgeTo(node);
        String type = node.type();
        if (node.value.isExact() && !program.models.is(type, Keyword.CONTAINER)) {
            return false;
        }
        if (node.judgement() == Judgement.UNTRACED) {
            return !node.isEnumerated() || (edge != null && edge.isOuter()) || graph.hasBadNode();
        }
        // A list may get more elements, and an object may be of a subclass with more fields.
        return program.models.is(type, Keyword.CONTAINER)
                ? node.value.kind != AbstractObject.Kind.UNTRACED
                        || node.edges.stream().anyMatch(held -> held.to.judgement() == Judgement.NOT_FOLLOWED)
                : !program.types.isSettled(type)
                        && !program.hierarchy.checkedSubtypes(type).isEmpty();
    }

    private boolean isDependencysOwn(@Nullable FieldInfo field) {
        return field != null
                && !program.libraries.isLibrary(field.owner)
                && program.accesses.isManagedByDependency(field);
    }

    /** A caller has no hand in how a dependency's object keeps its own parts. */
    private boolean isInsideDependency(Node node) {
        for (Edge edge : shipment.graph.pathTo(node)) {
            FieldInfo field = edge.slot.field();
            if (field != null
                    && edge.from.value.kind == AbstractObject.Kind.UNTRACED
                    && !field.owner.checked
                    && !program.libraries.isLibrary(field.owner)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the worker changes the object, or reads a field of it that the driver may have set in vain. */
    private boolean matters(Node node) {
        if (shipment.sink().runs() == Sink.Runs.NEVER || node.isBad() || isInsideDependency(node)) {
            return false;
        }
        for (Edge edge : node.edges) {
            if (!edge.isShipped()
                    && !isDependencysOwn(edge.slot.field())
                    && !shipment.worker().reads(edge).isEmpty()
                    && !program.models.isSafe(edge.to.type())) {
                return true;
            }
        }
        for (Use use : shipment.worker().uses(node)) {
            boolean writes = use.kind() == Use.Kind.WRITE
                    && !(use.instruction().kind == Instruction.Kind.PUT_FIELD
                            && isDependencysOwn(program.linker.field(use.instruction())))
                    && !Synthetics.isLazy(use.instruction().name())
                    && !program.models.isSafe(use.instruction().type());
            if (writes || shipment.solver.contents.change(node.value, use) != null) {
                return true;
            }
        }
        return false;
    }
}
