package io.github.closureguard.cli;

import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.policy.FileErrors;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringTokenizer;

/** A class path as {@code java -cp} takes it, except that an empty entry does not mean the working directory. */
final class ClassPathArgument {
    private ClassPathArgument() {}

    static List<Path> expand(List<String> classPaths) {
        List<Path> entries = new ArrayList<>();
        for (String classPath : classPaths) {
            // Build tools write class paths to files, which end in a line break or have one entry on a line.
            StringTokenizer tokens = new StringTokenizer(classPath, File.pathSeparator + "\r\n");
            while (tokens.hasMoreTokens()) {
                String entry = tokens.nextToken().strip();
                if (isWildcard(entry)) {
                    Path folder = Path.of(entry.substring(0, entry.length() - 1));
                    // A folder that is not there stays, so that the check names it.
                    entries.addAll(Files.isDirectory(folder) ? jarsIn(folder) : List.of(folder));
                } else if (!entry.isEmpty()) {
                    entries.add(Path.of(entry));
                }
            }
        }
        return entries;
    }

    static boolean isWildcard(String entry) {
        return entry.equals("*") || entry.endsWith("/*") || entry.endsWith(File.separator + "*");
    }

    private static List<Path> jarsIn(Path folder) {
        List<Path> jars = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                if (file.toString().endsWith(".jar") || file.toString().endsWith(".JAR")) {
                    jars.add(file);
                }
            }
        } catch (IOException e) {
            throw new InvalidInputException(folder + " cannot be listed: " + FileErrors.cause(e), e);
        }
        Collections.sort(jars);
        return jars;
    }
}
