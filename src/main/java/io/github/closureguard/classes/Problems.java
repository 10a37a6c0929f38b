package io.github.closureguard.classes;

import io.github.closureguard.api.Location;
import io.github.closureguard.api.Problem;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects, from any thread, what could not be analysed. Each subject is named once at a place. */
public final class Problems {
    private final Map<String, Problem> bySubject = new TreeMap<>();

    public void add(Problem.Kind kind, String subject, String cause) {
        add(kind, subject, cause, null);
    }

    public synchronized void add(Problem.Kind kind, String subject, String cause, @Nullable Location location) {
        String place = location == null ? "" : "\n" + location.classFile() + "\n" + location.line();
        bySubject.putIfAbsent(kind + subject + place, new Problem(kind, subject, cause, location));
    }

    void unreadable(boolean checked, String subject, Exception failure) {
        if (isRefusal(failure)) {
            // Unlike damage, this says nothing about the file, and the next run could find errors through it.
            add(Problem.Kind.UNREADABLE_INPUT, subject, "it cannot be opened: " + reason(failure));
            return;
        }
        String cause = failure instanceof IOException && failure.getMessage() != null
                ? failure.getMessage()
                : "the class file is damaged";
        add(checked ? Problem.Kind.UNREADABLE_INPUT : Problem.Kind.UNREADABLE_DEPENDENCY, subject, cause);
    }

    /** Whether the system would not open a file, as when no handle is left or permission is denied. */
    static boolean isRefusal(Exception failure) {
        return failure instanceof FileNotFoundException || failure instanceof FileSystemException;
    }

    private static String reason(Exception refusal) {
        return refusal instanceof AccessDeniedException ? "permission denied" : String.valueOf(refusal.getMessage());
    }

    public synchronized List<Problem> sorted() {
        return List.copyOf(bySubject.values());
    }
}
