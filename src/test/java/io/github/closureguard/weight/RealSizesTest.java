package io.github.closureguard.weight;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.api.Size;
import io.github.closureguard.testing.Artifacts;
import io.github.closureguard.testing.Sources;
import io.github.closureguard.testing.Toolchain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the estimates against what a stream really writes. {@code -Dweight.graphs=2000} tries more graphs. */
class RealSizesTest {
    private static final int GRAPHS = Integer.getInteger("weight.graphs", 300);

    /** An expression, and the share of its true size that the estimate must reach. */
    private static final Map<String, Double> JAVA = new TreeMap<>(Map.ofEntries(
            Map.entry("new long[131072]", 0.99),
            Map.entry("new byte[1 << 16]", 0.99),
            Map.entry("new double[100][100]", 0.99),
            Map.entry("new String[] {\"" + "a".repeat(900) + "\", \"" + "b".repeat(900) + "\"}", 0.9),
            Map.entry("List.of(new int[500], new long[500])", 0.9),
            Map.entry("Arrays.copyOf(new int[3], 5000)", 0.9),
            Map.entry("IntStream.range(0, 9000).toArray()", 0.9),
            Map.entry("(List<Integer>) IntStream.range(0, 9000).boxed().collect(Collectors.toList())", 0.9),
            Map.entry("IntStream.range(0, 9000).filter(n -> n < 3).toArray()", 0.0),
            Map.entry("IntStream.range(0, 9000).mapToObj(n -> n % 2).collect(Collectors.toSet())", 0.0),
            Map.entry("Collections.nCopies(90000, \"a\")", 0.0),
            Map.entry("new ArrayList<String>(90000)", 0.8)));

    private static final Map<String, Double> SCALA = new TreeMap<>(Map.ofEntries(
            Map.entry("(1 to 20000).toList", 0.9),
            Map.entry("(0 until 20000).toArray", 0.9),
            Map.entry("List.range(0, 20000)", 0.9),
            Map.entry("List.fill(200)(new Array[Double](100))", 0.9),
            Map.entry("Array.fill(9000)(0.5)", 0.9),
            Map.entry("Array.ofDim[Double](90, 90)", 0.9),
            Map.entry("(1 to 200).map(_ => new Array[Long](100)).toList", 0.9),
            Map.entry("{ val shared = new Array[Long](900); List.fill(200)(shared) }", 0.7),
            Map.entry(
                    "{ val all = scala.collection.mutable.ArrayBuffer[Array[Int]](); for (_ <- 1 to 90) all += new Array[Int](90); all }",
                    0.9),
            Map.entry("{ val all = (1 to 20000).toList; (all, all.toList, 0 :: all) }", 0.0),
            Map.entry("Some(new Array[Int](9000))", 0.9),
            Map.entry("1 to 1000000000", 0.0),
            Map.entry("(1 to 1000000000).toSeq", 0.0),
            Map.entry("(1 to 20000).map(_ % 2).toSet", 0.0),
            Map.entry("(1 to 20000).toList.take(2)", 0.0),
            Map.entry("Seq(\"file\", \"hdfs\", \"s3a\")", 0.0)));

    @TempDir
    Path folder;

    @Test
    void generatedGraphsAreNeverLighterThanTheirBoundAndBoundedOnesAreClose() throws Exception {
        String[] sources = Stream.concat(
                        Stream.of(RandomGraph.PARTS),
                        LongStream.range(0, GRAPHS).mapToObj(RandomGraph::source))
                .toArray(String[]::new);
        List<Weighing> weighings = Weighing.of(Sources.compileJava(folder, sources), List.of());

        assertThat(weighings).hasSize(GRAPHS);
        assertSoundAndClose(weighings);
        List<Weighing> bounded =
                weighings.stream().filter(RealSizesTest::mustBeClose).toList();
        assertThat(bounded).hasSizeGreaterThan(GRAPHS / 5);
        System.out.printf(
                "%d graphs, %d bounded and over 1 KB, of which the loosest bound is %.3f of the true size%n",
                GRAPHS,
                bounded.size(),
                bounded.stream().mapToDouble(Weighing::share).min().orElseThrow());
    }

    @Test
    void javaIdiomsAreWeighed() throws Exception {
        List<String> sources = new ArrayList<>();
        for (String expression : JAVA.keySet()) {
            sources.add("""
                    import java.util.*;
                    import java.util.stream.*;
                    public class Idiom%d implements java.io.Serializable {
                        final Object value = %s;
                        interface Task extends Runnable, java.io.Serializable {}
                        public static void ship(java.io.ObjectOutputStream out) throws Exception {
                            Object owner = new Idiom%1$d();
                            out.writeObject(%s);
                        }
                    }
                    """.formatted(
                    sources.size(), expression, sources.size() % 2 == 0 ? "owner" : "(Task) () -> owner.hashCode()"));
        }
        assertShares(Weighing.of(Sources.compileJava(folder, sources.toArray(String[]::new)), List.of()), JAVA);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.12.20", "2.13.18"})
    void scalaIdiomsAreWeighed(String version) throws Exception {
        List<String> sources = new ArrayList<>();
        for (String expression : SCALA.keySet()) {
            sources.add("""
                    class Idiom%d extends Serializable { val value = %s }
                    object Idiom%1$d { def ship(out: java.io.ObjectOutputStream): Unit = out.writeObject(new Idiom%1$d) }
                    """.formatted(sources.size(), expression));
        }
        Toolchain scala = Toolchain.scala(version);
        List<Path> library = Artifacts.classpath(scala.runtime().getFirst());
        Path classes = scala.compile(Sources.write(folder, "scala", sources.toArray(String[]::new)), library);
        assertShares(Weighing.of(classes, library), SCALA);
    }

    private static void assertShares(List<Weighing> weighings, Map<String, Double> shares) {
        List<String> expressions = List.copyOf(shares.keySet());
        assertThat(weighings).hasSameSizeAs(expressions).allSatisfy(weighing -> {
            String expression =
                    expressions.get(Integer.parseInt(weighing.program().replaceAll("\\D", "")));
            assertThat(weighing.share()).as(expression).isBetween(shares.get(expression), 1.0);
        });
        assertSoundAndClose(weighings);
    }

    private static void assertSoundAndClose(List<Weighing> weighings) {
        assertThat(weighings.stream().filter(weighing -> weighing.share() > 1))
                .as("bounds above the true size")
                .isEmpty();
        assertThat(weighings.stream().filter(weighing -> mustBeClose(weighing) && weighing.share() < 0.8))
                .as("loose bounds")
                .isEmpty();
    }

    private static boolean mustBeClose(Weighing weighing) {
        return weighing.estimate().growth() == Size.Growth.BOUNDED && weighing.written() > 1000;
    }
}
