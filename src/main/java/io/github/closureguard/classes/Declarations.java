package io.github.closureguard.classes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Everything in a class file but its code. */
public final class Declarations extends ClassVisitor {
    private final ClassInfo type;
    final List<FieldInfo> fields = new ArrayList<>();
    final List<MethodInfo> methods = new ArrayList<>();
    final Map<String, List<MethodInfo>> methodsByName = new HashMap<>();
    final Map<String, FieldInfo> fieldsByName = new HashMap<>();
    private final List<String> annotations = new ArrayList<>();
    private @Nullable String sourceFile;
    private @Nullable String sourceMap;
    private @Nullable String enclosingClass;
    private @Nullable String enclosingMethod;
    private @Nullable String enclosingDescriptor;
    private boolean local;
    private boolean anonymous;
    private boolean isPrivate;
    private boolean isStatic;
    private boolean scala;
    private boolean tasty;
    private boolean hasMemberClasses;
    private boolean hasThrowingConstructor;

    Declarations(ClassInfo type) {
        super(Opcodes.ASM9);
        this.type = type;
    }

    public List<String> annotations() {
        return annotations;
    }

    public @Nullable String sourceFile() {
        return sourceFile;
    }

    /** The SMAP that tells where inlined code came from. */
    public @Nullable String sourceMap() {
        return sourceMap;
    }

    /** The class that this one is written in, as a member or inside a method. */
    public @Nullable String enclosingClass() {
        return enclosingClass;
    }

    /** For a local or anonymous class, the method that it is written in; null in an initializer. */
    public @Nullable String enclosingMethod() {
        return enclosingMethod;
    }

    public @Nullable String enclosingDescriptor() {
        return enclosingDescriptor;
    }

    /** Whether it is written inside a method or initializer, with or without a name. */
    public boolean isLocal() {
        return local || anonymous;
    }

    public boolean isAnonymous() {
        return anonymous;
    }

    public boolean isPrivate() {
        return isPrivate;
    }

    /** Whether Scala 3 compiled it, if it is a top-level class. */
    public boolean hasTasty() {
        return tasty;
    }

    /** Whether it is nested, but has no enclosing instance. */
    public boolean isStatic() {
        return isStatic;
    }

    public boolean hasMemberClasses() {
        return hasMemberClasses;
    }

    /** Whether a constructor declares exceptions. */
    public boolean hasThrowingConstructor() {
        return hasThrowingConstructor;
    }

    public boolean hasScalaAttribute() {
        return scala;
    }

    @Override
    public void visitSource(@Nullable String source, @Nullable String debug) {
        sourceFile = source;
        sourceMap = debug;
    }

    @Override
    public void visitOuterClass(String owner, @Nullable String name, @Nullable String descriptor) {
        local = true;
        enclosingClass = owner;
        enclosingMethod = name;
        enclosingDescriptor = descriptor;
    }

    @Override
    public void visitInnerClass(String name, @Nullable String outerName, @Nullable String innerName, int access) {
        hasMemberClasses |= type.name.equals(outerName);
        if (type.name.equals(name)) {
            anonymous = innerName == null;
            isPrivate = (access & Opcodes.ACC_PRIVATE) != 0;
            isStatic = (access & Opcodes.ACC_STATIC) != 0;
            if (outerName != null && enclosingClass == null) {
                enclosingClass = outerName;
            }
        }
    }

    @Override
    public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
        annotations.add(Types.fromDescriptor(descriptor));
        return null;
    }

    @Override
    public void visitAttribute(Attribute attribute) {
        tasty |= attribute.type.equals("TASTY");
        scala |= attribute.type.startsWith("Scala") || tasty;
    }

    @Override
    public FieldVisitor visitField(
            int access, String name, String descriptor, @Nullable String signature, @Nullable Object value) {
        FieldInfo field = new FieldInfo(type, access, name, descriptor, signature);
        fields.add(field);
        fieldsByName.put(field.name, field);
        return new FieldVisitor(api) {
            @Override
            public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
                field.annotate(annotation);
                return null;
            }
        };
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String[] exceptions) {
        MethodInfo method = new MethodInfo(type, methods.size(), access, name, descriptor, signature);
        methods.add(method);
        hasThrowingConstructor |= exceptions != null && method.isConstructor();
        List<MethodInfo> first = methodsByName.putIfAbsent(method.name, List.of(method));
        if (first != null) {
            List<MethodInfo> overloads = first.size() > 1 ? first : new ArrayList<>(first);
            overloads.add(method);
            methodsByName.put(method.name, overloads);
        }
        return new MethodVisitor(api) {
            @Override
            public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
                method.annotate(annotation);
                return null;
            }
        };
    }
}
