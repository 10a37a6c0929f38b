package io.github.closureguard.classes;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.signature.SignatureReader;
import org.objectweb.asm.signature.SignatureVisitor;

/** A declared type with its type arguments. A type variable or an unbounded wildcard is {@code Object}. */
public record GenericType(String type, List<GenericType> arguments) {
    private static final int MAX_SIGNATURE_LENGTH = 2000;

    public static GenericType raw(String type) {
        return new GenericType(type, List.of());
    }

    /** The type of a field or local variable. */
    public static GenericType of(String erased, @Nullable String signature) {
        if (signature == null || signature.indexOf('<') < 0) {
            return raw(erased);
        }
        List<GenericType> parsed = parse("(" + signature + ")V");
        return parsed.isEmpty() ? raw(erased) : parsed.getFirst();
    }

    /** The type of a method's parameter, counted from the last, since signatures leave out leading synthetic ones. */
    public static GenericType ofParameter(String erased, MethodInfo method, int fromEnd) {
        List<GenericType> parsed =
                erased.indexOf('/') < 0 || erased.equals(Types.OBJECT) ? List.of() : method.genericTypes();
        int index = parsed.size() - 2 - fromEnd;
        return index >= 0 && parsed.get(index).type.equals(erased) ? parsed.get(index) : raw(erased);
    }

    public static GenericType ofResult(String erased, MethodInfo method) {
        return ofParameter(erased, method, -1);
    }

    /** The parameter types and then the return type; empty for a malformed signature, which the JVM ignores too. */
    static List<GenericType> parse(String methodSignature) {
        List<GenericType> types = new ArrayList<>();
        if (methodSignature.length() > MAX_SIGNATURE_LENGTH) {
            return types;
        }
        try {
            new SignatureReader(methodSignature).accept(new SignatureVisitor(Opcodes.ASM9) {
                @Override
                public SignatureVisitor visitParameterType() {
                    return new Collector(types, "");
                }

                @Override
                public SignatureVisitor visitReturnType() {
                    return new Collector(types, "");
                }
            });
        } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
            types.clear();
        }
        return types;
    }

    private static final class Collector extends SignatureVisitor {
        private final List<GenericType> into;
        private final String dimensions;
        private final List<GenericType> arguments = new ArrayList<>();
        private String name = "";

        Collector(List<GenericType> into, String dimensions) {
            super(Opcodes.ASM9);
            this.into = into;
            this.dimensions = dimensions;
        }

        private void add(String descriptor) {
            into.add(new GenericType(Types.fromDescriptor(dimensions + descriptor), arguments));
        }

        @Override
        public void visitBaseType(char descriptor) {
            add(String.valueOf(descriptor));
        }

        @Override
        public void visitTypeVariable(String variable) {
            add("L" + Types.OBJECT + ";");
        }

        @Override
        public SignatureVisitor visitArrayType() {
            return new Collector(into, dimensions + "[");
        }

        @Override
        public void visitClassType(String className) {
            name = className;
        }

        @Override
        public void visitInnerClassType(String innerName) {
            name = name + "$" + innerName;
            arguments.clear();
        }

        @Override
        public void visitTypeArgument() {
            arguments.add(raw(Types.OBJECT));
        }

        @Override
        public SignatureVisitor visitTypeArgument(char wildcard) {
            if (wildcard == SUPER) {
                visitTypeArgument();
                return new Collector(new ArrayList<>(), "");
            }
            return new Collector(arguments, "");
        }

        @Override
        public void visitEnd() {
            add("L" + name + ";");
        }
    }
}
