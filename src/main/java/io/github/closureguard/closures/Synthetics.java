package io.github.closureguard.closures;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Recognizes the fields and methods that compilers add. */
public final class Synthetics {
    public static final String SCALA_OUTER = "$outer";
    public static final String SCALA_MODULE = "MODULE$";
    public static final String LAMBDA_DESERIALIZER = "$deserializeLambda$";

    /** The trait whose subclasses' bodies scalac moves out of their constructors. */
    public static final String SCALA_DELAYED_INIT = "scala/DelayedInit";

    private static final String DELAYED_BODY = "delayedInit$body";

    private Synthetics() {}

    /** {@code this$0} in Java and Kotlin, {@code $outer} in Scala, where inherited code makes it longer. */
    public static boolean isOuterReference(String fieldName) {
        return fieldName.startsWith("this$") || fieldName.endsWith(SCALA_OUTER);
    }

    /** A local variable kept by a closure's class: {@code val$x} in Java, {@code $x} in Kotlin, {@code x$1} in Scala. */
    public static boolean isCapture(FieldInfo field) {
        String name = field.name;
        Shape shape = Shape.of(field.owner);
        return shape != null
                && (shape.isLiteral()
                        || name.startsWith("val$")
                        || name.startsWith("$")
                        || (name.contains("$") && Character.isDigit(name.charAt(name.length() - 1)) && !isLazy(name)));
    }

    /** The field that holds the one instance of a Scala or Kotlin {@code object}, or of a closure with no captures. */
    public static boolean isSingletonField(String owner, String name, String type) {
        return ((name.equals(SCALA_MODULE) || name.equals("INSTANCE")) && type.equals(owner))
                || (name.equals("Companion") && type.equals(owner + "$Companion"));
    }

    /** The box in which a captured local {@code var} or {@code lazy val} lives. */
    public static boolean isVariableBox(String type) {
        return (type.startsWith("scala/runtime/Lazy") && !type.contains("LazyVals"))
                || (type.endsWith("Ref")
                        && (type.startsWith("scala/runtime/") || type.startsWith("kotlin/jvm/internal/")));
    }

    public static boolean isScalaObject(ClassInfo type) {
        return type.name.endsWith("$") && type.field(SCALA_MODULE) != null;
    }

    /** The storage or the initializer of a Scala {@code lazy val}. */
    public static boolean isLazy(String memberName) {
        return memberName.contains("$lzy") || isLazyFlag(memberName);
    }

    /** The field in which Scala 2 notes which lazy vals are set. */
    public static boolean isLazyFlag(String fieldName) {
        return fieldName.contains("bitmap$");
    }

    /** The field that this method fills, if it is the initializer of a {@code lazy val}. */
    public static @Nullable FieldInfo lazyFieldOf(MethodInfo method) {
        return method.name.endsWith("$lzycompute")
                ? method.owner.field(method.name.replace("$lzycompute", ""))
                : lazyFieldSetBy(method);
    }

    /** Scala 3 sets the field {@code x$lzy1} by compare-and-set, in {@code x$lzyINIT1}. Null for other methods. */
    public static @Nullable FieldInfo lazyFieldSetBy(MethodInfo method) {
        return method.name.contains("$lzyINIT") ? method.owner.field(method.name.replace("$lzyINIT", "$lzy")) : null;
    }

    /**
     * Scala repeats a trait's method in each class that inherits it, as a call of the static {@code m$}, or up to 2.11
     * of {@code Trait$class.m}. Gives the class that is called, or null for any other method.
     */
    public static @Nullable String forwardedTrait(MethodInfo method) {
        if (method.owner.interfaces.isEmpty() || Language.of(method.owner) != Language.SCALA) {
            return null;
        }
        List<Reference> references = method.references();
        Reference call = references.size() == 1 ? references.getFirst() : null;
        boolean forwards = call != null
                && call.opcode() == Opcodes.INVOKESTATIC
                && call.name().equals(call.owner().endsWith("$class") ? method.name : method.name + "$");
        return forwards && call != null ? call.owner() : null;
    }

