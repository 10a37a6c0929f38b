package io.github.closureguard.cleaning;

import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.flow.Body;
import io.github.closureguard.flow.Flow;
import io.github.closureguard.flow.Frame;
import io.github.closureguard.flow.Moment;
import io.github.closureguard.flow.Op;
import io.github.closureguard.flow.Program;
import io.github.closureguard.flow.Timeline;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Keyword;
import java.util.ArrayList;
import java.util.List;

/** Finds where a copy is read back from a plain stream. */
final class Arrivals {
    private static final int MAX_DEPTH = 2;

    private final Program program;

    Arrivals(Flow flow) {
        program = flow.program;
    }

    /** The first calls after the hand-off, in this frame or in its helpers, that yield a deserialized object. */
    List<Moment> after(Moment handOff, Frame frame) {
        Timeline timeline = new Timeline(List.of());
        for (Op op : frame.body.ops) {
            if (op.kind == Op.Kind.CALL
                    && timeline.leads(handOff, new Moment(frame, op))
                    && !isAbove(handOff, frame, op)) {
                List<Moment> arrivals = new ArrayList<>();
                collect(new Moment(frame, op), 0, arrivals);
                if (!arrivals.isEmpty()) {
                    return arrivals;
                }
            }
        }
        return List.of();
    }

    private static boolean isAbove(Moment handOff, Frame frame, Op op) {
        for (Frame below = handOff.frame(); below != null; below = below.parent) {
            if (below.parent == frame && below.site == op) {
                return true;
            }
        }
        return false;
    }

    private void collect(Moment call, int depth, List<Moment> arrivals) {
        Op op = call.op();
        CallModel model = program.model(op);
        if (model.is(Keyword.ARRIVAL) && model.shipped().isEmpty()) {
            arrivals.add(call);
        }
        boolean mayYieldCopy = depth < MAX_DEPTH && !program.isLeaf(op.type()) && !program.isLibrary(op.owner());
        MethodInfo helper = mayYieldCopy ? program.hierarchy.method(op.owner(), op.name(), op.descriptor()) : null;
        Body body = helper == null || !helper.owner.checked ? null : program.body(helper);
        for (Op inner : body == null ? List.<Op>of() : body.ops) {
            if (body != null && inner.kind == Op.Kind.CALL) {
                collect(new Moment(call.frame().child(Frame.Entry.CALL, op, body, null), inner), depth + 1, arrivals);
            }
        }
    }
}
