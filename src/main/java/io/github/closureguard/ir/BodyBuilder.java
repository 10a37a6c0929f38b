package io.github.closureguard.ir;

import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Language;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Builds a {@link Body} from a method's instructions. */
final class BodyBuilder {
    /** Any instruction may need a frame of its own; real methods need well under a tenth of this. */
    private static final long MAX_FRAME_SLOTS = 30_000_000;

    private BodyBuilder() {}

    /** @param decisions the branches that are known to go one way, so that no value comes by the other */
    static Body build(MethodInfo method, MethodNode node, boolean standIn, Map<Instruction, Boolean> decisions)
            throws AnalyzerException, IOException {
        Switches.lower(node);
        InsnList code = node.instructions;
        if ((long) code.size() * (node.maxLocals + node.maxStack) > MAX_FRAME_SLOTS) {
            throw new IOException("method " + method.name + " is past the limit of instructions times variables");
        }
        OriginInterpreter interpreter = new OriginInterpreter(code);
        ControlFlowGraph controlFlow = new ControlFlowGraph(node).given(decisions);
        new DefUseBuilder(node, controlFlow, interpreter).run(method.owner.name);

        Idiom.Draft draft = new Idiom.Draft(method, code, interpreter.parameters, controlFlow);
        List<Instruction> instructions = new ArrayList<>();
        int line = 0;
        for (int i = 0; i < code.size(); i++) {
            line = code.get(i) instanceof LineNumberNode number ? number.line : line;
            Instruction instruction = interpreter.byInstruction[i];
            if (instruction != null) {
                instruction.line = line;
            }
            for (int idiom = 0; instruction != null && idiom < Idiom.ALL.size(); idiom++) {
                instruction = Idiom.ALL.get(idiom).normalize(instruction, draft);
            }
            if (instruction != null) {
                instructions.add(instruction);
                link(instruction);
            }
        }
        if (Language.of(method.owner) == Language.JAVA) {
            for (Instruction instruction : instructions) {
                if (instruction.kind == Instruction.Kind.LAMBDA || instruction.kind == Instruction.Kind.NEW) {
                    takeLineOfCall(instruction, code);
                }
            }
        }
        List<Body.Handler> handlers = new ArrayList<>();
        for (TryCatchBlockNode block : node.tryCatchBlocks) {
            handlers.add(new Body.Handler(
                    code.indexOf(block.start),
                    code.indexOf(block.end),
                    code.indexOf(block.handler),
                    String.valueOf(block.type)));
        }
        return new Body(method, standIn, interpreter.parameters, instructions, controlFlow, handlers);
    }

    /** javac gives an argument no line of its own, so in a chain of calls it has that of the call before. */
    private static void takeLineOfCall(Instruction argument, InsnList code) {
        AbstractInsnNode next = code.get(argument.completion().index).getNext();
        while (next != null && next.getOpcode() == Opcodes.CHECKCAST) {
            next = next.getNext();
        }
        Instruction value = argument;
        for (int casts = 0;
                casts < 3 && value.users.size() == 1 && value.users.getFirst().kind == Instruction.Kind.CAST;
                casts++) {
            value = value.users.getFirst();
        }
        Instruction call = value.users.isEmpty() ? null : value.users.getLast();
        boolean stored = next == null || next.getOpcode() == Opcodes.ASTORE || next.getOpcode() == Opcodes.DUP;
        if (!stored
                && call != null
                && call.kind == Instruction.Kind.CALL
                && call != argument.initializer
                && !(call.hasReceiver() && call.takes(value, 0))) {
            argument.line = Math.max(argument.line, call.line);
        }
    }

    private static void link(Instruction user) {
        for (int position = 0; position < user.operands.length; position++) {
            for (Instruction maker : user.operands[position]) {
                if (maker.users.isEmpty()) {
                    maker.users = new ArrayList<>(2);
                } else if (maker.users.getLast() == user) {
                    continue;
                }
                maker.users.add(user);
                if (position == 0 && maker.kind == Instruction.Kind.NEW && user.name.equals(MethodInfo.CONSTRUCTOR)) {
                    maker.initializer = user;
                }
            }
        }
    }

    /** The method that a compiler would write for {@code x -> target(x)}, so that a reference needs no rules of its own. */
    static MethodNode standIn(Handle target, int line) {
        boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
        Type owner = Type.getObjectType(target.getOwner());
        List<Type> parameters = new ArrayList<>(Arrays.asList(Type.getArgumentTypes(target.getDesc())));
        if (target.getTag() != Opcodes.H_INVOKESTATIC && !constructs) {
            parameters.add(0, owner);
        }
        Type result = constructs ? owner : Type.getReturnType(target.getDesc());
        String descriptor = Type.getMethodDescriptor(result, parameters.toArray(new Type[0]));
        MethodNode node = new MethodNode(Opcodes.ACC_STATIC, "reference", descriptor, null, null);
        Label start = new Label();
        node.visitLabel(start);
        node.visitLineNumber(line, start);
        if (constructs) {
            node.visitTypeInsn(Opcodes.NEW, target.getOwner());
            node.visitInsn(Opcodes.DUP);
        }
        int slots = 0;
        for (Type parameter : parameters) {
            node.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), slots);
            slots += parameter.getSize();
        }
        int direct = target.getTag() == Opcodes.H_INVOKESTATIC ? Opcodes.INVOKESTATIC : Opcodes.INVOKESPECIAL;
        int opcode = target.getTag() == Opcodes.H_INVOKEVIRTUAL || target.getTag() == Opcodes.H_INVOKEINTERFACE
                ? Opcodes.INVOKEVIRTUAL
                : direct;
        node.visitMethodInsn(opcode, target.getOwner(), target.getName(), target.getDesc(), false);
        node.visitInsn(result.getOpcode(Opcodes.IRETURN));
        node.visitMaxs(slots + 2, slots);
        return node;
    }
}
