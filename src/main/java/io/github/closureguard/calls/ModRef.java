package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.Synthetics;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Tells from references alone, with no data flow, whether a call can matter to a field of one class of object. It keeps
 * the search for a field's reads and writes out of the bulk of the code. It is shared between threads.
 */
public final class ModRef {
    private static final int MAX_METHODS = 300;
    private static final int FEW_REFERENCES = 3;

    private final Program program;
    private final String type;
    private final Set<String> supertypes;
    private final Map<FieldInfo, OfField> fields = new ConcurrentHashMap<>();
    private final Map<MethodInfo, Footprint> footprints = new ConcurrentHashMap<>();

    /** The calls that matter to any field whose value is worth tracing. */
    public final OfField toTracedFields = new OfField(null);

    /** What one method does that can concern the object, whichever field is asked about. */
    private static final class Footprint {
        final List<Reference> fields = new ArrayList<>();
        final List<MethodInfo> callees = new ArrayList<>();
    }

    ModRef(Program program, String type) {
        this.program = program;
        this.type = type;
        supertypes = program.hierarchy.supertypes(type);
    }

    /** The calls that matter to one field, or with none to {@link #toTracedFields}. */
    public final class OfField {
        private final @Nullable FieldInfo field;
        private final Map<MethodInfo, Boolean> asReceiver = new ConcurrentHashMap<>();
        private final Map<MethodInfo, Boolean> asArgument = new ConcurrentHashMap<>();

        private OfField(@Nullable FieldInfo field) {
            this.field = field;
        }

        /** Whether the method, given the object, may use the field or make the object known under another name. */
        public boolean matters(MethodInfo method, boolean isReceiver) {
            Map<MethodInfo, Boolean> known = isReceiver ? asReceiver : asArgument;
            Boolean matters = known.get(method);
            if (matters == null) {
                matters = mayAlias(method, isReceiver) || touches(method);
                known.put(method, matters);
            }
            return matters;
        }

        private boolean touches(MethodInfo start) {
            List<MethodInfo> methods = new ArrayList<>();
            Set<MethodInfo> seen = new HashSet<>();
            methods.add(start);
            seen.add(start);
            for (int i = 0; i < methods.size(); i++) {
                Footprint footprint = footprint(methods.get(i));
                if (i >= MAX_METHODS || isSetLazilyBy(methods.get(i))) {
                    return true;
                }
                for (int j = 0; j < footprint.fields.size(); j++) {
                    if (isUsedBy(footprint.fields.get(j))) {
                        return true;
                    }
                }
                for (int j = 0; j < footprint.callees.size(); j++) {
                    if (seen.add(footprint.callees.get(j))) {
                        methods.add(footprint.callees.get(j));
                    }
                }
            }
            return false;
        }

        private boolean isSetLazilyBy(MethodInfo method) {
            FieldInfo lazy = Synthetics.lazyFieldSetBy(method);
            return lazy != null && (field == null || lazy == field);
        }

        private boolean isUsedBy(Reference access) {
            return field != null
                    ? access.names(field.name, field.descriptor)
                    : supertypes.contains(access.owner())
                            && !program.types.isSettled(Types.fromDescriptor(access.descriptor()));
        }
    }

    public OfField to(FieldInfo field) {
        return fields.computeIfAbsent(field, OfField::new);
    }

    private boolean mayAlias(MethodInfo method, boolean isReceiver) {
        String result = method.descriptor.substring(method.descriptor.indexOf(')') + 1);
        if (result.startsWith("L")
                && supertypes.contains(Types.fromDescriptor(result))
                && !(isReceiver && result.contains(Types.OBJECT))) {
            return true;
        }
        return !isReceiver
                && (method.isConstructor()
                        ? mayKeep(method.owner)
                        : method.references().size() <= FEW_REFERENCES);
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

    private Footprint footprint(MethodInfo method) {
        Footprint footprint = footprints.get(method);
        if (footprint != null) {
            return footprint;
        }
        footprint = new Footprint();

        for (Reference reference :
                program.libraries.isOpaque(method.owner) ? List.<Reference>of() : method.references()) {
            if (reference.isCall() || reference.isLambda()) {
                addCallees(reference, footprint.callees);
            } else {
                footprint.fields.add(reference);
            }
        }
        footprints.put(method, footprint);
        return footprint;
    }

    private void addCallees(Reference call, List<MethodInfo> callees) {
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
            callees.addAll(closure.methods());
        } else if (callee != null) {
            callees.add(callee);
        }
    }

    private boolean takesObject(String descriptor) {
        int end = descriptor.indexOf(')');
        for (int start = descriptor.indexOf('L'); start >= 0 && start < end; ) {
            int semicolon = descriptor.indexOf(';', start);
            if (!descriptor.startsWith("java/", start + 1)
                    && supertypes.contains(descriptor.substring(start + 1, semicolon))) {
                return true;
            }
            start = descriptor.indexOf('L', semicolon);
        }
        return false;
    }
}
