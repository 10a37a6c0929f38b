package io.github.closureguard.report;

import io.github.closureguard.api.Location;
import io.github.closureguard.api.SourceFiles;
import io.github.closureguard.report.Citations.Citation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The source lines around a place, and around the other lines that are cited with it. */
final class Excerpts {
    private static final int AROUND_THE_PLACE = 3;
    private static final int AROUND_A_CITATION = 1;

    /** A gap takes a row too, so a short one is filled. */
    private static final int LONGEST_FILLED_GAP = 3;

    private static final int LONGEST_LINE = 400;

    enum Role {
        CONTEXT,
        PLACE,
        CITED
    }

    record Line(int number, String text, Role role, String label) {}

    /** @param lines in order, with gaps */
    record Excerpt(String file, List<Line> lines) {}

    private final SourceFiles sources;
    private final SourceLines files = new SourceLines();

    Excerpts(SourceFiles sources) {
        this.sources = sources;
    }

    /** One for each file, that of the place first. What is absent, unreadable or past the end of its file is left out. */
    List<Excerpt> around(Location place, List<Citation> cited) {
        Map<String, List<Citation>> byFile = new LinkedHashMap<>();
        byFile.put(place.sourcePath(), new ArrayList<>(List.of(new Citation(place, ""))));
        for (Citation citation : cited) {
            byFile.computeIfAbsent(citation.at().sourcePath(), _ -> new ArrayList<>())
                    .add(citation);
        }
        List<Excerpt> excerpts = new ArrayList<>();
        byFile.forEach((file, citations) -> {
            List<Line> lines = lines(citations, file.equals(place.sourcePath()) ? place.line() : 0);
            if (!lines.isEmpty()) {
                excerpts.add(new Excerpt(file, lines));
            }
        });
        return excerpts;
    }

    private List<Line> lines(List<Citation> citations, int place) {
        List<String> source =
                sources.find(citations.getFirst().at()).map(files::of).orElse(List.of());
        List<Line> lines = new ArrayList<>();
        for (int number : numbers(citations, place, source.size())) {
            List<String> labels = citations.stream()
                    .filter(citation -> citation.at().line() == number)
                    .map(Citation::label)
                    .toList();
            Role role = number == place ? Role.PLACE : labels.isEmpty() ? Role.CONTEXT : Role.CITED;
            String label = String.join(
                    ", ",
                    labels.stream().filter(text -> !text.isEmpty()).distinct().toList());
            lines.add(new Line(number, shown(source.get(number - 1)), role, label));
        }
        return lines;
    }

    private static NavigableSet<Integer> numbers(List<Citation> citations, int place, int length) {
        NavigableSet<Integer> numbers = new TreeSet<>();
        for (Citation citation : citations) {
            int line = citation.at().line();
            int context = line == place ? AROUND_THE_PLACE : AROUND_A_CITATION;
            if (line >= 1 && line <= length) {
                addRange(numbers, Math.max(1, line - context), Math.min(length, line + context));
            }
        }
        for (int number : List.copyOf(numbers)) {
            Integer next = numbers.higher(number);
            if (next != null && next - number - 1 <= LONGEST_FILLED_GAP) {
                addRange(numbers, number, next);
            }
        }
        return numbers;
    }

    private static void addRange(NavigableSet<Integer> numbers, int first, int last) {
        for (int number = first; number <= last; number++) {
            numbers.add(number);
        }
    }

    /** A line of source as the page shows it. */
    static String shown(String line) {
        String cut = line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "..." : line;
        return cut.replace("\t", "    ").replace("\uFEFF", "");
    }
}
