package io.github.closureguard.pointsto;

import io.github.closureguard.ir.ControlFlowGraph;
import io.github.closureguard.ir.Instruction;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Tells which points can follow which, across calls, with some as obstacles: a later store hides an earlier one. */
public final class ReachingStores {

    private static final BitSet NOTHING = new BitSet();

    private final Branches branches;
    private final Map<Context, ControlFlowGraph> pruned = new HashMap<>(0);
    private final Map<Context, BitSet> blocked = new HashMap<>();

    /** For each call, the runs of its possible targets that cannot return without passing an obstacle. */
    private final Map<ProgramPoint, Set<Context>> blockedRuns = new HashMap<>(0);

    public ReachingStores(PointsToSolver solver, Collection<ProgramPoint> obstacles) {
        this(solver, obstacles, Map.of());
    }

    /** @param decided branches that go one way on the paths that are asked about, besides those of each context */
    public ReachingStores(
            PointsToSolver solver,
            Collection<ProgramPoint> obstacles,
            Map<Context, Map<Instruction, Boolean>> decided) {
        branches = solver.branches;
        for (Map.Entry<Context, Map<Instruction, Boolean>> jumps : decided.entrySet()) {
            pruned.put(jumps.getKey(), branches.controlFlow(jumps.getKey()).given(jumps.getValue()));
        }
        for (ProgramPoint obstacle : obstacles) {
            block(obstacle.context(), obstacle.instruction());
        }
    }

    /** Makes the object's allocation an obstacle: in a loop, what comes after that is done to another object. */
    ReachingStores forOne(AbstractObject object) {
        if (object.kind == AbstractObject.Kind.ALLOCATED && object.origin != null) {
            block(object.origin.context(), object.origin.instruction());
        }
        return this;
    }

    /** A call is an obstacle too if none of its targets can return without passing one. */
    private void block(Context context, Instruction instruction) {
        if (instruction.index == Instruction.ENTRY || instruction.index == Instruction.EXIT) {
            return;
        }
        BitSet obstacles = blocked.computeIfAbsent(context, unknown -> new BitSet());
        obstacles.set(instruction.index);
        boolean called = context.entry == Context.Entry.CALL || context.entry == Context.Entry.LAMBDA_CALL;
        if (context.parent == null || !called || canReturn(context)) {
            return;
        }
        if (context.alternatives > 1) {
            Set<Context> runs =
                    blockedRuns.computeIfAbsent(new ProgramPoint(context.parent, context.site), _ -> new HashSet<>());
            runs.add(context);
            if (runs.size() < context.alternatives) {
                return;
            }
        }
        if (!blocked.getOrDefault(context.parent, NOTHING).get(context.site.index)) {
            block(context.parent, context.site);
        }
    }

    private ControlFlowGraph controlFlow(Context context) {
        ControlFlowGraph own = pruned.get(context);
        return own != null ? own : branches.controlFlow(context);
    }

    private boolean reaches(Context context, int from, int to) {
        return controlFlow(context).reaches(from, to, blocked.getOrDefault(context, NOTHING));
    }

    private boolean reaches(Context context, int from, boolean thrown, int to) {
        return thrown
                ? controlFlow(context).reachesAfterThrow(from, to, blocked.getOrDefault(context, NOTHING))
                : reaches(context, from, to);
    }

    /**
     * Whether {@code to} can come after {@code from} with no obstacle between. What a call does comes before the call's
     * own point. Of two unrelated trees either may run first, except that the
     * constructor of an untraced object runs before all else.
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