    /** The setter through which a Scala trait's initializer sets one of its {@code val}s. */
    public static boolean isTraitSetter(MethodInfo method) {
        return method.name.contains("_setter_$");
    }

    /** The method that holds the body of a Scala 2 {@code App}. It runs with {@code main}, and so never on a worker. */
    public static boolean isDelayedInitializer(MethodInfo method) {
        return method.name.startsWith("delayedEndpoint$");
    }

    /** Whether the first parameter is the instance: so too in a Scala 2.11 trait and a Kotlin interface. */
    public static boolean hasReceiver(MethodInfo method) {
        String owner = method.owner.name;
        return !method.isStatic()
                || method.name.equals("$init$")
                || owner.endsWith("$class")
                || owner.endsWith("$DefaultImpls");
    }

    /** Whether it stands for a piece of another method: a lambda's body, a local function or an accessor. */
    public static boolean isLifted(MethodInfo method) {
        String name = method.name;
        boolean localFunction = name.indexOf('$') > 0
                && !isLazy(name)
                && !name.contains("$default")
                && !isDelayedInitializer(method)
                && (Character.isDigit(name.charAt(name.length() - 1))
                        || (method.isPrivate() && method.isStatic() && Language.of(method.owner) == Language.KOTLIN));
        return localFunction || Lambda.isBody(name);
    }

    /** Whether the name is that of a Scala {@code object}'s class, whose methods are in effect static. */
    public static boolean isObjectClass(String type) {
        return type.endsWith("$");
    }

    /** Whether the method is the static twin that scalac writes for a method of an {@code object}. */
    public static boolean isMirror(MethodInfo method, MethodInfo original) {
        return method.isStatic()
                && method.name.equals(original.name)
                && original.owner.name.equals(method.owner.name + "$");
    }

    /** Scala calls a trait's method through a static one that takes the instance first. */
    public static boolean isTraitMethod(MethodInfo method) {
        return method.isStatic() && (hasReceiver(method) || (method.owner.isInterface() && method.name.endsWith("$")));
    }

    /** The method that holds the body of a Scala trait. */
    public static boolean isTraitInitializer(String methodName) {
        return methodName.equals("$init$");
    }

    /** Whether a trait's initializer sets this {@code val} through a method of this name. */
    public static boolean isTraitSetterOf(String methodName, FieldInfo field) {
        return methodName.contains("_setter_$") && methodName.endsWith("_setter_$" + field.name + "_$eq");
    }

    /** The setter of a Scala {@code var}. */
    public static boolean isVariableSetter(MethodInfo method) {
        return method.name.endsWith("_$eq");
    }

    /** Scala 2.10 puts the body of an {@code App} into a class of this name. */
    public static String delayedBodyOf(ClassInfo app) {
        return app.name + DELAYED_BODY;
    }

    /** The {@code App} whose body this class holds; null for any other class. */
    static @Nullable String appOfDelayedBody(ClassInfo type) {
        return type.name.endsWith(DELAYED_BODY) ? type.name.replace(DELAYED_BODY, "") : null;
    }

    /** Up to Java 10, a nested class reaches a private member through such a method. */
    public static boolean isAccessBridge(MethodInfo method) {
        return method.name.startsWith("access$");
    }

    /** Scala computes a default argument in a method of its own. */
    public static boolean isDefaultArgument(String methodName) {
        return methodName.contains("$default$");
    }

    public static boolean isLambdaDeserializer(MethodInfo method) {
        return method.name.equals(LAMBDA_DESERIALIZER);
    }

    /** Whether a call of this name runs a lambda. Scala calls {@code apply} under specialized names too. */
    public static boolean invokes(String methodName, Lambda lambda) {
        return methodName.equals(lambda.method()) || (isApply(methodName) && isApply(lambda.method()));
    }

    private static boolean isApply(String name) {
        return name.equals("apply") || name.startsWith("apply$mc");
    }

