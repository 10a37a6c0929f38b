package io.github.closureguard.policy;

import io.github.closureguard.api.InvalidInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A value in a JSON file. It knows its line, and refuses to be read as what it is not. */
public final class JsonValue {
    enum Kind {
        OBJECT,
        ARRAY,
        STRING,
        INTEGER,
        BOOLEAN,
        OTHER
    }

    private final Path file;
    private final int line;
    private final String name;
    private final Kind kind;
    private final String text;
    private final Map<String, JsonValue> members = new LinkedHashMap<>();
    private final List<JsonValue> elements = new ArrayList<>();

    /** {@code name} is what a message calls the value. */
    JsonValue(Path file, int line, String name, Kind kind, String text) {
        this.file = file;
        this.line = line;
        this.name = name;
        this.kind = kind;
        this.text = text;
    }

    void put(String key, JsonValue member) {
        if (members.put(key, member) != null) {
            throw member.error(member.name + " is given twice");
        }
    }

    void add(JsonValue element) {
        elements.add(element);
    }

    public Map<String, JsonValue> object() {
        expect(Kind.OBJECT, "an object, in { }");
        return members;
    }

    /** An object that has no other keys than these. */
    public Map<String, JsonValue> object(List<String> keys) {
        for (Map.Entry<String, JsonValue> member : object().entrySet()) {
            if (!keys.contains(member.getKey())) {
                throw member.getValue()
                        .error("\"" + member.getKey() + "\" is not known here. The keys are "
                                + String.join(", ", keys));
            }
        }
        return members;
    }

    public JsonValue member(String key) {
        JsonValue member = object().get(key);
        if (member == null) {
            throw error("\"" + key + "\" is missing");
        }
        return member;
    }

    public List<JsonValue> array() {
        expect(Kind.ARRAY, "a list, in [ ]");
        return elements;
    }

    public String string() {
        expect(Kind.STRING, "text, in quotes");
        return text.strip();
    }

    public boolean bool() {
        expect(Kind.BOOLEAN, "true or false, without quotes");
        return text.equals("true");
    }

    public int integerFrom(int least) {
        if (kind != Kind.INTEGER || text.length() > 9 || Integer.parseInt(text) < least) {
            throw error(name + " must be a whole number from " + least + " to 999999999, without quotes");
        }
        return Integer.parseInt(text);
    }

    /** Runs a check of this value, and adds the file and the line to its refusal. */
    public void check(Runnable validation) {
        try {
            validation.run();
        } catch (InvalidInputException e) {
            throw new InvalidInputException(where() + ": " + e.getMessage(), e);
        }
    }

    /** The file and the line, to begin a message with. */
    String where() {
        return file + ":" + line;
    }

    public InvalidInputException error(String cause) {
        return new InvalidInputException(where() + ": " + cause);
    }

    private void expect(Kind expected, String description) {
        if (kind != expected) {
            throw error(name + " must be " + description);
        }
    }
}
