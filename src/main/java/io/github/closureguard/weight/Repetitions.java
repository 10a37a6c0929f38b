package io.github.closureguard.weight;

import io.github.closureguard.ir.ControlFlowGraph;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Length;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How often an instruction runs, by the loops, branches and library callbacks around it. */
final class Repetitions {
    private final PointsToSolver solver;
    private final Lengths lengths;

    Repetitions(PointsToSolver solver, Lengths lengths) {
        this.solver = solver;
        this.lengths = lengths;
    }

    /**
     * The runs of a point for one run of {@code start}.
     *
     * @param end only the runs before it count; null if the point is known to run
     */
    Count between(@Nullable ProgramPoint start, ProgramPoint point, @Nullable ProgramPoint end) {
        Count times = Count.ONE;
        for (ProgramPoint at = point; at != null; at = at.caller()) {
            Context context = at.context();
            Instruction from = within(context, start);
            times = times.times(
                    inMethod(at, from, within(context, end), end == null && (from != null || context.parent == null)));
            if (from != null) {
                break;
            }
            times = times.times(entries(context));
        }
        return times;
    }

    /** The instruction of this context under which a point runs; null if it runs elsewhere. */
    private static @Nullable Instruction within(Context context, @Nullable ProgramPoint point) {
        ProgramPoint at = point;
        while (at != null && at.context() != context) {
            at = at.caller();
        }
        return at == null ? null : at.instruction();
    }

    private Count entries(Context context) {
        ProgramPoint call = context.parent == null ? null : new ProgramPoint(context.parent, context.site);
        if (call == null || context.entry == Context.Entry.CALL || context.entry == Context.Entry.LAMBDA_CALL) {
            return context.isGuess() ? Count.ONE.downTo(0) : Count.ONE;
        } else if (context.entry != Context.Entry.CALLBACK) {
            return Count.UNKNOWN;
        }
        Length length = Lengths.model(solver.program, call.instruction());
        Count modelled = length != null && length.elements() == Length.Elements.OTHER ? lengths.byModel(call) : null;
        if (modelled != null) {
            return modelled;
        }
        Count elements = lengths.ofOperand(call, 0);
        return solver.program.linker.model(call.instruction()).is(Keyword.VISITS) ? elements : elements.downTo(0);
    }

    private Count inMethod(ProgramPoint at, @Nullable Instruction from, @Nullable Instruction to, boolean runs) {
        ControlFlowGraph flow = at.context().body.controlFlow;
        Instruction inner = at.instruction();
        if (inner == from || inner.index < 0) {
            return Count.ONE;
        }
        BitSet heads = from == null ? new BitSet() : Loop.with(new BitSet(), from);
        Count times = Count.ONE;
        for (Loop loop : flow.reaches(inner.index, inner.index, heads) ? loopsAround(at, heads) : List.<Loop>of()) {
            boolean endsFirst = to == null || !flow.reaches(to.index, loop.test().index, loop.starts());
            times = times.times(
                    endsFirst && loop.alwaysRuns(inner, flow)
                            ? loop.rounds()
                            : loop.rounds().downTo(0));
            heads = Loop.with(heads, loop.test());
            inner = loop.test();
        }
        if (flow.reaches(at.instruction().index, at.instruction().index, heads)
                || (inner != at.instruction() && isRestarted(at, inner, from))) {
            times = times.times(Count.UNKNOWN);
        }
        boolean skippable = !runs
                && inner != to
                && flow.reaches(
                        from == null ? Instruction.ENTRY : from.index,
                        to == null ? Instruction.EXIT : to.index,
                        Loop.with(new BitSet(), inner));
        return skippable ? times.downTo(0) : times;
    }

    /** Whether a loop of unknown length lies around the outermost known one. */
    private boolean isRestarted(ProgramPoint at, Instruction test, @Nullable Instruction from) {
        Loop loop = Loop.around(at.instruction(), new ProgramPoint(at.context(), test), solver.program, lengths);
        int start = loop == null ? -1 : loop.starts().nextSetBit(0);
        BitSet anew = from == null ? new BitSet() : Loop.with(new BitSet(), from);
        return start >= 0 && at.context().body.controlFlow.reaches(start, start, anew);
    }

    /** The innermost first. A loop that also runs one of the blocked instructions is left out. */
    private List<Loop> loopsAround(ProgramPoint at, BitSet blocked) {
        ControlFlowGraph flow = at.context().body.controlFlow;
        List<Loop> loops = new ArrayList<>();
        for (Instruction branch : at.context().body.branches) {
            Loop loop = flow.reaches(at.instruction().index, branch.index, blocked)
                            && flow.reaches(branch.index, at.instruction().index, blocked)
                    ? Loop.around(at.instruction(), new ProgramPoint(at.context(), branch), solver.program, lengths)
                    : null;
            // A second test of the same counter is an `if`.
            if (loop != null && loops.stream().noneMatch(other -> other.starts().equals(loop.starts()))) {
                loops.add(loop);
            }
        }
        loops.sort(Comparator.comparingInt(loop -> -loop.starts().length()));
        return loops;
    }

    /** For a call that boxes the counter of a loop: how many numbers that gives. Else zero. */
    long distinctBoxes(ProgramPoint call) {
        Instruction boxing = call.instruction();
        boolean boxes = boxing.kind == Instruction.Kind.CALL
                && boxing.operandCount() == 1
                && boxing.descriptor().startsWith("(I)")
                && Lengths.model(solver.program, boxing) != null;
        return boxes ? valuesOfCounter(call, 0) : 0;
    }

    /** How many values an operand takes as the counter of a loop; zero if it is none. */
    long valuesOfCounter(ProgramPoint user, int position) {
        for (Loop loop : loopsAround(user, new BitSet())) {
            if (loop.test().operand(0).equals(user.instruction().operand(position))) {
                return loop.rounds().least();
            }
        }
        return 0;
    }
}