    /** Whether the method is the getter of a Scala {@code lazy val}. */
    public static boolean isLazyGetter(MethodInfo method) {
        for (Reference reference : method.references()) {
            if (reference.name().startsWith(method.name + "$lzy")) {
                return true;
            }
        }
        return false;
    }

    /** The Scala 3 initializer that sets this field by compare-and-set, if there is one. */
    public static List<MethodInfo> lazyInitializersOf(FieldInfo field) {
        return field.name.contains("$lzy") ? field.owner.methods(field.name.replace("$lzy", "$lzyINIT")) : List.of();
    }

    /** The field behind a Kotlin property that is declared {@code by} something. */
    public static boolean isDelegate(FieldInfo field) {
        return field.name.endsWith("$delegate");
    }

    /** The inherited field in which a Kotlin reference such as {@code x::f} keeps {@code x}. */
    public static boolean isBoundReceiver(ClassInfo type, FieldInfo field) {
        return field.name.equals("receiver") && Shape.of(type) == Shape.KOTLIN_REFERENCE;
    }

    /** Whether the name is that of a class which scalac 2 writes for a function literal. */
    public static boolean isFunctionLiteral(String type) {
        return type.contains("$anonfun$") && Shape.isNumbered(type);
    }

    /** What Scala 2 and Kotlin call the instance, where they pass it to a lambda's static body. */
    public static boolean isInstanceParameter(String variable) {
        return variable.equals("$this") || variable.startsWith("this");
    }

    /** For {@code val (first, rest) = split()} in a class body, Scala 2 keeps the pair too, in a field {@code x$1}. */
    public static boolean isPatternHolder(FieldInfo field) {
        return field.name.startsWith("x$") && Shape.isNumbered(field.name) && Shape.of(field.owner) == null;
    }

    /** Whether it has the name of the getter or the setter that scalac or kotlinc writes for the field. */
    public static boolean isPropertyAccessor(MethodInfo method, String field) {
        String name = method.name;
        return name.equals(field)
                || name.equals(field + "_$eq")
                || ((name.startsWith("get") || name.startsWith("set"))
                        && Language.of(method.owner) == Language.KOTLIN
                        && name.substring("get".length()).equalsIgnoreCase(field));
    }

    /** Whether a compiler has written the method to get or set this field. Its line is that of a declaration. */
    public static boolean isGeneratedAccessor(MethodInfo method, String field) {
        return isAccessBridge(method)
                || isTraitSetter(method)
                || (!method.isConstructor()
                        && Language.of(method.owner) != Language.JAVA
                        && isPropertyAccessor(method, field));
    }

    /** Whether a class fills a trait's {@code lazy val} in this method, whose line is then that of the class. */
    public static boolean initializesLazyValOfTrait(MethodInfo method) {
        String name = SourceNames.member(method.name);
        return isLazy(method.name)
                && method.references().stream()
                        .anyMatch(call -> call.opcode() == Opcodes.INVOKESTATIC
                                && (call.name().endsWith("$") || call.owner().endsWith("$class"))
                                && SourceNames.member(call.name()).equals(name));
    }

    /** Compilers check a reference for null by a call of one of these, and drop the result. */
    public static boolean isNullCheck(String methodName) {
        return methodName.equals("getClass")
                || methodName.equals("requireNonNull")
                || methodName.startsWith("checkNotNull")
                || methodName.equals("checkParameterIsNotNull");
    }

    /** Whether it only passes a call on to an inherited method or an override. Its line is that of its class. */
    public static boolean isForwarder(MethodInfo method) {
        return method.has(Opcodes.ACC_BRIDGE) || forwardedTrait(method) != null;
    }

    /** The field or accessor in which a Scala class keeps the value for a bound such as {@code T: ClassTag}. */
    public static boolean isContextBound(String memberName) {
        return memberName.startsWith("evidence$") || memberName.contains("$$evidence$");
    }
}
