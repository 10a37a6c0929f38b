package io.github.closureguard.cli;

import io.github.closureguard.api.Allowance;
import io.github.closureguard.api.InvalidInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the user said, on the command line or in a file. Lists add up; otherwise the last value counts. */
final class Settings {
    final List<Path> inputs = new ArrayList<>();
    final List<Path> argumentFiles = new ArrayList<>();
    final List<Allowance> allowances = new ArrayList<>();
    private final Map<Option, List<String>> values = new EnumMap<>(Option.class);

    void add(Option option, String value) {
        values.putIfAbsent(option, new ArrayList<>());
        texts(option).add(value);
    }

    /** Adds the settings that come later, and so take precedence. */
    Settings followedBy(Settings later) {
        inputs.addAll(later.inputs);
        argumentFiles.addAll(later.argumentFiles);
        allowances.addAll(later.allowances);
        for (Option option : later.values.keySet()) {
            for (String value : later.texts(option)) {
                add(option, value);
            }
        }
        return this;
    }

    List<String> texts(Option option) {
        return values.getOrDefault(option, List.of());
    }

    @Nullable
    String text(Option option) {
        List<String> texts = texts(option);
        return texts.isEmpty() ? null : texts.getLast();
    }

    boolean flag(Option option, boolean otherwise) {
        String text = text(option);
        return text == null ? otherwise : Boolean.parseBoolean(text);
    }

    int number(Option option, int otherwise) {
        String text = text(option);
        try {
            return text == null ? otherwise : Integer.parseInt(text.strip());
        } catch (NumberFormatException e) {
            throw new InvalidInputException(option.flag + " takes a whole number, not \"" + text + "\"", e);
        }
    }

    @Nullable
    Path path(Option option) {
        String text = text(option);
        return text == null ? null : toPath(option.flag, text);
    }

    List<Path> paths(Option option) {
        List<Path> paths = new ArrayList<>();
        for (String text : texts(option)) {
            paths.add(toPath(option.flag, text));
        }
        return paths;
    }

    Map<String, String> pairs(Option option) {
        Map<String, String> pairs = new HashMap<>();
        for (String text : texts(option)) {
            int equals = text.indexOf('=');
            if (equals < 0) {
                throw new InvalidInputException(option.flag + " takes " + option.label + ", not \"" + text + "\"");
            }
            pairs.put(text.substring(0, equals).strip(), text.substring(equals + 1));
        }
        return pairs;
    }

    /** An empty argument is usually a variable that was not set. Java would take it for the working directory. */
    static Path toPath(String name, String text) {
        if (text.isBlank()) {
            throw new InvalidInputException(name + " is empty");
        }
        return Path.of(text);
    }
}
