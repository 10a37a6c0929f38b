package io.github.closureguard.cleaners;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Spark's {@code ClosureCleaner}. It copies each closure around a Scala function class, keeping only the fields that
 * are read. The owner at the end of that chain is either cut off or shipped whole.
 */
final class SparkCleaner {
    private SparkCleaner() {}

    static Cleaning clean(Program program, Node root) {
        ClassInfo closure = root.value.lambda() == null ? program.hierarchy.find(root.type()) : null;
        if (closure == null || !Anatomy.isScalaFunction(closure)) {
            return Cleaning.nothing("Spark's cleaner removes nothing from a closure of this shape.");
        }
        Node outer = outerClosure(program, root);
        if (outer == null) {
            return Cleaning.nothing("Spark's cleaner finds no enclosing closure to trim, and never trims the owner.");
        }
        Map<ClassInfo, Set<String>> accessed = new Anatomy(program, closure).accessedFields;
        List<ClassInfo> copied = new ArrayList<>();
        List<Edge> nulled = new ArrayList<>();
        for (Map.Entry<ClassInfo, Set<String>> used : accessed.entrySet()) {
            if (outer == null || !outer.type().equals(used.getKey().name)) {
                break;
            }
            copied.add(used.getKey());
            for (Edge edge : outer.edges) {
                if (edge.isShipped() && !used.getValue().contains(edge.slot.name())) {
                    edge.clean();
                    nulled.add(edge);
                }
            }
            outer = outerClosure(program, outer);
        }
        return new Cleaning(
                "Spark's cleaner copies each enclosing closure, keeping only the fields that are read.",
                copied,
                nulled);
    }

    private static @Nullable Node outerClosure(Program program, Node closure) {
        for (Edge edge : closure.edges) {
            ClassInfo outer = edge.isShipped() && edge.slot.name().equals(Synthetics.SCALA_OUTER)
                    ? program.hierarchy.find(edge.to.type())
                    : null;
            if (outer != null && Anatomy.isScalaFunction(outer)) {
                return edge.to;
            }
        }
        return null;
    }
}
