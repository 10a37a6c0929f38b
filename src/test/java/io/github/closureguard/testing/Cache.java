package io.github.closureguard.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.codehaus.plexus.util.FileUtils;

/** Folders under {@code target} that are slow to fill, and so are filled once for each set of inputs. */
public final class Cache {
    private static final Path ROOT = Path.of("target", "test-cache").toAbsolutePath();
    private static final Map<Path, Object> LOCKS = new ConcurrentHashMap<>();

    public interface Filler {
        void fill(Path emptyFolder) throws IOException;
    }

    private Cache() {}

    /** The folder for these inputs, filled now unless an earlier run has finished filling it. */
    public static Path folder(String label, List<?> inputs, Filler filler) {
        Path folder = ROOT.resolve(
                label + "-" + UUID.nameUUIDFromBytes(inputs.toString().getBytes(UTF_8)));
        Path stamp = folder.resolveSibling(folder.getFileName() + ".done");
        synchronized (LOCKS.computeIfAbsent(folder, _ -> new Object())) {
            try {
                if (!Files.exists(stamp)) {
                    FileUtils.deleteDirectory(folder.toFile());
                    filler.fill(Files.createDirectories(folder));
                    Files.createFile(stamp);
                }
                return folder;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
