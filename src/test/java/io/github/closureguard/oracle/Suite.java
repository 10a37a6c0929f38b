package io.github.closureguard.oracle;

import static io.github.closureguard.testing.Toolchain.javac;
import static io.github.closureguard.testing.Toolchain.kotlin;
import static io.github.closureguard.testing.Toolchain.scala;

import io.github.closureguard.testing.Build;
import io.github.closureguard.testing.Engine;
import io.github.closureguard.testing.Jdk;
import io.github.closureguard.testing.Sources;
import io.github.closureguard.testing.Toolchain;
import java.util.List;

/**
 * Folders of fixtures, built by one compiler and run on one engine, in one JVM.
 *
 * @param name its words are the tags that a fixture's comments may name
 */
public record Suite(String name, Toolchain toolchain, Engine engine, Jdk jdk, List<String> folders) {
    public static final Suite PLAIN_JAVA =
            new Suite("plain javac" + Jdk.CURRENT.version(), javac(), Engine.PLAIN, "jdk-java", "plain-java");
    public static final Suite SPARK_JAVA = new Suite("spark4 java", javac(), Engine.SPARK_4, "spark-java");
    public static final Suite SCALA =
            new Suite("spark4 scala2.13", scala("2.13.18"), Engine.SPARK_4, "spark-scala", "plain-scala");
    public static final Suite KOTLIN =
            new Suite("spark4 kotlin2.4", kotlin("2.4.21"), Engine.SPARK_4, "spark-kotlin", "plain-kotlin");
    public static final Suite FLINK = new Suite("flink2", javac(), Engine.FLINK_2, "flink-java");
    public static final Suite BEAM = new Suite("beam", javac(), Engine.BEAM, "beam-java");

    Suite(String name, Toolchain toolchain, Engine engine, String... folders) {
        this(name, toolchain, engine, Jdk.CURRENT, List.of(folders));
    }

    /** Whether Spark starts its executor in a JVM of its own, which shares no static state with the driver. */
    boolean isCluster() {
        return List.of(name.split(" ")).contains("cluster");
    }

    Suite runOn(Jdk other) {
        return new Suite(name, toolchain, engine, other, folders);
    }

    List<Fixture> fixtures() {
        return folders.stream()
                .flatMap(folder -> Sources.fixtures(folder).stream())
                .map(source -> Fixture.read(source, List.of(name.split(" "))))
                .filter(fixture -> !fixture.skipped())
                .toList();
    }

    /** Compiles the fixtures, and runs none. */
    public Build build() {
        return Build.of(fixtures().stream().map(Fixture::source).toList(), toolchain, engine, jdk);
    }

    /** The text of the fixture that a finding's source path names. */
    public String source(String sourcePath) {
        return fixtures().stream()
                .filter(fixture -> fixture.sourcePath().equals(sourcePath))
                .map(fixture -> Sources.read(fixture.source()))
                .findFirst()
                .orElse("(no fixture)");
    }
}
