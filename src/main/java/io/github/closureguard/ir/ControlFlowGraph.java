package io.github.closureguard.ir;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Which instructions of a method can follow which. A search takes a straight run of instructions in one step. */
public final class ControlFlowGraph {
    private static final int[] NOWHERE = {};

    private final int size;

    /** Where each instruction jumps to, and where its exceptions are caught. */
    private final int[][] jumps;

    private final int[][] handlers;
    private final BitSet targets = new BitSet();

    private final BitSet noFallThrough = new BitSet();
    private final BitSet returns = new BitSet();
    private final BitSet throwing = new BitSet();

    /** The instructions that end a straight run. */
    private final BitSet ends = new BitSet();

    ControlFlowGraph(MethodNode method) {
        InsnList code = method.instructions;
        size = code.size();
        jumps = new int[size][];
        Arrays.fill(jumps, NOWHERE);
        handlers = jumps.clone();
        int index = 0;
        for (AbstractInsnNode instruction = code.getFirst(); instruction != null; instruction = instruction.getNext()) {
            int opcode = instruction.getOpcode();
            if (instruction instanceof JumpInsnNode jump) {
                link(jumps, index, code.indexOf(jump.label));
            } else if (instruction instanceof TableSwitchInsnNode table) {
                link(index, code, table.dflt, table.labels);
            } else if (instruction instanceof LookupSwitchInsnNode lookup) {
                link(index, code, lookup.dflt, lookup.labels);
            }
            if (opcode == Opcodes.GOTO
                    || opcode == Opcodes.ATHROW
                    || (opcode >= Opcodes.RET && opcode <= Opcodes.RETURN)) {
                noFallThrough.set(index);
                throwing.set(index, opcode == Opcodes.ATHROW);
                returns.set(index, opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN);
            }
            index++;
        }
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            for (int i = code.indexOf(block.start); i < code.indexOf(block.end); i++) {
                if (mayThrow(code.get(i).getOpcode())) {
                    link(handlers, i, code.indexOf(block.handler));
                }
            }
        }
        ends.or(noFallThrough);
    }

    /** The failures of linking and of the JVM itself, and a write to a field of null, are left out. */
    private static boolean mayThrow(int opcode) {
        return (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD)
                || (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE)
                || (opcode >= Opcodes.IDIV && opcode <= Opcodes.DREM)
                || (opcode >= Opcodes.GETSTATIC
                        && opcode <= Opcodes.MULTIANEWARRAY
                        && opcode != Opcodes.PUTFIELD
                        && opcode != Opcodes.PUTSTATIC);
    }

    private void link(int from, InsnList code, LabelNode otherwise, List<LabelNode> cases) {
        link(jumps, from, code.indexOf(otherwise));
        for (LabelNode label : cases) {
            link(jumps, from, code.indexOf(label));
        }
    }

    private void link(int[][] successors, int from, int to) {
        ends.set(from);
        targets.set(to);
        successors[from] = Arrays.copyOf(successors[from], successors[from].length + 1);
        successors[from][successors[from].length - 1] = to;
    }

    int[] jumpsFrom(int instruction) {
        return jumps[instruction];
    }

    int[] handlersOf(int instruction) {
        return handlers[instruction];
    }

    /** Takes away the other way out of a conditional jump. */
    void decide(int instruction, boolean taken) {
        if (taken) {
            noFallThrough.set(instruction);
        } else {
            jumps[instruction] = NOWHERE;
        }
    }

    boolean fallsThrough(int instruction) {
        return !noFallThrough.get(instruction);
    }

    /** Whether a jump or an exception leads to it. */
    boolean isTarget(int instruction) {
        return targets.get(instruction);
    }

    /** The instructions that can run, given for some conditional jumps whether they are taken. */
    BitSet runnable(Map<Integer, Boolean> taken) {
        BitSet runnable = new BitSet();
        Starts starts = new Starts();
        for (int start = 0; start >= 0; start = starts.next()) {
            int end = ends.nextSetBit(start);
            if (end >= 0) {
                runnable.set(start, end + 1);
                Boolean isTaken = taken.get(end);
                starts.addAfter(end, isTaken == null || !isTaken, isTaken == null || isTaken);
            }
        }
        return runnable;
    }

    /** Whether {@code to} can run after {@code from} with none of the blocked instructions in between. */
    public boolean reaches(int from, int to, BitSet blocked) {
        if (from == Instruction.EXIT || to == Instruction.ENTRY) {
            return false;
        }
        Starts starts = new Starts();
        if (from == Instruction.ENTRY) {
            starts.add(0);
        } else {
            starts.addAfter(from, true, true);
        }
        return search(starts, to, blocked);
    }

    /** The same, if {@code from} throws. */
    public boolean reachesAfterThrow(int from, int to, BitSet blocked) {
        if (from == Instruction.ENTRY || from == Instruction.EXIT) {
            return false;
        }
        Starts starts = new Starts();
        starts.addAfter(from, false, false);
        return (to == Instruction.THROW && handlers[from].length == 0) || search(starts, to, blocked);
    }

    private boolean search(Starts starts, int to, BitSet blocked) {
        BitSet exits = to == Instruction.EXIT ? returns : to == Instruction.THROW ? throwing : null;
        for (int start = starts.next(); start >= 0; start = starts.next()) {
            int end = ends.nextSetBit(start);
            int obstacle = blocked.nextSetBit(start);
            boolean clear = obstacle < 0 || obstacle > end;
            int last = clear ? end : obstacle;
            if (last >= 0 && (exits != null ? exits.get(last) : start <= to && to <= last)) {
                return true;
            }
            if (clear && end >= 0) {
                starts.addAfter(end, true, true);
            }
        }
        return false;
    }

    /** The runs that a search has yet to take, each once, the earliest first. */
    private final class Starts {
        private final BitSet seen = new BitSet(size);
        private final BitSet open = new BitSet(size);

        void add(int start) {
            if (!seen.get(start)) {
                seen.set(start);
                open.set(start);
            }
        }

        void addAfter(int instruction, boolean mayFallThrough, boolean mayJump) {
            if (mayFallThrough && !noFallThrough.get(instruction)) {
                add(instruction + 1);
            }
            for (int target : mayJump ? jumps[instruction] : NOWHERE) {
                add(target);
            }
            for (int handler : handlers[instruction]) {
                add(handler);
            }
        }

        /** Negative if none is left. */
        int next() {
            int start = open.nextSetBit(0);
            if (start >= 0) {
                open.clear(start);
            }
            return start;
        }
    }
}
