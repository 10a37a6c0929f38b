package io.github.closureguard.published;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Severity;
import io.github.closureguard.testing.Artifacts;
import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Sources;
import io.github.closureguard.testing.Toolchain;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The first job that a user writes with a popular connector gets no error and no warning. The jobs are only compiled,
 * since they need servers. Each has a twin whose function captures a thread, to show that the silence is not blindness.
 */
@Tag("wide")
class ConnectorJobsTest {
    private static final String HARMLESS_LABEL = "String.valueOf(42)";
    private static final String FAULTY_LABEL = "new Thread()";

    @TempDir
    Path folder;

    @Test
    void cassandraReadAndJoinInScala() {
        assertSilent(Toolchain.scala("2.12.20"), "scala", classpathOf("spark-cassandra-connector_2.12"), """
                package shop
                import com.datastax.spark.connector._
                import org.apache.spark.SparkContext
                case class Key(id: Int)
                object Orders {
                  def run(sc: SparkContext): Unit = {
                    val label: AnyRef = LABEL
                    sc.cassandraTable("shop", "orders")
                      .map(row => Key(row.getInt("customer")))
                      .joinWithCassandraTable("shop", "customers")
                      .map { case (key, row) => (key.id, row.getString("name") + label) }
                      .saveToCassandra("shop", "names", SomeColumns("id", "name"))
                  }
                }
                """);
    }

    @Test
    void cassandraReadInJava() {
        assertSilent(Toolchain.javac(), "java", classpathOf("spark-cassandra-connector_2.12"), """
                package shop;
                import com.datastax.spark.connector.japi.CassandraJavaUtil;
                import org.apache.spark.api.java.JavaSparkContext;
                public class Orders {
                    public static long run(JavaSparkContext sc) {
                        Object label = LABEL;
                        return CassandraJavaUtil.javaFunctions(sc)
                                .cassandraTable("shop", "orders")
                                .select("name")
                                .map(row -> row.getString("name") + label)
                                .count();
                    }
                }
                """);
    }

    @Test
    void flinkKafkaSourceAndSink() {
        assertSilent(Toolchain.javac(), "java", flinkWithKafka(), """
                package shop;
                import org.apache.flink.api.common.eventtime.WatermarkStrategy;
                import org.apache.flink.api.common.serialization.SimpleStringSchema;
                import org.apache.flink.connector.kafka.sink.*;
                import org.apache.flink.connector.kafka.source.KafkaSource;
                import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
                import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
                public class Orders {
                    public static void run(StreamExecutionEnvironment env, String servers) throws Exception {
                        Object label = LABEL;
                        KafkaSource<String> source = KafkaSource.<String>builder()
                                .setBootstrapServers(servers)
                                .setTopics("orders")
                                .setStartingOffsets(OffsetsInitializer.earliest())
                                .setValueOnlyDeserializer(new SimpleStringSchema())
                                .build();
                        KafkaSink<String> sink = KafkaSink.<String>builder()
                                .setBootstrapServers(servers)
                                .setRecordSerializer(KafkaRecordSerializationSchema.builder()
                                        .setTopic("labelled")
                                        .setValueSerializationSchema(new SimpleStringSchema())
                                        .build())
                                .build();
                        env.fromSource(source, WatermarkStrategy.noWatermarks(), "orders")
                                .map(order -> order + label)
                                .sinkTo(sink);
                        env.execute();
                    }
                }
                """);
    }

    /** The builder cleans the schema, which cuts its reference to the job. */
    @Test
    void flinkKafkaSinkWithAnAnonymousSchema() {
        assertSilent(Toolchain.javac(), "java", flinkWithKafka(), """
                package shop;
                import org.apache.flink.connector.kafka.sink.*;
                import org.apache.flink.streaming.api.datastream.DataStream;
                import org.apache.kafka.clients.producer.ProducerRecord;
                public class Orders {
                    public void write(DataStream<String> orders, String servers) {
                        Object label = LABEL;
                        KafkaSink<String> sink = KafkaSink.<String>builder()
                                .setBootstrapServers(servers)
                                .setRecordSerializer(new KafkaRecordSerializationSchema<String>() {
                                    @Override
                                    public ProducerRecord<byte[], byte[]> serialize(
                                            String order, KafkaSinkContext context, Long time) {
                                        return new ProducerRecord<>("labelled", (order + label).getBytes());
                                    }
                                })
                                .build();
                        orders.sinkTo(sink);
                    }
                }
                """);
    }

