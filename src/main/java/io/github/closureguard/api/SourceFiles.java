package io.github.closureguard.api;

import java.nio.file.Path;
import java.util.Optional;

/** Finds source files under a request's source roots, also where the folder differs from the package. */
@FunctionalInterface
public interface SourceFiles {
    /** The absolute path of the file that holds the location, if a source root has it. */
    Optional<Path> find(Location location);

    /** Whether no source root has the file, though one has others in its language. */
    default boolean isGone(Location location) {
        return false;
    }
}
