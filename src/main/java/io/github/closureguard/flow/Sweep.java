package io.github.closureguard.flow;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A write to each element of a container, by a loop or a library's callback. The code has a way round such a write, but
 * only for an empty container, and the object that is asked about is in it.
 */
final class Sweep {
    private static final Timeline UNHINDERED = new Timeline(List.of());

    private final Moment write;
    /** Has the loop, or the call that takes the callback, as its obstacle. */
    private final Timeline avoiding;

    private Sweep(Moment write, List<Moment> loop) {
        this.write = write;
        avoiding = new Timeline(loop);
    }

    /** Those of the writes of one field that may hide another. */
    static List<Sweep> among(Program program, List<Moment> writes) {
        List<Sweep> sweeps = new ArrayList<>(0);
        for (Moment write : writes.size() > 1 ? writes : List.<Moment>of()) {
            Sweep sweep = of(program, write);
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

    /** Null for a write to anything but an element, and for one that only some elements get. */
    private static @Nullable Sweep of(Program program, Moment write) {
        Moment element = receiverOf(write);
        if (element == null) {
            return null;
        }
        Frame frame = element.frame();
        Op maker = element.op();
        Timeline unwritten = new Timeline(List.of(write));
        if (maker.kind == Op.Kind.PARAMETER && frame.entry == Frame.Entry.CALLBACK && frame.parent != null) {
            return unwritten.canReturn(frame) ? null : new Sweep(write, List.of(new Moment(frame.parent, frame.site)));
        }
        boolean fetches =
                maker.kind == Op.Kind.LOAD_ELEMENT || (maker.kind == Op.Kind.CALL && program.isLibrary(maker.owner));
        List<Moment> loop = fetches && !unwritten.leads(element, element) ? loopRound(element) : List.of();
        return loop.isEmpty() ? null : new Sweep(write, loop);
    }

    /** The instructions of the loop that a moment is in; empty if it is in none. */
    private static List<Moment> loopRound(Moment inside) {
        List<Moment> loop = new ArrayList<>();
        for (Op op : UNHINDERED.leads(inside, inside) ? inside.frame().body.ops : List.<Op>of()) {
            Moment moment = new Moment(inside.frame(), op);
            if (UNHINDERED.leads(inside, moment) && UNHINDERED.leads(moment, inside)) {
                loop.add(moment);
            }
        }
        return loop;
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
                && !UNHINDERED.leads(write, earlier)
                && !UNHINDERED.leads(later, write);
    }
}
