package io.github.closureguard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.SampleJob;
import io.github.closureguard.testing.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
    @TempDir
    Path folder;

    private Path classes;
    private Path baseline;

    @BeforeEach
    void compile() {
        classes = SampleJob.compile(folder);
        baseline = folder.resolve("closureguard-baseline.json");
    }

    @Test
    void checkPrintsTheFindingAndFails() {
        Terminal terminal = run("check", classes, "--classpath", "", "--source-root", folder.resolve("src"))
                .exits(1);

        assertThat(terminal.out())
                .startsWith("[ERROR] " + folder.resolve("src/shop/Pricing.java") + ":[6,1] ")
                .contains("-> socket: java.net.Socket", "Fix: ")
                .endsWith("2 shipped, 1 error, 0 warnings, 0 allowed; not analysed: nothing\n");
        assertThat(terminal.err()).isEmpty();
    }

    @Test
    void theLimitOnUnreadBytesDecidesWhetherAnInstanceFails() {
        Path scaling = Sources.compileJava(folder.resolve("scaling"), SampleJob.WIRE, """
                package shop;

                public class Scaling implements java.io.Serializable {
                    int rate;
                    final long[] history = new long[1000];

                    void send() throws java.io.IOException {
                        Wire.send(() -> System.out.println(rate));
                    }
                }
                """);

        run("check", scaling).exits(0);
        assertThat(run("check", scaling, "--max-unread-bytes=8000").exits(1).out())
                .contains("at least 8.0 KB");
        assertThat(run("check", scaling, "--max-unread-bytes=-1").exits(2).all())
                .contains("0 or more");
        assertThat(run("explain", scaling, "--format", "heaviest").exits(0).out())
                .containsPattern("8.\\d KB  bounded +Scaling.java:8");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--fail-on-error=false",
                "--severity=non-serializable-capture=warning",
                "--exclude=**/Pricing.class",
                "--include=other/**",
                "--closure=Billing",
                "--skip"
            })
    void aSettingLetsItPass(String option) {
        run("check", classes, option).exits(0);
    }

    @Test
    void aClassFileIsCheckedAgainstTheClassPath() {
        run("check", classes.resolve("shop/Pricing.class"), "-cp", classes).exits(1);
        run("check", classes.resolve("shop/Billing.class"), "-cp", classes).exits(0);
    }

    @Test
    void theConfigurationFileCanSayEverything() throws IOException {
        Path file = Files.writeString(folder.resolve("closureguard.json"), """
                {"inputs": ["classes"], "allowedCaptures": [{"in": "shop.Pricing#discounted", "type": "java.net.Socket"}]}
                """);

        assertThat(run("check", "--config", file).exits(0).out())
                .contains("0 errors, 0 warnings, 1 allowed")
                .hasLineCount(1);
    }

    @Test
    void aDocumentOnStandardOutputIsNotMixedWithTheLog() {
        Terminal terminal = run("check", classes, "--format", "sarif").exits(1);

        assertThat(terminal.out()).startsWith("{").endsWith("}\n").contains("shop/Pricing.java");
        assertThat(terminal.err()).startsWith("[INFO] closureguard: ");
    }

    @Test
    void reportsForCodeHostsTellModulesApart() {
        Terminal billing = run("check", classes, "--format", "gitlab", "--module", "billing")
                .exits(1);
        Terminal export = run("check", classes, "--format", "gitlab", "--module", "export")
                .exits(1);

        assertThat(billing.out())
                .startsWith("[")
                .endsWith("]\n")
                .contains("check_name", "shop/Pricing.java")
                .isNotEqualTo(export.out());
        assertThat(billing.err()).startsWith("[INFO] closureguard: ");
        assertThat(run("check", classes, "--format", "sarif", "--module", "billing")
                        .out())
                .contains("closureguard/billing/");
    }

    @Test
    void findingsArePrintedBesideAFileEvenIfItCannotBeWritten() {
        Path sarif = folder.resolve("out/report.sarif");

        assertThat(run("check", classes, "--format", "sarif", "--output", sarif)
                        .exits(1)
                        .out())
                .contains("java.net.Socket");
        assertThat(sarif).content().contains("non-serializable-capture");
        assertThat(run("check", classes, "--output", sarif.resolve("below"))
                        .exits(2)
                        .all())
                .contains("java.net.Socket", "cannot be written");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            classes/shop/../shop/Pricing.class | an input
            lib.jar                            | on the class path
            own.model                          | a model file
            settings.json                      | the configuration file
            arguments                          | a file of arguments
            closureguard-baseline.json         | the baseline
            """)
    void theOutputNeverReplacesWhatTheRunReads(String name, String role) throws IOException {
        run("baseline", classes).exits(0);
        Files.writeString(folder.resolve("lib.jar"), "a jar");
        Files.writeString(folder.resolve("own.model"), "engine Own");
        Path settings = Files.writeString(folder.resolve("settings.json"), """
                {"inputs": ["classes"], "classpath": ["*"], "models": ["own.model"]}
                """);
        Path arguments = Files.writeString(folder.resolve("arguments"), "--config\n" + settings);
        Path file = folder.resolve(name);
        byte[] before = Files.readAllBytes(file);

        for (String command : List.of("check", "explain", "report")) {
            assertThat(run(command, "@" + arguments, "--output", file).exits(2).err())
                    .contains(file + " is " + role + ", so it is not overwritten");
        }
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    void aReportMayBeReplacedInAFolderThatIsChecked() throws IOException {
        Path report = Files.writeString(classes.resolve("report.txt"), "earlier");

        run("check", classes, "--output", report).exits(1);

        assertThat(report).content().contains("java.net.Socket");
    }

    @Test
    void explainAndReportDoNotFailOnFindings() {
        assertThat(run("explain", classes, "--closure", "Pricing#discounted")
                        .exits(0)
                        .out())
                .contains("socket")
                .doesNotContain("Billing");
        assertThat(run("explain", classes, "--format", "dot").exits(0).out()).contains("digraph", "socket", "currency");
        assertThat(run("report", classes).exits(0).out()).contains("closureguard-report.html");
        assertThat(folder.resolve("closureguard-report.html")).content(UTF_8).contains("java.net.Socket");
    }

    @Test
    void aBaselineOutlivesEditsAndCatchesOneMore() throws IOException {
        assertThat(run("baseline", classes).exits(0).out()).contains("Accepted 1 finding");
        String written = Files.readString(baseline);
        String send = "Wire.send(() -> System.out.println(socket.getPort()));";

        Path moved = variant("moved", SampleJob.PRICING.replace(send, "Wire.send(() -> {});\n" + send));
        assertThat(run("check", moved).exits(0).out())
                .contains("1 in the baseline")
                .hasLineCount(1);

        run("check", variant("more", SampleJob.PRICING.replace(send, send + "\n" + send)))
                .exits(1);

        Path fixed = variant("fixed", SampleJob.PRICING.replace(send, ""));
        assertThat(run("check", fixed).exits(0).out()).contains("Stale baseline entry");
        run("check", fixed, "--fail-on-stale-baseline").exits(1);
        assertThat(baseline).hasContent(written);
    }

    @ParameterizedTest
    @ValueSource(strings = {"check", "baseline"})
    void aDamagedBaselineIsAnErrorAndIsLeftAlone(String command) throws IOException {
        String damaged = "{\n<<<<<<< HEAD\n=======\n>>>>>>> other\n}";
        Files.writeString(baseline, damaged);

        assertThat(run(command, classes).exits(2).err())
                .contains("closureguard-baseline.json:2: there is a merge marker");
        assertThat(baseline).hasContent(damaged);
    }

    @Test
    void aBaselineIsNotWrittenFromAnIncompleteAnalysis() throws IOException {
        run("baseline", classes).exits(0);
        String written = Files.readString(baseline);
        Files.write(classes.resolve("shop/Pricing.class"), new byte[0]);

        assertThat(run("baseline", classes).exits(2).out()).contains("is not written", "Pricing.class");
        assertThat(baseline).hasContent(written);
    }

    private Path variant(String name, String pricing) {
        return Sources.compileJava(folder.resolve(name), SampleJob.WIRE, pricing);
    }

    private Terminal run(Object... arguments) {
        return Terminal.run(folder, arguments);
    }
}
