package io.github.closureguard.ir;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Rewrites each switch as a chain of comparisons, so that it is decided as any other branch is. */
final class Switches {
    /** A larger switch is a table or a generated parser. It stays as it is, and so may go any way. */
    private static final int MAX_CASES = 64;

    private record Cases(Map<Integer, LabelNode> byKey, LabelNode otherwise) {}

    private Switches() {}

    static void lower(MethodNode method) {
        int selector = method.maxLocals;
        for (AbstractInsnNode next = method.instructions.getFirst(); next != null; ) {
            AbstractInsnNode instruction = next;
            next = next.getNext();
            Cases cases = casesOf(instruction);
            if (cases != null && cases.byKey.size() <= MAX_CASES) {
                jumpPast(instruction, cases, method.instructions);
                method.instructions.insertBefore(instruction, comparisons(cases, selector));
                method.instructions.remove(instruction);
                method.maxLocals = selector + 1;
            }
        }
        method.maxStack += method.maxLocals - selector;
    }

    private static @Nullable Cases casesOf(AbstractInsnNode instruction) {
        if (instruction instanceof TableSwitchInsnNode table) {
            Cases cases = new Cases(new LinkedHashMap<>(), table.dflt);
            for (int i = 0; i < table.labels.size(); i++) {
                cases.byKey.put(table.min + i, table.labels.get(i));
            }
            return cases;
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            Cases cases = new Cases(new LinkedHashMap<>(), lookup.dflt);
            for (int i = 0; i < lookup.labels.size(); i++) {
                cases.byKey.put(lookup.keys.get(i), lookup.labels.get(i));
            }
            return cases;
        }
        return null;
    }

    private static InsnList comparisons(Cases cases, int selector) {
        InsnList code = new InsnList();
        code.add(new VarInsnNode(Opcodes.ISTORE, selector));
        cases.byKey.forEach((key, label) -> {
            code.add(new VarInsnNode(Opcodes.ILOAD, selector));
            code.add(new LdcInsnNode(key));
            code.add(new JumpInsnNode(Opcodes.IF_ICMPEQ, label));
        });
        code.add(new JumpInsnNode(Opcodes.GOTO, cases.otherwise));
        return code;
    }

    /**
     * Takes the detour out of javac's switch on a string.
     *
     * <pre>
     * if (kind.equals("file")) number = 0;
     * switch (number) { case 0: ... }</pre>
     */
    private static void jumpPast(AbstractInsnNode instruction, Cases cases, InsnList code) {
        if (!(instruction.getPrevious() instanceof VarInsnNode load) || load.getOpcode() != Opcodes.ILOAD) {
            return;
        }
        Map<AbstractInsnNode, Integer> stores = new LinkedHashMap<>();
        for (AbstractInsnNode other = load; other != null; other = other.getPrevious()) {
            Integer key =
                    other instanceof VarInsnNode store && store.getOpcode() == Opcodes.ISTORE && store.var == load.var
                            ? constantOf(other.getPrevious())
                            : null;
            if (key != null && load.equals(leadsTo(other.getNext()))) {
                stores.put(other, key);
            }
        }
        stores.forEach((store, key) ->
                code.insert(store, new JumpInsnNode(Opcodes.GOTO, cases.byKey.getOrDefault(key, cases.otherwise))));
    }

    private static @Nullable AbstractInsnNode leadsTo(@Nullable AbstractInsnNode start) {
        AbstractInsnNode next = skipLabels(start);
        return next instanceof JumpInsnNode jump && jump.getOpcode() == Opcodes.GOTO ? skipLabels(jump.label) : next;
    }

    private static @Nullable AbstractInsnNode skipLabels(@Nullable AbstractInsnNode start) {
        AbstractInsnNode next = start;
        while (next != null && next.getOpcode() < 0) {
            next = next.getNext();
        }
        return next;
    }

    private static @Nullable Integer constantOf(@Nullable AbstractInsnNode instruction) {
        int opcode = instruction == null ? -1 : instruction.getOpcode();
        if (opcode >= Opcodes.ICONST_0 && opcode <= Opcodes.ICONST_5) {
            return opcode - Opcodes.ICONST_0;
        }
        return instruction instanceof IntInsnNode push && opcode == Opcodes.BIPUSH ? push.operand : null;
    }
}
