package io.github.closureguard.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Class paths of published artifacts. Engines and compilers clash with one another, so none is a dependency of this
 * project: the Maven that runs the build resolves each on its own, with the same settings and local repository.
 */
public final class Artifacts {
    private static final String PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:";
    private static final String LISTING = "classpath.txt";
    private static final List<String> TAGS = List.of("groupId", "artifactId", "version", "classifier");

    private Artifacts() {}

    /** The jars of {@code group:artifact:version[:classifier]} coordinates and their dependencies, in Maven's order. */
    public static List<Path> classpath(String... coordinates) {
        return classpath(List.of(coordinates));
    }

    public static List<Path> classpath(List<String> coordinates) {
        return classpath(coordinates, List.of());
    }

    /** The same without some dependencies, each named as {@code group:artifact}. */
    public static List<Path> classpath(List<String> coordinates, List<String> excluded) {
        if (coordinates.isEmpty()) {
            return List.of();
        }
        List<String> wanted = new ArrayList<>(coordinates);
        excluded.forEach(exclusion -> wanted.add("-" + exclusion));
        List<?> inputs = List.of(wanted, System.getProperty("localRepository", ""));
        Path folder = Cache.folder("classpath", inputs, empty -> resolve(pom(coordinates, excluded), empty));
        try {
            return Stream.of(Files.readString(folder.resolve(LISTING)).strip().split(File.pathSeparator))
                    .map(Path::of)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A jar without its dependencies, for a {@code group:artifact:version} whose own are not on Maven Central. */
    public static Path jarAlone(String coordinate) {
        String[] parts = coordinate.split(":", -1);
        return Cache.folder(
                        "jar",
                        List.of(coordinate),
                        folder -> runGoal(folder, "copy", "-Dartifact=" + coordinate, "-DoutputDirectory=" + folder))
                .resolve(parts[1] + "-" + parts[2] + ".jar");
    }

    /** A class path as {@code java -cp} takes it. */
    public static String join(List<Path> classpath) {
        return classpath.stream()
                .map(entry -> entry.toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static void resolve(String pom, Path folder) throws IOException {
        Files.writeString(folder.resolve("pom.xml"), pom);
        runGoal(folder, "build-classpath", "-Dmdep.outputFile=" + LISTING);
    }

    private static void runGoal(Path folder, String goal, String... properties) throws IOException {
        List<String> command = new ArrayList<>(List.of(maven(), "-B", "-q", PLUGIN + goal));
        command.addAll(List.of(properties));
        String repository = System.getProperty("localRepository");
        if (repository != null) {
            command.add("-Dmaven.repo.local=" + repository);
        }
        String settings = System.getProperty("maven.settings");
        if (settings != null && new File(settings).isFile()) {
            command.addAll(List.of("--settings", settings));
        }
        if (Boolean.getBoolean("maven.offline")) {
            command.add("--offline");
        }
        ProcessBuilder maven = new ProcessBuilder(command).directory(folder.toFile());
        maven.environment().merge("MAVEN_OPTS", "-XX:TieredStopAtLevel=1", (given, quick) -> given + " " + quick);
        Processes.run(maven, folder.resolve("maven.log"));
    }

    private static String maven() {
        String script = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
        String home = System.getProperty("maven.home");
        return home == null ? script : Path.of(home, "bin", script).toString();
    }

    private static String pom(List<String> coordinates, List<String> excluded) {
        String exclusions = "<exclusions>" + elements("exclusion", excluded, "") + "</exclusions>";
        return """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>test</groupId><artifactId>classpath</artifactId><version>1</version>
                  <dependencies>%s</dependencies>
                </project>
                """.formatted(elements("dependency", coordinates, exclusions));
    }

    private static String elements(String tag, List<String> coordinates, String more) {
        return coordinates.stream()
                .map(coordinate -> "<%1$s>%2$s%3$s</%1$s>".formatted(tag, parts(coordinate), more))
                .collect(Collectors.joining());
    }

    private static String parts(String coordinate) {
        String[] parts = coordinate.split(":", -1);
        StringBuilder xml = new StringBuilder();
        for (int i = 0; i < parts.length; i++) {
            xml.append("<%1$s>%2$s</%1$s>".formatted(TAGS.get(i), parts[i]));
        }
        return xml.toString();
    }
}
