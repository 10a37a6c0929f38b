package io.github.closureguard.testing;

import io.github.closureguard.api.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Fixtures, compiled against an engine, ready to be run and to be checked. */
public record Build(Path classes, List<Path> classpath, Jdk jdk) {

    /**
     * Compiles fixtures. They see {@code fixtures/support}, and the {@code library} folder beside them, as
     * dependencies.
     */
    public static Build of(List<Path> sources, Toolchain toolchain, Engine engine, Jdk jdk) {
        List<Path> classpath = new ArrayList<>();
        classpath.add(
                Toolchain.javac().withOptions("-g", "--release", "8").compile(Sources.fixtures("support"), List.of()));
        classpath.addAll(engine.classpath());
        classpath.addAll(Artifacts.classpath(toolchain.runtime()));
        List<Path> libraries = sources.stream()
                .map(source -> source.resolveSibling("library"))
                .distinct()
                .filter(Files::isDirectory)
                .flatMap(folder -> Sources.fixtures(folder.toString()).stream())
                .toList();
        if (!libraries.isEmpty()) {
            classpath.add(0, toolchain.compile(libraries, classpath));
        }
        return new Build(toolchain.compile(sources, classpath), List.copyOf(classpath), jdk);
    }

    public Request.Builder request() {
        return Checks.of(classes).classpath(classpath).javaHome(jdk.home()).release(jdk.version());
    }

    /**
     * Runs a main class, unless an earlier run has run these very classes, and returns the lines that it wrote to the
     * file that its first argument names.
     */
    public List<String> run(String mainClass, List<String> arguments) {
        return run(mainClass, arguments, false);
    }

    /** With {@code cluster}, Spark starts an executor in another JVM. */
    public List<String> run(String mainClass, List<String> arguments, boolean cluster) {
        List<String> command = new ArrayList<>(Engine.LOCAL_ONLY);
        command.addAll(cluster ? SparkCluster.options(classes, classpath) : List.of());
        command.addAll(List.of(mainClass, "results.txt"));
        command.addAll(arguments);
        Path folder = Cache.folder("run", List.of(this, command), empty -> launch(empty, command, cluster));
        return Sources.read(folder.resolve("results.txt")).lines().toList();
    }

    private void launch(Path folder, List<String> command, boolean cluster) throws IOException {
        Map<String, String> environment = cluster ? SparkCluster.install(folder, classpath, jdk) : Map.of();
        jdk.java(folder, Stream.concat(Stream.of(classes), classpath.stream()).toList(), command, environment);
    }
}
