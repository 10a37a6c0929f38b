package io.github.closureguard.metamorphic;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Gives static methods, and those of Scala objects, one more caller, which passes strings and nulls and drops the
 * result. A first caller, a receiver or a flag could rightly change a verdict, so methods that need one get none.
 */
final class HarmlessCallers {
    private static final int LINE_AFTER_THE_SOURCE = 60_000;
    private static final String SCALA_INSTANCE = "MODULE$";
    private static final Set<String> TAKE_A_STRING =
            Set.of("java.lang.Object", "java.lang.String", "java.lang.CharSequence", "java.io.Serializable");

    private HarmlessCallers() {}

    static void add(Classes classes) {
        Set<String> called = calledMethods(classes);
        classes.forEachWrittenMethod((type, method) -> {
            if (called.contains(type.name + "." + method.name + method.desc)
                    && !method.name.equals("<init>")
                    && (isStatic(method) || isScalaObject(type))
                    && Stream.of(Type.getArgumentTypes(method.desc)).allMatch(Bytecode::isReference)) {
                addCaller(type, method);
            }
        });
    }

    private static Set<String> calledMethods(Classes classes) {
        Set<String> called = new HashSet<>();
        classes.forEachWrittenMethod((type, method) -> {
            for (AbstractInsnNode instruction : method.instructions) {
                // A static forwarder of Scala's has the name of its target, and is no caller in the source.
                if (instruction instanceof MethodInsnNode call
                        && !call.name.equals(method.name)
                        && SourceCode.isWritten(call, classes)) {
                    called.add(call.owner + "." + call.name + call.desc);
                }
            }
        });
        return called;
    }

    private static void addCaller(ClassNode type, MethodNode callee) {
        MethodNode caller = Bytecode.addHelper(type, "alsoCalls", "()V", LINE_AFTER_THE_SOURCE);
        caller.access = ACC_PUBLIC | ACC_STATIC;
        if (!isStatic(callee)) {
            caller.visitFieldInsn(GETSTATIC, type.name, SCALA_INSTANCE, "L" + type.name + ";");
        }
        for (Type parameter : Type.getArgumentTypes(callee.desc)) {
            if (TAKE_A_STRING.contains(parameter.getClassName())) {
                caller.visitLdcInsn("text");
            } else {
                caller.visitInsn(ACONST_NULL);
            }
        }
        if (isStatic(callee)) {
            caller.instructions.add(Bytecode.callStatic(type, callee));
        } else {
            int opcode = (callee.access & ACC_PRIVATE) == 0 ? INVOKEVIRTUAL : INVOKESPECIAL;
            caller.visitMethodInsn(opcode, type.name, callee.name, callee.desc, false);
        }
        int resultSize = Type.getReturnType(callee.desc).getSize();
        if (resultSize > 0) {
            caller.visitInsn(resultSize == 1 ? POP : POP2);
        }
        caller.visitInsn(RETURN);
    }

    private static boolean isStatic(MethodNode method) {
        return (method.access & ACC_STATIC) != 0;
    }

    private static boolean isScalaObject(ClassNode type) {
        return type.fields.stream().anyMatch(field -> field.name.equals(SCALA_INSTANCE));
    }
}
