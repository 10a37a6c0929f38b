package io.github.closureguard.analysis;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.Lists;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Body;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.weight.Lengths;
import io.github.closureguard.weight.Scale;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a caller adds anything to a graph that was built without it. It goes only down the ways to that
 * graph's open objects, which is much less work than building the graph again.
 */
final class Probe {
    /**
     * The open objects of earlier graphs.
     *
     * @param wanted for each, the mildest risk that would matter there
     * @param holders those objects, and all on the way to one
     * @param examined the classes that callers have named for an open object, and that gave a graph with no culprit
     */
    record Targets(List<Node> roots, Map<Node, Risk> wanted, Set<Node> holders, Set<List<Object>> examined) {
        static Targets of(List<OpenEnds> graphs) {
            Targets targets = new Targets(new ArrayList<>(), new HashMap<>(), new HashSet<>(), new HashSet<>());
            for (OpenEnds ends : graphs) {
                targets.roots.add(ends.graph().root);
                targets.wanted.putAll(ends.wanted());
                targets.holders.addAll(ends.graph().holdersOf(ends.wanted()::containsKey));
            }
            return targets;
        }
    }

    private final PointsToSolver solver;
    private final Program program;
    private final Suppliers suppliers;
    private final Targets targets;
    private final Body known;
    private final Visit visit;
    private final Set<List<Object>> compared = new HashSet<>();
    private final List<AbstractObject> stillOpen = new ArrayList<>();

    /** The open object and the class, if all that the caller adds is the class of an untraced object. */
    private @Nullable List<Object> named;

    private boolean repeats;

    /** @param known the outermost method of the chain that the earlier graphs were built for */
    Probe(PointsToSolver solver, Suppliers suppliers, Targets targets, Body known, Visit visit) {
        this.visit = visit;
        this.solver = solver;
        this.suppliers = suppliers;
        this.targets = targets;
        this.known = known;
        program = solver.program;
    }

    /** What the visit leaves to its own callers; null if it adds something that the rules must see. */
    @Nullable
    List<AbstractObject> leftOpen() {
        for (Visit.Draft draft : visit.drafts()) {
            if (adds(draft, draft.root(), targets.roots)) {
                if (named != null && visit.shipments().stream().noneMatch(shipment -> shipment.graph.hasBadNode())) {
                    targets.examined.add(named);
                }
                return null;
            }
        }
        return visit.drafts().isEmpty() || solver.budget.reached() != null ? null : stillOpen;
    }

    /** Whether the caller names a class that another has named, so that the graph for that one stands for it. */
    boolean repeatsAnother() {
        return repeats;
    }

    /** @param before what the earlier graphs have in the place of this object */
    private boolean adds(Visit.Draft draft, Node node, List<Node> before) {
        AbstractObject value = node.value;
        List<Node> same =
                before.stream().filter(earlier -> isSame(earlier.value, value)).toList();
        if (!compared.add(
                List.of(same.isEmpty() ? before : same, keyOf(value, draft.at().context().root)))) {
            return false;
        }
        List<Risk> wanted = (same.isEmpty() ? before : same)
                .stream()
                        .filter(targets.wanted::containsKey)
                        .map(targets.wanted::get)
                        .distinct()
                        .toList();
        if (same.isEmpty() && !wanted.isEmpty()) {
            List<Object> naming =
                    isLeftAlone(value) && isSurelyGiven(value, draft.at().context())
                            ? List.of(before, value.type())
                            : null;
            if (naming != null && targets.examined.contains(naming)) {
                repeats = true;
                return false;
            }
            boolean adds = wanted.stream().anyMatch(risk -> brings(draft, value, risk));
            named = adds ? naming : null;
            return adds;
        }
        List<Node> alike = new ArrayList<>(same.isEmpty() ? before : same);
        alike.removeIf(earlier -> !earlier.type().equals(value.type()));
        if (alike.isEmpty()) {
            return !node.isNull() && brings(draft, value, Risk.NONE);
        }
        alike.retainAll(targets.holders);
        if (alike.isEmpty()) {
            return false;
        }
        boolean open = value.isOpenIn(draft.at().context().root);
        if (open && isLeftAlone(value)) {
            keepOpen(value, hasTargetBelow(alike) ? List.of(Risk.NONE) : wanted);
            return false;
        }
        keepOpen(value, open ? wanted : List.of());
        return addsWithin(draft, node, alike, wanted, !same.isEmpty());
    }

