package io.github.closureguard.models;

import org.codehaus.plexus.util.SelectorUtils;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Methods of a type and its subtypes.
 *
 * @param name may hold {@code *}, which never matches a constructor
 * @param parameters their number, or -1 for any
 */
public record MethodPattern(
        String owner,
        String name,
        int parameters,
        @Nullable String firstParameter,
        @Nullable String result) {

    public boolean matches(String methodName, String descriptor) {
        return matchesName(methodName) && matchesDescriptor(descriptor);
    }

    boolean matchesDescriptor(String descriptor) {
        if (parameters >= 0 && Type.getArgumentCount(descriptor) != parameters) {
            return false;
        }
        return (firstParameter == null || descriptor.startsWith("(L" + firstParameter + ";"))
                && (result == null || descriptor.endsWith(")L" + result + ";"));
    }

    public boolean matchesName(String methodName) {
        if (name.indexOf('*') < 0) {
            return name.equals(methodName);
        }
        // Scala computes a default argument in a method m$default$1, which a wildcard does not mean.
        return !methodName.startsWith("<")
                && !methodName.contains("$default$")
                && SelectorUtils.match(name, methodName);
    }
}
