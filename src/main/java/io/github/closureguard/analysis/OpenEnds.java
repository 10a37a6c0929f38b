package io.github.closureguard.analysis;

import io.github.closureguard.calls.Program;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.Use;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides whether the callers of a shipment's outermost method could change what the rules say about it. */
final class OpenEnds {
    private OpenEnds() {}

    static boolean wouldCallersTell(Shipment shipment) {
        Context root = shipment.at.context().root;
        List<Node> open = new ArrayList<>();
        List<Node> own = new ArrayList<>();
        for (Node node : shipment.graph.nodes()) {
            if (node.value.kind == AbstractObject.Kind.ALLOCATED
                    && shipment.program.libraries.checked(node.type()) != null
                    && !shipment.isClosure(node)) {
                own.add(node);
            }
            if (node.value.isOpenIn(root) && node.judgement() != Judgement.PLAIN) {
                open.add(node);
                if (isUnknown(shipment.program, node, shipment.graph.edgeTo(node))) {
                    return true;
                }
            }
        }
        if (shipment.graph.hasBadNode()) {
            return !open.isEmpty() || shipment.at.context().isGuessed() || dependsOnFlag(shipment.at.context());
        }
        for (Node node : open) {
            if (matters(shipment, node)) {
                return true;
            }
        }
        for (Node node : root.body.returns().isEmpty() ? List.<Node>of() : own) {
            // The caller may read an object that is made here, changed on the worker, and then returned.
            if (node != shipment.graph.root
                    && root.method().descriptor.endsWith(")L" + node.type() + ";")
                    && matters(shipment, node)) {
                return true;
            }
        }
        return false;
    }

    /** Whether any of it may come with the outermost method's receiver, and not with its arguments. */
    static boolean holdsPartOfReceiver(Shipment shipment) {
        for (Node node : shipment.graph.nodes()) {
            if (node.value.mayComeWithReceiver(shipment.at.context().root)) {
                return true;
            }
        }
        return shipment.at.context().isGuessed();
    }

    /** Whether the outermost method takes a flag, which may decide what is captured. */
    private static boolean dependsOnFlag(Context context) {
        for (Instruction parameter : context.root.body.parameters) {
            if (parameter.type().equals("boolean")) {
                return true;
            }
        }
        return false;
    }

    private static boolean isUnknown(Program program, Node node, @Nullable Edge edge) {
        String type = node.type();
        if (node.value.isExact() && !program.models.is(type, Keyword.CONTAINER)) {
            return false;
        }
        if (node.judgement() == Judgement.UNTRACED) {
            return !node.isEnumerated() || (edge != null && edge.isOuter());
        }
        // A list may get more elements, and an object may be of a subclass with more fields.
        return program.models.is(type, Keyword.CONTAINER)
                ? node.value.isExact()
                : !program.types.isSettled(type)
                        && !program.hierarchy.checkedSubtypes(type).isEmpty();
    }

    /** Whether the worker changes the object, or reads a field of it that the driver may have set in vain. */
    private static boolean matters(Shipment shipment, Node node) {
        if (shipment.sink().runs() == Sink.Runs.NEVER || node.isBad()) {
            return false;
        }
        for (Edge edge : node.edges) {
            if (!edge.isShipped()
                    && !shipment.worker().reads(edge).isEmpty()
                    && !shipment.program.models.isSafe(edge.to.type())) {
                return true;
            }
        }
        for (Use use : shipment.worker().uses(node)) {
            boolean writes = use.kind() == Use.Kind.WRITE
                    && !Synthetics.isLazy(use.instruction().name())
                    && !shipment.program.models.isSafe(use.instruction().type());
            if (writes || shipment.solver.contents.change(node.value, use) != null) {
                return true;
            }
        }
        return false;
    }
}
