package io.github.closureguard.rules;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Finding;
import io.github.closureguard.testing.Build;
import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Citations;
import io.github.closureguard.testing.Engine;
import io.github.closureguard.testing.Jdk;
import io.github.closureguard.testing.Sources;
import io.github.closureguard.testing.Toolchain;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What findings say, for the sources in the folders {@code wording-*}. Each key is the method that has the finding. */
class WordingTest {
    private static final Map<String, String> JAVA = Map.ofEntries(
            entry("inherited", "support.Handle, which is not serializable, as inherited by Jobs.Night ["),
            entry("passed", "captured because line 49 passes it to `inspect`"),
            entry("printed", "captured because line 53 uses `this`"),
            entry("assigned", "captured because line 57 sets `count`"),
            entry("reference", "captured because line 61 calls `size`"),
            entry("referenceToLibrary", "captured because line 65 calls `getClass`"),
            entry("referenceThatNeverRuns", "captured because line 69 calls `size`"),
            entry("methodThatNeverRuns", "captured because line 31 reads `count`"),
            entry("unused", "kept by the compiler, though nothing uses it"),
            entry("constructed", "captured because line 115 passes it to `Jobs.Report`"),
            entry("longAssignment", "set in Jobs.Outbox.longAssignment at line 122\n"),
            entry("send", "captured because line 91 reads `count`"),
            entry("plainLambda", "\n  closure in Base.keep at line 23 of Base.java\n"),
            entry("lostState", "which the driver sets at line 8 of Base.java,"),
            entry("lostUpdate", "the driver reads the original at line 19 of Base.java ["));

    private static final Map<String, String> SCALA = Map.of(
            "bounded", "`implicit evidence of ClassTag[V]`",
            "throughOtherClosures", "captured because line 21 reads `scaler`",
            "assigned", "captured because line 27 sets `count`",
            "locked", "captured because line 29 uses `this`",
            "nested", "captured because line 65 reads `bonus`",
            "longCall", "captured because line 73 calls `width`",
            "inner", "`Site.this`",
            "bound", "-> implicit evidence of Marker: depot.Marker",
            "sendMetered", "set in Metered.attach at line 10\n",
            "forced", "set on first use\n");

    private static final Map<String, String> KOTLIN = Map.of(
            "assigned", "captured because line 17 sets `count`",
            "passed", "captured because line 19 passes it to `summary`",
            "delegated", "captured because line 21 reads `label`",
            "reference", "captured because line 23 calls `passed`",
            "setter", "set in Jobs.setter at line 27\n");

    private static final Map<String, String> ADVICE = Map.ofEntries(
            entry("setting", "Fix: Read it on the driver"),
            entry("columns", "Fix: Read it on the driver"),
            entry("lookUp", "Otherwise join the two data sets"),
            entry("load", "Fix: Load the data on the driver"),
            entry("create", "Fix: A task cannot make a data set."),
            entry("session", "Fix: A task has no session"),
            entry("write", "Fix: Make this call on the driver"),
            entry("given", "Fix: Remove `transient`, so that the value travels."),
            entry("givenHandles", "Fix: Pass in the plain data that it is made from"),
            entry("behindTheFunction", "Fix: Remove `final`. Rebuild it in `readObject`"),
            entry("withLifeCycle", "Fix: Remove `final`. Set it in `open`, which Spark calls"),
            entry("inSuperclass", "since a Serializable LostFields.Gate would fail on `handle`."),
            entry("superclassOfLibrary", "Fix: Do not extend PrintWriter"),
            entry("localExternalizable", "Fix: Make it a top-level class"),
            entry("resultWithHandle", "Fix: Send only the plain values"),
            entry("plainResult", "Fix: Make LostFields.Total Serializable"));

    @Test
    void inJava() {
        assertSays(JAVA, "wording-java", Toolchain.javac(), Engine.PLAIN);
    }

    @Test
    void inScala() {
        assertSays(SCALA, "wording-scala", Toolchain.scala("2.13.18"), Engine.PLAIN);
    }

    @Test
    void theFixSuitsTheCallAndTheField() {
        assertSays(ADVICE, "wording-advice", Toolchain.javac(), Engine.SPARK_4);
    }

    @Tag("wide")
    @Test
    void underOtherCompilers() {
        assertSays(JAVA, "wording-java", Toolchain.javac(new Jdk(8)), Engine.PLAIN);
        assertSays(JAVA, "wording-java", Toolchain.ecj("3.46.100"), Engine.PLAIN);
        assertSays(SCALA, "wording-scala", Toolchain.scala("3.9.0"), Engine.PLAIN);
        assertSays(KOTLIN, "wording-kotlin", Toolchain.kotlin("2.4.21"), Engine.PLAIN);
    }

    @ParameterizedTest
    @CsvSource({
        "line 8 of Base.java, line 8",
        "line 8 of Base.java, line 9 of Base.java",
        "line 8 of Base.java, line 800 of Base.java",
        "`origin`, `runs`"
    })
    void aWrongCitationIsNoticed(String right, String wrong) {
        Finding finding = check("wording-java", Toolchain.javac(), Engine.PLAIN).stream()
                .filter(found -> found.location().method().equals("lostState"))
                .findFirst()
                .orElseThrow();
        Finding altered = new Finding(
                finding.rule(),
                finding.severity(),
                finding.location(),
                finding.message().replace(right, wrong),
                finding.subject(),
                finding.sink(),
                finding.path(),
                finding.culprit(),
                finding.offendingCode(),
                finding.fix(),
                false);

        assertThat(citations("wording-java").untrue(altered)).isNotEmpty();
    }

    private static void assertSays(Map<String, String> expected, String folder, Toolchain toolchain, Engine engine) {
        List<Finding> findings = check(folder, toolchain, engine);
        Citations citations = citations(folder);

        assertThat(findings)
                .extracting(finding -> finding.location().method())
                .containsExactlyInAnyOrderElementsOf(expected.keySet());
        assertThat(findings).allSatisfy(finding -> {
            assertThat(ClosureGuard.describe(finding))
                    .contains(expected.get(finding.location().method()));
            assertThat(citations.untrue(finding)).isEmpty();
        });
    }

    private static List<Finding> check(String folder, Toolchain toolchain, Engine engine) {
        return Checks.check(Build.of(Sources.fixtures(folder), toolchain, engine, Jdk.CURRENT)
                        .request())
                .findings();
    }

    private static Citations citations(String folder) {
        return new Citations(List.of(Sources.FIXTURES.resolve(folder)));
    }
}
