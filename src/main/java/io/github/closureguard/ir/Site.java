package io.github.closureguard.ir;

import io.github.closureguard.api.Location;
import io.github.closureguard.closures.Places;

/** An instruction in a method, whoever calls that. */
public record Site(Body body, Instruction instruction) {
    public Location locate(Places places) {
        return places.locate(body.method, instruction.line);
    }
}
