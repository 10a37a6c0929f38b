package io.github.closureguard.classes;

import io.github.closureguard.api.Problem;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Collects, from any thread, what could not be analysed. Each subject is named once. */
public final class Problems {
    private final Map<String, Problem> bySubject = new TreeMap<>();

    public synchronized void add(Problem.Kind kind, String subject, String cause) {
        bySubject.putIfAbsent(kind + subject, new Problem(kind, subject, cause));
    }

    void unreadable(boolean checked, String subject, Exception failure) {
        String cause = failure instanceof IOException && failure.getMessage() != null
                ? failure.getMessage()
                : "the class file is damaged";
        add(checked ? Problem.Kind.UNREADABLE_INPUT : Problem.Kind.UNREADABLE_DEPENDENCY, subject, cause);
    }

    public synchronized List<Problem> sorted() {
        return List.copyOf(bySubject.values());
    }
}
