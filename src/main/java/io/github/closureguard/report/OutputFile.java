package io.github.closureguard.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.classes.TemporaryFile;
import io.github.closureguard.policy.FileErrors;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file whole or not at all. */
public final class OutputFile {
    private OutputFile() {}

    /** The text of a file. */
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    public static void replace(Path file, Content content) {
        replace(file, UTF_8, content);
    }

    public static void replace(Path file, Charset encoding, Content content) {
        try {
            if (isStream(file)) {
                write(file, StandardOpenOption.APPEND, encoding, content);
            } else if (Files.exists(file)) {
                writeAndRename(file.toRealPath(), encoding, content);
            } else {
                Path folder = file.toAbsolutePath().getParent();
                if (folder != null && !Files.isDirectory(folder)) {
                    Files.createDirectories(folder);
                }
                writeAndRename(file, encoding, content);
            }
        } catch (IOException e) {
            throw new InvalidInputException(file + " cannot be written: " + FileErrors.cause(e), e);
        }
    }

    /** A pipe or a device must not be replaced. Nor must the log file that {@code /dev/stdout} may lead to. */
    private static boolean isStream(Path file) {
        String folder = String.valueOf(file.getParent());
        return Files.exists(file) && (!Files.isRegularFile(file) || folder.equals("/dev") || folder.equals("/dev/fd"));
    }

    private static void writeAndRename(Path file, Charset encoding, Content content) throws IOException {
        // Files.createTempFile would seed a SecureRandom, and leave a file that only its owner can read.
        Path draft = file.resolveSibling(
                ".closureguard-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        try (TemporaryFile temporary = new TemporaryFile()) {
            temporary.create(() -> Files.createFile(draft));
            write(draft, StandardOpenOption.WRITE, encoding, out -> {
                // Once it is open, as the mode may forbid writing, and before it holds what the mode may hide.
                copyMode(file, draft);
                content.writeTo(out);
            });
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private static void copyMode(Path file, Path draft) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        if (view != null && Files.exists(file)) {
            Set<PosixFilePermission> mode = Files.getPosixFilePermissions(file);
            // Some mounts give all files one mode, and refuse to set any.
            if (!mode.equals(view.readAttributes().permissions())) {
                view.setPermissions(mode);
            }
        }
    }

    private static void write(Path file, OpenOption how, Charset encoding, Content content) throws IOException {
        try (Writer out = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file, how), encoding))) {
            content.writeTo(out);
        }
    }
}
