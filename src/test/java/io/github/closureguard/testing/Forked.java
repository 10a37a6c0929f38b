package io.github.closureguard.testing;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A JVM of its own with the tests' class path, for what concerns a whole process. */
public final class Forked {
    private Forked() {}

    /** {@code first} goes before the tests' class path. */
    public static List<String> command(List<Path> first, Class<?> main, Object... arguments) {
        Path java = Jdk.CURRENT.home().resolve("bin").resolve("java");
        String own = System.getProperty("java.class.path");
        String classpath = first.isEmpty() ? own : Artifacts.join(first) + File.pathSeparator + own;
        List<String> command = new ArrayList<>(List.of(java.toString(), "-cp", classpath, main.getName()));
        for (Object argument : arguments) {
            command.add(argument.toString());
        }
        return command;
    }
}
