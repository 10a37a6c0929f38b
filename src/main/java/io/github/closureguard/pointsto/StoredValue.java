package io.github.closureguard.pointsto;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One value that a field or container may hold.
 *
 * @param slot the field's name, or a slot of a container
 * @param putAt where it is put there, if that was seen
 * @param key the index or key under which it is put, if that was seen
 * @param certain false if it is put there by a method that may or may not have run
 */
public record StoredValue(
        String slot, AbstractObject value, @Nullable ProgramPoint putAt, boolean certain, List<AbstractObject> key) {
    StoredValue(String slot, AbstractObject value, @Nullable ProgramPoint putAt, boolean certain) {
        this(slot, value, putAt, certain, List.of());
    }
}
