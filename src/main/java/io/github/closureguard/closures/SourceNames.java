package io.github.closureguard.closures;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the names in class files into those that the user wrote. */
public final class SourceNames {
    private static final List<String> SCALA_OPERATORS = List.of(
            "$plus+",
            "$minus-",
            "$times*",
            "$div/",
            "$eq=",
            "$less<",
            "$greater>",
            "$colon:",
            "$bang!",
            "$amp&",
            "$bar|",
            "$percent%",
            "$up^",
            "$tilde~",
            "$qmark?",
            "$hash#",
            "$at@");

    private static final Set<String> GENERATED_PARTS = Set.of("class", "anon", "anonfun", "DefaultImpls");

    private final Hierarchy hierarchy;

    public SourceNames(Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
    }

    /** A qualified name, such as {@code shop.Outer.Inner}. A class with no name goes by the type that it implements. */
    public String type(String type) {
        if (Types.isArray(type)) {
            return type(Types.elementOf(type)) + "[]";
        }
        if (Synthetics.isVariableBox(type)) {
            return type.contains("Lazy") ? "lazy val" : "var";
        }
        ClassInfo info = Shape.mayBeLocal(type) ? hierarchy.find(type) : null;
        Shape shape = info == null ? null : Shape.of(info);
        return plain(info == null || shape == null || shape == Shape.LOCAL_CLASS ? type : implemented(info));
    }

    /** The name without its package. */
    public String simpleType(String type) {
        String name = type(type);
        int start = 0;
        while (start < name.length() && !Character.isUpperCase(name.charAt(start)) && name.indexOf('.', start) > 0) {
            start = name.indexOf('.', start) + 1;
        }
        return name.substring(start);
    }

    private static String implemented(ClassInfo type) {
        String parent = String.valueOf(type.superName);
        if (parent.equals(Types.OBJECT) || Shape.isKotlinRuntime(type)) {
            for (String implemented : type.interfaces) {
                if (!implemented.endsWith("/Serializable")) {
                    return implemented;
                }
            }
        }
        return parent;
    }

    private static String plain(String internalName) {
        String name = internalName
                .replace("scala/runtime/java8/JFunction", "scala/Function")
                .replace("scala/compat/java8/JFunction", "scala/Function")
                .replace("scala/runtime/Abstract", "scala/");
        int specialization = name.endsWith("$sp") ? name.lastIndexOf("$mc") : -1;
        name = specialization > 0 ? name.substring(0, specialization) : name;
        String packageName = Types.packageOf(name);
        // Scala writes the class :: as $colon$colon, and as Outer$$colon$colon if it is nested.
        int last = Math.max(packageName.length(), name.lastIndexOf("$$") + 1);
        if (name.startsWith("$", last) && !hasLetter(withOperators(name.substring(last)))) {
            name = name.substring(0, last) + withOperators(name.substring(last));
        }
        StringJoiner parts = new StringJoiner(".");
        int start = packageName.length();
        while (start < name.length()) {
            int end = name.indexOf('$', start);
            end = end < 0 ? name.length() : end;
            while (start < end && Character.isDigit(name.charAt(start))) {
                start++;
            }
            String part = name.substring(start, end);
            if (!part.isEmpty() && !GENERATED_PARTS.contains(part)) {
                parts.add(part);
            }
            start = end + 1;
        }
        return packageName.replace('/', '.') + parts;
    }

    /** A field, variable or method. Constructors and initializers are all {@code <init>}. */
    public static String member(String bytecodeName) {
        if (bytecodeName.equals(MethodInfo.STATIC_INITIALIZER)
                || bytecodeName.equals("$init$")
                || bytecodeName.startsWith("delayedEndpoint$")) {
            return MethodInfo.CONSTRUCTOR;
        }
        if (Synthetics.isOuterReference(bytecodeName) || bytecodeName.startsWith("$this")) {
            return "this";
        }
        if (bytecodeName.startsWith("$$delegate")) {
            return "delegate";
        }
        String name = bytecodeName.startsWith("val$") ? bytecodeName.substring("val$".length()) : bytecodeName;
        // Scala expands a private name that another class uses to a$b$Owner$$name.
        int expansion = name.lastIndexOf("$$");
        name = expansion > 0 && expansion + 2 < name.length() ? name.substring(expansion + 2) : name;
        name = name.replace("_setter_$", "");
        name = withOperators(name);
        int start = name.startsWith("$") ? 1 : 0;
        int end = name.indexOf('$', start);
        String written = name.substring(start, end < 0 ? name.length() : end);
        return written.isEmpty() ? bytecodeName : written;
    }

    /** A context bound has no name in the source, so it goes by its type, as in {@code implicit evidence of Ordering[T]}. */
    public static String field(FieldInfo field) {
        if (!isContextBound(field.name, Shape.of(field.owner) != null)) {
            return member(field.name);
        }
        Matcher bounded = Pattern.compile("<T(\\w+);>;$").matcher(String.valueOf(field.signature));
        return implicit(field.type()) + (bounded.find() ? "[" + bounded.group(1) + "]" : "");
    }

    /** A variable that a lambda captures. */
    public static String capture(String bytecodeName, String type) {
        return isContextBound(bytecodeName, true) ? implicit(type) : member(bytecodeName);
    }

    /** scalac numbers each capture, so a variable that is itself named {@code evidence} has one number there, not two. */
    private static boolean isContextBound(String name, boolean captured) {
        return Synthetics.isContextBound(name) && (!captured || name.matches(".*evidence\\$\\d+\\$.*"));
    }

    private static String implicit(String type) {
        return "implicit evidence of " + type.substring(Math.max(type.lastIndexOf('/'), type.lastIndexOf('$')) + 1);
    }

    private static boolean hasLetter(String text) {
        return text.chars().anyMatch(Character::isLetter);
    }

    private static String withOperators(String encoded) {
        String name = encoded;
        for (String operator : name.indexOf('$') < 0 ? List.<String>of() : SCALA_OPERATORS) {
            int symbol = operator.length() - 1;
            name = replaceOperator(name, operator.substring(0, symbol), operator.substring(symbol));
        }
        return name;
    }

    /** Leaves a Kotlin capture such as {@code $divisor} alone. */
    private static String replaceOperator(String name, String encoded, String symbol) {
        int end = name.indexOf(encoded) + encoded.length();
        boolean whole = name.contains(encoded) && (end == name.length() || !Character.isLetter(name.charAt(end)));
        return whole ? name.replace(encoded, symbol) : name;
    }

    /** Such as {@code RDD.map}, or {@code new ShuffledRDD}. */
    public String method(String owner, String name) {
        String written = member(name);
        return written.equals(MethodInfo.CONSTRUCTOR) ? "new " + simpleType(owner) : simpleType(owner) + "." + written;
    }

    /** The name of a type without its package and the classes around it. */
    public static String lastPart(String qualifiedName) {
        return qualifiedName.substring(qualifiedName.lastIndexOf('.') + 1);
    }

    /** Whether the source has a member of this name, unlike {@code f$default$1} or {@code inline$x}. */
    public static boolean isWritten(String bytecodeName) {
        int expansion = bytecodeName.lastIndexOf("$$");
        return withOperators(bytecodeName.substring(expansion < 0 ? 0 : expansion + 2))
                        .indexOf('$')
                < 0;
    }
}
