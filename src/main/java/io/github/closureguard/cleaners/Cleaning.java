package io.github.closureguard.cleaners;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Node;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import java.util.List;

/**
 * What a sink's cleaner did to a graph.
 *
 * @param summary in a sentence
 * @param copied the enclosing closures that it copied
 * @param nulled the references that it cut
 */
public record Cleaning(String summary, List<ClassInfo> copied, List<Edge> nulled) {

    /** Runs the sink's cleaner on the objects below {@code root}. */
    public static Cleaning apply(PointsToSolver solver, Sink sink, Node root, ProgramPoint at) {
        return switch (sink.cleaner()) {
            case NONE -> nothing("This sink has no cleaner: what is captured is shipped.");
            case SPARK -> SparkCleaner.clean(solver.program, root);
            case FLINK -> new FlinkCleaner(solver, at).clean(root);
        };
    }

    static Cleaning nothing(String why) {
        return new Cleaning(why, List.of(), List.of());
    }
}
