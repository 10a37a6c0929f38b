package io.github.closureguard.api;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The edits that remove a finding, each proved from the class files to keep what the program computes; or why there are
 * none. The source may still show a reason to leave it alone.
 *
 * @param file a place in the one source file that the edits change; null if there are none
 * @param languageLevel the Java release, or the major version of Scala, that the file is compiled for
 * @param obstacle why there are no edits, as a clause; empty if there are some
 */
public record Remedy(@Nullable Location file, int languageLevel, List<Edit> edits, String obstacle) {
    public static final Remedy BY_HAND = refused("the change is a matter of design");

    public static Remedy refused(String obstacle) {
        return new Remedy(null, 0, List.of(), obstacle);
    }

    public boolean hasEdits() {
        return file != null;
    }

    /** What removes both causes, where one finding stands for two. */
    public Remedy and(Remedy other) {
        if (file == null || other.file == null) {
            return file == null ? this : other;
        }
        if (!file.sourcePath().equals(other.file.sourcePath())) {
            return refused("it takes edits in more than one file");
        }
        Set<Edit> both = new LinkedHashSet<>(edits);
        both.addAll(other.edits);
        return new Remedy(file, languageLevel, List.copyOf(both), "");
    }
}
