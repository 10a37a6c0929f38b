package io.github.closureguard.cleaning;

import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.flow.Flow;
import io.github.closureguard.flow.Frame;
import io.github.closureguard.flow.Moment;
import io.github.closureguard.flow.Op;
import io.github.closureguard.flow.Program;
import io.github.closureguard.flow.Site;
import io.github.closureguard.flow.Timeline;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Keyword;
import java.util.ArrayList;
import java.util.List;

/** Finds where a copy is read back from a plain stream. */
final class Arrivals {

    private final Program program;

    Arrivals(Flow flow) {
        program = flow.program;
    }

    /** The first calls after the hand-off, in this frame or in its helpers, that yield a deserialized object. */
    List<Moment> after(Moment handOff, Frame frame) {
        for (Op op : program.callGraph.streamReads(frame.body)) {
            if (Timeline.UNHINDERED.leads(handOff, new Moment(frame, op)) && !isAbove(handOff, frame, op)) {
                List<Moment> arrivals = arrivals(new Moment(frame, op));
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

    /** The call itself, and those in the helper that it names. */
    private List<Moment> arrivals(Moment call) {
        List<Moment> arrivals = new ArrayList<>();
        if (yieldsCopy(call.op())) {
            arrivals.add(call);
        }
        MethodInfo helper = program.callGraph.streamReader(call.op());
        for (Site inner : helper == null ? List.<Site>of() : program.sites(helper)) {
            if (inner.op().kind == Op.Kind.CALL && yieldsCopy(inner.op())) {
                arrivals.add(
                        new Moment(call.frame().child(Frame.Entry.CALL, call.op(), inner.body(), null), inner.op()));
            }
        }
        return arrivals;
    }

    private boolean yieldsCopy(Op call) {
        CallModel model = program.model(call);
        return model.is(Keyword.ARRIVAL) && model.shipped().isEmpty();
    }
}
