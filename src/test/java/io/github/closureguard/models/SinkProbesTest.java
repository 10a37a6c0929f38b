package io.github.closureguard.models;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.github.closureguard.api.Severity;
import io.github.closureguard.testing.Artifacts;
import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Engine;
import io.github.closureguard.testing.Jdk;
import io.github.closureguard.testing.Sources;
import io.github.closureguard.testing.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Asks the engines which of their parameters they serialize and clean. Each probe hands one API a function that uses
 * its enclosing instance, which cannot be shipped; in the twin, the function does not use it. Either way, exactly the
 * probes that fail on the engine must get an error.
 */
@Tag("wide")
class SinkProbesTest {
    private static final Path PROBES = Sources.FIXTURES.resolve("sinks");

    @TempDir
    Path folder;

    @Test
    void spark4() throws IOException {
        probe("SparkProbes.scala", Toolchain.scala("2.13.18"), Engine.SPARK_4.classpath());
    }

    @Test
    void spark3() throws IOException {
        probe("SparkProbes.scala", Toolchain.scala("2.12.20"), Engine.SPARK_3.classpath(), new Jdk(17));
    }

    @Test
    void flink2() throws IOException {
        probe("FlinkProbes.java", Toolchain.javac(), Artifacts.classpath(EngineJars.FLINK_2));
    }

    @Test
    void flink1() throws IOException {
        probe("FlinkOneProbes.scala", Toolchain.scala("2.12.20"), Artifacts.classpath(EngineJars.FLINK_1));
    }

    @Test
    void beam() throws IOException {
        probe("BeamProbes.java", Toolchain.javac(), Engine.BEAM.classpath());
    }

    @Test
    void beamConnectors() throws IOException {
        probe("BeamConnectorProbes.java", Toolchain.javac(), EngineJars.beamConnectors());
    }

    @Test
    void hazelcast() throws IOException {
        probe("HazelcastProbes.java", Toolchain.javac(), Engine.HAZELCAST.classpath());
    }

    @Test
    void ignite() throws IOException {
        List<Path> engine = Engine.IGNITE.classpath();
        Path grid = Toolchain.javac().compile(Sources.fixtures("ignite-java/library"), engine);
        probe("IgniteProbes.java", Toolchain.javac(), with(grid, engine));
    }

    @Test
    void storm() throws IOException {
        probe("StormProbes.java", Toolchain.javac(), Engine.STORM.classpath());
    }

    private void probe(String file, Toolchain toolchain, List<Path> engine) throws IOException {
        probe(file, toolchain, engine, Jdk.CURRENT);
    }

    private void probe(String file, Toolchain toolchain, List<Path> engine, Jdk jdk) throws IOException {
        Path runner = Toolchain.javac(jdk).compile(List.of(PROBES.resolve("Probe.java")), List.of());
        List<Path> classpath = with(runner, engine);
        String source = Sources.read(PROBES.resolve(file));
        String twin = source.lines()
                .filter(line -> !line.endsWith("// not in the twin"))
                .collect(joining("\n"));
        for (String text : List.of(source, twin)) {
            Path work = Files.createTempDirectory(folder, "probes");
            Path classes = toolchain.compile(List.of(Files.writeString(work.resolve(file), text)), classpath);
            Map<String, String> ran = run(file.substring(0, file.indexOf('.')), with(classes, classpath), work, jdk);
            assertFalse(ran.isEmpty(), "no probe ran");

            Map<String, String> predicted = new TreeMap<>();
            ran.keySet().forEach(name -> predicted.put(name, "passes"));
            methodsWithErrors(classes, classpath).forEach(name -> predicted.put(name, "fails"));
            Set<String> disagreements = new TreeSet<>(predicted.keySet());
            disagreements.removeIf(name -> predicted.get(name).equals(ran.get(name)));
            assertEquals(Set.of(), disagreements, (text.equals(twin) ? "twin: " : "") + "the engine says " + ran);
        }
    }

    private static Map<String, String> run(String className, List<Path> classpath, Path work, Jdk jdk)
            throws IOException {
        List<String> arguments = new ArrayList<>(Engine.LOCAL_ONLY);
        arguments.addAll(List.of("probe.Probe", className));
        Map<String, String> outcomes = new TreeMap<>();
        jdk.java(work, classpath, arguments)
                .lines()
                .filter(line -> line.startsWith("probe "))
                .map(line -> line.split(" ", 3))
                .forEach(words -> outcomes.put(words[1], words[2]));
        return outcomes;
    }

    private static Set<String> methodsWithErrors(Path classes, List<Path> classpath) {
        return Checks.check(Checks.of(classes).classpath(classpath)).findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .map(finding -> finding.location().method())
                .collect(toCollection(TreeSet::new));
    }

    private static List<Path> with(Path first, List<Path> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).toList();
    }
}
