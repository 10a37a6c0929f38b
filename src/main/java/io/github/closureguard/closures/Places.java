package io.github.closureguard.closures;

import io.github.closureguard.api.Location;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Declarations;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.Member;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Credits generated code to the class, method and line that the user wrote. */
public final class Places {
    private static final String ALLOW_CAPTURE = "AllowCapture";

    private final Hierarchy hierarchy;
    private final SourceNames names;

    public Places(Hierarchy hierarchy, SourceNames names) {
        this.hierarchy = hierarchy;
        this.names = names;
    }

    /** The classes and methods around a piece of code, innermost first, and the named method that it belongs to. */
    private static final class Nesting {
        final List<Member> members = new ArrayList<>();
        final Set<ClassInfo> classes = new LinkedHashSet<>();
        ClassInfo namedClass;
        String methodName;

        Nesting(MethodInfo method) {
            namedClass = method.owner;
            methodName = method.name;
        }
    }

    public Location locate(MethodInfo method, int line) {
        Nesting nesting = nesting(method);
        ClassInfo owner = method.owner;
        // A class that kotlinc copies out of an inline function keeps that function's file name.
        String file = sourceFile(owner.name.contains("$$inlined$") ? nesting.namedClass : owner);
        return new Location(
                Types.packageOf(owner.name) + file,
                isImplicitRecordCode(method, line) ? 0 : sourceLine(owner, file, line),
                names.type(nesting.namedClass.name),
                SourceNames.member(nesting.methodName),
                owner.name + ".class");
    }

    /** The method that the code is written in, such as {@code Pricing.discounted}. */
    public String describe(MethodInfo method) {
        Nesting nesting = nesting(method);
        String app = Synthetics.appOfDelayedBody(nesting.namedClass);
        if (app != null) {
            return "the initializer of " + names.simpleType(app);
        }
        String type = names.simpleType(nesting.namedClass.name);
        String name = SourceNames.member(nesting.methodName);
        return name.equals(MethodInfo.CONSTRUCTOR) ? "the initializer of " + type : type + "." + name;
    }

    /** ecj puts the members that it adds to a record on the first line of the file. */
    private static boolean isImplicitRecordCode(MethodInfo method, int line) {
        return line == 1 && "java/lang/Record".equals(method.owner.superName);
    }

    private static String sourceFile(ClassInfo type) {
        String file = type.declarations().sourceFile();
        if (file != null && file.indexOf('.') > 0) {
            return file.substring(file.lastIndexOf('/') + 1);
        }
        String simpleName = type.name.substring(Types.packageOf(type.name).length());
        int nested = simpleName.indexOf('$', 1);
        return (nested < 0 ? simpleName : simpleName.substring(0, nested)) + Language.of(type).extension;
    }

    private static int sourceLine(ClassInfo type, String file, int line) {
        String smap = type.declarations().sourceMap();
        if (smap == null) {
            return line;
        }
        boolean foreign = false;
        for (String stratum : List.of("KotlinDebug", "ScalaDebug", "Kotlin", "Scala")) {
            SourceMap.Line mapped = SourceMap.map(smap, stratum, line);
            if (mapped != null && mapped.file().equals(file)) {
                return mapped.number();
            }
            foreign |= mapped != null;
        }
        return foreign ? 0 : line;
    }

    /** Whether an {@code AllowCapture} annotation is on this method, or on a method or class that it is written in. */
    public boolean allowsCapture(MethodInfo method) {
        Nesting nesting = nesting(method);
        for (Member member : nesting.members) {
            if (allowsCapture(member.annotations())) {
                return true;
            }
        }
        for (ClassInfo type : nesting.classes) {
            if (allowsCapture(type)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the annotation is on this class or on one around it. */
    public boolean allowsCapture(ClassInfo type) {
        Set<ClassInfo> seen = new HashSet<>();
        for (ClassInfo next = type; next != null && seen.add(next); ) {
            if (allowsCapture(next.declarations().annotations())) {
                return true;
            }
            ClassInfo declared = declaredInterface(next);
            String enclosing = next.declarations().enclosingClass();
            next = declared != null ? declared : enclosing == null ? null : hierarchy.find(enclosing);
        }
        return false;
    }

    /** Kotlin puts a property's annotations on a method of their own, and Scala a parameter's on an accessor. */
    public static boolean allowsCapture(FieldInfo field) {
        String name = SourceNames.member(field.name);
        String getter = "get" + name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
        boolean allowed = allowsCapture(field.annotations());
        for (String holder : List.of(name, getter, getter + "$annotations")) {
            for (MethodInfo method : field.owner.methods(holder)) {
                allowed |= method.descriptor.startsWith("()")
                        && Language.of(field.owner) != Language.JAVA
                        && allowsCapture(method.annotations());
            }
        }
        return allowed;
    }

    private static boolean allowsCapture(List<String> annotations) {
        for (String annotation : annotations) {
            int start = Math.max(annotation.lastIndexOf('/'), annotation.lastIndexOf('$')) + 1;
            if (annotation.substring(start).equals(ALLOW_CAPTURE)) {
                return true;
            }
        }
        return false;
    }

    /** The trait or interface whose method bodies a Scala 2.11 or Kotlin implementation class holds. */
    private @Nullable ClassInfo declaredInterface(ClassInfo type) {
        boolean holdsBodies = type.name.endsWith("$class") || type.name.endsWith("$DefaultImpls");
        return holdsBodies ? hierarchy.find(type.name.substring(0, type.name.lastIndexOf('$'))) : null;
    }

    private Nesting nesting(MethodInfo start) {
        Nesting nesting = new Nesting(start);
        MethodInfo method = start;
        while (true) {
            while (method != null && !nesting.members.contains(method)) {
                nesting.members.add(method);
                nesting.methodName = method.name;
                method = Synthetics.isLifted(method) ? user(method, nesting.members) : null;
            }
            ClassInfo type = nesting.namedClass;
            Declarations declarations = type.declarations();
            String enclosing = declarations.enclosingClass();
            ClassInfo outer = enclosing == null || Shape.of(type) == null ? null : hierarchy.find(enclosing);
            if (!nesting.classes.add(type) || outer == null) {
                ClassInfo declared = declaredInterface(type);
                if (declared != null) {
                    nesting.members.addAll(declared.methods(nesting.methodName));
                }
                return nesting;
            }
            nesting.namedClass = outer;
            nesting.methodName = Objects.requireNonNullElse(declarations.enclosingMethod(), MethodInfo.CONSTRUCTOR);
            method = outer.method(nesting.methodName, String.valueOf(declarations.enclosingDescriptor()));
        }
    }

    /** Names mislead here: javac 8 calls a nested lambda {@code lambda$null$0}, and ecj leaves the method out. */
    private static @Nullable MethodInfo user(MethodInfo lifted, List<Member> visited) {
        for (MethodInfo user : lifted.owner.methodsUsing(lifted.name, lifted.descriptor)) {
            if (!visited.contains(user)) {
                return user;
            }
        }
        return null;
    }
}
