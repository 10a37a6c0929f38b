package io.github.closureguard.weight;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.Types;
import io.github.closureguard.ir.ControlFlowGraph;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.pointsto.ProgramPoint;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * A loop whose test tells how often it runs: one that counts up by one, or that asks an iterator or a source of data.
 *
 * @param staysByJump whether the test jumps to go round again
 * @param starts the instructions that begin a new run of the loop
 */
record Loop(Instruction test, boolean staysByJump, BitSet starts, Count rounds) {
    /** Null if the branch is no such test of a loop around the instruction. */
    static @Nullable Loop around(Instruction inside, ProgramPoint branch, Program program, Lengths lengths) {
        Instruction test = branch.instruction();
        ControlFlowGraph flow = branch.context().body.controlFlow;
        Instruction asked = test.kind == Instruction.Kind.TEST ? test.onlyMaker(0) : null;
        boolean asks = asked != null && Lengths.model(program, asked) != null && isQuestion(asked);
        Instruction step = asks ? null : stepOf(test);
        BitSet starts = new BitSet();
        if (asked != null && asks && asked.hasReceiver()) {
            asked.operand(0).forEach(maker -> block(starts, maker));
        } else if (step != null) {
            block(starts, startOf(test, step));
        } else {
            return null;
        }
        if (!flow.reaches(test.index, inside.index, starts) || !flow.reaches(inside.index, test.index, starts)) {
            return null;
        } else if (step == null) {
            Count rounds = lengths.ofOperand(branch, 0);
            return new Loop(test, test.jumpsIfDefault(false), starts, rounds);
        }
        int opcode = test.opcode();
        Count rounds = startOf(test, step).constant() instanceof Integer first
                        && startOf(test, step).kind == Instruction.Kind.CONSTANT
                ? Count.between(
                        Count.of(first),
                        lengths.ofOperand(branch, 1),
                        opcode == Opcodes.IF_ICMPLE || opcode == Opcodes.IF_ICMPGT)
                : Count.UNKNOWN;
        boolean oncePerRound = !flow.reaches(step.index, step.index, with(starts, test))
                && !flow.reaches(test.index, test.index, with(starts, step));
        return new Loop(
                test,
                opcode == Opcodes.IF_ICMPLT || opcode == Opcodes.IF_ICMPLE,
                starts,
                oncePerRound ? rounds : Count.ofData(rounds.data()));
    }

    /** As {@code hasNext} and {@code readLine} are, and {@code size} is not. */
    private static boolean isQuestion(Instruction call) {
        return call.type().equals("boolean") || call.type().equals(Types.STRING);
    }

    /** The instruction that adds one to the counter which the branch compares with a limit; null if there is none. */
    private static @Nullable Instruction stepOf(Instruction test) {
        if (test.opcode() < Opcodes.IF_ICMPLT
                || test.opcode() > Opcodes.IF_ICMPLE
                || test.operand(0).size() != 2) {
            return null;
        }
        for (Instruction maker : test.operand(0)) {
            Instruction amount = maker.opcode() == Opcodes.IADD ? maker.onlyMaker(1) : maker;
            if ((maker.opcode() == Opcodes.IINC || maker.opcode() == Opcodes.IADD)
                    && amount != null
                    && amount.kind != Instruction.Kind.PARAMETER
                    && Integer.valueOf(1).equals(amount.constant())
                    && maker.operand(0).equals(test.operand(0))) {
                return maker;
            }
        }
        return null;
    }

    private static Instruction startOf(Instruction test, Instruction step) {
        return test.operand(0).get(test.maker(0) == step ? 1 : 0);
    }

    /** Whether each round runs the instruction, and only the test ends the loop. */
    boolean alwaysRuns(Instruction inside, ControlFlowGraph flow) {
        ControlFlowGraph staying = flow.given(Map.of(test, staysByJump));
        return !staying.reaches(test.index, test.index, with(starts, inside))
                && !staying.reaches(test.index, Instruction.EXIT, new BitSet());
    }

    static BitSet with(BitSet blocked, Instruction more) {
        BitSet both = (BitSet) blocked.clone();
        block(both, more);
        return both;
    }

    private static void block(BitSet blocked, Instruction instruction) {
        if (instruction.index >= 0 && instruction.index < Instruction.THROW) {
            blocked.set(instruction.index);
        }
    }
}
