package io.github.closureguard.closures;

import java.lang.invoke.LambdaMetafactory;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/**
 * An {@code invokedynamic} call site that makes a lambda or a method reference. Its arguments are the captures.
 *
 * @param method the name of the interface method that it implements
 * @param erased the descriptor of that method
 * @param instantiated the same, with the type arguments of this call site
 * @param implementation the method that runs, with the captures as its first arguments
 */
public record Lambda(
        String interfaceName,
        String method,
        String erased,
        String instantiated,
        Handle implementation,
        boolean serializable) {

    public static @Nullable Lambda at(InvokeDynamicInsnNode site) {
        if (!site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                || !(site.bsmArgs[1] instanceof Handle implementation)) {
            return null;
        }
        // Scala 2 uses altMetafactory for plain lambdas too, so only the flag tells.
        boolean serializable = site.bsmArgs.length > 3
                && site.bsmArgs[3] instanceof Integer flags
                && (flags & LambdaMetafactory.FLAG_SERIALIZABLE) != 0;
        return new Lambda(
                Type.getReturnType(site.desc).getInternalName(),
                site.name,
                String.valueOf(site.bsmArgs[0]),
                String.valueOf(site.bsmArgs[2]),
                implementation,
                serializable);
    }

    /** Whether it names a method that the user wrote, and not a body that the compiler lifted out. */
    public boolean isMethodReference() {
        return !isBody(implementation.getName());
    }

    /** javac and ecj write {@code lambda$m$0}, kotlinc {@code m$lambda$0} or {@code m$lambda-0}. */
    public static boolean isBody(String methodName) {
        return methodName.startsWith("lambda$") || methodName.contains("$lambda") || methodName.contains("$anonfun");
    }
}