    /** @param wasThere whether the earlier graphs have this very object, and not only one of its class */
    private boolean addsWithin(Visit.Draft draft, Node node, List<Node> before, List<Risk> wanted, boolean wasThere) {
        Map<String, List<Edge>> bySlot = new HashMap<>();
        Set<String> leading = new HashSet<>();
        for (Edge edge : before.stream()
                .flatMap(earlier -> earlier.edges.stream())
                .filter(Probe::counts)
                .toList()) {
            Lists.in(bySlot, edge.slot.name()).add(edge);
            if (targets.holders.contains(edge.to)) {
                leading.add(edge.slot.name());
            }
        }
        for (Edge edge : node == draft.root() ? node.edges : draft.builder().peek(node.value, leading)) {
            List<Edge> earlier = bySlot.getOrDefault(edge.slot.name(), List.of());
            List<Edge> same = earlier.stream()
                    .filter(other -> isSame(other.to.value, edge.to.value))
                    .toList();
            boolean putByChain = edge.putAt != null
                    && edge.putAt.context().root == draft.at().context().root;
            if (!counts(edge) || (same.isEmpty() && wasThere && !node.value.isExact() && !putByChain)) {
                continue;
            }
            boolean adds;
            if (same.isEmpty() && edge.slot.kind() == CaptureGraph.Kind.ELEMENT && !wanted.isEmpty()) {
                // One more element changes the length, whatever it is.
                adds = wanted.stream().anyMatch(risk -> risk.isAboutSize() || brings(draft, edge.to.value, risk));
            } else {
                adds = leading.contains(edge.slot.name())
                        && (isSurer(edge, same)
                                || adds(
                                        draft,
                                        edge.to,
                                        earlier.stream()
                                                .map(other -> other.to)
                                                .distinct()
                                                .toList()));
            }
            if (adds) {
                return true;
            }
        }
        return false;
    }

    private static boolean counts(Edge edge) {
        return edge.isShipped() && !edge.isHypothetical();
    }

    /** As when the caller is seen to run a setter that may not have run. */
    private boolean isSurer(Edge edge, List<Edge> same) {
        return same.stream().anyMatch(other -> targets.holders.contains(other.to))
                && same.stream().allMatch(other -> edge.doubts.areFewerThan(other.doubts));
    }

    /** Untraced objects can hold each other without end, so their parts are told apart by class alone. */
    private static Object keyOf(AbstractObject value, Context root) {
        return value.origin != null && value.origin.context().root == root
                ? value.identity
                : List.of(value.type(), value.kind, value.isOpenIn(root));
    }

    private boolean hasTargetBelow(List<Node> holders) {
        return holders.stream()
                .flatMap(holder -> holder.edges.stream())
                .anyMatch(edge -> targets.holders.contains(edge.to));
    }

    /** Whether an object that is new in its place has the risk. If not, what is open in it may still get it. */
    private boolean brings(Visit.Draft draft, AbstractObject value, Risk wanted) {
        if (wanted == Risk.NONE) {
            return true;
        }
        Graph graph = draft.builder().graphOf(value);
        if (Risk.of(program, graph).reaches(wanted.or(Risk.WHEN_USED))) {
            return true;
        }
        long limit = suppliers.maxUnreadBytes;
        if (wanted.isAboutSize()) {
            // It matters if it is heavy, or if it is open-ended where the earlier one was not, or the other way round.
            Risk size = Risk.of(new Scale(solver, draft.writtenAt(), limit).weigh(graph.root), limit);
            if (size.reaches(wanted) || (size == Risk.NONE && wanted == Risk.WHEN_UNREAD)) {
                return true;
            }
        }
        for (Node node : graph.nodes()) {
            if (node.value.isOpenIn(draft.at().context().root)
                    && (wanted.isAboutSize() || OpenEnds.isUnknown(program, graph, node))) {
                keepOpen(node.value, List.of(wanted));
            }
        }
        return false;
    }

    private static boolean isSurelyGiven(AbstractObject value, Context innermost) {
        return value.isGivenTo(innermost.root) && !innermost.isGuessed();
    }

    private void keepOpen(AbstractObject value, List<Risk> wanted) {
        if (wanted.stream().anyMatch(risk -> suppliers.mayBring(value, risk))) {
            stillOpen.add(value);
        }
    }

    /** Whether it comes into sight untraced, and the code that is new to the chain does not change it. */
    private boolean isLeftAlone(AbstractObject value) {
        ProgramPoint origin = value.origin;
        return value.kind == AbstractObject.Kind.UNTRACED
                && origin != null
                && !origin.context().isInBirth()
                && !program.modRefs.get(value.type()).mayChange(origin.site(), known);
    }

    private boolean isSame(AbstractObject earlier, AbstractObject value) {
        if (earlier.kind != value.kind || !earlier.type().equals(value.type())) {
            return false;
        }
        // What a constructor or a setter makes may depend on its arguments, once those are in sight.
        boolean madeAlike = earlier.origin != null
                && value.origin != null
                && earlier.origin.instruction() == value.origin.instruction()
                && isMadeUnder(known, earlier.origin) == isMadeUnder(visit.chain.body, value.origin);
        return madeAlike
                || switch (value.kind) {
                    case UNTRACED -> !Lengths.isModelled(program, value);
                    case NULL, SINGLETON -> true;
                    default -> false;
                };
    }

    private static boolean isMadeUnder(Body outermost, ProgramPoint origin) {
        return !origin.context().isInBirth() && origin.context().root.body == outermost;
    }
}
