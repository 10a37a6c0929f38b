package io.github.closureguard.models;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.closureguard.testing.Artifacts;
import io.github.closureguard.testing.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the shipped models against the real jars. An engine's model that spans versions has names that only the older
 * ones match, so its names are checked in the wide tests.
 */
@Tag("wide")
class ShippedModelsTest {

    @Test
    void everyFunctionOfBeamIsClassified() throws IOException {
        assertEquals(List.of(), audit("beam").against(Engine.BEAM.classpath()).unclassified());
    }

    @Test
    void beamIsModelledExactlyWithItsConnectors() throws IOException {
        assertExact(audit("beam")
                .against(Engine.BEAM.classpath())
                .against(EngineJars.beamConnectors())
                .against(Artifacts.classpath("org.apache.beam:beam-sdks-java-io-google-cloud-platform:2.69.0")));
    }

    @Test
    void hudiIsModelledExactly() throws IOException {
        assertExact(audit("hudi").against(Artifacts.classpath("org.apache.hudi:hudi-common:0.15.0")));
    }

    @Test
    void hazelcastIsModelledExactly() throws IOException {
        assertExact(audit("hazelcast").against(Engine.HAZELCAST.classpath()));
    }

    @Test
    void igniteIsModelledExactly() throws IOException {
        assertExact(audit("ignite").against(Engine.IGNITE.classpath()));
    }

    @Test
    void stormIsModelledExactly() throws IOException {
        assertExact(audit("storm").against(Engine.STORM.classpath()));
    }

    @Test
    void hadoopIsModelledExactly() throws IOException {
        assertExact(audit("hadoop").against(Engine.SPARK_4.classpath()));
    }

    @Test
    void commonsLangIsModelledExactly() throws IOException {
        assertExact(audit("commons-lang")
                .against(Engine.PLAIN.classpath())
                .against(Artifacts.classpath("commons-lang:commons-lang:2.6")));
    }

    @Test
    void everyFunctionOfSpark4IsClassified() throws IOException {
        assertEquals(
                List.of(), audit("spark").against(Engine.SPARK_4.classpath()).unclassified());
    }

    @Test
    void everyFunctionOfFlink2IsClassified() throws IOException {
        assertEquals(
                List.of(), audit("flink").against(Engine.FLINK_2.classpath()).unclassified());
    }

    @Test
    void sparkIsModelledExactlyOverItsVersions() throws IOException {
        assertExact(audit("spark")
                .against(Artifacts.classpath("org.apache.spark:spark-mllib_2.13:4.3.0"))
                .against(Artifacts.classpath("org.apache.spark:spark-connect-client-jvm_2.13:4.3.0"))
                .against(Engine.SPARK_3.classpath())
                .against(Engine.SPARK_2.classpath())
                .against(Engine.SPARK_1.classpath())
                .against(Artifacts.classpath("org.apache.spark:spark-core_2.10:1.2.0")));
    }

    @Test
    void flinkIsModelledExactlyOverItsVersions() throws IOException {
        assertExact(audit("flink")
                .against(Artifacts.classpath(EngineJars.FLINK_2))
                .against(Artifacts.classpath(EngineJars.FLINK_1))
                .against(Artifacts.classpath(
                        "org.apache.flink:flink-datastream:2.3.0",
                        "org.apache.flink:flink-connector-files:2.3.0",
                        "org.apache.flink:flink-connector-base:2.3.0",
                        "org.apache.flink:flink-connector-kafka:5.0.0-2.2"))
                .against(Artifacts.classpath(
                        "org.apache.flink:flink-connector-kafka_2.12:1.14.3",
                        "org.apache.flink:flink-streaming-java_2.12:1.14.0",
                        "org.apache.flink:flink-table-common:1.14.0")));
    }

    @Test
    void everyNameInTheJdkModelExists() throws IOException {
        assertNoDeadNames(audit("jdk").against(List.of()));
    }

    @Test
    void everyNameInTheScalaModelExistsInSomeVersion() throws IOException {
        assertNoDeadNames(audit("scala")
                .against(Artifacts.classpath("org.scala-lang:scala-reflect:2.11.12"))
                .against(Artifacts.classpath("org.scala-lang:scala-library:2.12.20"))
                .against(Artifacts.classpath("org.scala-lang:scala3-library_3:3.3.9")));
    }

    @Test
    void everyNameInTheKotlinModelExists() throws IOException {
        assertNoDeadNames(audit("kotlin").against(Artifacts.classpath("org.jetbrains.kotlin:kotlin-stdlib:2.2.21")));
    }

    @Test
    void everyNameInTheLibrariesModelExists() throws IOException {
        assertNoDeadNames(audit("libraries")
                .against(Engine.PLAIN.classpath())
                .against(Engine.SPARK_4.classpath())
                .against(Artifacts.classpath(
                        "com.amazonaws:aws-java-sdk-s3:1.12.780",
                        "com.google.inject:guice:6.0.0",
                        "com.google.protobuf:protobuf-java:4.36.2",
                        "commons-logging:commons-logging:1.3.5",
                        "software.amazon.awssdk:sdk-core:2.29.52",
                        "com.typesafe.scala-logging:scala-logging_2.13:3.9.5",
                        "javax.annotation:javax.annotation-api:1.3.2",
                        "org.apache.kafka:kafka-clients:2.4.1",
                        "org.springframework:spring-beans:7.1.0")));
    }

    @Test
    void everyNameInTheRemediesModelExists() throws IOException {
        assertNoDeadNames(audit("remedies")
                .against(Engine.PLAIN.classpath())
                .against(Engine.SPARK_4.classpath())
                .against(Engine.FLINK_2.classpath())
                .against(Engine.BEAM.classpath())
                .against(Artifacts.classpath(
                        "org.scala-lang:scala-library:2.12.20",
                        "commons-logging:commons-logging:1.3.5",
                        "com.typesafe.scala-logging:scala-logging_2.12:3.9.5")));
    }

    @Test
    void theAuditNoticesDeadNamesAndForgottenParameters(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("faulty.model"), """
                in com.google.common.collect
                sink .Ordering#from,form java.util.Comparator
                sink .Ordering#reverse arg0
                never .Orderling
                """);
        ModelAudit audit = new ModelAudit(() -> ModelFile.read(file)).against(Engine.PLAIN.classpath());
        assertEquals(
                List.of(
                        "line 2: com/google/common/collect/Ordering#form",
                        "line 3: com/google/common/collect/Ordering#reverse",
                        "line 4: com/google/common/collect/Orderling"),
                audit.deadNames());
        assertEquals(List.of("com/google/common/collect/Ordering#compound java/util/Comparator"), audit.unclassified());
    }

    private static ModelAudit audit(String model) {
        return new ModelAudit(() -> ModelFile.shipped().stream()
                .filter(file -> file.entries.getFirst().file().equals(model + ".model"))
                .findFirst()
                .orElseThrow());
    }

    private static void assertNoDeadNames(ModelAudit audit) {
        assertEquals(List.of(), audit.deadNames(), "names that match nothing");
    }

    private static void assertExact(ModelAudit audit) {
        assertAll(
                () -> assertNoDeadNames(audit),
                () -> assertEquals(List.of(), audit.unclassified(), "neither sink nor local"));
    }
}
