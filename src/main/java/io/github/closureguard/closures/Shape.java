package io.github.closureguard.closures;

import io.github.closureguard.classes.ClassInfo;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** The forms in which compilers write a closure as a class. The first that matches counts. */
public enum Shape {
    /** Scala 2.10 and 2.11 function literals, and partial functions up to 2.13. Spark's cleaner looks for this name. */
    SCALA_FUNCTION("Scala function class") {
        @Override
        boolean matches(ClassInfo type) {
            int last = type.name.lastIndexOf("$anonfun$");
            return last >= 0 && last > type.name.lastIndexOf("$anon$") && !isNamed(type);
        }
    },
    /** Kotlin 1 lambdas, and those of Kotlin 2 that are annotated to be serializable or are suspending. */
    KOTLIN_LAMBDA("Kotlin lambda class") {
        @Override
        boolean matches(ClassInfo type) {
            return isKotlinRuntime(type) && String.valueOf(type.superName).endsWith("Lambda");
        }
    },
    /** {@code ::f} and {@code x::f} as values. A bound receiver sits in an inherited field. */
    KOTLIN_REFERENCE("Kotlin callable reference") {
        @Override
        boolean matches(ClassInfo type) {
            return isKotlinRuntime(type) && String.valueOf(type.superName).contains("Reference");
        }
    },
    /** Also Kotlin's {@code object : T} and SAM wrappers, and Scala 3's partial functions. */
    ANONYMOUS_CLASS("anonymous class") {
        @Override
        boolean matches(ClassInfo type) {
            return mayBeLocal(type.name) && !isNamed(type) && !type.has(Opcodes.ACC_ENUM);
        }
    },
    LOCAL_CLASS("local class") {
        @Override
        boolean matches(ClassInfo type) {
            return mayBeLocal(type.name) && type.declarations().isLocal() && !type.has(Opcodes.ACC_ENUM);
        }
    };

    private static final Shape[] ALL = values();

    public final String description;

    Shape(String description) {
        this.description = description;
    }

    abstract boolean matches(ClassInfo type);

    /** The shape of a class; null for a top-level or member class. */
    public static @Nullable Shape of(ClassInfo type) {
        if (!mayBeLocal(type.name) && !type.name.contains("$anonfun$")) {
            return null;
        }
        for (Shape shape : ALL) {
            if (shape.matches(type)) {
                return shape;
            }
        }
        return null;
    }

    /** Whether the user wrote it as a function, and would not call it a class. */
    public boolean isLiteral() {
        return this != ANONYMOUS_CLASS && this != LOCAL_CLASS;
    }

    /** Tells from the name alone whether a class may be written inside a method: compilers number those. */
    public static boolean mayBeLocal(String name) {
        for (int dollar = name.indexOf('$'); dollar >= 0; dollar = name.indexOf('$', dollar + 1)) {
            if (dollar + 1 < name.length() && Character.isDigit(name.charAt(dollar + 1))) {
                return true;
            }
        }
        return false;
    }

    /** Tells from the name alone whether a class is anonymous: it ends in a number. */
    public static boolean isNumbered(String name) {
        int dollar = name.lastIndexOf('$');
        return dollar >= 0
                && Character.isDigit(name.charAt(name.length() - 1))
                && Character.isDigit(name.charAt(dollar + 1));
    }

    /** Scala 2 gives anonymous classes a name in the InnerClasses attribute, and Scala 3 leaves it out at times. */
    static boolean isNamed(ClassInfo type) {
        String rest = type.name.substring(Math.max(0, type.name.lastIndexOf("$anon")));
        boolean scalaAnonymous = rest.startsWith("$anon")
                && Character.isDigit(rest.charAt(rest.length() - 1))
                && (rest.startsWith("$anonfun$") || rest.lastIndexOf('$') == "$anon".length());
        return !scalaAnonymous && !type.declarations().isAnonymous();
    }

    static boolean isKotlinRuntime(ClassInfo type) {
        return type.superName != null && type.superName.startsWith("kotlin/") && mayBeLocal(type.name);
    }
}
