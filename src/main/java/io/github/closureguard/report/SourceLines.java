package io.github.closureguard.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The lines of source files, each read once. */
final class SourceLines {
    private final Map<Path, List<String>> files = new HashMap<>();

    /** None if the file cannot be read: a report is still of use without its text. */
    List<String> of(Path file) {
        return files.computeIfAbsent(file, SourceLines::read);
    }

    private static List<String> read(Path file) {
        try {
            String text = new String(Files.readAllBytes(file), UTF_8);
            return (text.startsWith("\uFEFF") ? text.substring(1) : text)
                    .lines()
                    .toList();
        } catch (IOException unreadable) {
            return List.of();
        }
    }
}
