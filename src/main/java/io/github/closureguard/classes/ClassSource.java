package io.github.closureguard.classes;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A place where classes are looked up by name. */
interface ClassSource {
    /** The file at a path such as {@code java/lang/Object.class}, if it is there. */
    @Nullable
    ClassFile find(String path) throws IOException;

    /** Names the place for the user. */
    String origin();
}
