package io.github.closureguard.cli;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The first argument. */
enum Command {
    CHECK("Reports the closures that cannot be shipped, and fails on errors."),
    EXPLAIN("Shows what each closure holds, what the engine's cleaner removes, and what is shipped."),
    REPORT("Writes the findings and the capture graphs as one HTML page."),
    FIX("Edits Java and Scala sources so that findings go, where that is proved harmless."),
    BASELINE("Accepts today's errors and warnings, so that check fails only on new ones.");

    final String description;

    Command(String description) {
        this.description = description;
    }

    static @Nullable Command named(String word) {
        for (Command command : values()) {
            if (command.word().equals(word)) {
                return command;
            }
        }
        return null;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
