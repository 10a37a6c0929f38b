package io.github.closureguard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.SampleJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, in a JVM of its own and away from the checkout. */
class CommandLineJarIT {
    @TempDir
    Path folder;

    @Test
    void theJarHoldsAllThatItsCommandsNeed() throws IOException, InterruptedException {
        SampleJob.compile(folder);

        assertThat(java("--version").exits(0).out()).matches("closureguard \\d.*\n");
        assertThat(java("check", "classes", "--source-root", "src", "--format", "sarif")
                        .exits(1)
                        .out())
                .contains("src/shop/Pricing.java");
        assertThat(java("report", "classes").exits(0).out()).contains("Wrote closureguard-report.html");
        java("baseline", "classes").exits(0);
        assertThat(java("check", "classes").exits(0).out()).contains("1 in the baseline");
        assertThat(java("check", "absent").exits(2).out()).contains("absent");
    }

    private Terminal java(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                Path.of("target", "closureguard-cli.jar").toAbsolutePath().toString()));
        command.addAll(List.of(arguments));
        Path out = folder.resolve("out.txt");
        Path err = folder.resolve("err.txt");
        int status = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start()
                .waitFor();
        return new Terminal(status, Files.readString(out), Files.readString(err));
    }
}
