package io.github.closureguard.cleaners;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.Node;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Limit;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.ReachingStores;
import io.github.closureguard.pointsto.Use;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What cleaners did to a graph.
 *
 * @param summary in a sentence
 * @param copied the enclosing closures that they copied
 * @param nulled the references that they cut
 */
public record Cleaning(String summary, List<ClassInfo> copied, List<Edge> nulled) {
    /** Runs the sink's cleaner on the objects below {@code root}, after those that an earlier call ran on any of them. */
    public static Cleaning apply(PointsToSolver solver, Sink sink, Node root, ProgramPoint at) {
        Cleaning earlier = null;
        Graph graph = new Graph(root);
        for (Node node : graph.nodes()) {
            Sink before = earlierSink(solver, node, graph.edgeTo(node), at);
            Cleaning done = before == null ? null : apply(solver.program, before, node);
            earlier = done == null || done.nulled.isEmpty() ? earlier : done.after(earlier);
        }
        Cleaning own = apply(solver.program, sink, root);
        return earlier != null && own.nulled.isEmpty()
                ? new Cleaning("An earlier call has cleaned it. " + earlier.summary, earlier.copied, earlier.nulled)
                : own.after(earlier);
    }

    private static Cleaning apply(Program program, Sink sink, Node root) {
        return switch (sink.cleaner()) {
            case NONE -> nothing("This sink has no cleaner: what is captured is shipped.");
            case SPARK -> SparkCleaner.clean(program, root);
            case FLINK -> new FlinkCleaner(program, sink.engine()).clean(root);
        };
    }

    private Cleaning after(@Nullable Cleaning earlier) {
        if (earlier == null) {
            return this;
        }
        List<ClassInfo> allCopied = new ArrayList<>(earlier.copied);
        List<Edge> allNulled = new ArrayList<>(earlier.nulled);
        allCopied.addAll(copied);
        allNulled.addAll(nulled);
        return new Cleaning(summary, allCopied, allNulled);
    }

    /** Whether it is an outer reference of an object whose earlier hand-offs can be found. */
    public static boolean mayCutEarlier(Edge edge) {
        return edge.isOuter() && edge.slot.field() != null && edge.from.value.kind == AbstractObject.Kind.ALLOCATED;
    }

    /** A cleaner changes the object itself, so one that a builder has cleaned is clean at the next sink too. */
    private static @Nullable Sink earlierSink(PointsToSolver solver, Node node, @Nullable Edge held, ProgramPoint at) {
        if (node.edges.stream().noneMatch(Cleaning::mayCutEarlier)) {
            return null;
        }
        solver.nextQuestion(Limit.STEPS);
        List<Use> uses = solver.uses(node.value);
        List<ProgramPoint> later = new ArrayList<>(List.of(at));
        for (Use use : uses) {
            if (held != null
                    && use.kind() == Use.Kind.STORE
                    && held.slot.name().equals(use.instruction().name())) {
                later.add(use.at());
            }
        }
        ReachingStores order = new ReachingStores(solver, List.of());
        for (Use use : uses) {
            if (use.kind() == Use.Kind.HAND_OFF
                    && !use.at().equals(at)
                    && later.stream().anyMatch(point -> order.leads(use.at(), point))) {
                for (CallModel.Shipped shipped :
                        solver.program.linker.model(use.instruction()).shipped()) {
                    if (shipped.sink().cleaner() != Sink.Cleaner.NONE
                            && use.instruction().operandOf(shipped.position()) == use.operand()) {
                        return shipped.sink();
                    }
                }
            }
        }
        return null;
    }

    static Cleaning nothing(String why) {
        return new Cleaning(why, List.of(), List.of());
    }
}
