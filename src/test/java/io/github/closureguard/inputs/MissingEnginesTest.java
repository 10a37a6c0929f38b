package io.github.closureguard.inputs;

import static io.github.closureguard.testing.Checks.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Engine;
import io.github.closureguard.testing.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Code that is compiled against a real engine, and checked without all or a part of it. */
class MissingEnginesTest {
    private static final String SPARK = "org.apache.spark.";
    private static final String STREAMS = "org.apache.flink.streaming.api.datastream.";
    private static final String MAP_FUNCTION = "org.apache.flink.api.common.functions.MapFunction";
    private static final String RDD_JOB =
            "void run(" + SPARK + "api.java.JavaRDD<String> lines) { lines.map(x -> x); }";
    private static final String STREAM_JOB = "void run(" + STREAMS + "DataStream<String> lines) { lines.map(x -> x); }";

    @TempDir
    Path folder;

    static Stream<Arguments> handOffs() {
        return Stream.of(
                arguments(Engine.SPARK_3, SPARK + "api.java.JavaRDD", RDD_JOB),
                arguments(Engine.SPARK_3, SPARK + "api.java.AbstractJavaRDDLike", """
                        java.util.function.Consumer<org.apache.spark.api.java.function.VoidFunction<String>> each(
                                org.apache.spark.api.java.JavaRDD<String> lines) { return lines::foreach; }
                        """),
                arguments(Engine.SPARK_3, SPARK + "rdd.RDD", """
                        abstract static class Own extends org.apache.spark.rdd.RDD<String> { Own() { super(null, null); } }
                        """),
                arguments(Engine.SPARK_3, SPARK + "graphx.VertexRDD", """
                        void run(org.apache.spark.graphx.VertexRDD<String> vertices) { vertices.foreach(x -> null); }
                        """),
                arguments(Engine.SPARK_3, SPARK + "sql.connector.read.Batch", """
                        abstract static class Scan implements org.apache.spark.sql.connector.read.Batch {
                            public org.apache.spark.sql.connector.read.PartitionReaderFactory createReaderFactory() {
                                return partition -> null;
                            }
                        }
                        """),
                arguments(Engine.FLINK_1, STREAMS + "DataStream", STREAM_JOB),
                arguments(Engine.FLINK_1, STREAMS + "DataStreamSource", """
                        abstract static class Mapper extends org.apache.flink.api.common.functions.RichMapFunction<String, String> {}
                        void run(org.apache.flink.streaming.api.datastream.DataStreamSource<String> lines, Mapper mapper) {
                            lines.map(mapper);
                        }
                        """),
                arguments(Engine.FLINK_1, STREAMS + "DataStream", """
                        abstract static class Own extends org.apache.flink.streaming.api.datastream.DataStream<String> {
                            Own() { super(null, null); }
                        }
                        void run(Own lines) { lines.map(x -> x); }
                        """),
                arguments(Engine.BEAM, "org.apache.beam.sdk.transforms.ParDo", """
                        Object run() {
                            return org.apache.beam.sdk.transforms.ParDo.of(new org.apache.beam.sdk.transforms.DoFn<String, String>() {});
                        }
                        """),
                arguments(Engine.HAZELCAST, "com.hazelcast.map.IMap", """
                        void run(com.hazelcast.map.IMap<String, String> map) { map.executeOnKey("a", entry -> 1); }
                        """));
    }

    @ParameterizedTest
    @MethodSource("handOffs")
    void aHandOffNeedsTheEngine(Engine engine, String missing, String members) {
        Path classes = compile(engine, members);

        Result blind = check(classes);

        assertThat(missingIn(blind)).containsExactly(missing);
        assertThat(blind.outcome()).isEqualTo(Outcome.UNREADABLE_INPUT);
        assertThat(missingIn(check(Checks.of(classes).classpath(engine.classpath()))))
                .isEmpty();
    }

