package io.github.closureguard.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.closureguard.testing.Artifacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import org.codehaus.plexus.util.Expand;

/** The benchmark's folder: fetches jars into it, and runs tools in it. */
final class Workspace {
    private static final String SUMMARY = "\\d class(es)?";

    private final Path folder;
    private final Path cli;

    Workspace(Path folder, Path cli) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.cli = cli;
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    String productVersion() throws IOException {
        try (JarFile jar = new JarFile(cli.toFile())) {
            return jar.getManifest().getMainAttributes().getValue(Attributes.Name.IMPLEMENTATION_VERSION);
        }
    }

    Tool closureGuard(String name, Input input, String... command) {
        List<String> arguments = new ArrayList<>(List.of("-jar", cli.toString()));
        arguments.addAll(List.of(command));
        arguments.addAll(List.of(input.classes().toString(), "--classpath", input.classpath()));
        return Tool.java(input.name() + "-" + name, 1, SUMMARY, arguments);
    }

    /** Unpacks the first artifact, as a build leaves its classes in a folder. The others join its class path. */
    Input fetch(PublishedJar published) throws IOException {
        List<Path> jars = Artifacts.classpath(published.coordinates(), published.excluded());
        Path jar = jars.getFirst();
        String name = jar.getFileName().toString().replace(".jar", "");
        Path classes = file(name);
        Expand expand = new Expand();
        expand.setSrc(jar.toFile());
        expand.setDest(classes.toFile());
        try {
            expand.execute();
        } catch (Exception e) {
            throw new IOException("Cannot unpack " + jar, e);
        }
        return new Input(name, classes, jars.subList(1, jars.size()));
    }

    /** Runs a tool behind the wrapper, and returns the seconds that it took. A failed run is never a timing. */
    double run(Tool tool, List<String> wrapper) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(wrapper);
        command.addAll(tool.command());
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(logFile(tool).toFile());
        builder.environment()
                .keySet()
                .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "MAVEN_OPTS"));
        // Keeps Maven from finding this checkout's .mvn folder, whose JVM flags a user's build does not have.
        Files.createDirectories(file(".mvn"));
        long start = System.nanoTime();
        int status = builder.start().waitFor();
        double seconds = (System.nanoTime() - start) / 1e9;
        if (status > tool.highestStatus() || !tool.proof().matcher(log(tool)).find()) {
            throw new IOException(tool.name() + " did not finish (exit status " + status + "); see " + logFile(tool));
        }
        return seconds;
    }

    /** What closureguard said of its last run, so that a figure can be read beside the work that was done. */
    String summary(Tool closureGuard) throws IOException {
        return log(closureGuard)
                .lines()
                .filter(closureGuard.proof().asPredicate())
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    String log(Tool tool) throws IOException {
        return new String(Files.readAllBytes(logFile(tool)), UTF_8);
    }

    private Path logFile(Tool tool) {
        return file(tool.name() + ".log");
    }
}
