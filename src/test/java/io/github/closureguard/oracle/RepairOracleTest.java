package io.github.closureguard.oracle;

import static io.github.closureguard.testing.Toolchain.ecj;
import static io.github.closureguard.testing.Toolchain.javac;
import static io.github.closureguard.testing.Toolchain.scala;

import io.github.closureguard.testing.Engine;
import io.github.closureguard.testing.Jdk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Lets {@code fix} edit copies of the fixtures, and has the compilers and engines judge what it made. */
class RepairOracleTest {
    @TempDir
    Path folder;

    static Stream<Named<Suite>> shapes() {
        return named(
                new Suite("javac", javac(), Engine.PLAIN, "repairs-java"),
                new Suite("scala2.13", scala("2.13.18"), Engine.PLAIN, "repairs-scala"));
    }

    static Stream<Named<Suite>> shapesUnderOtherCompilers() {
        Jdk jdk8 = new Jdk(8);
        return named(
                new Suite("javac8", javac(jdk8), Engine.PLAIN, "repairs-java").runOn(jdk8),
                new Suite("ecj", ecj("3.46.100"), Engine.PLAIN, "repairs-java"),
                new Suite("scala2.11", scala("2.11.12"), Engine.PLAIN, "repairs-scala").runOn(jdk8),
                new Suite("scala2.12", scala("2.12.20"), Engine.PLAIN, "repairs-scala").runOn(new Jdk(17)),
                new Suite("scala3.3", scala("3.3.9"), Engine.PLAIN, "repairs-scala", "repairs-scala3"));
    }

    static Stream<Named<Suite>> engines() {
        return named(Suite.SCALA, Suite.SPARK_JAVA, Suite.FLINK, Suite.BEAM);
    }

    private static Stream<Named<Suite>> named(Suite... suites) {
        return Stream.of(suites).map(suite -> Named.of(suite.name(), suite));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void fixesWhatIsProvedAndSaysWhyNotOtherwise(Suite suite) throws IOException {
        new RepairRun(suite, folder).assertCommentsHold();
    }

    @Tag("wide")
    @ParameterizedTest
    @MethodSource("shapesUnderOtherCompilers")
    void doesTheSameUnderOtherCompilers(Suite suite) throws IOException {
        new RepairRun(suite, folder).assertCommentsHold();
    }

    @Test
    void editedFixturesCompileAndRun() throws IOException {
        new RepairRun(Suite.PLAIN_JAVA, folder).assertEditsWork();
    }

    @Tag("wide")
    @ParameterizedTest
    @MethodSource("engines")
    void editedJobsRunOnTheirEngines(Suite suite) throws IOException {
        new RepairRun(suite, folder).assertEditsWork();
    }
}
