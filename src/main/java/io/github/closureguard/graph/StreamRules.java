package io.github.closureguard.graph;

import io.github.closureguard.calls.LambdaDeserializers;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.pointsto.ProgramPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** What the Java serialization specification says about a class: its hooks, and the fields that are written. */
public final class StreamRules {
    public static final String EXTERNALIZABLE = "java/io/Externalizable";
    private static final String NO_ARGUMENTS = "()V";
    private static final String RETURNS_OBJECT = "()Ljava/lang/Object;";

    private final Program program;

    public StreamRules(Program program) {
        this.program = program;
    }

    public @Nullable MethodInfo writeReplace(String type) {
        return inherited(type, "writeReplace");
    }

    public @Nullable MethodInfo readResolve(String type) {
        return inherited(type, "readResolve");
    }

    private @Nullable MethodInfo inherited(String type, String name) {
        for (ClassInfo layer : program.hierarchy.superclasses(type)) {
            MethodInfo hook = layer.superName == null ? null : layer.method(name, RETURNS_OBJECT);
            if (hook != null) {
                return !hook.isStatic() && (layer.name.equals(type) || isVisible(hook, type)) ? hook : null;
            }
        }
        return null;
    }

    private static boolean isVisible(MethodInfo member, String subclass) {
        return member.has(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)
                || (!member.isPrivate() && Types.packageOf(member.owner.name).equals(Types.packageOf(subclass)));
    }

    /** The hook that governs this one class's fields. A record's is ignored, and so is a public one. */
    public static @Nullable MethodInfo writeObject(ClassInfo layer) {
        return privateHook(layer, "writeObject", "(Ljava/io/ObjectOutputStream;)V");
    }

    /** Whether the stream writes the fields of this one class, if it writes the class at all. */
    boolean hasDefaultForm(ClassInfo layer) {
        MethodInfo hook = writeObject(layer);
        return hook == null || hook.uses("defaultWriteObject", NO_ARGUMENTS);
    }

    /** The hook that reads this one class's fields. */
    public static @Nullable MethodInfo readObject(ClassInfo layer) {
        return privateHook(layer, "readObject", "(Ljava/io/ObjectInputStream;)V");
    }

    private static @Nullable MethodInfo privateHook(ClassInfo layer, String name, String descriptor) {
        MethodInfo hook = isRecord(layer) ? null : layer.method(name, descriptor);
        return hook != null && hook.isPrivate() && !hook.isStatic() ? hook : null;
    }

    private static boolean isRecord(ClassInfo type) {
        return "java/lang/Record".equals(type.superName);
    }

    public boolean isExternalizable(String type) {
        return program.hierarchy.isSubtype(type, EXTERNALIZABLE);
    }

    @Nullable
    MethodInfo writeExternal(String type) {
        return isExternalizable(type)
                ? program.hierarchy.method(type, "writeExternal", "(Ljava/io/ObjectOutput;)V")
                : null;
    }

    /** Whether the stream itself calls this method while it writes the method's object. */
    public boolean isWriteHook(MethodInfo method) {
        return method.name.startsWith("write")
                && (method == writeObject(method.owner)
                        || method == writeExternal(method.owner.name)
                        || isLeftToExternalizableHeirs(method));
    }

    private static boolean isLeftToExternalizableHeirs(MethodInfo method) {
        return !method.owner.isConcrete()
                && method.name.equals("writeExternal")
                && method.descriptor.equals("(Ljava/io/ObjectOutput;)V");
    }

