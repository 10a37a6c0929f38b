package io.github.closureguard.pointsto;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One value that a field or container may hold. Its doubts include those about the store.
 *
 * @param slot the field's name, or a slot of a container
 * @param putAt where it is put there, if that was seen
 * @param key the index or key under which it is put, if that was seen
 */
public record StoredValue(
        String slot, AbstractObject value, @Nullable ProgramPoint putAt, List<AbstractObject> key) {
    StoredValue(String slot, AbstractObject value, @Nullable ProgramPoint putAt) {
        this(slot, value, putAt, List.of());
    }

    StoredValue doubted(Doubts doubts) {
        return doubts.isEmpty() ? this : new StoredValue(slot, value.doubted(doubts), putAt, key);
    }

    public boolean isCertain() {
        return value.doubts.isEmpty();
    }
}
