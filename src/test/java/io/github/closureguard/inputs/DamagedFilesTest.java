package io.github.closureguard.inputs;

import static io.github.closureguard.testing.Checks.check;
import static io.github.closureguard.testing.Checks.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Result;
import io.github.closureguard.testing.Checks;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Files that cannot or must not be read. The time limit is there to end a hang, and measures nothing. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DamagedFilesTest {
    private static final int CLASS_FILE_LIMIT = 64 << 20;
    private static final int MUTATIONS = 300;
    private static final String JOB = "shop/Job.class";

    private static Entries all;

    @TempDir
    Path folder;

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        all = Entries.of(Job.compile(folder));
    }

    @Test
    void anEmptyClassFileIsNamedAndTheRestIsChecked() throws IOException {
        Path classes = all.toFolder(folder);
        Files.createFile(classes.resolve("shop/Empty.class"));

        assertRefused(check(classes), "Empty.class", "");
    }

    @Test
    void aBrokenJarIsNamedAndTheRestIsChecked() throws IOException {
        Path jar = Files.write(folder.resolve("cut.jar"), Arrays.copyOf(all.zipped(), 500));

        assertRefused(check(jar, all.toFolder(folder.resolve("classes"))), "cut.jar", "");
    }

    @Test
    void aBrokenDependencyIsNamedOnceAndItsClassesAreUnknown() throws IOException {
        Path jar = Files.write(
                folder.resolve("cut.jar"),
                Arrays.copyOf(all.startingWith("lib/").zipped(), 100));
        Path classes = all.startingWith("shop/").toFolder(folder.resolve("classes"));

        Result result = check(Checks.of(classes).classpath(List.of(jar)));

        assertThat(verdicts(result)).containsExactly(Job.OWNER_ERROR);
        assertThat(result.problems())
                .filteredOn(problem -> problem.kind() == Problem.Kind.UNREADABLE_DEPENDENCY)
                .singleElement()
                .satisfies(problem -> assertThat(problem.subject()).contains("cut.jar"));
    }

    /** No array can hold the file, so only a refusal before reading passes. It is sparse, and takes no room. */
    @Test
    void aClassFilePastTheLimitIsRefusedUnread() throws IOException {
        Path classes = all.toFolder(folder);
        Path huge = Files.write(classes.resolve("shop/Huge.class"), all.get(JOB));
        try (RandomAccessFile file = new RandomAccessFile(huge.toFile(), "rw")) {
            file.setLength(3L << 30);
        }

        assertRefused(check(classes), "Huge.class", "64 MiB");
    }

    @Test
    void aJarEntryPastTheLimitIsRefused() throws IOException {
        Path jar = new Entries()
                .with("", all)
                .with("shop/Huge.class", Arrays.copyOf(all.get(JOB), CLASS_FILE_LIMIT + 1))
                .toJar(folder.resolve("huge.jar"));

        assertRefused(check(jar), "Huge.class", "64 MiB");
    }

    @Test
    void aClassCutShortAnywhereIsNamed() throws IOException {
        Path classes = all.toFolder(folder);
        byte[] whole = all.get(JOB);
        try (ClosureGuard guard = new ClosureGuard()) {
            for (int length = whole.length - 1; length > 0; length -= 23) {
                Files.write(classes.resolve(JOB), Arrays.copyOf(whole, length));

                assertThat(guard.check(Checks.of(classes).build()).outcome())
                        .as("the first %d of %d bytes", length, whole.length)
                        .isEqualTo(Outcome.UNREADABLE_INPUT);
            }
        }
    }

    /** A changed byte may leave a valid class that means something else, so no one verdict can be required. */
    @Test
    void aChangedByteIsNeverAnInternalFailure() throws IOException {
        try (ClosureGuard guard = new ClosureGuard()) {
            Random random = new Random(1);
            for (int mutation = 0; mutation < MUTATIONS; mutation++) {
                String victim = List.of(JOB, JOB, "shop/Job$1.class", "lib/Client.class")
                        .get(mutation % 4);
                byte[] content = all.get(victim);
                int offset = random.nextInt(content.length);
                content[offset] = (byte) random.nextInt(256);
                Files.write(all.toFolder(folder).resolve(victim), content);

                assertThat(guard.check(Checks.of(folder).build()).problems())
                        .as("%s with byte %d set to %d", victim, offset, content[offset])
                        .noneMatch(problem -> problem.kind() == Problem.Kind.INTERNAL_FAILURE);
            }
        }
    }

    private static void assertRefused(Result result, String file, String cause) {
        assertThat(result.outcome()).isEqualTo(Outcome.UNREADABLE_INPUT);
        assertThat(result.problems()).singleElement().satisfies(problem -> {
            assertThat(problem.subject()).contains(file);
            assertThat(problem.cause()).isNotBlank().contains(cause);
        });
        assertThat(verdicts(result)).isEqualTo(Job.ERRORS);
    }
}
