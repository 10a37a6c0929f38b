package io.github.closureguard.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A master, a worker and one executor on the loopback interface, which the driver starts itself. */
final class SparkCluster {
    private SparkCluster() {}

    static List<String> options(Path classes, List<Path> classpath) {
        List<Path> folders = Stream.concat(
                        Stream.of(classes), classpath.stream().filter(Files::isDirectory))
                .toList();
        return List.of(
                "-Dspark.master=local-cluster[1,1,1024]",
                "-Dspark.master.rest.enabled=false",
                "-Dspark.task.maxFailures=1",
                "-Dspark.executor.extraClassPath=" + Artifacts.join(folders));
    }

    /** Lays out the jars as a Spark distribution does, and gives the environment in which the worker finds them. */
    static Map<String, String> install(Path folder, List<Path> classpath, Jdk jdk) throws IOException {
        Path home = folder.resolve("spark-home");
        Path jars = Files.createDirectories(home.resolve("jars"));
        Files.createFile(home.resolve("RELEASE"));
        for (int i = 0; i < classpath.size(); i++) {
            if (Files.isRegularFile(classpath.get(i))) {
                Files.createSymbolicLink(jars.resolve(i + "-" + classpath.get(i).getFileName()), classpath.get(i));
            }
        }
        return Map.of(
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_HOSTNAME",
                "127.0.0.1",
                "JAVA_HOME",
                jdk.home().toString());
    }
}
