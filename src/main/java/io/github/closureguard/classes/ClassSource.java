package io.github.closureguard.classes;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A place where classes are looked up by name. */
interface ClassSource {
    /** The file at a path such as {@code java/lang/Object.class}, if it is there. */
    @Nullable
    ClassFile find(String path) throws IOException;

    /** Names the place for the user. */
    String origin();

    /** Whether it has the size of one module of a build, and not of a large library. */
    default boolean isSmall() throws IOException {
        return true;
    }

    static ClassSource folder(Path folder) {
        return new ClassSource() {
            @Override
            public @Nullable ClassFile find(String path) {
                File file = new File(folder.toFile(), path);
                return !path.contains("..") && file.isFile() ? ClassFile.of(file.toPath(), file.length()) : null;
            }

            @Override
            public String origin() {
                return folder.toString();
            }
        };
    }
}
