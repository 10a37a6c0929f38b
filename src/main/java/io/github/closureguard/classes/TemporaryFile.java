package io.github.closureguard.classes;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file that is deleted when this is closed, or when a signal ends the JVM first. {@code deleteOnExit} would miss a
 * file that another thread makes during the shutdown, and never forgets a name.
 */
public final class TemporaryFile implements Closeable {
    private final Thread hook = new Thread(this::deleteAtExit, "closureguard-cleanup");
    private @Nullable Path file;

    /** Creates an empty file. */
    public interface Maker {
        Path make() throws IOException;
    }

    /** Call it once. Open the file without {@code CREATE}, or it could come back after it was deleted. */
    public synchronized Path create(Maker maker) throws IOException {
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException e) {
            throw new IOException("the program is ending", e);
        }
        file = maker.make();
        return file;
    }

    @Override
    public void close() throws IOException {
        try {
            delete();
        } finally {
            removeHook();
        }
    }

    private synchronized void delete() throws IOException {
        if (file != null) {
            Files.deleteIfExists(file);
        }
    }

    private void removeHook() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException ending) {
            // The hook is running, and finds nothing to delete.
        }
    }

    private void deleteAtExit() {
        try {
            delete();
        } catch (IOException _) {
            // Nobody is left to tell.
        }
    }
}
