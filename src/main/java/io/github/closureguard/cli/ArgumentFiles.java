package io.github.closureguard.cli;

import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.policy.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Replaces each {@code @FILE} by its lines. Picocli would keep stray spaces, and take an absent file for a path. */
final class ArgumentFiles {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    final List<String> arguments = new ArrayList<>();
    final List<Path> files = new ArrayList<>();
    private final Set<Path> beingRead = new HashSet<>();

    ArgumentFiles(List<String> given) {
        for (String argument : given) {
            add(argument);
        }
    }

    private void add(String argument) {
        if (argument.startsWith("@@")) {
            arguments.add(argument.substring(1));
        } else if (argument.startsWith("@") && argument.length() > 1) {
            read(Path.of(argument.substring(1)));
        } else {
            arguments.add(argument);
        }
    }

    private void read(Path file) {
        if (!beingRead.add(file)) {
            throw new InvalidInputException("@" + file + " includes itself");
        }
        files.add(file);
        try {
            for (String line : Files.readAllLines(file)) {
                String argument = line.replace(BYTE_ORDER_MARK, "").strip();
                if (!argument.isEmpty() && !argument.startsWith("#")) {
                    add(argument);
                }
            }
        } catch (IOException e) {
            throw new InvalidInputException("@" + file + " cannot be read: " + FileErrors.cause(e), e);
        }
        beingRead.remove(file);
    }
}
