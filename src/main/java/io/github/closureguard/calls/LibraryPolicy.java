package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.ClassPath;
import io.github.closureguard.classes.Types;
import io.github.closureguard.models.Models;
import org.jspecify.annotations.Nullable;

/** Tells the checked classes from those of libraries, and says whose bytecode is read. */
public final class LibraryPolicy {
    private final ClassPath classPath;
    private final Models models;

    LibraryPolicy(ClassPath classPath, Models models) {
        this.classPath = classPath;
        this.models = models;
    }

    /** The checked class of this name, if there is one. No dependency is searched. */
    public @Nullable ClassInfo checked(String name) {
        return classPath.findChecked(name);
    }

    /** Whether the class is part of a language's or an engine's own code, and not being checked itself. */
    public boolean isLibrary(ClassInfo type) {
        return !type.checked && models.libraryOf(type.name) != null;
    }

    public boolean isLibrary(String type) {
        return Types.isArray(type) || (models.libraryOf(type) != null && checked(type) == null);
    }

    /** Whether only the models, and not its bytecode, say what the class does. */
    public boolean isOpaque(ClassInfo type) {
        return !type.checked && models.isOpaque(type.name);
    }

    /** Whether a model calls this very class safe. Its code is then not looked into, even where it is being checked. */
    public boolean isVouchedFor(ClassInfo type) {
        Models.Listing listing = models.libraryOf(type.name) == null ? null : models.listing(type.name);
        return listing != null && listing.keyword().isSafe() && listing.type().equals(type.name);
    }
}
