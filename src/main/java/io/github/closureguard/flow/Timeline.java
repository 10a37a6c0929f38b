package io.github.closureguard.flow;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Orders moments across calls, with some moments as obstacles: a later write of a field hides an earlier one. */
public final class Timeline {
    /** Has no obstacle. */
    public static final Timeline UNHINDERED = new Timeline(List.of());

    private static final BitSet NOTHING = new BitSet();

    private final Map<Frame, BitSet> blocked = new HashMap<>();

    public Timeline(Collection<Moment> obstacles) {
        for (Moment obstacle : obstacles) {
            block(obstacle.frame(), obstacle.op());
        }
    }

    /** For the changes to one object. In a loop, what comes after its allocation is done to another object. */
    static Timeline of(Value object, List<Moment> obstacles) {
        Timeline timeline = new Timeline(obstacles);
        if (object.kind == Value.Kind.ALLOCATED && object.origin != null) {
            timeline.block(object.origin.frame(), object.origin.op());
        }
        return timeline;
    }

    /** A call is an obstacle too if its method cannot return without passing one. */
    private void block(Frame frame, Op op) {
        if (op.index == Op.ENTRY || op.index == Op.EXIT) {
            return;
        }
        blocked.computeIfAbsent(frame, f -> new BitSet()).set(op.index);
        boolean certain =
                (frame.entry == Frame.Entry.CALL || frame.entry == Frame.Entry.LAMBDA_CALL) && !frame.isGuessed();
        if (frame.parent != null && certain && !canReturn(frame)) {
            block(frame.parent, frame.site);
        }
    }

    private boolean reaches(Frame frame, int from, int to) {
        return frame.body.controlFlow.reaches(from, to, blocked.getOrDefault(frame, NOTHING));
    }

    private boolean reaches(Frame frame, int from, boolean thrown, int to) {
        return thrown
                ? frame.body.controlFlow.reachesAfterThrow(from, to, blocked.getOrDefault(frame, NOTHING))
                : reaches(frame, from, to);
    }

    /**
     * Whether {@code to} can come after {@code from} with no obstacle between. What a call does comes before the call's
     * own moment. Of two unrelated trees either may run first, except that nothing comes before a birth.
     */
    public boolean leads(Moment from, Moment to) {
        Frame early = from.frame();
        Frame late = to.frame();
        if (early.root != late.root && late.root.entry == Frame.Entry.BIRTH && early.root.self == late.root.self) {
            return false;
        }
        int earlyIndex = from.op().index;
        int lateIndex = to.op().index;
        // Whether the call that holds the early moment can end only by throwing.
        boolean thrown = false;
        while (early != late) {
            if (early.depth >= late.depth) {
                boolean returns = reaches(early, earlyIndex, thrown, Op.EXIT);
                if (early.parent == null) {
                    return returns && reaches(late, Op.ENTRY, lateIndex);
                } else if (!returns && !reaches(early, earlyIndex, thrown, Op.THROW)) {
                    return false;
                }
                thrown = !returns;
                earlyIndex = early.site.index;
                early = early.parent;
            } else {
                if (late.parent == null || !reaches(late, Op.ENTRY, lateIndex)) {
                    return false;
                }
                lateIndex = late.site.index;
                late = late.parent;
            }
        }
        boolean inside =
                earlyIndex == lateIndex && early != from.frame() && (late == to.frame() || isAfter(to.frame(), late));
        return (inside && !thrown) || reaches(early, earlyIndex, thrown, lateIndex);
    }

    /** Whether the frame descends from {@code ancestor} by a hook, which runs once the call at its site is done. */
    private static boolean isAfter(Frame frame, Frame ancestor) {
        Frame top = frame;
        while (top.parent != null && top.parent != ancestor) {
            top = top.parent;
        }
        return top.entry == Frame.Entry.HOOK || top.entry == Frame.Entry.WORKER;
    }

    /** Whether the frame's method can return with no obstacle on the way. */
    boolean canReturn(Frame frame) {
        return reaches(frame, Op.ENTRY, Op.EXIT);
    }

    /** Whether the moment can be reached from the start of its tree with no obstacle on the way. */
    public boolean isReachable(Moment moment) {
        int index = moment.op().index;
        for (Frame frame = moment.frame(); frame != null; frame = frame.parent) {
            if (!reaches(frame, Op.ENTRY, index)) {
                return false;
            }
            index = frame.site.index;
        }
        return true;
    }
}
