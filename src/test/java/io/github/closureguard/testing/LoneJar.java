package io.github.closureguard.testing;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A published jar without its dependencies, for one that {@link Artifacts} cannot resolve from Maven Central. */
public final class LoneJar {
    private static final String GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy";

    private LoneJar() {}

    /** The jar of a {@code group:artifact:version} coordinate. */
    public static Path of(String coordinate) {
        String[] parts = coordinate.split(":", -1);
        return Cache.folder("jar", List.of(coordinate), folder -> {
                    ProcessBuilder maven = new ProcessBuilder(command(coordinate, folder)).directory(folder.toFile());
                    Processes.run(maven, folder.resolve("maven.log"));
                })
                .resolve(parts[1] + "-" + parts[2] + ".jar");
    }

    private static List<String> command(String coordinate, Path folder) {
        String script = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
        String home = System.getProperty("maven.home");
        List<String> command = new ArrayList<>();
        command.add(home == null ? script : Path.of(home, "bin", script).toString());
        command.addAll(List.of("-B", "-q", GOAL, "-Dartifact=" + coordinate, "-DoutputDirectory=" + folder));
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
        return command;
    }
}
