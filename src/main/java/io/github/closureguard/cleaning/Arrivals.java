package io.github.closureguard.cleaning;

import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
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
import org.jspecify.annotations.Nullable;

/** Finds where a copy is read back from a plain stream. */
final class Arrivals {
    private static final int MAX_DEPTH = 1;

    private final Program program;

    Arrivals(Flow flow) {
        program = flow.program;
    }

    /** The first calls after the hand-off, in this frame or in its helpers, that yield a deserialized object. */
    List<Moment> after(Moment handOff, Frame frame) {
        Timeline timeline = new Timeline(List.of());
        for (Op op : frame.body.ops) {
            if (op.kind == Op.Kind.CALL
                    && mayRead(op, 0)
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

    private boolean mayRead(Op call, int depth) {
        return program.model(call).is(Keyword.ARRIVAL) || helper(call, depth) != null;
    }

    /** The checked method that the call names, if that reads an object from a stream. */
    private @Nullable MethodInfo helper(Op call, int depth) {
        boolean mayYieldCopy =
                depth < MAX_DEPTH && program.checked(call.owner()) != null && !program.isLeaf(call.type());
        MethodInfo helper = mayYieldCopy ? program.named(call) : null;
        for (Reference reference : helper == null ? List.<Reference>of() : helper.references()) {
            if (reference.isCall()
                    && program.models
                            .call(reference.owner(), reference.name(), reference.descriptor())
                            .is(Keyword.ARRIVAL)) {
                return helper;
            }
        }
        return null;
    }

    private void collect(Moment call, int depth, List<Moment> arrivals) {
        Op op = call.op();
        CallModel model = program.model(op);
        if (model.is(Keyword.ARRIVAL) && model.shipped().isEmpty()) {
            arrivals.add(call);
        }
        MethodInfo helper = helper(op, depth);
        for (Site inner : helper == null ? List.<Site>of() : program.sites(helper)) {
            if (inner.op().kind == Op.Kind.CALL) {
                collect(
                        new Moment(call.frame().child(Frame.Entry.CALL, op, inner.body(), null), inner.op()),
                        depth + 1,
                        arrivals);
            }
        }
    }
}
