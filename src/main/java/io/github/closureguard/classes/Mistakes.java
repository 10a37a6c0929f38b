package io.github.closureguard.classes;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what was probably meant by a path that gives no classes. */
final class Mistakes {
    private static final List<String> SOURCE_ENDINGS = List.of(".java", ".scala", ".kt");

    private Mistakes() {}

    /** For a class path entry that does not exist. */
    static String absentEntry(Path entry) {
        String text = entry.toString();
        int star = text.indexOf('*');
        if (text.contains(",")) {
            return "it does not exist; entries are separated by '" + File.pathSeparator + "', not by commas";
        }
        if (star < 0) {
            return "it does not exist";
        }
        return "it does not exist; " + everyJarIn(text.substring(0, text.lastIndexOf(File.separatorChar, star) + 1));
    }

    /** For a folder on the class path; null unless it holds jars and no class. */
    static @Nullable String folderEntry(Path folder) {
        String[] names = folder.toFile().list();
        return names != null && anyEndsIn(List.of(names), List.of(".jar")) && !holdsClass(folder)
                ? "it is a folder of jars; " + everyJarIn(folder + File.separator)
                : null;
    }

    /** For an input without classes, from the names of the files in it. */
    static String emptyInput(Path input, Collection<String> names) {
        if (anyEndsIn(names, SOURCE_ENDINGS)) {
            return "sources are not read; compile them, and name the compiler's output";
        }
        if (anyEndsIn(names, List.of(".jar")) && Files.isDirectory(input)) {
            return "it holds jars; name the ones to check, as in " + input + File.separator + "*.jar";
        }
        return names.isEmpty()
                ? "it is empty; compile first"
                : anyEndsIn(names, List.of(ClassFile.SUFFIX))
                        ? "it holds only a module descriptor, or classes for a later Java release"
                        : "it holds no class file";
    }

    static boolean isSource(Path file) {
        return anyEndsIn(List.of(file.toString()), SOURCE_ENDINGS);
    }

    private static String everyJarIn(String folder) {
        return "name each jar, or on the command line write '" + folder + "*'";
    }

    private static boolean holdsClass(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.anyMatch(file -> file.toString().endsWith(ClassFile.SUFFIX));
        } catch (IOException | UncheckedIOException unknown) {
            return true;
        }
    }

    private static boolean anyEndsIn(Collection<String> names, List<String> endings) {
        for (String name : names) {
            for (String ending : endings) {
                if (name.endsWith(ending)) {
                    return true;
                }
            }
        }
        return false;
    }
}
