package io.github.closureguard.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A jar from Maven Central.
 *
 * @param coordinates its own, and then those of its provided dependencies
 * @param excluded the dependencies that are left out, as {@code GROUP:ARTIFACT}
 */
record PublishedJar(List<String> coordinates, List<String> excluded) {
    private static final String HEADER = "jar\tprovided\texcluded";

    /** Reads a table with tabs between its columns, and blanks between the coordinates in one. */
    static List<PublishedJar> readTable(Path table) throws IOException {
        List<String> lines = Files.readAllLines(table);
        if (lines.isEmpty() || !lines.getFirst().equals(HEADER)) {
            throw new IllegalArgumentException(
                    table + ": the first line must name the columns jar, provided and excluded");
        }
        List<PublishedJar> jars = new ArrayList<>();
        for (int row = 1; row < lines.size(); row++) {
            String[] cells = (lines.get(row) + "\t\t").split("\t", -1);
            if (cells[0].matches("[^: ]+(:[^: ]+){2,3}")) {
                jars.add(new PublishedJar(words(cells[0] + " " + cells[1]), words(cells[2])));
            } else if (!lines.get(row).isBlank()) {
                throw new IllegalArgumentException(
                        table + ":" + (row + 1) + ": a row starts with GROUP:ARTIFACT:VERSION");
            }
        }
        return jars;
    }

    private static List<String> words(String cell) {
        return Stream.of(cell.split(" ")).filter(word -> !word.isEmpty()).toList();
    }
}
