package io.github.closureguard.analysis;

import io.github.closureguard.calls.Program;
import io.github.closureguard.calls.Term;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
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
import io.github.closureguard.sinks.SinkSite;
import io.github.closureguard.weight.UnreadState;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Decides whether the callers of a shipment's outermost method could change what the rules say about it. */
final class OpenEnds {
    private final Shipment shipment;
    private final Program program;
    private final Suppliers suppliers;
    private final Context root;
    private final OpenSizes sizes;
    private final boolean underCallers;

    /** The objects about which those callers would tell more. */
    private final List<Node> open = new ArrayList<>();

    private @Nullable Map<Node, Risk> wanted;

    OpenEnds(Shipment shipment, Suppliers suppliers, Account account) {
        sizes = new OpenSizes(shipment, suppliers, account.failingByWeight);
        underCallers = account.hasAskedCallers;
        this.suppliers = suppliers;
        this.shipment = shipment;
        program = shipment.program;
        root = shipment.at.context().root;
        for (Node node : shipment.graph.nodes()) {
            if (node.value.isOpenIn(root) && node.judgement() != Judgement.PLAIN && !isCheckedByItself(node)) {
                open.add(node);
            }
        }
    }

    /** Among classes that are written to be shipped, each is judged where it is made. A lambda has no such class. */
    private boolean isCheckedByItself(Node node) {
        if (shipment.sinkSite.way() != SinkSite.Way.DECLARED
                || node.value.kind != AbstractObject.Kind.UNTRACED
                || program.models.shipperOf(node.type()) == null) {
            return false;
        }
        ClassInfo type = program.hierarchy.find(node.type());
        return type != null && !type.isInterface();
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

    Shipment shipment() {
        return shipment;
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
                if (node.isBad() || matters(node) || hasRiskyLazyValue(node)) {
                    wanted.put(node, Risk.NONE);
                } else if (isUnknown(program, shipment.graph, node) && mayGetRisk(node)) {
                    wanted.put(node, isUsedOnWorker(node) ? Risk.WHEN_USED : Risk.WHEN_SHIPPED);
                }
            }
            if (!shipment.graph.hasBadNode() && (!open.isEmpty() || underCallers)) {
                sizes.addTo(wanted);
            }
        }
        return wanted;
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

    /** Whether worker code tests a transient field before it uses it, as it does with a cache, and so can do without. */
    private boolean isOptional(Node holder, String field) {
        return holder.edges.stream()
                .filter(edge -> !edge.isShipped() && edge.slot.name().equals(field) && !holdsData(edge.slot.type()))
                .flatMap(edge -> shipment.worker().reads(edge).stream())
                .flatMap(read -> read.pastAccessor().instruction().users().stream())
                .anyMatch(user -> user.kind == Instruction.Kind.TEST);
    }

    /** A lazy value that a caller forces is shipped. */
    private boolean hasRiskyLazyValue(Node node) {
        for (Edge edge : node.edges) {
            FieldInfo field = edge.isShipped() && edge.to.isNull() ? edge.slot.field() : null;
            if (field != null && program.accesses.isLazy(field) && !isInsideDependency(node)) {
                // Scala 3 gives the field itself the type Object.
                for (MethodInfo getter : field.owner.methods(edge.slot.sourceName())) {
                    String type = Types.of(Type.getReturnType(getter.descriptor));
                    if (!holdsData(type) && !program.types.isSerializable(type)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private boolean holdsData(String type) {
        return program.types.isLeaf(type) || Types.isArray(type) || program.models.is(type, Keyword.CONTAINER);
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
                    && (edge.from.value.kind == AbstractObject.Kind.UNTRACED || !node.value.isGivenTo(root))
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
                    && !isOptional(node, edge.slot.name())
                    && !isDependencysOwn(edge.slot.field())
                    && !shipment.worker().reads(edge).isEmpty()
                    && !program.accesses.isLazy(edge.slot.field())
                    && !program.models.isSafe(edge.to.type())) {
                return true;
            }
        }
        for (Use use : shipment.worker().uses(node)) {
            boolean writes = use.kind() == Use.Kind.WRITE
                    && !isOptional(node, use.instruction().name())
                    && !(use.instruction().kind == Instruction.Kind.PUT_FIELD
                            && isDependencysOwn(program.linker.field(use.instruction())))
                    && !Synthetics.isLazy(use.instruction().name())
                    && !Synthetics.isLazy(use.context().method().name)
                    && !program.models.isSafe(use.instruction().type());
            if (writes || shipment.solver.contents.change(node.value, use) != null) {
                return true;
            }
        }
        return false;
    }
}
