package io.github.closureguard.benchmark;

import io.github.closureguard.benchmark.Stopwatch.Cost;
import io.github.closureguard.testing.Artifacts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;

/** {@code check} beside forbidden-apis and SpotBugs, on the same classes and class path. */
final class PeerComparison {
    private static final String FORBIDDEN_APIS = "de.thetaphi:forbiddenapis:3.11";
    private static final String SPOTBUGS = "com.github.spotbugs:spotbugs:4.10.5";
    private static final String SERIALIZATION_DETECTORS = "SerializableIdiom,UnreadFields,"
            + "FindNonSerializableValuePassedToWriteObject,FindNonSerializableStoreIntoSession";

    private final Workspace workspace;
    private final Stopwatch stopwatch;
    private final int spotBugsRuns;

    PeerComparison(Workspace workspace, Stopwatch stopwatch, int spotBugsRuns) {
        this.workspace = workspace;
        this.stopwatch = stopwatch;
        this.spotBugsRuns = spotBugsRuns;
    }

    void print(List<Input> inputs) throws IOException, InterruptedException {
        Table.start(
                "check beside " + FORBIDDEN_APIS + " and " + SPOTBUGS + " (runs: " + spotBugsRuns + ")",
                "input",
                "classes",
                "closureguard",
                "forbidden-apis",
                "SpotBugs",
                "time / forbidden-apis",
                "time / SpotBugs");
        List<String> summaries = new ArrayList<>();
        DoubleSummaryStatistics logRatios = new DoubleSummaryStatistics();
        for (Input input : inputs) {
            Tool check = workspace.closureGuard("check", input, "check");
            List<Cost> costs = stopwatch.compare(List.of(check, forbiddenApis(input)));
            Cost ours = costs.getFirst();
            logRatios.accept(Math.log(ours.seconds() / costs.get(1).seconds()));
            Cost spotBugs = spotBugsRuns == 0
                    ? null
                    : stopwatch.medians(List.of(spotBugs(input)), spotBugsRuns).getFirst();
            Table.row(
                    input.name(),
                    input.classCount(),
                    ours,
                    costs.get(1),
                    spotBugs == null ? "skipped" : spotBugs,
                    Table.ratio(ours.seconds(), costs.get(1).seconds()),
                    spotBugs == null ? "skipped" : Table.ratio(ours.seconds(), spotBugs.seconds()));
            summaries.add("- " + input.name() + ": " + workspace.summary(check));
        }
        System.out.printf(
                Locale.ROOT,
                "%nTime / forbidden-apis: geometric mean %.2f, from %.2f to %.2f.%n%n",
                Math.exp(logRatios.getAverage()),
                Math.exp(logRatios.getMin()),
                Math.exp(logRatios.getMax()));
        summaries.forEach(System.out::println);
    }

    private static Tool forbiddenApis(Input input) {
        List<String> arguments = new ArrayList<>(List.of(
                "-jar",
                Artifacts.classpath(FORBIDDEN_APIS).getFirst().toString(),
                "--dir",
                input.classes().toString(),
                "--bundledsignatures",
                "jdk-system-out",
                "--allowmissingclasses"));
        if (!input.dependencies().isEmpty()) {
            arguments.addAll(List.of("--classpath", input.classpath()));
        }
        return Tool.java(input.name() + "-forbidden-apis", 1, "Scanned \\d+ class", arguments);
    }

    private static Tool spotBugs(Input input) {
        List<String> arguments = new ArrayList<>(List.of(
                "-cp",
                Artifacts.join(Artifacts.classpath(SPOTBUGS)),
                "edu.umd.cs.findbugs.FindBugs2",
                "-low",
                "-visitors",
                SERIALIZATION_DETECTORS));
        if (!input.dependencies().isEmpty()) {
            arguments.addAll(List.of("-auxclasspath", input.classpath()));
        }
        arguments.add(input.classes().toString());
        // Without -exitcode, SpotBugs exits with 0 whatever it finds.
        return Tool.java(input.name() + "-spotbugs", 0, "", arguments);
    }
}
