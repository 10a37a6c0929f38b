package io.github.closureguard.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.closureguard.maven.link.Fork;
import io.github.closureguard.maven.link.GoalFailure;
import io.github.closureguard.maven.link.Goals;
import io.github.closureguard.maven.link.Host;
import io.github.closureguard.maven.link.Line;
import io.github.closureguard.maven.link.Settings;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The life of a forked JVM. Each test acts while the fork waits for a line to be logged. */
@Timeout(120)
class ForkTest {
    private static final Duration NEVER = Duration.ofDays(1);

    @TempDir
    Path folder;

    @Test
    void oneJvmServesCallsAtTheSameTimeAndLater() throws Exception {
        List<ProcessHandle> serving = new CopyOnWriteArrayList<>();
        CyclicBarrier bothAreLogging = new CyclicBarrier(2);
        try (Goals goals = fork(NEVER);
                ExecutorService modules = Executors.newFixedThreadPool(2)) {
            Runnable module = () -> check(goals, () -> serving.add(theFork()) && bothAreLogging.await() >= 0);
            for (Future<?> done : List.of(modules.submit(module), modules.submit(module))) {
                done.get();
            }
            check(goals, () -> serving.add(theFork()));
        }

        assertThat(serving).hasSize(3).containsOnly(serving.getFirst());
        serving.getFirst().onExit().get();
    }

    @Test
    void anIdleJvmIsStoppedAndTheNextCallStartsAnother() throws Exception {
        List<ProcessHandle> serving = new CopyOnWriteArrayList<>();
        try (Goals goals = fork(Duration.ZERO)) {
            check(goals, () -> serving.add(theFork()));
            serving.getFirst().onExit().get();
            check(goals, () -> serving.add(theFork()));
        }

        assertThat(serving).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void aJvmThatDiesFailsItsCall() {
        try (Goals goals = fork(NEVER)) {
            assertThatExceptionOfType(GoalFailure.class)
                    .isThrownBy(() -> check(goals, () -> {
                        ProcessHandle fork = theFork();
                        fork.destroyForcibly();
                        return fork.onExit().get();
                    }))
                    .withMessageContaining(ModuleFixture.JAVA + ", ended with status")
                    .matches(GoalFailure::isInternal);
        }
    }

    @Test
    void whatAJvmPrintsItselfDoesNotDisturb() {
        List<ProcessHandle> serving = new CopyOnWriteArrayList<>();
        try (Goals goals = fork(NEVER, "-verbose:class", "-showversion")) {
            check(goals, () -> serving.add(theFork()));
        }

        assertThat(serving).hasSize(1);
    }

    @Test
    void aJvmThatRefusesAnOptionIsQuoted() {
        try (Goals goals = fork(NEVER, "-XX:MaxPermSize=1g")) {
            assertThatExceptionOfType(GoalFailure.class)
                    .isThrownBy(() -> check(goals, () -> true))
                    .withMessageContaining("Unrecognized VM option 'MaxPermSize=1g'");
        }
    }

    @Test
    void anExecutableThatIsNotThereIsNamed() {
        String java = folder.resolve("java").toString();
        try (Goals goals = Fork.goals(List.of(java), List.of(), NEVER)) {
            assertThatExceptionOfType(GoalFailure.class)
                    .isThrownBy(() -> check(goals, () -> true))
                    .withMessageContainingAll(java, "-Dclosureguard.jvm");
        }
    }

    private Goals fork(Duration idleLimit, String... options) {
        List<String> command = Stream.concat(Stream.of(ModuleFixture.JAVA, "-Dtest=" + folder), Stream.of(options))
                .toList();
        // A command line that is short enough to be read back.
        List<File> classPath = ModuleFixture.CLASS_PATH.stream()
                .filter(entry -> entry.getName().matches("classes|(asm|jackson-core|plexus-utils)-.*"))
                .toList();
        return Fork.goals(command, classPath, idleLimit);
    }

    private ProcessHandle theFork() {
        List<ProcessHandle> forks = ProcessHandle.current()
                .children()
                .filter(child -> child.info().commandLine().orElse("").contains("-Dtest=" + folder))
                .toList();
        assertThat(forks).hasSize(1);
        return forks.getFirst();
    }

    private void check(Goals goals, Callable<?> onLog) {
        Settings settings = new Settings(folder.toFile());
        settings.release = 8;
        Host host = new Host() {
            @Override
            public void log(Line... lines) {
                assertThat(lines[lines.length - 1].text).contains("0 classes read");
                try {
                    onLog.call();
                } catch (Exception e) {
                    throw new AssertionError(e);
                }
            }

            @Override
            public void mark(File source, int line, String text, boolean error) {
                throw new AssertionError("A check sets no marker");
            }

            @Override
            public List<File> parsers() {
                throw new AssertionError("A check needs no parser");
            }
        };
        goals.check(host, settings, folder.resolve("report.sarif").toFile());
    }
}
