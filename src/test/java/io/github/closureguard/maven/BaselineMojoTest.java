package io.github.closureguard.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.api.plugin.testing.InjectMojo;
import org.apache.maven.api.plugin.testing.MojoTest;
import org.apache.maven.plugin.MojoFailureException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@MojoTest
class BaselineMojoTest extends ModuleFixture {
    private static final String ONE_FILE =
            POM + "<baseline>${basedir}/all.json</baseline><testBaseline>${basedir}/all.json</testBaseline>" + END;

    private Path file;

    @BeforeEach
    void compileAFaultyClass() {
        compile(FAULTY);
        file = basedir.resolve("closureguard-baseline.json");
    }

    @Test
    void aBaselineSavedOnWindowsStillHolds(
            @InjectMojo(goal = "baseline") BaselineMojo baseline, @InjectMojo(goal = "check") CheckMojo check)
            throws Exception {
        baseline.execute();
        assertThat(takeLog().text()).contains("Wrote " + file);
        Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", "\r\n"));
        check.execute();

        assertThat(takeLog().text()).hasLineCount(1).contains("0 errors", "1 in the baseline");
    }

    @Test
    void staleEntriesCanFailTheBuild(
            @InjectMojo(goal = "baseline") BaselineMojo baseline,
            @InjectMojo(goal = "check", pom = POM + "<failOnStaleBaseline>true</failOnStaleBaseline>" + END)
                    CheckMojo check)
            throws Exception {
        baseline.execute();
        compile(FIXED);

        assertThatExceptionOfType(MojoFailureException.class)
                .isThrownBy(check::execute)
                .withMessageContaining("1 stale baseline entry");
    }

    @Test
    void noBaselineIsWrittenFromUnreadableClasses(@InjectMojo(goal = "baseline") BaselineMojo baseline)
            throws Exception {
        Files.createFile(basedir.resolve("target/classes/Empty.class"));

        assertThatExceptionOfType(MojoFailureException.class).isThrownBy(baseline::execute);
        assertThat(takeLog().text()).contains("Empty.class").doesNotContain("Wrote");
        assertThat(file).doesNotExist();
    }

    @Test
    void aBaselineThatIsNamedMustExist(@InjectMojo(goal = "check", pom = ONE_FILE) CheckMojo check) {
        assertThatExceptionOfType(MojoFailureException.class)
                .isThrownBy(check::execute)
                .withMessageContaining("all.json");
    }

    @Test
    void otherClassesDoNotOverwriteABaseline(
            @InjectMojo(goal = "baseline", pom = ONE_FILE) BaselineMojo main,
            @InjectMojo(goal = "test-baseline", pom = ONE_FILE) TestBaselineMojo tests)
            throws Exception {
        compile("src/test/java", "target/test-classes", List.of(FIXED));
        main.execute();

        assertThatExceptionOfType(MojoFailureException.class)
                .isThrownBy(tests::execute)
                .withMessageContaining("already the baseline of");
        assertThat(basedir.resolve("all.json")).content().contains("java.net.Socket");
    }
}
