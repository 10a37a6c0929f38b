package io.github.closureguard.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Source files: the fixtures on disk, and small ones written in a test as text blocks. */
public final class Sources {
    public static final Path FIXTURES = Path.of("src", "test", "fixtures").toAbsolutePath();

    private static final Pattern PACKAGE = Pattern.compile("(?m)^package ([\\w.]+)");
    private static final Pattern TOP_LEVEL_TYPE =
            Pattern.compile("(?m)^(?:[a-z]+ )*@?(?:class|interface|enum|record|object|trait) (\\p{L}[\\p{L}\\d_]*)");

    private Sources() {}

    /** Compiles Java text blocks under {@code folder}, into {@code folder/classes}, which it returns. */
    public static Path compileJava(Path folder, String... texts) {
        return compileJava(folder, List.of(), texts);
    }

    public static Path compileJava(Path folder, List<Path> classpath, String... texts) {
        return Toolchain.javac()
                .compile(write(folder.resolve("src"), "java", texts), classpath, folder.resolve("classes"));
    }

    /** Saves each text under {@code root}, in its package's folder, named after its first top-level type. */
    public static List<Path> write(Path root, String extension, String... texts) {
        return Stream.of(texts).map(text -> writeOne(root, extension, text)).toList();
    }

    /** The files in a folder of {@link #FIXTURES}, by name. */
    public static List<Path> fixtures(String folder) {
        try (Stream<Path> files = Files.list(FIXTURES.resolve(folder))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String read(Path source) {
        try {
            return Files.readString(source);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path writeOne(Path root, String extension, String text) {
        Matcher inPackage = PACKAGE.matcher(text);
        Matcher type = TOP_LEVEL_TYPE.matcher(text);
        if (!type.find()) {
            throw new IllegalArgumentException("No line starts a top-level type in:\n" + text);
        }
        Path folder = inPackage.find() ? root.resolve(inPackage.group(1).replace('.', '/')) : root;
        try {
            return Files.writeString(Files.createDirectories(folder).resolve(type.group(1) + "." + extension), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
