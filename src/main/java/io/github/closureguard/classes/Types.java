package io.github.closureguard.classes;

import java.util.Set;
import org.objectweb.asm.Type;

/** Types as strings: an internal name for a class, a descriptor for an array, a keyword for a primitive. */
public final class Types {
    public static final String OBJECT = "java/lang/Object";
    public static final String STRING = "java/lang/String";
    public static final String SERIALIZABLE = "java/io/Serializable";

    private static final Set<String> PRIMITIVES =
            Set.of("void", "boolean", "char", "byte", "short", "int", "long", "float", "double");

    private Types() {}

    /** Types are the keys of many maps, which find an interned one without comparing its text. */
    public static String of(Type type) {
        return type.getSort() >= Type.ARRAY ? type.getInternalName().intern() : type.getClassName();
    }

    public static String fromDescriptor(String descriptor) {
        return of(Type.getType(descriptor));
    }

    public static boolean isPrimitive(String type) {
        return type.length() <= "boolean".length() && PRIMITIVES.contains(type);
    }

    public static boolean isArray(String type) {
        return !type.isEmpty() && type.charAt(0) == '[';
    }

    public static String elementOf(String arrayType) {
        return fromDescriptor(arrayType.substring(1));
    }

    public static String arrayOf(String referenceType) {
        return isArray(referenceType) ? "[" + referenceType : "[L" + referenceType + ";";
    }

    public static String packageOf(String internalName) {
        return internalName.substring(0, internalName.lastIndexOf('/') + 1);
    }
}
