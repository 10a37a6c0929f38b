package io.github.closureguard.cli;

import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.policy.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The version of the JDK that the checked code runs on, which is the one to pick entries of multi-release jars. */
final class JavaVersion {
    private static final int LAST_WITHOUT_MODULES = 8;

    private JavaVersion() {}

    static int of(Path javaHome) {
        // Not every JDK 8 has a release file. A folder that is no JDK at all is refused when its classes are read.
        if (!Files.exists(javaHome.resolve("lib/modules"))) {
            return LAST_WITHOUT_MODULES;
        }
        Path file = javaHome.resolve("release");
        try {
            Matcher version = Pattern.compile("(?m)^JAVA_VERSION=\"?(\\d{1,4})").matcher(Files.readString(file));
            if (!version.find()) {
                throw new InvalidInputException(file + " has no JAVA_VERSION. Name the version with --release");
            }
            return Integer.parseInt(version.group(1));
        } catch (IOException e) {
            throw new InvalidInputException(
                    file + " cannot be read: " + FileErrors.cause(e) + ". Name the version with --release", e);
        }
    }
}
