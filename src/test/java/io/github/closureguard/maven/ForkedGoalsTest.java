package io.github.closureguard.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.mockito.Mockito.when;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.api.plugin.testing.InjectMojo;
import org.apache.maven.api.plugin.testing.MojoTest;
import org.apache.maven.execution.DefaultMavenExecutionRequest;
import org.apache.maven.plugin.MojoFailureException;
import org.junit.jupiter.api.Test;

/** The goals where Maven's own JVM is too old for the analysis. */
@MojoTest
class ForkedGoalsTest extends ModuleFixture {
    private static final String CHECKING = POM + """
            <release>17</release><maxUnreadBytes>0</maxUnreadBytes><failOnWarning>true</failOnWarning>
            <severities><non-serializable-capture>warning</non-serializable-capture></severities>
            <includes><include>shop/**</include><include>caf\u00e9/**</include></includes>
            <allowedCaptures><allowedCapture><in>shop.Gone</in></allowedCapture></allowedCaptures>
            """ + END;
    private static final String MISTAKEN = POM + "<sparkSerializer>avro</sparkSerializer>" + END;

    @Test
    void everyGoalLogsWritesAndFailsAsInMavensOwnJvm(
            @InjectMojo(goal = "check", pom = CHECKING) CheckMojo check,
            @InjectMojo(goal = "check", pom = MISTAKEN) CheckMojo mistaken,
            @InjectMojo(goal = "explain") ExplainMojo explain,
            @InjectMojo(goal = "report") ReportMojo report,
            @InjectMojo(goal = "baseline") BaselineMojo baseline)
            throws Exception {
        AnalysisMojo[] goals = {check, mistaken, explain, report, baseline};
        compile(FAULTY);
        List<String> inProcess = outcomes(goals);
        runMavenOnAnOlderJava(goals);

        assertThat(outcomes(goals)).isEqualTo(inProcess);
        assertThat(String.join("\n", inProcess))
                .contains(
                        "failed with 1 warning",
                        "caf\u00e9",
                        "shop.Gone",
                        "but is avro",
                        "report.html",
                        "report.sarif");
        baseline.goals().close();
    }

    @Test
    @InjectMojo(goal = "check")
    void aNewerJvmIsAskedForOnlyWhenThereIsSomethingToCheck(CheckMojo check) throws Exception {
        runMavenOnAnOlderJava();
        when(session.getRequest()).thenReturn(new DefaultMavenExecutionRequest());
        check.execute();
        assertThat(takeLog().text()).contains("no classes to check");

        compile(FIXED);
        assertThatExceptionOfType(MojoFailureException.class)
                .isThrownBy(check::execute)
                .withMessageContainingAll("-Dclosureguard.jvm", "toolchains.xml");
    }

    /** What each goal throws and logs, and then the files that they have written, which are taken away. */
    private List<String> outcomes(AnalysisMojo... goals) throws Exception {
        List<String> outcomes = new ArrayList<>();
        for (AnalysisMojo goal : goals) {
            outcomes.add(catchThrowable(goal::execute) + "\n" + takeLog().text());
        }
        try (Stream<Path> reports = Files.list(basedir.resolve("target/closureguard"))) {
            for (Path file : Stream.concat(reports.sorted(), Stream.of(basedir.resolve("closureguard-baseline.json")))
                    .toList()) {
                outcomes.add(file + "\n" + Files.readString(file));
                Files.delete(file);
            }
        }
        return outcomes;
    }
}
