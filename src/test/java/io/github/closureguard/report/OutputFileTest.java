package io.github.closureguard.report;

import static io.github.closureguard.Findings.PRICING;
import static io.github.closureguard.Findings.connection;
import static io.github.closureguard.Findings.request;
import static io.github.closureguard.Findings.result;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.testing.Forked;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputFileTest {
    @TempDir
    Path folder;

    @Test
    void makesFoldersAndReplacesAnEarlierFile() {
        Path file = folder.resolve("a/b/report.txt");

        OutputFile.replace(file, out -> out.write("a longer, earlier text"));
        OutputFile.replace(file, out -> out.write("Größe"));

        assertThat(file).usingCharset(UTF_8).hasContent("Größe");
        assertThat(file.getParent().toFile().list()).containsExactly("report.txt");
    }

    @Test
    void aFullDiskLeavesTheEarlierFileWhole() throws IOException {
        try (FileSystem disk = Jimfs.newFileSystem(Configuration.unix().toBuilder()
                .setBlockSize(1024)
                .setMaxSize(4096)
                .build())) {
            Path file = Files.writeString(disk.getPath("report.sarif"), "earlier");

            assertThatThrownBy(() -> ClosureGuard.write(result(request(), connection(PRICING)), Format.SARIF, file))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessage("report.sarif cannot be written: out of disk space");
            assertThat(file).hasContent("earlier");
            assertThat(disk.getPath(".")).isDirectoryNotContaining(path -> !path.endsWith("report.sarif"));
        }
    }

    @Test
    void aReadOnlyFolderLeavesTheEarlierFileWhole() throws IOException {
        Path file = Files.writeString(folder.resolve("baseline.json"), "earlier");
        try {
            assumeTrue(folder.toFile().setWritable(false) && !Files.isWritable(folder), "this user can write anywhere");

            assertThatThrownBy(() -> OutputFile.replace(file, out -> out.write("new")))
                    .hasMessage(file + " cannot be written: permission denied");
            assertThat(file).hasContent("earlier");
        } finally {
            folder.toFile().setWritable(true);
        }
    }

    @Test
    void aWriterThatFailsHalfwayLeavesTheEarlierFileWhole() throws IOException {
        Path file = Files.writeString(folder.resolve("report.html"), "earlier");

        assertThatThrownBy(() -> OutputFile.replace(file, out -> {
                    out.write("x".repeat(100_000));
                    throw new OutOfMemoryError();
                }))
                .isInstanceOf(OutOfMemoryError.class);
        assertThat(file).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("report.html");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rw-------", "r--r--r--", "rwxrwxr-x"})
    @DisabledOnOs(OS.WINDOWS)
    void aReplacedFileKeepsItsMode(String mode) throws IOException {
        Path file = Files.writeString(folder.resolve("report.txt"), "earlier");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));

        OutputFile.replace(file, out -> out.write("new"));

        assertThat(file).hasContent("new");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString(mode));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aSignalLeavesOnlyTheEarlierFile() throws Exception {
        Path file = Files.writeString(folder.resolve("report.txt"), "earlier");
        Process process = new ProcessBuilder(Forked.command(List.of(), SlowWriter.class, file)).start();
        try {
            assertThat(process.inputReader().readLine()).isEqualTo("writing");
            assertThat(folder.toFile().list()).hasSize(2);

            process.toHandle().destroy();
            process.waitFor();

            assertThat(folder.toFile().list()).containsExactly("report.txt");
            assertThat(file).hasContent("earlier");
        } finally {
            process.destroyForcibly();
        }
    }

    /** Stops halfway through a file, until its standard input ends. */
    static final class SlowWriter {
        private SlowWriter() {}

        public static void main(String[] arguments) {
            OutputFile.replace(Path.of(arguments[0]), out -> {
                System.out.println("writing");
                out.write(System.in.read());
            });
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anInputIsNotReplacedThroughALink() throws IOException {
        Path jar = Files.writeString(folder.resolve("job.jar"), "a jar");
        Path link = Files.createSymbolicLink(folder.resolve("report.txt"), jar);

        assertThatThrownBy(() -> ClosureGuard.write(result(request().inputs(List.of(jar))), Format.TEXT, link))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageStartingWith(link + " is an input");
        assertThat(jar).hasContent("a jar");
    }

    @Test
    void aLinkStaysALink() throws IOException {
        try (FileSystem disk = Jimfs.newFileSystem(Configuration.unix())) {
            Path target = Files.writeString(disk.getPath("target.json"), "earlier");
            Path link = Files.createSymbolicLink(disk.getPath("link.json"), target);

            OutputFile.replace(link, out -> out.write("new"));

            assertThat(link).isSymbolicLink();
            assertThat(target).hasContent("new");
        }
    }

    @Test
    void aFolderOrAFileInTheWayIsNamed() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "earlier");

        assertThatThrownBy(() -> OutputFile.replace(folder, out -> out.write("new")))
                .hasMessageStartingWith(folder + " cannot be written");
        assertThatThrownBy(() -> OutputFile.replace(file.resolve("report"), out -> out.write("new")))
                .hasMessageEndingWith(file + " is not a folder");
    }
}
