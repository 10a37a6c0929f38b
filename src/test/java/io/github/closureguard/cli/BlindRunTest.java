package io.github.closureguard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.SampleJob;
import io.github.closureguard.testing.Sources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A run that cannot see what it is asked to check says so. */
class BlindRunTest {
    @TempDir
    Path folder;

    private Path classes;

    @BeforeEach
    void compile() throws IOException {
        classes = SampleJob.compile(folder);
        Files.createDirectory(folder.resolve("empty"));
        Files.createFile(Files.createDirectory(folder.resolve("libs")).resolve("engine.jar"));
    }

    @Test
    void aMissingEngineFailsCheckAndBaselineAndWarnsInExplainAndReport() throws IOException {
        Path engine = Sources.compileJava(folder.resolve("engine"), """
                package grid;
                public class Grid { public static void submit(Runnable task) {} }
                """);
        Path job = Sources.compileJava(folder.resolve("job"), List.of(engine), """
                package shop;
                class Job { void run() { grid.Grid.submit(() -> {}); } }
                """);
        Path model = Files.writeString(folder.resolve("grid.model"), "engine Grid\nsink grid.Grid#submit arg0\n");
        run("baseline", job, "--model", model, "-cp", engine).exits(0);
        Path baseline = folder.resolve("closureguard-baseline.json");
        String written = Files.readString(baseline);
        String line = "shop/Job.java:[2,1] Not checked, because the class path lacks grid.Grid"
                + " (submit() hands something to Grid)";

        assertThat(run("check", job, "--model", model, "--fail-on-error=false")
                        .exits(2)
                        .out())
                .contains("[ERROR] " + line, "exclude the classes that call it", "1 missing engine class")
                .doesNotContain("Stale");
        assertThat(run("baseline", job, "--model", model).exits(2).out()).contains("is not written", line);
        assertThat(baseline).hasContent(written).content().contains("shop.Job#run");
        assertThat(run("explain", job, "--model", model).exits(0).out()).contains("[WARNING] " + line);
        assertThat(run("report", job, "--model", model).exits(0).out()).contains("[WARNING] " + line);
        assertThat(folder.resolve("closureguard-report.html")).content(UTF_8).contains("lacks grid.Grid");
        run("baseline", job, "--model", model, "--exclude", "shop/Job.class").exits(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            src                   | compile them
            src/shop/Pricing.java | compile them
            empty                 | it is empty
            libs                  | it holds jars; name the ones to check
            """)
    void inputsWithoutAClassAreRefused(String input, String advice) {
        for (Command command : Command.values()) {
            assertThat(run(command.word(), folder.resolve(input), "--source-root", folder)
                            .exits(2)
                            .out())
                    .contains(folder.resolve(input) + " (", advice);
        }
        assertThat(folder.resolve("closureguard-baseline.json")).doesNotExist();
    }

    @Test
    void anEmptyFolderBesideClassesIsNoMistake() {
        assertThat(run("check", folder.resolve("empty"), classes).exits(1).out())
                .contains("not analysed: nothing");
    }

    @ParameterizedTest
    @DisabledOnOs(OS.WINDOWS)
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            absent.jar            | absent.jar (it does not exist)
            absent/*              | absent (it does not exist)
            libs                  | libs (it is a folder of jars; name each jar, or on the command line write 'DIR/libs/*')
            libs/*.jar            | libs/*.jar (it does not exist; name each jar, or on the command line write 'DIR/libs/*')
            libs/engine.jar,b.jar | b.jar (it does not exist; entries are separated by ':', not by commas)
            libs/*,more/*         | more (it does not exist; entries are separated by ':', not by commas)
            """)
    void aClassPathEntryWithoutClassesIsNamed(String entry, String message) {
        assertThat(run("check", classes, "-cp", folder + File.separator + entry, "--fail-on-error=false")
                        .exits(0)
                        .out())
                .contains("[WARNING] No classes in the class path entry " + folder, "1 bad class path entry")
                .contains(message.replace("DIR", folder.toString()));
    }

    @Test
    void aFolderOfClassesMayHoldAJarOrNothing() throws IOException {
        Files.createFile(classes.resolve("resource.jar"));

        assertThat(run("check", classes, "-cp", classes, "-cp", folder.resolve("empty"))
                        .exits(1)
                        .out())
                .contains("not analysed: nothing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--include=shpo/**", "--closure=Pricng", "--closure=Pricing:5"})
    void aPatternThatMatchesNothingIsAWarning(String option) {
        assertThat(run("check", classes, option).exits(0).out())
                .startsWith("[WARNING] Nothing is reported for " + option.substring(option.indexOf('=') + 1))
                .contains("1 pattern without a match");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--include=**/Billing.class", "--include=**/Billing.java", "--closure=Billing#total"})
    void aPatternThatMatchesSoundCodeIsNot(String option) {
        assertThat(run("check", classes, option).exits(0).out()).hasLineCount(1).contains("not analysed: nothing");
    }

    @Test
    void eachIncludeMustMatch() {
        assertThat(run("check", classes, "--include=shop/**", "--include=bank/**")
                        .exits(1)
                        .out())
                .contains("reported for bank/** (this include matches no checked class)")
                .doesNotContain("for shop/**");
    }

    private Terminal run(Object... arguments) {
        return Terminal.run(folder, arguments);
    }
}
