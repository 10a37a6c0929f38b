package io.github.closureguard.report;

import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.Request;
import io.github.closureguard.policy.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Keeps a report from replacing a file that the run reads, under whatever name or link. */
public final class ProtectedFiles {
    private ProtectedFiles() {}

    /** Refuses an output that is one of the request's files. */
    public static void check(Path output, Request request) {
        check(output, request.inputs(), "an input");
        check(output, request.classpath(), "on the class path");
        check(output, request.models(), "a model file");
        Path baseline = request.baseline();
        check(output, baseline == null ? List.of() : List.of(baseline), "the baseline");
    }

    /** Refuses an output that is one of these files, or a class file in one of these folders. */
    public static void check(Path output, List<Path> read, String role) {
        try {
            if (!Files.isRegularFile(output)) {
                return;
            }
            for (Path path : read) {
                if (Files.exists(path) && (Files.isSameFile(output, path) || isClassIn(output, path))) {
                    throw new InvalidInputException(
                            output + " is " + role + ", so it is not overwritten. Name another file for the output");
                }
            }
        } catch (IOException e) {
            throw new InvalidInputException(output + " cannot be written: " + FileErrors.cause(e), e);
        }
    }

    private static boolean isClassIn(Path file, Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return false;
        }
        Path real = file.toRealPath();
        // The second test is for a package that is a link out of the folder.
        return real.toString().endsWith(".class")
                && (real.startsWith(folder.toRealPath())
                        || file.toAbsolutePath()
                                .normalize()
                                .startsWith(folder.toAbsolutePath().normalize()));
    }
}
