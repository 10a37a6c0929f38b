package io.github.closureguard.benchmark;

import io.github.closureguard.benchmark.Stopwatch.Cost;
import java.io.IOException;
import java.util.List;

/** The other commands beside {@code check}. */
final class CommandComparison {
    private final Workspace workspace;
    private final Stopwatch stopwatch;

    CommandComparison(Workspace workspace, Stopwatch stopwatch) {
        this.workspace = workspace;
        this.stopwatch = stopwatch;
    }

    void print(List<Input> inputs) throws IOException, InterruptedException {
        Table.start("Other commands, with their time / check", "input", "check", "explain", "HTML report", "baseline");
        for (Input input : inputs) {
            String name = input.name();
            List<Cost> costs = stopwatch.compare(List.of(
                    workspace.closureGuard("check", input, "check"),
                    workspace.closureGuard("explain", input, "explain"),
                    workspace.closureGuard("report", input, "report", "--output", name + ".html"),
                    workspace.closureGuard("baseline", input, "baseline", "--baseline", name + "-baseline.json")));
            Cost check = costs.getFirst();
            Table.row(
                    name, check, beside(costs.get(1), check), beside(costs.get(2), check), beside(costs.get(3), check));
        }
    }

    private static String beside(Cost cost, Cost check) {
        return cost + " (" + Table.ratio(cost.seconds(), check.seconds()) + ")";
    }
}
