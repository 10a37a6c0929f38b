package io.github.closureguard.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Measures the wall time and peak resident memory of processes. */
final class Stopwatch {
    record Cost(double seconds, double megabytes) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%.2f s, %.0f MB", seconds, megabytes);
        }
    }

    private final Workspace workspace;
    private final int runs;
    private final Map<String, List<String>> logs = new HashMap<>();

    Stopwatch(Workspace workspace, int runs) {
        this.workspace = workspace;
        this.runs = runs;
    }

    /** The median cost of each tool, after an untimed round that fills the file cache. */
    List<Cost> compare(List<Tool> tools) throws IOException, InterruptedException {
        for (Tool tool : tools) {
            workspace.run(tool, List.of());
        }
        return medians(tools, runs);
    }

    /** The tools take turns, so that a drift in the machine's speed hits them all alike. */
    List<Cost> medians(List<Tool> tools, int rounds) throws IOException, InterruptedException {
        List<List<Cost>> samples =
                tools.stream().<List<Cost>>map(tool -> new ArrayList<>()).toList();
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < tools.size(); i++) {
                samples.get(i).add(once(tools.get(i)));
            }
        }
        return samples.stream()
                .map(costs -> new Cost(median(costs, Cost::seconds), median(costs, Cost::megabytes)))
                .toList();
    }

    private Cost once(Tool tool) throws IOException, InterruptedException {
        Path memory = workspace.file("peak-kilobytes.txt");
        double seconds = workspace.run(tool, List.of("time", "--quiet", "--format=%M", "--output=" + memory));
        logs.computeIfAbsent(tool.name(), _ -> new ArrayList<>()).add(workspace.log(tool));
        return new Cost(seconds, Long.parseLong(Files.readString(memory).strip()) / 1024.0);
    }

    /** The median of a figure in the logs of a tool's timed runs. */
    double median(Tool tool, ToDoubleFunction<String> figure) {
        return median(logs.get(tool.name()), figure);
    }

    private static <T> double median(List<T> samples, ToDoubleFunction<T> measure) {
        double[] sorted = samples.stream().mapToDouble(measure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
