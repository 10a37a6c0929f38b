package io.github.closureguard.benchmark;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A command to time.
 *
 * @param name names its log
 * @param highestStatus the highest exit status of a run that did its work
 * @param proof found in the output of such a run, since a JVM that dies also exits with 1
 */
record Tool(String name, List<String> command, int highestStatus, Pattern proof) {
    static Tool java(String name, int highestStatus, String proof, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(arguments);
        return new Tool(name, command, highestStatus, Pattern.compile(proof));
    }

    static Tool maven(String name, Path pom, String proof, String... arguments) {
        List<String> command = new ArrayList<>(List.of("mvn", "-B", "-f", pom.toString()));
        command.addAll(List.of(arguments));
        return new Tool(name, command, 0, Pattern.compile(proof));
    }
}
