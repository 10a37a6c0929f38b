package io.github.closureguard.published;

import io.github.closureguard.testing.Artifacts;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A row of {@code jars.tsv}. */
public record PublishedJar(String coordinate, boolean withOwnDependencies, List<String> furtherDependencies) {

    static List<PublishedJar> all() {
        return Table.rows("jars.tsv").stream()
                .map(row -> new PublishedJar(
                        row.getFirst(),
                        row.get(1).equals("own"),
                        row.size() > 2 ? List.of(row.get(2).split(" ", -1)) : List.of()))
                .toList();
    }

    public static PublishedJar named(String artifact) {
        return all().stream()
                .filter(jar -> jar.artifact().equals(artifact))
                .findFirst()
                .orElseThrow();
    }

    String artifact() {
        return coordinate.split(":", -1)[1];
    }

    /** The jar itself, and then its dependencies. */
    public List<Path> classpath() {
        if (withOwnDependencies) {
            return Artifacts.classpath(Stream.concat(Stream.of(coordinate), furtherDependencies.stream())
                    .toList());
        }
        return Stream.concat(
                        Stream.of(Artifacts.jarAlone(coordinate)), Artifacts.classpath(furtherDependencies).stream())
                .toList();
    }
}
