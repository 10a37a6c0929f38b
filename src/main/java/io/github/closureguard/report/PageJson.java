package io.github.closureguard.report;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** Writes the page's data. Every text is made printable, and those that recur go into one table. */
final class PageJson {
    private final JsonGenerator json;
    private final Map<String, Integer> table = new LinkedHashMap<>();

    PageJson(JsonGenerator json) {
        this.json = json;
    }

    PageJson name(String name) {
        json.writeName(name);
        return this;
    }

    void object(Runnable properties) {
        json.writeStartObject();
        properties.run();
        json.writeEndObject();
    }

    void array(Runnable elements) {
        json.writeStartArray();
        elements.run();
        json.writeEndArray();
    }

    <T> void each(Iterable<T> items, Consumer<T> element) {
        array(() -> items.forEach(element));
    }

    void number(long number) {
        json.writeNumber(number);
    }

    void text(String text) {
        json.writeString(Words.printable(text));
    }

    /** Writes the text's place in the table. */
    void shared(String text) {
        number(table.computeIfAbsent(text, _ -> table.size()));
    }

    /** Comes after the last shared text. */
    void table() {
        each(table.keySet(), this::text);
    }
}
