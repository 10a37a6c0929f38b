package io.github.closureguard.weight;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.pointsto.ProgramPoint;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The bytes that the stream protocol spends on classes and strings. Each is written once, and then referred to. */
final class StreamBytes {
    static final int NULL = 1;
    static final int REFERENCE = 5;

    /** The tag of an object, and the reference to its class. */
    static final int OBJECT = 1 + REFERENCE;

    static final int ARRAY = OBJECT + 4;

    /** A tag, the length of the name, the version, the flags, the number of fields and an end mark. */
    private static final int DESCRIPTOR = 1 + 2 + 8 + 1 + 2 + 1;

    private static final String LAMBDA = "java/lang/invoke/SerializedLambda";

    private final Program program;
    private final Set<String> classes = new HashSet<>();
    private final Set<String> strings = new HashSet<>();

    StreamBytes(Program program) {
        this.program = program;
    }

    /** Zero for a type that is no primitive. */
    static int ofPrimitive(String type) {
        return switch (type) {
            case "long", "double" -> 8;
            case "int", "float" -> 4;
            case "short", "char" -> 2;
            case "byte", "boolean" -> 1;
            default -> 0;
        };
    }

    /** A constant is one object wherever it is named. */
    long string(String text) {
        long written = 3L + text.length();
        return strings.add(text) ? written : Math.min(written, REFERENCE);
    }

    /** What the first object of a class costs more than the next. */
    long firstOf(String type) {
        return descriptor(type) - REFERENCE;
    }

    private long descriptor(String type) {
        if (!classes.add(type)) {
            return REFERENCE;
        }
        long bytes = DESCRIPTOR + (long) type.length();
        ClassInfo info =
                Types.isArray(type) || !program.types.isSerializable(type) ? null : program.hierarchy.find(type);
        if (info == null) {
            return bytes + NULL;
        }
        for (FieldInfo field : writtenFields(info)) {
            bytes += 3 + field.name.length() + (Types.isPrimitive(field.type()) ? 0 : string(field.descriptor));
        }
        String parent = info.superName;
        return bytes + (parent != null && program.types.isSerializable(parent) ? descriptor(parent) : NULL);
    }

    private List<FieldInfo> writtenFields(ClassInfo layer) {
        List<FieldInfo> fields = new ArrayList<>(layer.fields());
        boolean ownList =
                layer.field("serialPersistentFields") != null || new StreamRules(program).isExternalizable(layer.name);
        fields.removeIf(field -> ownList || field.isStatic() || field.isTransient());
        return fields;
    }

    /** What each object of a class takes besides the fields that the graph shows: hooks' marks and libraries' numbers. */
    long hiddenIn(String type, Set<ClassInfo> shown) {
        long bytes = 0;
        for (ClassInfo layer : program.hierarchy.superclasses(type)) {
            if (!program.types.isSerializable(layer.name)) {
                break;
            }
            MethodInfo hook = StreamRules.writeObject(layer);
            bytes += hook == null ? 0 : 1;
            if (!shown.contains(layer) && (hook == null || hook.uses("defaultWriteObject", "()V"))) {
                for (FieldInfo field : writtenFields(layer)) {
                    bytes += Math.max(NULL, ofPrimitive(field.type()));
                }
            }
        }
        return bytes;
    }

    /** The {@code SerializedLambda} that is written for a lambda, without its captures. */
    long lambda(Lambda lambda, ProgramPoint made) {
        long bytes = OBJECT + firstOf(LAMBDA) + ofPrimitive("int") + ARRAY + firstOf("[Ljava/lang/Object;");
        bytes += 1 + descriptor(made.context().method().owner.name);
        for (String text : List.of(
                lambda.interfaceName(),
                lambda.method(),
                lambda.implementation().getOwner(),
                lambda.implementation().getName(),
                lambda.implementation().getDesc())) {
            bytes += string(text);
        }
        // The two other signatures.
        return bytes + 2L * REFERENCE;
    }
}
