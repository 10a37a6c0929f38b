package io.github.closureguard.maven.link;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;

/** One running fork. It ends when its input does, so it cannot outlive Maven. */
final class ForkedJvm {
    /** These are meant for Maven's JDK, and a newer one refuses many old options. */
    private static final List<String> OPTION_VARIABLES =
            Arrays.asList("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private static final int PRINTED_CHARACTERS_KEPT = 2000;

    private final String java;
    private final Process process;
    private final Link link;
    private final StringBuilder printed = new StringBuilder();

    ForkedJvm(List<String> command) {
        java = command.get(0);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeAll(OPTION_VARIABLES);
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new GoalFailure(e.getMessage() + ". Set -Dclosureguard.jvm to the java executable of a JDK "
                    + Goals.REQUIRED_JAVA + " or later");
        }
        link = new Link(process.getOutputStream());
        Thread errors = daemon(this::readErrors);
        daemon(() -> readMessages(errors));
    }

    Link link() {
        return link;
    }

    boolean isAlive() {
        return process.isAlive();
    }

    void stop() {
        process.destroy();
    }

    private void readMessages(Thread errors) {
        String fate;
        try (BufferedReader in = reader(process.getInputStream())) {
            link.listen(in, this::keep);
            errors.join();
            fate = "ended with status " + process.waitFor() + "." + printed();
        } catch (IOException | InterruptedException e) {
            stop();
            fate = "could not be read: " + e;
        }
        link.end(GoalFailure.internal("The JVM for the analysis, " + java + ", " + fate));
    }

    private void readErrors() {
        try (BufferedReader in = reader(process.getErrorStream())) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                keep(line);
            }
        } catch (IOException e) {
            keep(e.toString());
        }
    }

    /** The last words of a JVM say why it ended. */
    private synchronized void keep(String line) {
        if (!line.trim().isEmpty()) {
            printed.append(' ').append(line.trim());
            printed.delete(0, Math.max(0, printed.length() - PRINTED_CHARACTERS_KEPT));
        }
    }

    private synchronized String printed() {
        return printed.toString();
    }

    private static BufferedReader reader(InputStream in) {
        return new BufferedReader(new InputStreamReader(in, Charset.defaultCharset()));
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "closureguard-fork");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
