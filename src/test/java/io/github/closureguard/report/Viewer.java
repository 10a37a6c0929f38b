package io.github.closureguard.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a program that renders a report. */
final class Viewer {
    private Viewer() {}

    /** Returns the standard output alone, since a browser chatters on the other stream. */
    static String render(List<String> command, Path folder) throws IOException {
        Path output = folder.resolve("output");
        Path errors = folder.resolve("errors");
        Process process = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            int status = process.onExit().orTimeout(5, TimeUnit.MINUTES).join().exitValue();
            assertThat(status).as(Files.readString(errors)).isZero();
            return Files.readString(output);
        } finally {
            process.destroyForcibly();
        }
    }
}
