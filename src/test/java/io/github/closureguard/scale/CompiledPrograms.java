package io.github.closureguard.scale;

import io.github.closureguard.testing.Artifacts;
import io.github.closureguard.testing.Cache;
import io.github.closureguard.testing.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Programs from one run of a compiler, sorted into folders so that each can be checked without the others. */
final class CompiledPrograms {
    private static final String JOB = "job";
    private static final String DEPENDENCY = "dependency";

    private final Language language;
    private final List<Path> runtime;
    private final Path root;

    CompiledPrograms(Language language, List<Program> programs) {
        this.language = language;
        runtime = Artifacts.classpath(language.toolchain().runtime());
        List<String> texts = programs.stream()
                .flatMap(program -> Stream.of(language.job(program.family()), language.dependency(program.family()))
                        .map(program::expand))
                .toList();
        root = Cache.folder("families", List.of(runtime, texts), folder -> {
            List<Path> sources =
                    Sources.write(folder.resolve("src"), language.extension(), texts.toArray(String[]::new));
            Path classes = language.toolchain().compile(sources, runtime, folder.resolve("classes"));
            for (Program program : programs) {
                Path own = folder.resolve(program.name());
                move(classes, program.name(), own.resolve(JOB));
                move(classes, program.dependencyPackage(), own.resolve(DEPENDENCY));
                pack(own.resolve(DEPENDENCY), own.resolve(DEPENDENCY + ".jar"));
            }
        });
    }

    Path source(Program program) {
        return root.resolve("src").resolve(program.name()).resolve("Main." + language.extension());
    }

    Path job(Program program) {
        return root.resolve(program.name()).resolve(JOB);
    }

    List<Path> classpathWithFolder(Program program) {
        return classpath(program, DEPENDENCY);
    }

    List<Path> classpathWithJar(Program program) {
        return classpath(program, DEPENDENCY + ".jar");
    }

    private List<Path> classpath(Program program, String dependency) {
        return Stream.concat(Stream.of(root.resolve(program.name()).resolve(dependency)), runtime.stream())
                .toList();
    }

    private static void move(Path classes, String packageName, Path target) throws IOException {
        Files.move(classes.resolve(packageName), Files.createDirectories(target).resolve(packageName));
    }

    private static void pack(Path folder, Path jar) throws IOException {
        String[] arguments = {"--create", "--file", jar.toString(), "-C", folder.toString(), "."};
        if (ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments) != 0) {
            throw new IOException("Cannot write " + jar);
        }
    }
}