    @Test
    void beamJdbcReadAndWrite() {
        assertSilent(Toolchain.javac(), "java", classpathOf("beam-sdks-java-io-jdbc"), """
                package shop;
                import org.apache.beam.sdk.Pipeline;
                import org.apache.beam.sdk.io.jdbc.JdbcIO;
                import org.apache.beam.sdk.transforms.MapElements;
                import org.apache.beam.sdk.values.TypeDescriptors;
                public class Orders {
                    public static void run(Pipeline pipeline, String url) {
                        Object label = LABEL;
                        var database = JdbcIO.DataSourceConfiguration.create("org.postgresql.Driver", url);
                        pipeline.apply(JdbcIO.<String>read()
                                        .withDataSourceConfiguration(database)
                                        .withQuery("select name from orders")
                                        .withRowMapper(row -> row.getString(1)))
                                .apply(MapElements.into(TypeDescriptors.strings()).via((String name) -> name + label))
                                .apply(JdbcIO.<String>write()
                                        .withDataSourceConfiguration(database)
                                        .withStatement("insert into names values (?)")
                                        .withPreparedStatementSetter((name, insert) -> insert.setString(1, name)));
                        pipeline.run();
                    }
                }
                """);
    }

    @Test
    void beamKafkaReadAndWrite() {
        assertSilent(Toolchain.javac(), "java", classpathOf("beam-sdks-java-io-kafka"), """
                package shop;
                import org.apache.beam.sdk.Pipeline;
                import org.apache.beam.sdk.io.kafka.KafkaIO;
                import org.apache.beam.sdk.transforms.*;
                import org.apache.beam.sdk.values.TypeDescriptors;
                import org.apache.kafka.common.serialization.*;
                public class Orders {
                    public static void run(Pipeline pipeline, String servers) {
                        Object label = LABEL;
                        pipeline.apply(KafkaIO.<Long, String>read()
                                        .withBootstrapServers(servers)
                                        .withTopic("orders")
                                        .withKeyDeserializer(LongDeserializer.class)
                                        .withValueDeserializer(StringDeserializer.class)
                                        .withoutMetadata())
                                .apply(Values.create())
                                .apply(MapElements.into(TypeDescriptors.strings()).via((String order) -> order + label))
                                .apply(KafkaIO.<Void, String>write()
                                        .withBootstrapServers(servers)
                                        .withTopic("labelled")
                                        .withValueSerializer(StringSerializer.class)
                                        .values());
                        pipeline.run();
                    }
                }
                """);
    }

    @Test
    void scioWrapsTheFunctionOfKeyBy() {
        assertSilent(Toolchain.scala("2.13.18"), "scala", classpathOf("scio-core_2.13"), """
                package shop
                import com.spotify.scio.ScioContext
                object Orders {
                  def run(sc: ScioContext): Unit = {
                    val label: AnyRef = LABEL
                    sc.parallelize(Seq("a")).keyBy(_ + label)
                  }
                }
                """);
    }

    @Test
    void beamBigQueryWrite() {
        assertSilent(Toolchain.javac(), "java", googleCloud(), """
                package shop;
                import com.google.api.services.bigquery.model.TableRow;
                import org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO;
                import org.apache.beam.sdk.values.PCollection;
                public class Orders {
                    public static void write(PCollection<String> names) {
                        Object label = LABEL;
                        names.apply(BigQueryIO.<String>write()
                                .to("shop.names")
                                .withFormatFunction(name -> new TableRow().set("name", name + label)));
                    }
                }
                """);
    }

    @Test
    void beamPubsubWrite() {
        assertSilent(Toolchain.javac(), "java", googleCloud(), """
                package shop;
                import org.apache.beam.sdk.io.gcp.pubsub.PubsubIO;
                import org.apache.beam.sdk.values.PCollection;
                public class Orders {
                    public static void write(PCollection<String> names) {
                        Object label = LABEL;
                        names.apply(PubsubIO.writeStrings().to(name -> "projects/shop/topics/" + label));
                    }
                }
                """);
    }

    @Test
    void flinkTableFormat() {
        assertSilent(
                Toolchain.javac(),
                "java",
                Artifacts.classpath("org.apache.flink:flink-table-api-java-bridge:2.3.0"),
                """
                package shop;
                import org.apache.flink.api.common.serialization.SerializationSchema;
                import org.apache.flink.table.connector.ChangelogMode;
                import org.apache.flink.table.connector.format.EncodingFormat;
                import org.apache.flink.table.connector.sink.DynamicTableSink;
                import org.apache.flink.table.data.RowData;
                import org.apache.flink.table.types.DataType;
                public class Orders implements EncodingFormat<SerializationSchema<RowData>> {
                    public SerializationSchema<RowData> createRuntimeEncoder(DynamicTableSink.Context context, DataType type) {
                        Object label = LABEL;
                        return row -> (row.toString() + label).getBytes();
                    }
                    public ChangelogMode getChangelogMode() {
                        return ChangelogMode.insertOnly();
                    }
                }
                """);
    }

