package io.github.closureguard.models;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** A team describes its own grid, whose code is out of sight, in a model file. */
class UserModelTest {
    private static final String MODEL = """
            # acme-grid.model
            engine Acme Grid
            in com.acme.grid

            function .Task
            sink .Grid#submit,broadcast functions
            local .Grid#onCompletion functions       # runs on the caller
            never .GridConnection
            driver-only .GridHandle#*
            lifecycle @.OnArrival
            fix lost-state "Set it in a method annotated with @OnArrival."
            """;

    @TempDir
    static Path folder;

    private static Path grid;
    private static Path job;

    @BeforeAll
    static void compile() {
        grid = Sources.compileJava(
                folder.resolve("grid"),
                "package com.acme.grid;\npublic interface Task extends java.io.Serializable { void run(); }",
                "package com.acme.grid;\npublic interface GridConnection { void send(); }",
                "package com.acme.grid;\npublic interface GridHandle extends java.io.Serializable { int size(); }",
                "package com.acme.grid;\npublic @interface OnArrival {}",
                """
                package com.acme.grid;
                public interface Grid {
                    void submit(Task task);
                    void broadcast(Task task);
                    void onCompletion(Task task);
                    GridConnection connect();
                    GridHandle handle();
                }
                """);
        job = Sources.compileJava(folder.resolve("job"), List.of(grid), """
                package shop;
                import com.acme.grid.*;
                public class Job {
                    static void holdsConnection(Grid grid) {
                        GridConnection connection = grid.connect();
                        grid.submit(() -> connection.send());
                    }
                    static void callsBack(Grid grid, java.io.PrintWriter log) {
                        grid.onCompletion(() -> log.println("done"));
                    }
                    static void usesHandle(Grid grid) {
                        GridHandle handle = grid.handle();
                        grid.broadcast(() -> handle.size());
                    }
                    static void losesBuffer(Grid grid) {
                        grid.submit(new Forgetful());
                    }
                    static void rebuildsBuffer(Grid grid) {
                        grid.submit(new Careful());
                    }
                    static class Forgetful implements Task {
                        transient StringBuilder buffer = new StringBuilder();
                        public void run() { buffer.append("x"); }
                    }
                    static class Careful implements Task {
                        transient StringBuilder buffer = new StringBuilder();
                        @OnArrival void rebuild() { buffer = new StringBuilder(); }
                        public void run() { buffer.append("x"); }
                    }
                }
                """);
    }

    @Test
    void addsAnInHouseApi() throws IOException {
        assertEquals(
                List.of(
                        "holdsConnection ERROR NON_SERIALIZABLE_CAPTURE",
                        "losesBuffer ERROR LOST_STATE",
                        "usesHandle ERROR DRIVER_ONLY_CALL"),
                check(MODEL).stream()
                        .filter(finding -> finding.severity() != Severity.NOTE)
                        .map(finding -> finding.location().method() + " " + finding.severity() + " "
                                + finding.rule().name())
                        .sorted()
                        .toList());
    }

    @Test
    void withoutItThereIsNoError() throws IOException {
        assertEquals(List.of(), errors(check("")));
    }

    @Test
    void givesItsOwnFix() throws IOException {
        Finding lost = check(MODEL).stream()
                .filter(finding -> finding.rule() == Rule.LOST_STATE)
                .findFirst()
                .orElseThrow();
        assertTrue(lost.fix().contains("annotated with @OnArrival"), lost.fix());
    }

    @Test
    void aFixCanBeForSomeCallsOnly() throws IOException {
        String usual = MODEL + "fix driver-only-call \"Ask the grid.\"\nfix driver-only-call \"Count first.\" for=";
        assertEquals("Count first.", fixOfCall(usual + ".GridHandle#size\n"));
        assertEquals("Count first.", fixOfCall(usual + ".Grid for=.GridHandle\n"));
        assertEquals("Ask the grid.", fixOfCall(usual + ".GridHandle#clear for=.Grid#size\n"));
    }

