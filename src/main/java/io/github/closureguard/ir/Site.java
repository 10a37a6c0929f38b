package io.github.closureguard.ir;

import io.github.closureguard.api.Location;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Places;
import org.jspecify.annotations.Nullable;

/** An instruction in a method, whoever calls that. */
public record Site(Body body, Instruction instruction) {
    public Location locate(Places places) {
        return places.locate(body.method, instruction.line);
    }

    /** Where the source names the member, if a call's arguments or an assigned value run over several lines. */
    public Location locateName(Places places) {
        // javac and kotlinc go back to a call's own line, and scalac to an assignment's.
        boolean late = Language.of(body.method.owner) == Language.SCALA
                ? instruction.kind == Instruction.Kind.CALL
                : instruction.kind == Instruction.Kind.PUT_FIELD;
        return places.locate(body.method, late ? ExpressionStart.lineOf(this) : instruction.line);
    }

    // The methods that a record gets by default are slow until they are compiled, and this is a key of many maps.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Site site && body == site.body && instruction == site.instruction;
    }

    @Override
    public int hashCode() {
        return instruction.hashCode();
    }
}
