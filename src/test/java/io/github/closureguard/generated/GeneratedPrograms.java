package io.github.closureguard.generated;

import io.github.closureguard.api.Finding;
import io.github.closureguard.testing.Cache;
import io.github.closureguard.testing.Sources;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;

/** Random programs with consecutive seeds. Each has a package of its own, and needs nothing but the JDK. */
public record GeneratedPrograms(long firstSeed, int count) {

    public static GeneratedPrograms first(int count) {
        return new GeneratedPrograms(1, count);
    }

    public static String source(long seed) {
        return ProgramGenerator.program(seed);
    }

    public static long seedOf(Finding finding) {
        return seedOf(finding.location().sourcePath());
    }

    /** The seed of the program that a path such as {@code seed7/Main.java} lies in. */
    public static long seedOf(String path) {
        return Long.parseLong(path.substring(0, path.indexOf('/')).replaceAll("\\D", ""));
    }

    public List<Long> seeds() {
        return LongStream.range(firstSeed, firstSeed + count).boxed().toList();
    }

    /** Compiles them, unless an earlier run has, and returns the folder of classes. Do not change it. */
    public Path classes() {
        List<String> sources = seeds().stream().map(GeneratedPrograms::source).toList();
        return Cache.folder("generated", sources, folder -> Sources.compileJava(folder, sources.toArray(String[]::new)))
                .resolve("classes");
    }
}
