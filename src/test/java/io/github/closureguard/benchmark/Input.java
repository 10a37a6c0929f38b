package io.github.closureguard.benchmark;

import io.github.closureguard.testing.Artifacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A folder of classes to check, and the jars that they need. */
record Input(String name, Path classes, List<Path> dependencies) {
    String classpath() {
        return Artifacts.join(dependencies);
    }

    long classCount() throws IOException {
        try (Stream<Path> files = Files.walk(classes)) {
            return files.filter(file -> file.toString().endsWith(".class")).count();
        }
    }
}
