package io.github.closureguard.testing;

import java.nio.file.Path;
import java.util.List;

/** The engines that fixtures are compiled against and run on. */
public enum Engine {
    PLAIN("org.apache.commons:commons-lang3:3.17.0", "com.google.guava:guava:33.4.0-jre", "org.slf4j:slf4j-api:2.0.16"),
    SPARK_1(spark("2.10:1.6.0")),
    SPARK_2(spark("2.11:2.4.8")),
    SPARK_3(spark("2.12:3.5.10")),
    SPARK_4(spark("2.13:4.3.0")),
    FLINK_1(flink("1.20.5")),
    FLINK_2(flink("2.3.0")),
    BEAM("org.apache.beam:beam-sdks-java-core:2.76.0", "org.apache.beam:beam-runners-direct-java:2.76.0"),
    HAZELCAST("com.hazelcast:hazelcast:5.7.0"),
    IGNITE("org.apache.ignite:ignite-core:2.18.0"),
    STORM("org.apache.storm:storm-client:2.8.0");

    /** JVM options that keep every engine on the loopback interface, and from calling its makers. */
    public static final List<String> LOCAL_ONLY = List.of(
            "-Djava.net.preferIPv4Stack=true",
            "-Dspark.master=local[2]",
            "-Dspark.app.name=fixtures",
            "-Dspark.ui.enabled=false",
            "-Dspark.sql.shuffle.partitions=2",
            "-Dspark.driver.host=127.0.0.1",
            "-Dspark.driver.bindAddress=127.0.0.1",
            "-Dhazelcast.phone.home.enabled=false",
            "-Dhazelcast.socket.bind.any=false",
            "-DIGNITE_LOCAL_HOST=127.0.0.1",
            "-DIGNITE_UPDATE_NOTIFIER=false");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> coordinates;

    Engine(String... coordinates) {
        this.coordinates = List.of(coordinates);
    }

    public List<Path> classpath() {
        return Artifacts.classpath(coordinates);
    }

    private static String[] spark(String versions) {
        return new String[] {
            "org.apache.spark:spark-sql_" + versions,
            "org.apache.spark:spark-streaming_" + versions,
            "org.apache.spark:spark-graphx_" + versions
        };
    }

    private static String[] flink(String version) {
        return new String[] {
            "org.apache.flink:flink-streaming-java:" + version, "org.apache.flink:flink-clients:" + version
        };
    }
}