    static Stream<Arguments> mentions() {
        return Stream.of(
                arguments(Engine.SPARK_3, """
                        long run(org.apache.spark.api.java.JavaRDD<String> lines) {
                            return lines.union(lines).persist(org.apache.spark.storage.StorageLevel.NONE()).count();
                        }
                        """),
                arguments(Engine.SPARK_3, """
                        static class Listener extends org.apache.spark.scheduler.SparkListener {}
                        void run(org.apache.spark.sql.Dataset<String> lines) { lines.filter(lines.col("a").isNull()); }
                        """),
                arguments(Engine.SPARK_3, """
                        void run(org.apache.spark.sql.types.StructType schema) { schema.foreach(field -> null); }
                        void use(org.apache.spark.sql.expressions.UserDefinedFunction udf) { udf.apply(); }
                        """),
                arguments(Engine.FLINK_1, """
                        abstract static class Mapper implements org.apache.flink.api.common.functions.MapFunction<String, String> {}
                        Object run(org.apache.flink.core.memory.DataOutputView out) throws Exception {
                            out.write(new byte[0]);
                            return org.apache.flink.api.java.tuple.Tuple2.of("a", "b");
                        }
                        """),
                arguments(Engine.HAZELCAST, """
                        void run(com.hazelcast.map.IMap<String, String> map) {
                            map.computeIfAbsent("a", key -> key);
                            map.addEntryListener((com.hazelcast.map.listener.EntryAddedListener<String, String>) e -> {}, true);
                        }
                        """));
    }

    @ParameterizedTest
    @MethodSource("mentions")
    void anEngineThatIsHandedNothingMayBeMissing(Engine engine, String members) {
        assertThat(check(compile(engine, members)).outcome()).isEqualTo(Outcome.PASSED);
    }

    @Test
    void aPartThatIsHandedNothingMayBeMissing() {
        Path classes = compile(
                Engine.SPARK_3, RDD_JOB + "long size(" + SPARK + "sql.Dataset<String> rows) { return rows.count(); }");

        Result result = check(Checks.of(classes).classpath(without(Engine.SPARK_3, "spark-sql")));

        assertThat(result.outcome()).isEqualTo(Outcome.PASSED);
        assertThat(result.closuresShipped()).isOne();
    }

    @Test
    void aMissingPartWhoseSinksAreOnlyInferredIsAMissingClass() {
        Path classes = compile(
                Engine.SPARK_3,
                RDD_JOB + "void each(" + SPARK + "sql.execution.SQLExecutionRDD rows) { rows.foreach(row -> null); }");

        Result result = check(Checks.of(classes).classpath(without(Engine.SPARK_3, "spark-sql")));

        assertThat(result.outcome()).isEqualTo(Outcome.PASSED);
        assertThat(result.problems()).extracting(Problem::kind).containsOnly(Problem.Kind.MISSING_CLASS);
    }

    @Test
    void aStaticMethodOfAMissingPartIsStillChecked() {
        Path classes = Sources.compileJava(folder, Engine.FLINK_1.classpath(), """
                package org.apache.flink.table.connector.source;
                public class SourceProvider {
                    public static void of(org.apache.flink.api.connector.source.Source<?, ?, ?> source) {}
                }
                """, """
                package shop;
                class Job extends org.apache.flink.api.connector.source.lib.NumberSequenceSource {
                    final Object lock = new Object();
                    Job() { super(1, 2); }
                    static void run() { org.apache.flink.table.connector.source.SourceProvider.of(new Job()); }
                }
                """);
        assertThat(classes.resolve("org/apache/flink/table/connector/source/SourceProvider.class")
                        .toFile()
                        .delete())
                .isTrue();

        Result result = check(Checks.of(classes).classpath(Engine.FLINK_1.classpath()));

        assertThat(missingIn(result)).isEmpty();
        assertThat(result.findings()).extracting(Finding::culprit).containsExactly("java.lang.Object");
    }

