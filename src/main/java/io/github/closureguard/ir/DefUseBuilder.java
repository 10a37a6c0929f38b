package io.github.closureguard.ir;

import io.github.closureguard.classes.Lists;
import io.github.closureguard.ir.OriginInterpreter.Origins;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * Runs ASM's frames over a method until nothing changes. ASM's own analyzer copies and merges a frame at each
 * instruction; this does so only where jumps lead.
 */
final class DefUseBuilder {
    private final MethodNode method;
    private final InsnList code;
    private final ControlFlowGraph controlFlow;
    private final OriginInterpreter interpreter;

    /** What is known at the start of the method, and at each instruction that a jump or an exception leads to. */
    private final Map<Integer, Frame<Origins>> joins = new HashMap<>();

    private final BitSet changed = new BitSet();
    private final Map<LabelNode, List<LocalVariableNode>> variablesByStart = new HashMap<>();
    private final Map<LocalVariableNode, Origins> firstValues = new HashMap<>();

    DefUseBuilder(MethodNode method, ControlFlowGraph controlFlow, OriginInterpreter interpreter) {
        this.method = method;
        this.code = method.instructions;
        this.controlFlow = controlFlow;
        this.interpreter = interpreter;
    }

    void run(String owner) throws AnalyzerException {
        for (LocalVariableNode variable : variables()) {
            Lists.in(variablesByStart, variable.start).add(variable);
        }
        join(0, entry(owner));
        for (int start = 0; start >= 0; start = changed.nextSetBit(0)) {
            changed.clear(start);
            runFrom(start, new Frame<>(Objects.requireNonNull(joins.get(start))));
        }
        for (LocalVariableNode variable : variables()) {
            name(firstValues.getOrDefault(variable, OriginInterpreter.UNSET).instructions, variable);
        }
    }

    private List<LocalVariableNode> variables() {
        return method.localVariables == null ? List.of() : method.localVariables;
    }

    private Frame<Origins> entry(String owner) {
        Frame<Origins> frame = new Frame<>(method.maxLocals, method.maxStack);
        for (int local = 0; local < method.maxLocals; local++) {
            frame.setLocal(local, OriginInterpreter.UNSET);
        }
        int local = 0;
        if ((method.access & Opcodes.ACC_STATIC) == 0) {
            frame.setLocal(local++, interpreter.parameter(Type.getObjectType(owner)));
        }
        for (Type parameter : Type.getArgumentTypes(method.desc)) {
            frame.setLocal(local, interpreter.parameter(parameter));
            local += parameter.getSize();
        }
        return frame;
    }

    private void runFrom(int start, Frame<Origins> frame) throws AnalyzerException {
        // The handlers that have seen the variables as they are now.
        int[] upToDate = null;
        for (int index = start; ; index++) {
            if (index > start && controlFlow.isTarget(index)) {
                join(index, frame);
                return;
            }
            AbstractInsnNode node = code.get(index);
            int opcode = node.getOpcode();
            int[] handlers = controlFlow.handlersOf(index);
            if (handlers.length > 0 && !Arrays.equals(handlers, upToDate)) {
                throwTo(handlers, frame);
                upToDate = handlers;
            }
            if ((opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE) || opcode == Opcodes.IINC) {
                upToDate = null;
            }
            if (opcode >= 0) {
                frame.execute(node, interpreter);
            } else if (node instanceof LabelNode label) {
                for (LocalVariableNode variable : variablesByStart.getOrDefault(label, List.of())) {
                    if (variable.index < method.maxLocals) {
                        firstValues.put(variable, frame.getLocal(variable.index));
                    }
                }
            }
            for (int target : controlFlow.jumpsFrom(index)) {
                join(target, frame);
            }
            if (!controlFlow.fallsThrough(index)) {
                return;
            } else if (opcode == Opcodes.JSR) {
                // Up to Java 5, a finally block is a subroutine, which takes its return address off the stack.
                frame.pop();
            }
        }
    }

    private void throwTo(int[] handlers, Frame<Origins> frame) throws AnalyzerException {
        for (int handler : handlers) {
            Frame<Origins> caught = new Frame<>(frame);
            caught.clearStack();
            caught.push(interpreter.newOperation(code.get(handler)));
            join(handler, caught);
        }
    }

    private void join(int index, Frame<Origins> frame) throws AnalyzerException {
        Frame<Origins> known = joins.get(index);
        if (known == null) {
            joins.put(index, new Frame<>(frame));
        }
        if (known == null || known.merge(frame, interpreter)) {
            changed.set(index);
        }
    }

    private static void name(Instruction[] makers, LocalVariableNode variable) {
        for (Instruction maker : makers) {
            if (maker.variable == null) {
                maker.variable = variable.name;
                maker.variableSignature = variable.signature;
            }
        }
    }
}
