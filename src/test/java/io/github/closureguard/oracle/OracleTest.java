package io.github.closureguard.oracle;

import static io.github.closureguard.testing.Toolchain.ecj;
import static io.github.closureguard.testing.Toolchain.javac;
import static io.github.closureguard.testing.Toolchain.kotlin;
import static io.github.closureguard.testing.Toolchain.scala;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.closureguard.testing.Engine;
import io.github.closureguard.testing.Jdk;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs each fixture on its real engine, and holds the outcome, the fixture's comments and the findings against one
 * another. {@code -Doracle.suites=flink} picks the suites whose names hold that text.
 */
class OracleTest {
    private static final int SUITES_AT_ONCE = 2;

    @TestFactory
    List<DynamicContainer> findingsAgreeWithTheEngines() {
        // The slowest come first, so that the others fill the time beside them.
        return run(
                Suite.SCALA,
                Suite.KOTLIN,
                Suite.SPARK_JAVA,
                new Suite("hazelcast", javac(), Engine.HAZELCAST, "hazelcast-java"),
                Suite.FLINK,
                Suite.BEAM,
                new Suite("ignite", javac(), Engine.IGNITE, "ignite-java"),
                new Suite("storm", javac(), Engine.STORM, "storm-java"),
                Suite.PLAIN_JAVA);
    }

    @Tag("wide")
    @TestFactory
    List<DynamicContainer> findingsAgreeUnderOtherCompilersAndVersions() {
        Jdk jdk8 = new Jdk(8);
        Jdk jdk17 = new Jdk(17);
        return run(
                new Suite(
                        "spark4 scala3.3",
                        scala("3.3.9"),
                        Engine.SPARK_4,
                        "spark-scala",
                        "plain-scala",
                        "plain-scala3"),
                new Suite("spark3 scala2.12", scala("2.12.20"), Engine.SPARK_3, "spark-scala", "plain-scala")
                        .runOn(jdk17),
                new Suite("spark2 scala2.11", scala("2.11.12"), Engine.SPARK_2, "spark-scala", "plain-scala")
                        .runOn(jdk8),
                new Suite("spark1 scala2.10", scala("2.10.7"), Engine.SPARK_1, "spark1-scala", "plain-scala")
                        .runOn(jdk8),
                new Suite("spark4 cluster scala2.13", scala("2.13.18"), Engine.SPARK_4, "spark-cluster-scala"),
                new Suite("spark4 cluster java", javac(), Engine.SPARK_4, "spark-cluster-java"),
                new Suite("plain scala3.9", scala("3.9.0"), Engine.PLAIN, "plain-scala", "plain-scala3"),
                new Suite("plain kotlin1.9", kotlin("1.9.25"), Engine.PLAIN, "plain-kotlin"),
                new Suite("plain kotlin2.2", kotlin("2.2.21"), Engine.PLAIN, "plain-kotlin"),
                new Suite("flink1", javac(jdk17), Engine.FLINK_1, "flink-java").runOn(jdk17),
                new Suite("plain ecj", ecj("3.46.100"), Engine.PLAIN, "jdk-java", "plain-java"),
                new Suite("plain javac8", javac(jdk8), Engine.PLAIN, "plain-java").runOn(jdk8),
                new Suite("plain javac17", javac(jdk17), Engine.PLAIN, "jdk-java", "plain-java").runOn(jdk17));
    }

    private static List<DynamicContainer> run(Suite... suites) {
        ExecutorService pool = Executors.newFixedThreadPool(SUITES_AT_ONCE);
        try {
            return Stream.of(suites)
                    .filter(suite -> suite.name().contains(System.getProperty("oracle.suites", "")))
                    .map(suite -> tests(suite, CompletableFuture.supplyAsync(() -> new SuiteRun(suite), pool)))
                    .toList();
        } finally {
            pool.shutdown();
        }
    }

    private static DynamicContainer tests(Suite suite, CompletableFuture<SuiteRun> run) {
        List<DynamicTest> tests = new ArrayList<>();
        for (Fixture fixture : suite.fixtures()) {
            tests.add(dynamicTest(fixture.name(), fixture.source().toUri(), () -> {
                run.join().assertRanAsExpected(fixture);
                run.join().assertReportedAsExpected(fixture);
            }));
        }
        tests.add(dynamicTest("nothing is left out", () -> run.join().assertNothingIsLeftOut()));
        tests.add(dynamicTest("each finding has its own graph", () -> run.join().assertEachFindingHasItsOwnGraph()));
        tests.add(dynamicTest("one thread gives the same", () -> run.join().assertOneThreadGivesTheSame()));
        return dynamicContainer(suite.name(), tests);
    }
}
