package io.github.closureguard.cli;

import io.github.closureguard.api.Allowance;
import io.github.closureguard.api.SparkSerializer;
import io.github.closureguard.policy.AllowedCapture;
import io.github.closureguard.policy.JsonFile;
import io.github.closureguard.policy.JsonValue;
import io.github.closureguard.policy.Scope;
import io.github.closureguard.policy.Severities;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The plugin's parameters as a JSON object. Paths in it are relative to the file. */
final class ConfigurationFile {
    private static final String INPUTS = "inputs";
    private static final String ALLOWED_CAPTURES = "allowedCaptures";

    private final Path file;
    private final Settings settings = new Settings();

    private ConfigurationFile(Path file) {
        this.file = file;
    }

    static Settings read(Path file) {
        List<String> keys = new ArrayList<>(List.of(INPUTS, ALLOWED_CAPTURES));
        for (Option option : Option.values()) {
            if (!option.key.isEmpty()) {
                keys.add(option.key);
            }
        }
        return new ConfigurationFile(file).read(JsonFile.read(file).object(keys));
    }

    private Settings read(Map<String, JsonValue> members) {
        for (JsonValue input : elements(members.get(INPUTS))) {
            settings.inputs.add(resolve(input, input.string()));
        }
        for (JsonValue entry : elements(members.get(ALLOWED_CAPTURES))) {
            settings.allowances.add(allowance(entry));
        }
        for (Option option : Option.values()) {
            JsonValue value = members.get(option.key);
            if (value != null) {
                for (String text : texts(option, value)) {
                    settings.add(option, text);
                }
            }
        }
        return settings;
    }

    private List<String> texts(Option option, JsonValue value) {
        return switch (option.kind) {
            case FLAG -> List.of(Boolean.toString(value.bool()));
            case NUMBER -> List.of(Integer.toString(value.integerFrom(1)));
            case BYTES -> List.of(Integer.toString(value.integerFrom(0)));
            case TEXT -> {
                if (option == Option.SPARK_SERIALIZER) {
                    value.check(() -> SparkSerializer.named(value.string()));
                }
                yield List.of(value.string());
            }
            case PATH -> List.of(resolve(value, value.string()).toString());
            case TEXTS -> value.array().stream().map(ConfigurationFile::pattern).toList();
            case PATHS ->
                value.array().stream()
                        .map(path -> resolve(path, path.string()).toString())
                        .toList();
            case CLASS_PATH -> value.array().stream().map(this::classPathEntry).toList();
            case PAIRS ->
                value.object().entrySet().stream()
                        .map(ConfigurationFile::severity)
                        .toList();
        };
    }

    private static String pattern(JsonValue value) {
        List<String> pattern = List.of(value.string());
        value.check(() -> Scope.validate(pattern));
        return value.string();
    }

    private static String severity(Map.Entry<String, JsonValue> entry) {
        String level = entry.getValue().string();
        entry.getValue().check(() -> Severities.validate(entry.getKey(), level));
        return entry.getKey() + '=' + level;
    }

    private static Allowance allowance(JsonValue entry) {
        Map<String, JsonValue> parts = entry.object(List.of("in", "type", "rule", "reason", "inherited"));
        JsonValue inherited = parts.get("inherited");
        Allowance allowance = new Allowance(
                string(parts.get("in")),
                string(parts.get("type")),
                string(parts.get("rule")),
                string(parts.get("reason")),
                inherited != null && inherited.bool());
        entry.check(() -> AllowedCapture.validate(allowance));
        return allowance;
    }

    /** The star is set aside, since Windows allows none in a path. */
    private String classPathEntry(JsonValue entry) {
        String text = entry.string();
        return ClassPathArgument.isWildcard(text)
                ? resolve(entry, text.substring(0, text.length() - 1) + ".") + File.separator + '*'
                : resolve(entry, text).toString();
    }

    private Path resolve(JsonValue value, String path) {
        if (path.isEmpty()) {
            throw value.error("a path is empty");
        }
        try {
            return file.resolveSibling(path);
        } catch (InvalidPathException e) {
            throw value.error("\"" + path + "\" is not a path: " + e.getReason());
        }
    }

    private static List<JsonValue> elements(@Nullable JsonValue list) {
        return list == null ? List.of() : list.array();
    }

    private static @Nullable String string(@Nullable JsonValue value) {
        return value == null ? null : value.string();
    }
}