    /** Whether its class inherits a write hook that leaves a part of the work to it. */
    public boolean isCalledByWriteHook(MethodInfo method) {
        for (ClassInfo layer : program.hierarchy.superclasses(method.owner.name)) {
            for (MethodInfo hook : Arrays.asList(writeObject(layer), writeExternal(layer.name))) {
                if (hook != null
                        && !program.libraries.isOpaque(hook.owner)
                        && hook.uses(method.name, method.descriptor)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether the class is a subclass of the stream that can write other objects in place of those it is given. */
    public boolean substitutesObjects(String streamType) {
        MethodInfo hook =
                program.hierarchy.method(streamType, "replaceObject", "(Ljava/lang/Object;)Ljava/lang/Object;");
        return hook != null && !program.libraries.isOpaque(hook.owner);
    }

    /** The methods that run on the copy while it is read. */
    public List<MethodInfo> readHooks(String type) {
        List<@Nullable MethodInfo> candidates = new ArrayList<>();
        for (ClassInfo layer : program.hierarchy.superclasses(type)) {
            candidates.add(program.libraries.isLibrary(layer) ? null : readObject(layer));
        }
        candidates.add(readResolve(type));
        candidates.add(arrivalConstructor(type));
        if (isExternalizable(type)) {
            candidates.add(program.hierarchy.method(type, "readExternal", "(Ljava/io/ObjectInput;)V"));
        }
        if (program.hierarchy.isSubtype(type, "java/io/ObjectInputValidation")) {
            candidates.add(program.hierarchy.method(type, "validateObject", NO_ARGUMENTS));
        }
        List<MethodInfo> hooks = new ArrayList<>();
        for (MethodInfo hook : candidates) {
            if (hook != null && !program.libraries.isLibrary(hook.owner)) {
                hooks.add(hook);
            }
        }
        return hooks;
    }

    /** The class whose no-argument constructor makes the copy; null if no such constructor is needed or known. */
    public @Nullable ClassInfo constructedOnArrival(String type) {
        for (ClassInfo layer : program.hierarchy.superclasses(type)) {
            if (isRecord(layer)) {
                return null;
            } else if (isExternalizable(type) || !program.types.isSerializable(layer.name)) {
                return layer;
            }
        }
        return null;
    }

    /** Whether the object is written, but the stream finds no constructor to make its copy with. */
    public boolean lacksArrivalConstructor(Node node) {
        String type = node.type();
        boolean rebuilt = (node.judgement() == Judgement.SERIALIZABLE || node.judgement() == Judgement.SAFE)
                && node.value.lambda() == null
                && !program.libraries.isLibrary(type)
                && program.types.isSerializable(type)
                && writeReplace(type) == null;
        ClassInfo constructed = rebuilt ? constructedOnArrival(type) : null;
        return constructed != null
                && arrivalConstructor(type) == null
                && (!isExternalizable(type) || constructed.isConcrete())
                && program.hierarchy.isComplete(type);
    }

    /** Why a lambda is not read back as itself; null if it is, and for any other object. */
    public LambdaDeserializers.@Nullable Mismatch mismatchOf(Node node) {
        Lambda lambda = node.value.lambda();
        ProgramPoint made = node.value.origin;
        return lambda == null || made == null
                ? null
                : program.deserializers.mismatch(made.context().method().owner, lambda);
    }

    /** That constructor, if there is one that the stream may call. */
    public @Nullable MethodInfo arrivalConstructor(String type) {
        ClassInfo layer = constructedOnArrival(type);
        MethodInfo constructor = layer == null ? null : layer.method(MethodInfo.CONSTRUCTOR, NO_ARGUMENTS);
        if (constructor == null) {
            return null;
        }
        return (isExternalizable(type) ? constructor.has(Opcodes.ACC_PUBLIC) : isVisible(constructor, type))
                ? constructor
                : null;
    }

    /** Whether the default form of the field's class includes it. */
    boolean isWritten(FieldInfo field) {
        FieldInfo list = isRecord(field.owner) ? null : field.owner.field("serialPersistentFields");
        if (list == null || !list.isStatic() || !list.isFinal() || !list.isPrivate()) {
            return !field.isTransient();
        }
        for (MethodInfo initializer : field.owner.methods(MethodInfo.STATIC_INITIALIZER)) {
            for (Site site : program.bodies.find(initializer, Instruction.Kind.CALL, MethodInfo.CONSTRUCTOR)) {
                Instruction instruction = site.instruction();
                if (instruction.owner().equals("java/io/ObjectStreamField")
                        && field.name.equals(instruction.operand(1).getFirst().constant())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether it is a write hook, or a private helper that only such hooks call. */
    public boolean isPartOfWriteHook(MethodInfo method) {
        if (isWriteHook(method)) {
            return true;
        }
        List<MethodInfo> callers = method.isPrivate() && method.descriptor.contains("Ljava/io/ObjectOutput")
                ? program.callers.callingMethods(method)
                : List.of();
        return !callers.isEmpty() && callers.stream().allMatch(this::isWriteHook);
    }
}
