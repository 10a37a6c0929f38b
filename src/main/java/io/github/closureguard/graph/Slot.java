package io.github.closureguard.graph;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import org.jspecify.annotations.Nullable;

/**
 * A place in an object that refers to another: a capture, a field, or a container's content.
 *
 * @param name as in class files
 * @param type as declared
 * @param capture its position among a lambda's captures; -1 for other slots
 */
public record Slot(
        CaptureGraph.Kind kind,
        String name,
        String type,
        @Nullable FieldInfo field,
        int capture) {

    static Slot of(CaptureGraph.Kind kind, String name) {
        return new Slot(kind, name, Types.OBJECT, null, -1);
    }

    // The methods that a record gets by default are slow until they are compiled, and this is a key of many maps.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Slot slot
                && kind == slot.kind
                && field == slot.field
                && capture == slot.capture
                && name.equals(slot.name)
                && type.equals(slot.type);
    }

    @Override
    public int hashCode() {
        return name.hashCode() + capture;
    }

    public String sourceName() {
        if (kind == CaptureGraph.Kind.OUTER) {
            return Synthetics.isFunctionLiteral(type) ? "outer" : "this";
        }
        if (field == null) {
            return SourceNames.capture(name, type);
        }
        return Synthetics.isVariableBox(field.owner.name) ? "value" : SourceNames.field(field);
    }
}
