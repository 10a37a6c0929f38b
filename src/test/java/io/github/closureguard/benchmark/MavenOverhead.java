package io.github.closureguard.benchmark;

import io.github.closureguard.benchmark.Stopwatch.Cost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What the {@code check} goal adds to an up-to-date build: the same reactor with and without the plugin. */
final class MavenOverhead {
    private static final int SPARK_CLASSES = 100;
    private static final int PLAIN_MODULES = 20;
    private static final int PLAIN_CLASSES = 50;

    private final Workspace workspace;
    private final Stopwatch stopwatch;

    MavenOverhead(Workspace workspace, Stopwatch stopwatch) {
        this.workspace = workspace;
        this.stopwatch = stopwatch;
    }

    /** A whole build's time drifts by more than the goal takes, so Maven's own clock is read as well. */
    void print() throws IOException, InterruptedException {
        Path pom = writeReactor();
        workspace.run(Tool.maven("maven-compile", pom, "BUILD SUCCESS", "-Pchecked", "process-classes"), List.of());
        Tool one = build("maven-one", pom, "-pl", "jobs");
        Tool oneChecked = build("maven-one-checked", pom, "-pl", "jobs", "-Pchecked");
        Tool all = build("maven-all", pom);
        Tool allChecked = build("maven-all-checked", pom, "-Pchecked");
        List<Cost> costs = stopwatch.compare(List.of(one, oneChecked, all, allChecked));
        double first = costs.get(1).seconds() - costs.getFirst().seconds();
        double further = (costs.get(3).seconds() - costs.get(2).seconds() - first) / PLAIN_MODULES;
        double firstInGoal = stopwatch.median(oneChecked, log -> secondsInGoal(log, "jobs"));
        double furtherInGoal = stopwatch.median(allChecked, log -> secondsInGoal(log, "plain")) / PLAIN_MODULES;

        Table.start(
                "mvn -o process-classes, with nothing to compile",
                "build",
                "without",
                "with the goal",
                "added for each module",
                "in the goal, by Maven's clock");
        Table.row(
                "one Spark module of " + SPARK_CLASSES + " classes",
                costs.getFirst(),
                costs.get(1),
                milliseconds(first),
                milliseconds(firstInGoal));
        Table.row(
                "and " + PLAIN_MODULES + " modules of " + PLAIN_CLASSES + " classes with no closure",
                costs.get(2),
                costs.get(3),
                milliseconds(further),
                milliseconds(furtherInGoal));
    }

    private static Tool build(String name, Path pom, String... options) {
        List<String> arguments = new ArrayList<>(List.of("-o", "-Dorg.slf4j.simpleLogger.showDateTime=true"));
        arguments.addAll(List.of(options));
        arguments.add("process-classes");
        String proof = name.endsWith("checked") ? "(?s)Nothing to compile.*:check " : "Nothing to compile";
        return Tool.maven(name, pom, proof, arguments.toArray(String[]::new));
    }

    /** From each heading of the goal in such a module to the next ruled line, which comes when its report is written. */
    private static double secondsInGoal(String log, String modulePrefix) {
        return Pattern.compile("(?s)(\\d+) \\[INFO] --- [^\\n]*:check [^\\n]*@ " + modulePrefix
                                + ".*?(\\d+) \\[INFO] ----")
                        .matcher(log)
                        .results()
                        .mapToLong(goal -> Long.parseLong(goal.group(2)) - Long.parseLong(goal.group(1)))
                        .sum()
                / 1000.0;
    }

    private static String milliseconds(double seconds) {
        return String.format(Locale.ROOT, "%.0f ms", seconds * 1000);
    }

    private Path writeReactor() throws IOException {
        Path root = workspace.file("reactor");
        StringBuilder modules = new StringBuilder(writeModule(root, "jobs", Programs.sparkJobs(SPARK_CLASSES)));
        for (int i = 0; i < PLAIN_MODULES; i++) {
            modules.append(writeModule(root, "plain" + i, Programs.withoutClosures(PLAIN_CLASSES)));
        }
        return writePom(root, "reactor", """
                <packaging>pom</packaging>
                <modules>%s</modules>
                <properties>
                  <maven.compiler.release>25</maven.compiler.release>
                  <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
                </properties>
                <dependencies><dependency>
                  <groupId>org.apache.spark</groupId><artifactId>spark-sql_2.13</artifactId><version>4.3.0</version>
                  <scope>provided</scope>
                </dependency></dependencies>
                <build><plugins>
                  <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
                  <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
                </plugins></build>
                <profiles><profile><id>checked</id><build><plugins><plugin>
                  <groupId>io.github.closureguard</groupId>
                  <artifactId>closureguard-maven-plugin</artifactId>
                  <version>%s</version>
                  <executions><execution><goals><goal>check</goal></goals></execution></executions>
                </plugin></plugins></build></profile></profiles>
                """.formatted(modules, workspace.productVersion()));
    }

    private static String writeModule(Path root, String name, String source) throws IOException {
        Path module = root.resolve(name);
        writePom(
                module,
                name,
                "<parent><groupId>benchmark</groupId><artifactId>reactor</artifactId><version>1</version></parent>");
        // The compiler plugin takes a source file for stale unless a class has its name.
        Files.writeString(
                Files.createDirectories(module.resolve("src/main/java")).resolve("Program.java"),
                source + "class Program {}\n");
        return "<module>" + name + "</module>";
    }

    private static Path writePom(Path folder, String artifact, String body) throws IOException {
        return Files.writeString(Files.createDirectories(folder).resolve("pom.xml"), """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>benchmark</groupId><artifactId>%s</artifactId><version>1</version>
                %s
                </project>
                """.formatted(artifact, body));
    }
}
