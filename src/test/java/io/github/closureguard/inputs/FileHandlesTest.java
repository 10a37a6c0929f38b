package io.github.closureguard.inputs;

import static io.github.closureguard.testing.Checks.verdicts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.cli.Main;
import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Forked;
import io.github.closureguard.testing.Sources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FileHandlesTest {
    private static final int HANDLES = 512;

    @TempDir
    Path folder;

    private Path job;
    private Entries client;

    @BeforeEach
    void compile() throws IOException {
        Entries all = Entries.of(Job.compile(folder));
        job = all.startingWith("shop/").toJar(folder.resolve("job.jar"));
        client = all.startingWith("lib/");
    }

    @Test
    void aClassPathWithMoreJarsThanHandlesDoesNotPass() throws Exception {
        Path libs = Files.createDirectory(folder.resolve("libs"));
        for (int i = 0; i < HANDLES; i++) {
            new Entries().with("notes.txt", new byte[0]).toJar(libs.resolve(i + ".jar"));
        }
        client.toJar(libs.resolve("last.jar"));
        List<String> command = new ArrayList<>(List.of("sh", "-c", "ulimit -n " + HANDLES + " && exec \"$@\"", "sh"));
        // From a folder, each class of the product would need a handle too.
        Path product = Entries.of(Path.of("target", "classes")).toJar(folder.resolve("product.jar"));
        command.addAll(Forked.command(
                List.of(product), Main.class, "check", job, "-cp", libs + "/*", "--fail-on-error=false"));

        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .contains("last.jar (it cannot be opened: ");
        assertThat(process.waitFor()).isEqualTo(2);
    }

    @Test
    void aReplacedJarIsReadAfreshAndTheOldOneIsClosed() throws IOException {
        Path jar = client.toJar(folder.resolve("client.jar"));
        Request request = Checks.of(job).classpath(List.of(jar)).build();

        try (ClosureGuard guard = new ClosureGuard()) {
            assertThat(verdicts(guard.check(request))).isEqualTo(Job.ERRORS);
            replace(jar);

            assertThat(verdicts(guard.check(request))).containsExactly(Job.OWNER_ERROR);
            assertThat(handlesOn(jar)).isOne();
        }
        assertThat(handlesOn(jar)).isZero();
    }

    @Test
    void aReplacedJarStaysOpenForTheAnalysisThatReadsIt() throws IOException {
        Path jar = client.toJar(folder.resolve("client.jar"));
        Request.Builder builder = Checks.of(job).classpath(List.of(jar)).threads(1);
        Request plain = builder.build();
        List<Result> meanwhile = new ArrayList<>();

        try (ClosureGuard guard = new ClosureGuard()) {
            guard.check(plain);
            Result interrupted = guard.check(builder.progress((stage, done, total) -> {
                        if (meanwhile.isEmpty()) {
                            replace(jar);
                            meanwhile.add(guard.check(plain));
                        }
                    })
                    .build());

            assertThat(verdicts(interrupted)).isEqualTo(Job.ERRORS);
            assertThat(verdicts(meanwhile.getFirst())).containsExactly(Job.OWNER_ERROR);
            assertThat(handlesOn(jar)).isOne();
        }
    }

    private void replace(Path jar) {
        try {
            Entries fixed = Entries.of(Sources.compileJava(folder.resolve("fixed"), Job.SERIALIZABLE_CLIENT));
            Files.move(fixed.toJar(folder.resolve("next.jar")), jar, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The link of a file that is gone has a remark after its name. */
    private static long handlesOn(Path file) throws IOException {
        String name = file.toRealPath().toString();
        try (Stream<Path> handles = Files.list(Path.of("/proc/self/fd"))) {
            return handles.filter(handle -> target(handle).startsWith(name)).count();
        }
    }

    private static String target(Path handle) {
        try {
            return Files.readSymbolicLink(handle).toString();
        } catch (IOException closedMeanwhile) {
            return "";
        }
    }
}
