package io.github.closureguard.pointsto;

import io.github.closureguard.api.Location;
import io.github.closureguard.closures.Places;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import org.jspecify.annotations.Nullable;

/** An instruction, in one run of its method. */
public record ProgramPoint(Context context, Instruction instruction) {
    /** This point if it is in checked code, or else the innermost call in checked code that leads to it. */
    public @Nullable ProgramPoint nearestChecked() {
        ProgramPoint point = this;
        while (!point.context.isChecked()) {
            Context parent = point.context.parent;
            if (parent == null) {
                return null;
            }
            point = new ProgramPoint(parent, point.context.site);
        }
        return point;
    }

    public Location locate(Places places) {
        return places.locate(context.method(), instruction.line());
    }

    public Site site() {
        return new Site(context.body, instruction);
    }

    /** The call that this point runs under; null in a root context. */
    public @Nullable ProgramPoint caller() {
        return context.parent == null ? null : new ProgramPoint(context.parent, context.site);
    }

    // The methods that a record gets by default are slow until they are compiled, and this is a key of many maps.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ProgramPoint point && context == point.context && instruction == point.instruction;
    }

    @Override
    public int hashCode() {
        return 31 * context.hashCode() + instruction.id;
    }
}
