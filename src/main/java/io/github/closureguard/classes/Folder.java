package io.github.closureguard.classes;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A folder on the class path. Its versioned classes count as they will in its jar. */
final class Folder implements ClassSource {
    private static final int FIRST_VERSION = 9;
    /** Keeps an absurd release from being counted down. */
    private static final int LAST_VERSION = 255;

    private final Path folder;
    private final List<File> roots = new ArrayList<>();

    Folder(Path folder, int release) {
        this.folder = folder;
        File versions = folder.resolve(Inputs.VERSIONS).toFile();
        if (versions.isDirectory()) {
            for (int version = Math.min(release, LAST_VERSION); version >= FIRST_VERSION; version--) {
                File root = new File(versions, Integer.toString(version));
                if (root.isDirectory()) {
                    roots.add(root);
                }
            }
        }
        roots.add(folder.toFile());
    }

    @Override
    public @Nullable ClassFile find(String path) {
        for (File root : roots) {
            File file = new File(root, path);
            if (!path.contains("..") && file.isFile()) {
                return ClassFile.of(file.toPath(), file.length());
            }
        }
        return null;
    }

    @Override
    public String origin() {
        return folder.toString();
    }
}
