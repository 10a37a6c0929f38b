package io.github.closureguard.ir;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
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

    private final Map<BitSet, Map<Integer, BitSet>> searches = new ConcurrentHashMap<>(2);
    private final Map<Map<Instruction, Boolean>, ControlFlowGraph> variants = new ConcurrentHashMap<>(0);
    private final Map<Instruction, Boolean> loopEnds = new ConcurrentHashMap<>(0);
    private boolean hasLoop;
    private volatile @Nullable BitSet runnable;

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
        hasLoop |= to <= from;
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

    /** The instructions that can run if one branch never jumps, or if it never falls through. */
    BitSet runnableWithout(int branch, boolean jump) {
        BitSet reached = new BitSet();
        Starts starts = new Starts();
        for (int start = 0; start >= 0; start = starts.next()) {
            int end = ends.nextSetBit(start);
            if (end >= 0) {
                reached.set(start, end + 1);
                starts.addAfter(end, end != branch || jump, end != branch || !jump);
            }
        }
        return reached;
    }

    /** Whether {@code to} can run after {@code from} with none of the blocked instructions in between. */
    public boolean reaches(int from, int to, BitSet blocked) {
        return from != Instruction.EXIT
                && to != Instruction.ENTRY
                && (runsStraight(from, to, blocked)
                        || reachable(from, false, blocked).get(bitOf(to)));
    }

    /** Whether the straight run after {@code from} gets there, which spares most questions a search. */
    private boolean runsStraight(int from, int to, BitSet blocked) {
        int end = from == Instruction.ENTRY || fallsThrough(from) ? ends.nextSetBit(from + 1) : -1;
        int last = to == Instruction.EXIT && end >= 0 && returns.get(end) ? end : to;
        int obstacle = blocked.nextSetBit(from + 1);
        return from < last && last <= end && (obstacle < 0 || obstacle >= last);
    }

    /** The same, if {@code from} throws. */
    public boolean reachesAfterThrow(int from, int to, BitSet blocked) {
        if (from == Instruction.ENTRY || from == Instruction.EXIT || to == Instruction.ENTRY) {
            return false;
        }
        return (to == Instruction.THROW && handlers[from].length == 0)
                || reachable(from, true, blocked).get(bitOf(to));
    }

    private int bitOf(int instruction) {
        return instruction == Instruction.EXIT ? size : instruction == Instruction.THROW ? size + 1 : instruction;
    }

    /** Each context of a method asks the same few questions, so the answers are kept. */
    private BitSet reachable(int from, boolean thrown, BitSet blocked) {
        Map<Integer, BitSet> byStart = searches.get(blocked);
        if (byStart == null) {
            byStart = new ConcurrentHashMap<>(4);
            searches.put((BitSet) blocked.clone(), byStart);
        }
        int key = thrown ? -2 - from : from;
        BitSet reached = byStart.get(key);
        if (reached == null) {
            Starts starts = new Starts();
            if (from == Instruction.ENTRY) {
                starts.add(0);
            } else {
                starts.addAfter(from, !thrown, !thrown);
            }
            reached = search(starts, blocked);
            byStart.put(key, reached);
        }
        return reached;
    }

    private BitSet search(Starts starts, BitSet blocked) {
        BitSet reached = new BitSet(size + 2);
        for (int start = starts.next(); start >= 0; start = starts.next()) {
            int end = ends.nextSetBit(start);
            int obstacle = blocked.nextSetBit(start);
            boolean clear = obstacle < 0 || obstacle > end;
            int last = clear ? end : obstacle;
            if (last >= 0) {
                reached.set(start, last + 1);
                if (returns.get(last) || throwing.get(last)) {
                    reached.set(bitOf(returns.get(last) ? Instruction.EXIT : Instruction.THROW));
                }
            }
            if (clear && end >= 0) {
                starts.addAfter(end, true, true);
            }
        }
        return reached;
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

    private ControlFlowGraph(ControlFlowGraph original) {
        size = original.size;
        jumps = original.jumps.clone();
        handlers = original.handlers;
        hasLoop = original.hasLoop;
        targets.or(original.targets);
        noFallThrough.or(original.noFallThrough);
        returns.or(original.returns);
        throwing.or(original.throwing);
        ends.or(original.ends);
    }

    /** This graph, with each of these branches left only its way out: the jump if true, else the next instruction. */
    public ControlFlowGraph given(Map<Instruction, Boolean> decisions) {
        if (decisions.isEmpty()) {
            return this;
        }
        ControlFlowGraph pruned = variants.get(decisions);
        if (pruned == null) {
            pruned = new ControlFlowGraph(this);
            for (Map.Entry<Instruction, Boolean> decision : decisions.entrySet()) {
                pruned.decide(decision.getKey().index, decision.getValue());
            }
            variants.put(Map.copyOf(decisions), pruned);
        }
        return pruned;
    }

    /** Whether a path leads from the method's start to the instruction. */
    public boolean canRun(Instruction instruction) {
        BitSet known = runnable;
        if (known == null) {
            known = runnableWithout(-1, false);
            runnable = known;
        }
        return instruction.index < 0 || instruction.index == Instruction.EXIT || known.get(instruction.index);
    }

    /** Whether one way out of a branch can come back to it and the other cannot, as at the head of a loop. */
    public boolean endsLoop(Instruction branch) {
        Boolean known = hasLoop ? loopEnds.get(branch) : Boolean.FALSE;
        if (known == null) {
            known = returnsTo(branch.index, true) != returnsTo(branch.index, false);
            loopEnds.put(branch, known);
        }
        return known;
    }

    private boolean returnsTo(int branch, boolean jump) {
        Starts starts = new Starts();
        starts.addAfter(branch, !jump, jump);
        return search(starts, new BitSet()).get(branch);
    }
}
