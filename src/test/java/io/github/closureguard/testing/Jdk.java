package io.github.closureguard.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A JDK that compiles or runs fixtures in a process of its own. */
public record Jdk(int version) {
    public static final Jdk CURRENT = new Jdk(Runtime.version().feature());

    /** What Spark, Flink and Ignite ask to have opened. */
    private static final List<String> OPENED = List.of(
            "java.base/java.io",
            "java.base/java.lang",
            "java.base/java.lang.invoke",
            "java.base/java.lang.reflect",
            "java.base/java.math",
            "java.base/java.net",
            "java.base/java.nio",
            "java.base/java.text",
            "java.base/java.time",
            "java.base/java.time.format",
            "java.base/java.util",
            "java.base/java.util.concurrent",
            "java.base/java.util.concurrent.atomic",
            "java.base/java.util.concurrent.locks",
            "java.base/jdk.internal.access",
            "java.base/jdk.internal.misc",
            "java.base/sun.nio.ch",
            "java.base/sun.security.action",
            "java.base/sun.util.calendar",
            "java.management/com.sun.jmx.mbeanserver",
            "jdk.management/com.sun.management.internal");

    /** The running JDK, or the one that {@code JDK8_HOME}, {@code JDK17_HOME} and so on name. */
    public Path home() {
        if (version == CURRENT.version) {
            return Path.of(System.getProperty("java.home"));
        }
        String home = System.getenv("JDK" + version + "_HOME");
        if (home == null) {
            throw new IllegalStateException("Set JDK%1$d_HOME to a JDK %1$d".formatted(version));
        }
        return Path.of(home);
    }

    /**
     * Runs a main class in {@code folder}, and returns what it printed. Fails unless it exits with 0.
     *
     * @param arguments options of the JVM, the main class, then its arguments
     */
    public String java(Path folder, List<Path> classpath, List<String> arguments) throws IOException {
        return java(folder, classpath, arguments, Map.of());
    }

    String java(Path folder, List<Path> classpath, List<String> arguments, Map<String, String> environment)
            throws IOException {
        // Every run is short, so the optimizing compiler and a concurrent collector would only cost time.
        List<String> all = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms512m"));
        all.addAll(List.of("-Xss16m", "-Dfile.encoding=UTF-8", "-cp", Artifacts.join(classpath)));
        if (version > 8) {
            OPENED.forEach(name -> all.add("--add-opens=" + name + "=ALL-UNNAMED"));
        }
        all.addAll(arguments);
        return run("java", folder, all, environment);
    }

    String run(String tool, Path folder, List<String> arguments) throws IOException {
        return run(tool, folder, arguments, Map.of());
    }

    private String run(String tool, Path folder, List<String> arguments, Map<String, String> environment)
            throws IOException {
        String executable = home().resolve("bin").resolve(tool).toString();
        ProcessBuilder program = new ProcessBuilder(
                        Stream.concat(Stream.of(executable), arguments.stream()).toList())
                .directory(Files.createDirectories(folder).toFile());
        // Spark reads its address from here before it reads any property.
        program.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        program.environment().putAll(environment);
        return Processes.run(program, folder.resolve(tool + ".log"));
    }
}
