package io.github.closureguard.flow;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Which instructions of a method can follow which. */
final class ControlFlow {
    private static final int[] NOWHERE = {};

    private final int size;
    /** The targets of jumps and thrown exceptions. */
    private final int[][] jumps;

    private final BitSet noFallThrough = new BitSet();
    private final BitSet returns = new BitSet();
    private boolean branches;

    ControlFlow(MethodNode method) {
        InsnList code = method.instructions;
        size = code.size();
        jumps = new int[size][];
        Arrays.fill(jumps, NOWHERE);
        for (int i = 0; i < size; i++) {
            AbstractInsnNode instruction = code.get(i);
            int opcode = instruction.getOpcode();
            if (instruction instanceof JumpInsnNode jump) {
                link(i, code.indexOf(jump.label));
            } else if (instruction instanceof TableSwitchInsnNode table) {
                link(i, code, table.dflt, table.labels);
            } else if (instruction instanceof LookupSwitchInsnNode lookup) {
                link(i, code, lookup.dflt, lookup.labels);
            }
            if (opcode == Opcodes.GOTO
                    || opcode == Opcodes.ATHROW
                    || (opcode >= Opcodes.RET && opcode <= Opcodes.RETURN)) {
                noFallThrough.set(i);
                returns.set(i, opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN);
            }
        }
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            int start = code.indexOf(block.start);
            for (int i = start; i < code.indexOf(block.end); i++) {
                if (i == start || code.get(i) instanceof MethodInsnNode || noFallThrough.get(i)) {
                    link(i, code.indexOf(block.handler));
                }
            }
        }
    }

    private void link(int from, InsnList code, LabelNode otherwise, List<LabelNode> cases) {
        link(from, code.indexOf(otherwise));
        for (LabelNode label : cases) {
            link(from, code.indexOf(label));
        }
    }

    private void link(int from, int to) {
        branches = true;
        jumps[from] = Arrays.copyOf(jumps[from], jumps[from].length + 1);
        jumps[from][jumps[from].length - 1] = to;
    }

    /** The instructions that can run, given for some conditional jumps whether they are taken. */
    BitSet runnable(Map<Integer, Boolean> taken) {
        BitSet seen = new BitSet();
        Deque<Integer> open = new ArrayDeque<>();
        for (Integer current = 0; current != null; current = open.poll()) {
            if (current < size && !seen.get(current)) {
                seen.set(current);
                if (!noFallThrough.get(current) && !taken.getOrDefault(current, false)) {
                    open.add(current + 1);
                }
                for (int target : taken.getOrDefault(current, true) ? jumps[current] : NOWHERE) {
                    open.add(target);
                }
            }
        }
        return seen;
    }

    /** Whether {@code to} can run after {@code from} with none of the blocked instructions in between. */
    boolean reaches(int from, int to, BitSet blocked) {
        if (from == Op.EXIT || to == Op.ENTRY) {
            return false;
        }
        if (!branches) {
            int obstacle = blocked.nextSetBit(from + 1);
            return from < to && (obstacle < 0 || obstacle >= to);
        }
        boolean[] seen = new boolean[size + 1];
        int[] open = new int[size + 2];
        int count = 0;
        open[count++] = from;
        for (boolean first = true; count > 0; first = false) {
            int current = open[--count];
            if (!first && (current == to || (to == Op.EXIT && returns.get(current)))) {
                return true;
            }
            if (current >= size || (!first && blocked.get(current))) {
                continue;
            }
            if ((current < 0 || !noFallThrough.get(current)) && !seen[current + 1]) {
                seen[current + 1] = true;
                open[count++] = current + 1;
            }
            for (int target : current < 0 ? NOWHERE : jumps[current]) {
                if (!seen[target]) {
                    seen[target] = true;
                    open[count++] = target;
                }
            }
        }
        return false;
    }
}