    @Test
    void anOverrideForAnOptionalPartOnlyLacksAClass() {
        Path classes = Sources.compileJava(folder, Engine.FLINK_1.classpath(), """
                package org.apache.flink.table.connector.format;
                public interface EncodingFormat {
                    Object createRuntimeEncoder();
                }
                """, """
                package shop;
                class Format implements org.apache.flink.table.connector.format.EncodingFormat {
                    public Object createRuntimeEncoder() { return "encoder"; }
                }
                """);
        assertThat(classes.resolve("org/apache/flink/table/connector/format/EncodingFormat.class")
                        .toFile()
                        .delete())
                .isTrue();

        Result result = check(Checks.of(classes).classpath(Engine.FLINK_1.classpath()));

        assertThat(result.outcome()).isEqualTo(Outcome.PASSED);
        assertThat(result.problems()).extracting(Problem::kind).containsOnly(Problem.Kind.MISSING_CLASS);
        assertThat(missingIn(check(Checks.of(classes))))
                .containsExactly("org.apache.flink.table.connector.format.EncodingFormat");
    }

    @Test
    void thePartWithTheFunctionTypesIsNeededToo() {
        Path classes = compile(Engine.FLINK_1, STREAM_JOB);

        assertThat(missingIn(check(Checks.of(classes).classpath(without(Engine.FLINK_1, "flink-core-1")))))
                .containsExactly(MAP_FUNCTION);
    }

    @Test
    void anEngineOfAUsersModelCountsButAnAbsentCompanionDoesNot() throws IOException {
        Path classes = Sources.compileJava(folder, """
                package grid;
                class Job { void run() { Grid.submit(1); Grid$.submit(1); } }
                class Grid { static void submit(Object task) {} }
                class Grid$ { static void submit(Object task) {} }
                """);
        Path model = Files.writeString(folder.resolve("grid.model"), "library grid\nsink grid.Grid#submit arg0\n");
        Request.Builder request = Checks.of(classes).models(List.of(model));

        Files.delete(classes.resolve("grid/Grid$.class"));
        assertThat(missingIn(check(request))).isEmpty();

        Files.delete(classes.resolve("grid/Grid.class"));
        assertThat(missingIn(check(request))).containsExactly("grid.Grid", "grid.Grid$");
    }

    @Test
    void excludingTheCallerIsTheWayOutButASelectionIsNot() {
        Request.Builder request = Checks.of(compile(Engine.SPARK_3, RDD_JOB));

        assertThat(check(request.closurePattern("Other")).outcome()).isEqualTo(Outcome.UNREADABLE_INPUT);
        assertThat(check(request.closurePattern(null).excludes(List.of("**/Job.java")))
                        .outcome())
                .isEqualTo(Outcome.PASSED);
    }

    @Test
    void noBaselineIsWritten() {
        Path file = folder.resolve("baseline.json");
        Request.Builder request = Checks.of(compile(Engine.SPARK_3, RDD_JOB)).baseline(file);

        try (ClosureGuard guard = new ClosureGuard()) {
            assertThat(guard.writeBaseline(request.build()).outcome()).isEqualTo(Outcome.UNREADABLE_INPUT);
            assertThatThrownBy(() -> guard.writeBaseline(
                            request.failOnMissingEngine(false).build()))
                    .isInstanceOf(InvalidInputException.class);
        }
        assertThat(file).doesNotExist();
    }

    private Path compile(Engine engine, String members) {
        return Sources.compileJava(folder, engine.classpath(), "package shop;\nclass Job {\n" + members + "\n}");
    }

    private static List<Path> without(Engine engine, String jarPrefix) {
        return engine.classpath().stream()
                .filter(jar -> !jar.getFileName().toString().startsWith(jarPrefix))
                .toList();
    }

    private static List<String> missingIn(Result result) {
        return result.problems().stream()
                .filter(problem -> problem.kind() == Problem.Kind.MISSING_ENGINE)
                .map(Problem::subject)
                .toList();
    }
}
