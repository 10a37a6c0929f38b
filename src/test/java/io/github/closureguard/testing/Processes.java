package io.github.closureguard.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Runs a program to its end. */
final class Processes {
    private static final int LIMIT_MINUTES = 20;
    private static final int QUOTED_CHARACTERS = 6000;

    private Processes() {}

    /** Returns all that the program printed, which also stays in {@code log}. Fails unless it exits with 0. */
    static String run(ProcessBuilder program, Path log) throws IOException {
        Process process =
                program.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            boolean ended = process.waitFor(LIMIT_MINUTES, TimeUnit.MINUTES);
            String output = new String(Files.readAllBytes(log), UTF_8);
            if (ended && process.exitValue() == 0) {
                return output;
            }
            throw new AssertionError("%s %s. The end of %s:%n%s"
                    .formatted(
                            program.command().getFirst(),
                            ended ? "exited with " + process.exitValue() : "hung",
                            log,
                            output.substring(Math.max(0, output.length() - QUOTED_CHARACTERS))));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("waiting for " + program.command().getFirst());
        } finally {
            process.destroyForcibly();
        }
    }
}
