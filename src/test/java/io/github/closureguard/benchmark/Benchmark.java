package io.github.closureguard.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times whole processes with default JVM flags, and prints Markdown tables. Started by {@code bin/benchmark}. */
@Command(name = "bin/benchmark", description = "Times closureguard beside forbidden-apis and SpotBugs.")
public final class Benchmark implements Callable<Integer> {
    private static final List<String> STANDARD_INPUTS = List.of(
            "org.apache.flink:flink-cep:2.3.0+org.apache.flink:flink-streaming-java:2.3.0",
            "com.amazon.deequ:deequ:2.0.7-spark-3.5",
            "org.apache.spark:spark-mllib_2.13:4.3.0",
            "org.apache.beam:beam-sdks-java-core:2.76.0",
            "com.hazelcast:hazelcast:5.7.0");

    enum Part {
        PEERS,
        COMMANDS,
        MAVEN,
        SCALING
    }

    @Parameters(
            paramLabel = "INPUT",
            description = "GROUP:ARTIFACT:VERSION, with +GROUP:ARTIFACT:VERSION for each provided dependency; or the"
                    + " start of a standard input's name: flink-cep, deequ, spark-mllib, beam, hazelcast."
                    + " Default: these five.")
    private List<String> inputs = new ArrayList<>();

    @Option(
            names = "--table",
            paramLabel = "FILE",
            description = "Further inputs, in a table like src/test/benchmark/jars.tsv. It replaces the default ones.")
    private List<Path> tables = new ArrayList<>();

    @Option(
            names = "--parts",
            split = ",",
            paramLabel = "PART",
            description = "Any of peers, commands, maven and scaling. Default: all.")
    private List<Part> parts = List.of(Part.values());

    @Option(names = "--runs", description = "Timed runs of each command; the median counts. Default: 5.")
    private int runs = 5;

    @Option(names = "--spotbugs-runs", description = "The same for SpotBugs. Default: 1.")
    private int spotBugsRuns = 1;

    @Option(names = "--skip-spotbugs", description = "Leave out SpotBugs, which takes most of the time.")
    private boolean skipSpotBugs;

    @Option(names = "--cli", description = "The jar to time. Default: target/closureguard-cli.jar.")
    private Path cli = Path.of("target", "closureguard-cli.jar");

    @Option(names = "--work", description = "Holds inputs, generated programs and logs. Default: target/benchmark.")
    private Path work = Path.of("target", "benchmark");

    @Option(names = "--help", usageHelp = true, description = "Show this text.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr().println(failure);
                    return 2;
                })
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (runs < 1 || spotBugsRuns < 1) {
            throw new IllegalArgumentException("The number of runs must be at least 1");
        }
        List<PublishedJar> jars = jars();
        Workspace workspace = new Workspace(work.toAbsolutePath(), cli.toAbsolutePath());
        Stopwatch stopwatch = new Stopwatch(workspace, runs);
        System.out.printf(
                "JDK %s, %d cores, %s %s. Wall time and peak resident memory of whole processes, median of %d.%n",
                Runtime.version(),
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                runs);
        if (parts.contains(Part.PEERS) || parts.contains(Part.COMMANDS)) {
            List<Input> fetched = new ArrayList<>();
            for (PublishedJar jar : jars) {
                fetched.add(workspace.fetch(jar));
            }
            if (parts.contains(Part.PEERS)) {
                new PeerComparison(workspace, stopwatch, skipSpotBugs ? 0 : spotBugsRuns).print(fetched);
            }
            if (parts.contains(Part.COMMANDS)) {
                new CommandComparison(workspace, stopwatch).print(fetched);
            }
        }
        if (parts.contains(Part.MAVEN)) {
            new MavenOverhead(workspace, stopwatch).print();
        }
        if (parts.contains(Part.SCALING)) {
            new Scaling(workspace, stopwatch).print();
        }
        return 0;
    }

    private List<PublishedJar> jars() throws IOException {
        List<PublishedJar> jars = new ArrayList<>();
        for (String input : inputs.isEmpty() && tables.isEmpty() ? STANDARD_INPUTS : inputs) {
            jars.add(new PublishedJar(coordinates(input), List.of()));
        }
        for (Path table : tables) {
            jars.addAll(PublishedJar.readTable(table));
        }
        return jars;
    }

    private static List<String> coordinates(String input) {
        String written = input.contains(":")
                ? input
                : STANDARD_INPUTS.stream()
                        .filter(standard -> standard.contains(":" + input))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException(input + " is not a standard input"));
        return List.of(written.split("\\+", -1));
    }
}
