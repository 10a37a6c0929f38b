package io.github.closureguard.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.closureguard.api.Location;
import io.github.closureguard.api.SourceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The source lines around a location. */
final class Excerpts {
    private static final int CONTEXT = 3;
    private static final int LONGEST_LINE = 240;

    record Excerpt(int firstLine, List<String> lines) {}

    private final SourceFiles sources;
    private final Map<Path, List<String>> files = new HashMap<>();

    Excerpts(SourceFiles sources) {
        this.sources = sources;
    }

    /** Has no lines if the file is absent, unreadable or too short. */
    Excerpt around(Location location) {
        Optional<Path> file = sources.find(location);
        List<String> all = file.isPresent() ? files.computeIfAbsent(file.get(), Excerpts::read) : List.of();
        int line = location.line();
        int first = Math.max(1, line - CONTEXT);
        List<String> lines = new ArrayList<>();
        if (line >= 1 && line <= all.size()) {
            for (String text : all.subList(first - 1, Math.min(all.size(), line + CONTEXT))) {
                String cut = text.length() > LONGEST_LINE ? text.substring(0, LONGEST_LINE) + "..." : text;
                lines.add(cut.replace("\t", "    ").replace("\uFEFF", ""));
            }
        }
        return new Excerpt(first, lines);
    }

    private static List<String> read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8).lines().toList();
        } catch (IOException thePageSaysThatThereIsNoSource) {
            return List.of();
        }
    }
}
