package io.github.closureguard.cleaning;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.flow.Flow;
import io.github.closureguard.flow.Moment;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Node;
import io.github.closureguard.models.Sink;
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
    public static Cleaning apply(Flow flow, Sink sink, Node root, Moment at) {
        return switch (sink.cleaner()) {
            case NONE -> nothing("This sink has no cleaner: what is captured is shipped.");
            case SPARK -> SparkCleaner.clean(flow.program, root);
            case FLINK -> new FlinkCleaner(flow, at).clean(root);
        };
    }

    static Cleaning nothing(String why) {
        return new Cleaning(why, List.of(), List.of());
    }
}
