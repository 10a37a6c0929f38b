package io.github.closureguard.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.maven.api.plugin.testing.InjectMojo;
import org.apache.maven.api.plugin.testing.MojoTest;
import org.apache.maven.plugin.MojoFailureException;
import org.junit.jupiter.api.Test;

/** What the goals say when they cannot see what they are asked to check, and when there is nothing to see. */
@MojoTest
class BlindModuleTest extends ModuleFixture {
    private static final String MISSING = "the class path lacks org.apache.spark.api.java.JavaRDD";

    @Test
    void aMissingEngineFailsCheckAndBaseline(
            @InjectMojo(goal = "check", pom = POM + "<failOnError>false</failOnError>" + END) CheckMojo check,
            @InjectMojo(goal = "baseline") BaselineMojo baseline)
            throws IOException {
        compileAndLoseTheEngine();

        for (AnalysisMojo goal : List.of(check, baseline)) {
            assertThatExceptionOfType(MojoFailureException.class)
                    .isThrownBy(goal::execute)
                    .withMessage("The closure check failed with 1 missing engine class");
            assertThat(takeLog().text()).contains(MISSING);
        }
        assertThat(basedir.resolve("closureguard-baseline.json")).doesNotExist();
    }

    @Test
    void explainAndReportOnlyWarn(
            @InjectMojo(goal = "explain") ExplainMojo explain, @InjectMojo(goal = "report") ReportMojo report)
            throws Exception {
        compileAndLoseTheEngine();

        for (AnalysisMojo goal : List.of(explain, report)) {
            goal.execute();
            assertThat(takeLog().text()).contains(MISSING).doesNotContain("[ERROR]");
        }
    }

    @Test
    @InjectMojo(goal = "check", pom = POM + "<includes><include>bank/**</include></includes>" + END)
    void anIncludeThatMatchesNothingIsAWarningOnceThereAreClasses(CheckMojo check) throws Exception {
        Files.createFile(
                Files.createDirectories(basedir.resolve("target/classes")).resolve("log.properties"));
        check.execute();
        assertThat(takeLog().text()).hasLineCount(1).contains("0 classes read", "not analysed: nothing");

        compile(FAULTY);
        check.execute();
        assertThat(takeLog().text()).startsWith("[WARNING] Nothing is reported for bank/**");
    }

    @Test
    @InjectMojo(goal = "test-check")
    void anOutputFolderThatWasNeverMadeIsNoMistake(TestCheckMojo check) throws Exception {
        compile("src/test/java", "target/test-classes", List.of(FIXED));

        check.execute();

        assertThat(takeLog().text()).hasLineCount(1).contains("1 shipped", "not analysed: nothing");
    }

    private void compileAndLoseTheEngine() throws IOException {
        compile("""
                package org.apache.spark.api.java;
                public class JavaRDD { public void foreach(org.apache.spark.api.java.function.VoidFunction f) {} }
                """, """
                package org.apache.spark.api.java.function;
                public interface VoidFunction extends java.io.Serializable { void call(); }
                """, """
                package shop;
                class Job { void run(org.apache.spark.api.java.JavaRDD lines) { lines.foreach(() -> {}); } }
                """);
        Files.move(basedir.resolve("target/classes/org"), basedir.resolve("lost"));
    }
}
