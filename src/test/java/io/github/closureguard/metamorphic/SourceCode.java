package io.github.closureguard.metamorphic;

import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Tells what an author wrote from what a compiler added, which no edit of the source could change. */
final class SourceCode {
    /** As javac, scalac and kotlinc name them. */
    private static final Pattern LAMBDA_BODY = Pattern.compile("lambda\\$.*|\\$anonfun\\$.*\\d|.*\\$lambda\\$\\d+");

    private static final Pattern RUNTIME_SUPPORT = Pattern.compile("(scala/runtime|kotlin/jvm/internal)/.*");

    private SourceCode() {}

    static boolean isWritten(MethodNode method) {
        boolean named = (method.access & (ACC_SYNTHETIC | ACC_BRIDGE)) == 0 && !method.name.contains("$");
        return method.instructions.size() > 0
                && !isMixinForwarder(method)
                && (named || LAMBDA_BODY.matcher(method.name).matches());
    }

    /** Scala 2.12 gives a class a plain method for each one that it inherits from a trait. */
    private static boolean isMixinForwarder(MethodNode method) {
        List<String> calls = Stream.of(method.instructions.toArray())
                .filter(MethodInsnNode.class::isInstance)
                .map(call -> ((MethodInsnNode) call).name)
                .toList();
        return calls.equals(List.of(method.name + "$"));
    }

    static boolean isWritten(FieldInsnNode access) {
        return isWritten(access.owner, access.name);
    }

    /** The constructor of an inner class has parameters that the source does not show. */
    static boolean isWritten(MethodInsnNode call, Classes classes) {
        return isWritten(call.owner, call.name)
                && !(call.name.equals("<init>")
                        && classes.named(call.owner).filter(SourceCode::isInner).isPresent());
    }

    private static boolean isWritten(String owner, String member) {
        return !member.contains("$") && !RUNTIME_SUPPORT.matcher(owner).matches();
    }

    private static boolean isInner(ClassNode type) {
        return type.outerClass != null
                || type.fields.stream().anyMatch(field -> field.name.matches("this\\$\\d+|\\$outer"));
    }
}
