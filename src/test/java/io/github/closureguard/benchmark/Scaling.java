package io.github.closureguard.benchmark;

import io.github.closureguard.benchmark.Stopwatch.Cost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import javax.tools.ToolProvider;

/** How the cost of {@code check} grows when one dimension of a generated program grows tenfold. */
final class Scaling {
    private record Dimension(String name, int size, IntFunction<String> program) {}

    private static final List<Dimension> DIMENSIONS = List.of(
            new Dimension("classes", 300, Programs::manyClasses),
            new Dimension("closures", 500, Programs::manyClosures),
            new Dimension("call-depth", 20, Programs::deepCalls),
            new Dimension("graph-size", 200, Programs::largeGraph));

    private final Workspace workspace;
    private final Stopwatch stopwatch;

    Scaling(Workspace workspace, Stopwatch stopwatch) {
        this.workspace = workspace;
        this.stopwatch = stopwatch;
    }

    void print() throws IOException, InterruptedException {
        Table.start(
                "check on generated programs, each with one planted error",
                "dimension",
                "n",
                "at n",
                "at 10 n",
                "time ratio",
                "memory ratio");
        List<String> summaries = new ArrayList<>();
        for (Dimension dimension : DIMENSIONS) {
            List<Tool> checks = List.of(check(dimension, dimension.size()), check(dimension, dimension.size() * 10));
            List<Cost> costs = stopwatch.compare(checks);
            Cost small = costs.getFirst();
            Cost large = costs.get(1);
            Table.row(
                    dimension.name(),
                    dimension.size(),
                    small,
                    large,
                    Table.ratio(large.seconds(), small.seconds()),
                    Table.ratio(large.megabytes(), small.megabytes()));
            for (Tool check : checks) {
                summaries.add("- " + check.name() + ": " + workspace.summary(check));
            }
        }
        System.out.println();
        summaries.forEach(System.out::println);
    }

    private Tool check(Dimension dimension, int size) throws IOException {
        String name = dimension.name() + "-" + size;
        Path folder = Files.createDirectories(workspace.file(name));
        Path source = Files.writeString(
                folder.resolve("Program.java"), dimension.program().apply(size));
        Path classes = folder.resolve("classes");
        if (ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-g", "-proc:none", "-d", classes.toString(), source.toString())
                != 0) {
            throw new IOException("Cannot compile " + source);
        }
        return workspace.closureGuard("check", new Input(name, classes, List.of()), "check");
    }
}