    @Test
    void flinkDataStreamV2() {
        assertSilent(Toolchain.javac(), "java", Artifacts.classpath("org.apache.flink:flink-datastream:2.3.0"), """
                package shop;
                import org.apache.flink.datastream.api.stream.NonKeyedPartitionStream;
                public class Orders {
                    public static void run(NonKeyedPartitionStream<String> orders) {
                        Object label = LABEL;
                        orders.keyBy(order -> order + label);
                    }
                }
                """);
    }

    @Test
    void sparkConnectSendsTheFunctionOfForeachBatch() {
        assertSilent(
                Toolchain.javac(),
                "java",
                Artifacts.classpath("org.apache.spark:spark-connect-client-jvm_2.13:4.3.0"),
                """
                package shop;
                import org.apache.spark.api.java.function.VoidFunction2;
                import org.apache.spark.sql.Dataset;
                public class Orders {
                    public static void run(Dataset<String> orders) {
                        Object label = LABEL;
                        orders.writeStream().foreachBatch((VoidFunction2<Dataset<String>, Long>) (batch, id) -> batch.write().text("out/" + label));
                    }
                }
                """);
    }

    @Test
    void hudiOnSpark() {
        assertSilent(
                Toolchain.javac(),
                "java",
                Artifacts.classpath(
                        "org.apache.hudi:hudi-spark-client:0.15.0", "org.apache.spark:spark-sql_2.12:3.5.10"),
                """
                package shop;
                import java.util.List;
                import org.apache.hudi.client.common.HoodieSparkEngineContext;
                public class Orders {
                    public static List<String> run(HoodieSparkEngineContext context, List<String> partitions) {
                        Object label = LABEL;
                        return context.map(partitions, partition -> partition + label, 1);
                    }
                }
                """);
    }

    @Test
    void hudiOnAnyEngineIsAWarning() {
        Result result =
                check(Toolchain.javac(), "java", Artifacts.classpath("org.apache.hudi:hudi-common:0.15.0"), """
                package shop;
                import java.util.List;
                import org.apache.hudi.common.engine.*;
                public class Orders {
                    public static void run(HoodieEngineContext any, HoodieLocalEngineContext local, Thread label) {
                        any.foreach(List.of("a"), partition -> label.getName(), 1);
                        local.foreach(List.of("a"), partition -> label.getName(), 1);
                    }
                }
                """);

        assertThat(Checks.verdicts(result))
                .filteredOn(verdict -> !verdict.contains("NOTE"))
                .containsExactly("shop/Orders.java:6 WARNING non-serializable-capture");
    }

    private static List<Path> googleCloud() {
        return Artifacts.classpath("org.apache.beam:beam-sdks-java-io-google-cloud-platform:2.69.0");
    }

    private static List<Path> classpathOf(String artifact) {
        return PublishedJar.named(artifact).classpath();
    }

    private static List<Path> flinkWithKafka() {
        return Artifacts.classpath(
                "org.apache.flink:flink-connector-kafka:5.0.0-2.2",
                "org.apache.flink:flink-connector-base:2.3.0",
                "org.apache.flink:flink-streaming-java:2.3.0");
    }

    private void assertSilent(Toolchain toolchain, String extension, List<Path> classpath, String job) {
        assertThat(check(toolchain, extension, classpath, job.replace("LABEL", FAULTY_LABEL))
                        .findings())
                .as("errors in the faulty twin")
                .filteredOn(finding -> finding.severity() == Severity.ERROR)
                .extracting(Finding::culprit)
                .contains(Thread.class.getName());
        assertThat(check(toolchain, extension, classpath, job.replace("LABEL", HARMLESS_LABEL))
                        .findings())
                .filteredOn(finding -> finding.severity() != Severity.NOTE)
                .extracting(finding -> finding.severity() + " " + ClosureGuard.describe(finding))
                .isEmpty();
    }

    private Result check(Toolchain toolchain, String extension, List<Path> classpath, String job) {
        Path classes = toolchain.compile(Sources.write(folder, extension, job), classpath);
        return Checks.check(Checks.of(classes).classpath(classpath));
    }
}
