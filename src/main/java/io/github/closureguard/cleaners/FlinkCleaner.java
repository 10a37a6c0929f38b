package io.github.closureguard.cleaners;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.models.Engine;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.MethodPattern;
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
    private final Program program;

    /** Whether it leaves alone an object that serializes as it is. */
    private final boolean triesFirst;

    private final Set<Node> visited = new HashSet<>();
    private final List<Edge> nulled = new ArrayList<>();

    FlinkCleaner(Program program, Engine engine) {
        this.program = program;
        boolean tries = true;
        for (MethodPattern trial : engine.methods(Keyword.TRIAL)) {
            ClassInfo cleaner = program.hierarchy.find(trial.owner());
            tries &= cleaner == null || !cleaner.methods(trial.name()).isEmpty();
        }
        triesFirst = tries;
    }

    Cleaning clean(Node root) {
        if (isLeftAlone(root)) {
            return Cleaning.nothing("Flink's cleaner leaves alone an object that serializes as it is.");
        }
        visit(root);
        return nulled.isEmpty()
                ? Cleaning.nothing("Flink's cleaner finds no unread outer reference that it can reach.")
                : new Cleaning("Flink's cleaner sets unread outer references to null.", List.of(), nulled);
    }

    private boolean isLeftAlone(Node node) {
        return triesFirst && !new Graph(node).hasBadNode();
    }

    private void visit(Node node) {
        ClassInfo type = node.value.lambda() == null ? program.hierarchy.find(node.type()) : null;
        if (type == null || !visited.add(node) || serializesItself(type) || isLeftAlone(node)) {
            return;
        }
        for (Edge edge : node.edges) {
            FieldInfo field = edge.slot.field();
            if (field == null || field.owner != type || !edge.isShipped()) {
                continue;
            }
            if (!field.name.startsWith("this$")) {
                visit(edge.to);
                if (edge.to.isBad() && edge.doubts.isEmpty()) {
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
                || new StreamRules(program).isExternalizable(type.name);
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
