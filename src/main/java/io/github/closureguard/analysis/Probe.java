package io.github.closureguard.analysis;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.Lists;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.weight.Lengths;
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
     * @param examined what callers have put in their place, and has been shown to the rules
     * @param closures where those with an outer reference are made
     */
    record Targets(
            List<Node> roots,
            Map<Node, Risk> wanted,
            Set<Node> holders,
            Set<List<Object>> examined,
            Set<@Nullable Instruction> closures,
            boolean perTask) {
        static Targets of(List<OpenEnds> graphs) {
            Targets targets = new Targets(
                    new ArrayList<>(),
                    new HashMap<>(),
                    new HashSet<>(),
                    new HashSet<>(),
                    new HashSet<>(),
                    graphs.stream().anyMatch(ends -> ends.shipment().isSentPerTask()));
            for (OpenEnds ends : graphs) {
                targets.roots.add(ends.shipment().graph.root);
                targets.wanted.putAll(ends.wanted());
                Graph graph = ends.shipment().graph;
                graph.nodes().stream()
                        .map(graph::edgeTo)
                        .filter(edge -> edge != null && edge.isOuter())
                        .forEach(outer -> targets.closures.add(OpenSizes.closureAt(outer)));
                targets.holders.addAll(ends.shipment().graph.holdersOf(ends.wanted()::containsKey));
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
    private final Set<Instruction> failingByWeight;
    private final Set<List<Object>> compared = new HashSet<>();
    private final Map<List<Object>, Addition> additions = new HashMap<>();
    private final List<AbstractObject> stillOpen = new ArrayList<>();

    private boolean repeats;
    private int largest;

    /** @param known the outermost method of the chain that the earlier graphs were built for */
    Probe(
            PointsToSolver solver,
            Suppliers suppliers,
            Targets targets,
            Body known,
            Visit visit,
            Set<Instruction> failingByWeight) {
        this.failingByWeight = failingByWeight;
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
            if (adds(draft, draft.root(), false, targets.roots)) {
                return null;
            }
        }
        return visit.drafts().isEmpty() || solver.budget.reached() != null ? null : stillOpen;
    }

    /** The objects in the largest graph that it had to build. */
    int largest() {
        return largest;
    }

    /** Whether the caller adds the same as another, so that the graph for that one stands for it. */
    boolean repeatsAnother() {
        return repeats;
    }

    /** @param before what the earlier graphs have in the place of this object */
    private boolean adds(Visit.Draft draft, Node node, boolean isOuter, List<Node> before) {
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
                        .map(this::wantedAt)
                        .distinct()
                        .toList();
        List<Node> alike = new ArrayList<>(same.isEmpty() ? before : same);
        alike.removeIf(earlier -> !earlier.type().equals(value.type()));
        // The earlier graph shows the fields of a checked class, so only what is in those can be new.
        boolean shown = !alike.isEmpty()
                && program.libraries.checked(value.type()) != null
                && !wanted.contains(Risk.NONE)
                && value.lambda() == null
                && !value.isReceived();
        if (same.isEmpty() && !wanted.isEmpty() && !shown) {
            // Whatever a subclass adds to an enclosing instance is shipped for nothing.
            return wanted.stream().anyMatch(risk -> brings(draft, value, isOuter ? Risk.NONE : risk, before));
        } else if (alike.isEmpty()) {
            return !node.isNull();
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
                adds = wanted.stream()
                        .anyMatch(risk -> risk.isAboutSize() || brings(draft, edge.to.value, risk, before));
            } else {
                adds = leading.contains(edge.slot.name())
                        && (isSurer(edge, earlier)
                                || adds(
                                        draft,
                                        edge.to,
                                        edge.isOuter() && !failingByWeight.contains(OpenSizes.closureAt(edge)),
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
    private boolean isSurer(Edge edge, List<Edge> earlier) {
        List<Edge> same = earlier.stream()
                .filter(other -> other.to.type().equals(edge.to.type()))
                .toList();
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
    private boolean brings(Visit.Draft draft, AbstractObject value, Risk wanted, List<Node> place) {
        boolean sure = !draft.at().context().isGuessed();
        if (sure
                && wanted != Risk.SIZED
                && value.isGivenTo(draft.at().context().root)
                && isRepeated(List.of(place, value.type(), wanted))) {
            // Another caller has named this class already. Its makers may still differ.
            stillOpen.add(value);
            return false;
        } else if (wanted == Risk.NONE) {
            return true;
        }
        Addition addition = additions.computeIfAbsent(
                List.of(draft.builder(), value.undoubted),
                _ -> new Addition(solver, draft, value, suppliers.maxUnreadBytes));
        Graph graph = addition.graph;
        largest = Math.max(largest, graph.nodes().size());
        if (graph.hasBadNode() || (wanted.isAboutSize() && changesWeight(addition.size(), wanted))) {
            return true;
        }
        // Worker code does not use what is unread.
        if (addition.risk.reaches(wanted.isAboutSize() ? Risk.WHEN_SHIPPED : wanted)
                && !(sure && wanted != Risk.SIZED && isRepeated(List.of(place, addition.makeUp())))) {
            return true;
        }
        for (Node node : graph.nodes()) {
            if (node.value.isOpenIn(draft.at().context().root)
                    && (wanted.isAboutSize() || OpenEnds.isUnknown(program, graph, node))) {
                keepOpen(node.value, List.of(wanted));
            }
        }
        return false;
    }

    /** Whether it is heavy, or is open-ended where the earlier one was not, or the other way round. */
    private boolean changesWeight(Risk size, Risk wanted) {
        return size.reaches(wanted) || (size == Risk.NONE && wanted == Risk.WHEN_UNREAD && targets.perTask);
    }

    /** Sizes no longer matter once each closure of the earlier graphs is known to fail for its weight. */
    private Risk wantedAt(Node earlier) {
        Risk risk = targets.wanted.getOrDefault(earlier, Risk.NONE);
        return risk.isAboutSize() && failingByWeight.containsAll(targets.closures) ? Risk.WHEN_SHIPPED : risk;
    }

    private boolean isRepeated(List<Object> addition) {
        boolean repeated = !targets.examined.add(addition);
        repeats |= repeated;
        return repeated;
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
                && !value.isReceived()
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
                    case UNTRACED -> !Lengths.isModelled(program, value) && !value.isReceived();
                    case NULL, SINGLETON -> true;
                    default -> false;
                };
    }

    private static boolean isMadeUnder(Body outermost, ProgramPoint origin) {
        return !origin.context().isInBirth() && origin.context().root.body == outermost;
    }
}
