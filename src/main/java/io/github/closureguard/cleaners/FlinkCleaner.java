package io.github.closureguard.cleaners;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.ReachingStores;
import io.github.closureguard.pointsto.Use;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/**
 * Flink's {@code ClosureCleaner}, at its default level. In an object that does not serialize, it sets each outer
 * reference to null that the object's own class never reads, and goes on through that class's other fields.
 */
final class FlinkCleaner {
    private final PointsToSolver solver;
    private final ProgramPoint at;
    private final Set<Node> visited = new HashSet<>();
    private final List<Edge> nulled = new ArrayList<>();

    FlinkCleaner(PointsToSolver solver, ProgramPoint at) {
        this.solver = solver;
        this.at = at;
    }

    Cleaning clean(Node root) {
        Graph graph = new Graph(root);
        if (!graph.hasBadNode()) {
            return Cleaning.nothing("Flink's cleaner leaves alone an object that serializes as it is.");
        }
        for (Node node : graph.nodes()) {
            if (node == root || wasCleanedBefore(node)) {
                visit(node);
            }
        }
        return nulled.isEmpty()
                ? Cleaning.nothing("Flink's cleaner finds no unread outer reference that it can reach.")
                : new Cleaning("Flink's cleaner sets unread outer references to null.", List.of(), nulled);
    }

    /** The cleaner changes the object itself, so an earlier call that cleaned it has left it clean. */
    private boolean wasCleanedBefore(Node node) {
        boolean hasOuter = false;
        for (Edge edge : node.edges) {
            hasOuter |= edge.isOuter() && edge.slot.field() != null;
        }
        for (Use use : hasOuter ? solver.uses(node.value) : List.<Use>of()) {
            if (use.kind() == Use.Kind.HAND_OFF && ReachingStores.UNHINDERED.leads(use.at(), at)) {
                for (CallModel.Shipped shipped :
                        solver.program.linker.model(use.instruction()).shipped()) {
                    if (shipped.sink().cleaner() == Sink.Cleaner.FLINK) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private void visit(Node node) {
        ClassInfo type = node.value.lambda() == null ? solver.program.hierarchy.find(node.type()) : null;
        if (type == null || !visited.add(node) || serializesItself(type) || !new Graph(node).hasBadNode()) {
            return;
        }
        for (Edge edge : node.edges) {
            FieldInfo field = edge.slot.field();
            if (field == null || field.owner != type || !edge.isShipped()) {
                continue;
            }
            if (!field.name.startsWith("this$")) {
                visit(edge.to);
                if (edge.to.isBad() && edge.doubt == Edge.Doubt.NONE) {
                    return; // The cleaner throws here.
                }
            } else if (!isRead(field)) {
                edge.clean();
                nulled.add(edge);
            }
        }
    }

    private boolean serializesItself(ClassInfo type) {
        return StreamRules.writeObject(type) != null
                || !type.methods("writeReplace").isEmpty()
                || new StreamRules(solver.program).isExternalizable(type.name);
    }

    private static boolean isRead(FieldInfo field) {
        for (MethodInfo method : field.owner.methodsUsing(field.name, field.descriptor)) {
            for (Reference reference : method.references()) {
                if (reference.opcode() == Opcodes.GETFIELD && reference.name().equals(field.name)) {
                    return true;
                }
            }
        }
        return false;
    }
}
