package io.github.closureguard.flow;

import io.github.closureguard.api.Location;
import io.github.closureguard.closures.Places;
import org.jspecify.annotations.Nullable;

/** An instruction, in one run of its method. */
public record Moment(Frame frame, Op op) {
    /** This moment if it is in checked code, or else the innermost call in checked code that leads to it. */
    public @Nullable Moment nearestChecked() {
        Moment moment = this;
        while (!moment.frame.isChecked()) {
            Frame parent = moment.frame.parent;
            if (parent == null) {
                return null;
            }
            moment = new Moment(parent, moment.frame.site);
        }
        return moment;
    }

    public Location locate(Places places) {
        return places.locate(frame.method(), op.line);
    }
}
