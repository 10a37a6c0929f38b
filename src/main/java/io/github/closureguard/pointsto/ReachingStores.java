package io.github.closureguard.pointsto;

import io.github.closureguard.ir.Instruction;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Orders points across calls, with some points as obstacles: a later write of a field hides an earlier one. */
public final class ReachingStores {
    /** Has no obstacle. */
    public static final ReachingStores UNHINDERED = new ReachingStores(List.of());

    private static final BitSet NOTHING = new BitSet();

    private final Map<Context, BitSet> blocked = new HashMap<>();

    public ReachingStores(Collection<ProgramPoint> obstacles) {
        for (ProgramPoint obstacle : obstacles) {
            block(obstacle.context(), obstacle.instruction());
        }
    }

    /** For the changes to one object. In a loop, what comes after its allocation is done to another object. */
    static ReachingStores of(AbstractObject object, List<ProgramPoint> obstacles) {
        ReachingStores stores = new ReachingStores(obstacles);
        if (object.kind == AbstractObject.Kind.ALLOCATED && object.origin != null) {
            stores.block(object.origin.context(), object.origin.instruction());
        }
        return stores;
    }

    /** A call is an obstacle too if its method cannot return without passing one. */
    private void block(Context context, Instruction instruction) {
        if (instruction.index == Instruction.ENTRY || instruction.index == Instruction.EXIT) {
            return;
        }
        blocked.computeIfAbsent(context, f -> new BitSet()).set(instruction.index);
        boolean certain = (context.entry == Context.Entry.CALL || context.entry == Context.Entry.LAMBDA_CALL)
                && !context.isGuessed();
        if (context.parent != null && certain && !canReturn(context)) {
            block(context.parent, context.site);
        }
    }

    private boolean reaches(Context context, int from, int to) {
        return context.body.controlFlow.reaches(from, to, blocked.getOrDefault(context, NOTHING));
    }

    private boolean reaches(Context context, int from, boolean thrown, int to) {
        return thrown
                ? context.body.controlFlow.reachesAfterThrow(from, to, blocked.getOrDefault(context, NOTHING))
                : reaches(context, from, to);
    }

    /**
     * Whether {@code to} can come after {@code from} with no obstacle between. What a call does comes before the call's
     * own point. Of two unrelated trees either may run first, except that nothing comes before a birth.
     */
    public boolean leads(ProgramPoint from, ProgramPoint to) {
        Context early = from.context();
        Context late = to.context();
        if (early.root != late.root && late.root.entry == Context.Entry.BIRTH && early.root.self == late.root.self) {
            return false;
        }
        int earlyIndex = from.instruction().index;
        int lateIndex = to.instruction().index;
        // Whether the call that holds the early point can end only by throwing.
        boolean thrown = false;
        while (early != late) {
            if (early.depth >= late.depth) {
                boolean returns = reaches(early, earlyIndex, thrown, Instruction.EXIT);
                if (early.parent == null) {
                    return returns && reaches(late, Instruction.ENTRY, lateIndex);
                } else if (!returns && !reaches(early, earlyIndex, thrown, Instruction.THROW)) {
                    return false;
                }
                thrown = !returns;
                earlyIndex = early.site.index;
                early = early.parent;
            } else {
                if (late.parent == null || !reaches(late, Instruction.ENTRY, lateIndex)) {
                    return false;
                }
                lateIndex = late.site.index;
                late = late.parent;
            }
        }
        boolean inside = earlyIndex == lateIndex
                && early != from.context()
                && (late == to.context() || isAfter(to.context(), late));
        return (inside && !thrown) || reaches(early, earlyIndex, thrown, lateIndex);
    }

    /** Whether the context descends from {@code ancestor} by a hook, which runs once the call at its site is done. */
    private static boolean isAfter(Context context, Context ancestor) {
        Context top = context;
        while (top.parent != null && top.parent != ancestor) {
            top = top.parent;
        }
        return top.entry == Context.Entry.HOOK || top.entry == Context.Entry.WORKER;
    }

    /** Whether the context's method can return with no obstacle on the way. */
    boolean canReturn(Context context) {
        return reaches(context, Instruction.ENTRY, Instruction.EXIT);
    }

    /** Whether the point can be reached from the start of its tree with no obstacle on the way. */
    public boolean isReachable(ProgramPoint point) {
        int index = point.instruction().index;
        for (Context context = point.context(); context != null; context = context.parent) {
            if (!reaches(context, Instruction.ENTRY, index)) {
                return false;
            }
            index = context.site.index;
        }
        return true;
    }
}
