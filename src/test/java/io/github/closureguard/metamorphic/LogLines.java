package io.github.closureguard.metamorphic;

import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.RETURN;

import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Adds {@code System.out.println("...")} to every method. */
final class LogLines {
    private LogLines() {}

    static void add(Classes classes) {
        classes.forEachWrittenMethod((type, method) -> {
            if (method.name.startsWith("<")) {
                addAtTheEnd(method);
            } else {
                method.instructions.insert(logLine(method));
            }
        });
    }

    /** For initializers, which start with code of the compiler's own. */
    private static void addAtTheEnd(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction.getOpcode() == RETURN) {
                method.instructions.insertBefore(instruction, logLine(method));
            }
        }
    }

    private static InsnList logLine(MethodNode method) {
        InsnList code = new InsnList();
        LabelNode start = new LabelNode();
        code.add(start);
        code.add(new LineNumberNode(firstLine(method), start));
        code.add(new FieldInsnNode(GETSTATIC, "java/lang/System", "out", "Ljava/io/PrintStream;"));
        code.add(new LdcInsnNode("in " + method.name));
        code.add(new MethodInsnNode(INVOKEVIRTUAL, "java/io/PrintStream", "println", "(Ljava/lang/String;)V"));
        return code;
    }

    private static int firstLine(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LineNumberNode number) {
                return number.line;
            }
        }
        return 0;
    }
}
