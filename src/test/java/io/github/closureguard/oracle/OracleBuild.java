package io.github.closureguard.oracle;

import static io.github.closureguard.testing.Toolchain.javac;
import static io.github.closureguard.testing.Toolchain.kotlin;
import static io.github.closureguard.testing.Toolchain.scala;

import io.github.closureguard.testing.Build;
import io.github.closureguard.testing.Engine;
import io.github.closureguard.testing.Jdk;
import io.github.closureguard.testing.Sources;

/** Fixtures for other tests. They are compiled just as {@link OracleTest} compiles them, so both share one cache. */
public final class OracleBuild {
    public static final OracleBuild PLAIN_JAVA = new OracleBuild(
            new Suite("plain javac" + Jdk.CURRENT.version(), javac(), Engine.PLAIN, "jdk-java", "plain-java"));
    public static final OracleBuild SPARK_JAVA =
            new OracleBuild(new Suite("spark4 java", javac(), Engine.SPARK_4, "spark-java"));
    public static final OracleBuild SCALA = new OracleBuild(
            new Suite("spark4 scala2.13", scala("2.13.18"), Engine.SPARK_4, "spark-scala", "plain-scala"));
    public static final OracleBuild KOTLIN = new OracleBuild(
            new Suite("spark4 kotlin2.2", kotlin("2.2.21"), Engine.SPARK_4, "spark-kotlin", "plain-kotlin"));
    public static final OracleBuild FLINK = new OracleBuild(new Suite("flink2", javac(), Engine.FLINK_2, "flink-java"));
    public static final OracleBuild BEAM = new OracleBuild(new Suite("beam", javac(), Engine.BEAM, "beam-java"));

    private final Suite suite;

    private OracleBuild(Suite suite) {
        this.suite = suite;
    }

    /** Compiles the fixtures, and runs none. */
    public Build build() {
        return suite.build();
    }

    /** The text of the fixture that a finding's source path names. */
    public String source(String sourcePath) {
        return suite.fixtures().stream()
                .filter(fixture -> fixture.sourcePath().equals(sourcePath))
                .map(fixture -> Sources.read(fixture.source()))
                .findFirst()
                .orElse("(no fixture)");
    }
}