    private static String fixOfCall(String model) throws IOException {
        return check(model).stream()
                .filter(finding -> finding.rule() == Rule.DRIVER_ONLY_CALL)
                .findFirst()
                .orElseThrow()
                .fix();
    }

    @Test
    void aConstructorForTestsIsNotOneThatUsersCall() throws IOException {
        Path library = Sources.compileJava(folder.resolve("library"), List.of(grid), """
                package shop;
                public class Export implements com.acme.grid.Task {
                    private Object lock;
                    public Export() {}
                    @ForTests public Export(int seed) { lock = new Object(); }
                    public void run() {}
                }
                @interface ForTests {}
                """);
        assertEquals(List.of("<init>"), errors(check(library, MODEL + "ships .Task\n")));
        assertEquals(List.of(), errors(check(library, MODEL + "ships .Task\ntest-only @*.ForTests\n")));
    }

    @Test
    void theLaterStatementWins() throws IOException {
        assertEquals(List.of("usesHandle"), errors(check(MODEL + "local .Grid#submit functions\n")));
    }

    @Test
    void aStatementCanDependOnTheClassPath() throws IOException {
        String local = MODEL + "local .Grid#submit functions ";
        assertEquals(List.of("usesHandle"), errors(check(local + "if-class=.GridHandle\n")));
        assertEquals(check(MODEL), check(local + "if-class=.GridTwo\n"));
        assertEquals(check(MODEL), check(local + "unless-class=.GridHandle\n"));
    }

    @Test
    void aDoubtTurnsErrorsIntoWarnings() throws IOException {
        List<Finding> findings =
                check(MODEL + "sink .Grid#submit functions doubt=\"The grid may use its own codec\"\n");
        assertEquals(List.of("usesHandle"), errors(findings));
        assertTrue(findings.stream().anyMatch(finding -> finding.message().contains("grid may use its own codec")));
    }

    @Test
    void readsAFileAsWindowsEditorsSaveIt() throws IOException {
        assertEquals(check(MODEL), check("\uFEFF" + MODEL.replace("\n", " \t\r\n  ")));
    }

    @TestFactory
    Stream<DynamicTest> aMistakeIsReportedWithItsFileAndLine() {
        return Stream.of(
                mistake("snik .Grid#submit functions", "snik"),
                mistake("sink .Grid#submit", "expected what is handed over"),
                mistake("sink .Grid functions", "Grid"),
                mistake("sink .Grid#submit funtions", "funtions"),
                mistake("sink .Grid#submit/two functions", "two"),
                mistake("sink .Grid#submit functions claener=spark", "claener"),
                mistake("sink .Grid#submit functions cleaner=sprak", "sprak"),
                mistake("sink .Grid#submit functions mechanism=avro", "avro"),
                mistake("sink .Grid#submit functions runs=sometimes", "sometimes"),
                mistake("sink .Grid#submit functions doubt=\"never closed", "quot"),
                mistake("length .Grid#keys", "expected a length"),
                mistake("length .Grid#keys that", "that"),
                mistake("length .Grid#keys arg0..", "must be this, or arg"),
                mistake("length .Grid#keys this elements=few", "few"),
                mistake("bulky", "expected a type"),
                mistake("never", "expected a type"),
                mistake("fix lost-stat \"Set it later.\"", "lost-stat"));
    }

    private static DynamicTest mistake(String statement, String named) {
        return DynamicTest.dynamicTest(statement, () -> {
            String message = assertThrows(InvalidInputException.class, () -> check(MODEL + statement + "\n"))
                    .getMessage();
            assertTrue(message.matches("(?s).*acme-grid\\.model\\D{1,8}12\\D.*"), message);
            assertTrue(message.contains(named), message);
        });
    }

    private static List<Finding> check(String model) throws IOException {
        return check(job, model);
    }

    private static List<Finding> check(Path classes, String model) throws IOException {
        Path file = Files.writeString(Files.createTempDirectory(folder, "model").resolve("acme-grid.model"), model);
        return Checks.check(Checks.of(classes).classpath(List.of(grid)).models(List.of(file)))
                .findings();
    }

    private static List<String> errors(List<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .map(finding -> finding.location().method())
                .toList();
    }
}
