package io.github.closureguard.flow;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.Synthetics;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.Opcodes;

/**
 * Tells from references alone, with no data flow, whether a call can matter to one field of one class of object. It
 * keeps the search for a field's reads and writes out of the bulk of the code. It is shared between threads.
 */
final class Relevance {
    private static final int MAX_METHODS = 300;
    private static final int FEW_REFERENCES = 3;

    private final Program program;
    private final String type;
    private final FieldInfo field;
    private final Set<String> supertypes;
    private final Map<MethodInfo, Boolean> known = new ConcurrentHashMap<>();

    Relevance(Program program, String type, FieldInfo field) {
        this.program = program;
        this.type = type;
        this.field = field;
        supertypes = program.hierarchy.supertypes(type);
    }

    /** Whether the method, given the object, may use the field or make the object known under another name. */
    boolean matters(MethodInfo method, boolean asReceiver) {
        String result = method.descriptor.substring(method.descriptor.indexOf(')') + 1);
        if (result.startsWith("L")
                && supertypes.contains(Types.fromDescriptor(result))
                && !(asReceiver && result.contains(Types.OBJECT))) {
            return true;
        }
        if (!asReceiver
                && (method.isConstructor()
                        ? mayKeep(method.owner)
                        : method.references().size() <= FEW_REFERENCES)) {
            return true;
        }
        Boolean touches = known.get(method);
        if (touches == null) {
            touches = touches(method);
            known.put(method, touches);
        }
        return touches;
    }

    private boolean mayKeep(ClassInfo holder) {
        for (ClassInfo layer : program.hierarchy.superclasses(holder.name)) {
            for (FieldInfo candidate : layer.fields()) {
                if (!candidate.isStatic() && supertypes.contains(candidate.type())) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean touches(MethodInfo start) {
        Set<MethodInfo> seen = new HashSet<>();
        Deque<MethodInfo> open = new ArrayDeque<>();
        for (MethodInfo method = start; method != null; method = open.poll()) {
            if (!seen.add(method) || program.isOpaque(method.owner)) {
                continue;
            }
            if (seen.size() > MAX_METHODS || Synthetics.lazyFieldSetBy(method) == field) {
                return true;
            }
            for (Reference reference : method.references()) {
                if (reference.names(field.name, field.descriptor)) {
                    return true;
                } else if (reference.isCall() || reference.isLambda()) {
                    addCallees(reference, open);
                }
            }
        }
        return false;
    }

    private void addCallees(Reference call, Deque<MethodInfo> open) {
        boolean onObject = supertypes.contains(call.owner()) && !call.owner().equals(Types.OBJECT);
        if (!onObject && !takesObject(call.descriptor())) {
            return;
        }
        boolean dispatches = call.opcode() == Opcodes.INVOKEVIRTUAL || call.opcode() == Opcodes.INVOKEINTERFACE;
        String owner = onObject && dispatches ? type : call.owner();
        ClassInfo closure = call.name().equals(MethodInfo.CONSTRUCTOR) && Shape.mayBeLocal(owner)
                ? program.hierarchy.find(owner)
                : null;
        MethodInfo callee = program.hierarchy.method(owner, call.name(), call.descriptor());
        if (closure != null) {
            open.addAll(closure.methods());
        } else if (callee != null) {
            open.add(callee);
        }
    }

    private boolean takesObject(String descriptor) {
        int end = descriptor.indexOf(')');
        for (int start = descriptor.indexOf('L'); start >= 0 && start < end; ) {
            int semicolon = descriptor.indexOf(';', start);
            String parameter = descriptor.substring(start + 1, semicolon);
            if (supertypes.contains(parameter) && !parameter.startsWith("java/")) {
                return true;
            }
            start = descriptor.indexOf('L', semicolon);
        }
        return false;
    }
}
