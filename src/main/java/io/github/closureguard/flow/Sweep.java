package io.github.closureguard.flow;

import io.github.closureguard.classes.Types;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Keyword;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A write to each element of a container, by a loop or a library's callback. The code has a way round such a write, but
 * only for an empty container, and the object that is asked about is in it.
 */
final class Sweep {
    private final Moment write;
    /** Its obstacle is the loop's test for more elements, or the call that takes the callback. */
    private final Timeline avoiding;

    private Sweep(Moment write, List<Moment> obstacles) {
        this.write = write;
        avoiding = new Timeline(obstacles);
    }

    /** Those of the writes of one object's field that may hide another. */
    static List<Sweep> among(Flow flow, Value object, List<Moment> writes) {
        List<Sweep> sweeps = new ArrayList<>(0);
        for (Moment write : writes.size() > 1 ? writes : List.<Moment>of()) {
            Sweep sweep = of(flow, object, write);
            if (sweep != null) {
                sweeps.add(sweep);
            }
        }
        return sweeps;
    }

    /** Whether one of them runs, whole, on every way from a write to a later moment. */
    static boolean anyHides(List<Sweep> sweeps, Moment earlier, Moment later) {
        for (Sweep sweep : sweeps) {
            if (sweep.hides(earlier, later)) {
                return true;
            }
        }
        return false;
    }

    /** Null unless every element gets the write, and the object is one of them. */
    private static @Nullable Sweep of(Flow flow, Value object, Moment write) {
        Moment element = receiverOf(write);
        if (element == null) {
            return null;
        }
        Frame frame = element.frame();
        Op maker = element.op();
        if (maker.kind == Op.Kind.PARAMETER && frame.entry == Frame.Entry.CALLBACK && frame.parent != null) {
            Moment call = new Moment(frame.parent, frame.site);
            return goesThrough(flow, call, object) && !new Timeline(List.of(write)).canReturn(frame)
                    ? new Sweep(write, List.of(call))
                    : null;
        }
        if (!maker.hasReceiver()
                || maker.operands[0].length != 1
                || !goesThrough(flow, new Moment(frame, maker.operands[0][0]), object)
                || new Timeline(List.of(write)).leads(element, element)) {
            return null;
        }
        List<Moment> testsForMore = new ArrayList<>();
        for (Op user : maker.operands[0][0].users) {
            if (user.type.equals("boolean")) {
                testsForMore.add(new Moment(frame, user));
            }
        }
        Sweep sweep = new Sweep(write, testsForMore);
        boolean mayBreak = sweep.avoiding.leads(element, new Moment(frame, frame.body.exit));
        return mayBreak ? null : sweep;
    }

    /** Whether the call goes through all of one container, which has the object in it. */
    private static boolean goesThrough(Flow flow, Moment call, Value object) {
        if (!call.op().hasReceiver() || !flow.program.model(call.op()).is(Keyword.VISITS)) {
            return false;
        }
        List<Value> containers = flow.operand(call.frame(), call.op(), 0);
        if (containers.size() != 1 || mayBePartOfAnother(flow, containers.get(0))) {
            return false;
        }
        for (Value element : flow.contents.slot(containers, Effect.ELEMENT, call)) {
            if (element.identity == object.identity) {
                return true;
            }
        }
        return false;
    }

    /** The models let what {@code filter} or {@code subList} yields hold all that the original does. */
    private static boolean mayBePartOfAnother(Flow flow, Value container) {
        Op made = container.kind == Value.Kind.MODELLED && container.origin != null ? container.origin.op() : null;
        return made != null
                && made.operands.length > 0
                && (container.holder != null
                        ? container.holder.kind != Value.Kind.SINGLETON
                        : !Types.isArray(made.operands[0][0].type)
                                && flow.program.models.is(made.operands[0][0].type, Keyword.CONTAINER));
    }

    /** Where the object that is written to comes into sight, before casts and calls of setters. */
    private static @Nullable Moment receiverOf(Moment write) {
        Frame frame = write.frame();
        Op[] makers = write.op().operands[0];
        while (makers.length == 1) {
            Op maker = makers[0];
            if (maker.kind == Op.Kind.CAST) {
                makers = maker.operands[0];
            } else if (maker.kind == Op.Kind.PARAMETER && frame.entry == Frame.Entry.CALL && frame.parent != null) {
                makers = frame.site.operands[maker.position()];
                frame = frame.parent;
            } else {
                return new Moment(frame, maker);
            }
        }
        return null;
    }

    private boolean hides(Moment earlier, Moment later) {
        return !earlier.equals(write)
                && !avoiding.leads(earlier, later)
                && !Timeline.UNHINDERED.leads(write, earlier)
                && !Timeline.UNHINDERED.leads(later, write);
    }
}
