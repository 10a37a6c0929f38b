package io.github.closureguard.policy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.BaselineEntry;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Severity;
import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One helper makes and ships a closure, and its callers decide what that closure holds. */
class FaultyCallersTest {
    private static final String THREAD = "new Thread()";
    private static final String BILLING = caller("Billing", THREAD);
    private static final String RETURNS = caller("Returns", THREAD);
    private static final String STOCK = caller("Stock", "new java.net.Socket()");
    private static final String LETTERS = caller("Letters", "\"text\"");

    private static final String OUTBOX = """
            package shop;
            import java.io.*;
            public class Outbox {
                interface Task extends Runnable, Serializable {}
                static void post(Object payload) throws IOException {
                    Task task = () -> payload.hashCode();
                    new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(task);
                }
            }
            """;

    /** Faults that need no caller, under several rules and in several kinds of place. */
    private static final String PRICING = """
            package shop;
            import java.io.*;
            public class Pricing implements Serializable {
                static class Tariff implements Serializable {
                    transient StringBuilder notes = new StringBuilder();
                }
                private final long[] history = new long[100_000];
                private int rate = 2;
                Pricing(ObjectOutputStream out) throws IOException {
                    Thread thread = new Thread();
                    out.writeObject((Outbox.Task) () -> thread.getName());
                    out.writeObject((Outbox.Task) () -> thread.getState());
                }
                void discount(ObjectOutputStream out) throws IOException {
                    out.writeObject((Outbox.Task) () -> System.out.println(rate));
                }
                static void annotate(ObjectOutputStream out) throws IOException {
                    Tariff tariff = new Tariff();
                    out.writeObject((Outbox.Task) () -> tariff.notes.append("seen"));
                }
                static class Ledger {
                    int total;
                    void close(ObjectOutputStream out) throws IOException {
                        out.writeObject(new Outbox.Task() { public void run() { System.out.println(total); } });
                    }
                }
            }
            """;

    /**
     * Written for all of the classes above when a helper's callers shared one finding for each culprit. Users have
     * committed such files, so never edit it.
     */
    private static final String EARLIER_BASELINE = """
            {
              "version": 1,
              "findings": [
                {"in": "shop.Outbox#post", "rule": "non-serializable-capture", "culprit": "java.lang.Thread", "count": 1},
                {"in": "shop.Outbox#post", "rule": "non-serializable-capture", "culprit": "java.net.Socket", "count": 1},
                {"in": "shop.Pricing#<init>", "rule": "non-serializable-capture", "culprit": "java.lang.Thread", "count": 2},
                {"in": "shop.Pricing#annotate", "rule": "lost-state", "culprit": "shop.Pricing.Tariff.notes", "count": 1},
                {"in": "shop.Pricing#discount", "rule": "whole-instance-capture", "culprit": "shop.Pricing", "count": 1},
                {"in": "shop.Pricing.Ledger#close", "rule": "non-serializable-capture", "culprit": "shop.Pricing.Ledger", "count": 1}
              ]
            }
            """;

    @AutoClose
    private final ClosureGuard guard = new ClosureGuard();

    @TempDir
    Path folder;

    private int builds;

    @Test
    void eachFaultyCallerIsAnErrorThatNamesItsFileAlone() {
        Result result = Checks.check(compile(BILLING, LETTERS, RETURNS, STOCK));

        assertThat(result.findings()).extracting(Finding::severity).containsOnly(Severity.ERROR);
        assertThat(result.findings())
                .map(FaultyCallersTest::callersNamedBy)
                .containsExactlyInAnyOrder(List.of("Billing"), List.of("Returns"), List.of("Stock"));
    }

    @Test
    void aFaultThatNoCallerBringsIsOneFinding() {
        String alwaysFaulty = OUTBOX.replace(
                "Task task = () -> payload.hashCode();",
                "Thread own = new Thread(); Task task = () -> own.equals(payload);");

        Result result = Checks.check(Sources.compileJava(folder, alwaysFaulty, LETTERS, caller("Billing", "1")));

        assertThat(result.findings()).map(FaultyCallersTest::callersNamedBy).containsExactly(List.of());
    }

    /** The third sorts before, between and after the two. */
    @ParameterizedTest
    @ValueSource(strings = {"Audit", "Orders", "Taxes"})
    void aBaselineOfTwoFaultyCallersDoesNotHideAThird(String third) {
        guard.writeBaseline(withBaseline(BILLING, RETURNS));

        Result result = guard.check(withBaseline(BILLING, RETURNS, caller(third, THREAD)));

        assertThat(result.outcome()).isEqualTo(Outcome.FAILED);
        assertThat(result.findings()).hasSize(1);
        assertThat(ClosureGuard.lines(result).stream().map(LogLine::text).collect(joining("\n")))
                .as("the log, which must lead to the new caller")
                .contains(third + ".java");
    }

    @Test
    void aSoundCallerLeavesTheBaselineAsItIs() {
        guard.writeBaseline(withBaseline(BILLING, RETURNS));

        Result result = guard.check(withBaseline(BILLING, LETTERS, RETURNS));

        assertThat(result.baselined()).hasSize(2);
        assertThat(result.findings()).isEmpty();
        assertThat(result.staleEntries()).isEmpty();
    }

    @Test
    void aMendedCallerLeavesAStaleEntry() {
        guard.writeBaseline(withBaseline(BILLING, RETURNS));

        Result result = guard.check(withBaseline(BILLING, caller("Returns", "1")));

        assertThat(result.findings()).isEmpty();
        assertThat(result.staleEntries()).extracting(BaselineEntry::count).containsExactly(1);
    }

    @Test
    void anEarlierBaselineStillAcceptsEveryFindingThatItCounted() throws IOException {
        Files.writeString(baseline(), EARLIER_BASELINE);

        Result result = guard.check(withBaseline(BILLING, LETTERS, STOCK, PRICING));

        assertThat(result.baselined()).hasSize(7);
        assertThat(result.findings()).isEmpty();
        assertThat(result.staleEntries()).isEmpty();
    }

    @Test
    void anEarlierBaselineNoLongerHidesACallerThatItDidNotCount() throws IOException {
        Files.writeString(baseline(), EARLIER_BASELINE);

        Result result = guard.check(withBaseline(BILLING, LETTERS, RETURNS, STOCK, PRICING));

        assertThat(result.baselined()).hasSize(7);
        assertThat(result.findings()).extracting(Finding::culprit).containsExactly("java.lang.Thread");
    }

    private static String caller(String name, String payload) {
        return """
                package shop;
                public class %s {
                    void run() throws java.io.IOException {
                        Outbox.post(%s);
                    }
                }
                """.formatted(name, payload);
    }

    private static List<String> callersNamedBy(Finding finding) {
        return Stream.of("Billing", "Letters", "Returns", "Stock")
                .filter(caller -> ClosureGuard.describe(finding).contains(caller + ".java"))
                .toList();
    }

    private Request withBaseline(String... sources) {
        return Checks.of(compile(sources)).baseline(baseline()).build();
    }

    private Path baseline() {
        return folder.resolve("baseline.json");
    }

    private Path compile(String... sources) {
        String[] withHelper =
                Stream.concat(Stream.of(OUTBOX), Stream.of(sources)).toArray(String[]::new);
        return Sources.compileJava(folder.resolve("build" + builds++), withHelper);
    }
}
