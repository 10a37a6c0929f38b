package io.github.closureguard.flow;

import io.github.closureguard.api.Location;
import io.github.closureguard.closures.Places;

/** An instruction in a method, whoever calls that. */
public record Site(Body body, Op op) {
    public Location locate(Places places) {
        return places.locate(body.method, op.line);
    }
}
