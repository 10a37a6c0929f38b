package io.github.closureguard.analysis;

import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.weight.UnreadState;
import io.github.closureguard.worker.Shipment;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which sizes in a captured instance are worth asking callers about. */
final class OpenSizes {
    private final Shipment shipment;
    private final Suppliers suppliers;
    private final Set<Instruction> failing;

    /** @param failing the closures that fail for their weight whatever further callers say; this adds to it */
    OpenSizes(Shipment shipment, Suppliers suppliers, Set<Instruction> failing) {
        this.shipment = shipment;
        this.suppliers = suppliers;
        this.failing = failing;
    }

    /** Adds what lies unread, if callers may show it to be bulky, or of a known length. */
    void addTo(Map<Node, Risk> wanted) {
        boolean undecided = shipment.graph.nodes().stream()
                .map(shipment.graph::edgeTo)
                .anyMatch(edge -> edge != null && edge.isOuter() && !failing.contains(closureAt(edge)));
        for (UnreadState state :
                undecided ? UnreadState.of(shipment, suppliers.maxUnreadBytes) : List.<UnreadState>of()) {
            Instruction closure = closureAt(shipment.graph.edgeTo(state.instance));
            if (!failing.contains(closure) && failsAnyway(state, wanted) && closure != null && isSure()) {
                failing.add(closure);
            }
        }
    }

    /** Tells whether no caller can make the state light enough to pass. If one may, adds what to ask. */
    private boolean failsAnyway(UnreadState state, Map<Node, Risk> wanted) {
        List<Node> openEnded = state.unsized().stream()
                .filter(node -> state.isOpenEnded(node) && shipment.graph.isCertain(node))
                .toList();
        if (state.isBulky()) {
            return true;
        }
        // One open end keeps the finding, and is as bad as bulk where it goes with each task.
        boolean mayAllBeSized = openEnded.stream().allMatch(node -> mayBring(node, Risk.SIZED));
        if (!mayAllBeSized && shipment.isSentPerTask()) {
            return true;
        }
        boolean bulkMatters = openEnded.isEmpty() || !shipment.isSentPerTask();
        for (Node node : state.unsized()) {
            boolean lengthMatters = state.isOpenEnded(node) && mayAllBeSized;
            Risk size = lengthMatters ? Risk.SIZED : Risk.WHEN_UNREAD;
            if ((lengthMatters || bulkMatters)
                    && wanted.get(node) != Risk.NONE
                    && (wanted.containsKey(node) || mayBring(node, size))) {
                wanted.put(node, size);
            }
        }
        return false;
    }

    private boolean isSure() {
        return shipment.doubts().isEmpty()
                && !shipment.at.context().isGuessed()
                && shipment.solver.budget.reached() == null;
    }

    private boolean mayBring(Node node, Risk risk) {
        return node.value.isOpenIn(shipment.at.context().root) && suppliers.mayBring(node.value, risk);
    }

    /** Where the closure is made that has this outer reference; null if that was not seen. */
    static @Nullable Instruction closureAt(@Nullable Edge outer) {
        ProgramPoint made = outer == null ? null : outer.from.value.origin;
        return made == null ? null : made.instruction();
    }
}
