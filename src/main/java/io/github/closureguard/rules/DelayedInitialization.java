package io.github.closureguard.rules;

import io.github.closureguard.api.Rule;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lost state of another kind: worker code reads a {@code val} of a Scala 2 {@code App}, whose body runs with main. */
final class DelayedInitialization {
    private DelayedInitialization() {}

    static List<Fault> check(Shipment shipment) {
        Program program = shipment.program;

        Map<FieldInfo, Fault> faults = new LinkedHashMap<>();
        for (MethodInfo method : program.hasScalaApps ? shipment.workerMethods() : Set.<MethodInfo>of()) {
            for (FieldInfo field : objectFieldsRead(program, method)) {
                for (Site read : isSetOnlyByMain(program, field) ? program.bodies.sites(method) : List.<Site>of()) {
                    if (read.instruction().name().equals(field.name)
                            && read.instruction().owner().equals(field.owner.name)) {
                        faults.putIfAbsent(field, fault(program, field, read));
                    }
                }
            }
        }
        return List.copyOf(faults.values());
    }

    /** Directly, or through the getter of the same name. */
    private static List<FieldInfo> objectFieldsRead(Program program, MethodInfo method) {
        List<FieldInfo> fields = new ArrayList<>(0);
        for (Reference reference : method.references()) {
            ClassInfo object =
                    Synthetics.isObjectClass(reference.owner()) ? program.libraries.checked(reference.owner()) : null;
            FieldInfo field = object == null ? null : object.field(reference.name());
            if (field != null && !reference.isWrite() && !method.name.equals(field.name)) {
                fields.add(field);
            }
        }
        return fields;
    }

    static boolean isSetOnlyByMain(Program program, FieldInfo field) {
        if (!program.hierarchy.isSubtype(field.owner.name, Synthetics.SCALA_DELAYED_INIT)) {
            return false;
        }
        boolean set = false;
        for (MethodInfo writer : program.accesses.writers(field)) {
            if (Synthetics.isDelayedInitializer(writer)) {
                set |= givesValue(program.bodies.find(
                        writer,
                        field.isStatic() ? Instruction.Kind.PUT_STATIC : Instruction.Kind.PUT_FIELD,
                        field.name));
            } else if (Synthetics.isVariableSetter(writer)) {
                set |= isCalledByBodyClass(program, writer);
            } else {
                return false;
            }
        }
        return set;
    }

    private static boolean givesValue(List<Site> writes) {
        for (Site write : writes) {
            if (!write.instruction().lastOperand().getFirst().isDefault()) {
                return true;
            }
        }
        return false;
    }

    /** Scala 2.10 puts the body into a class of its own, which sets each value through a setter. */
    private static boolean isCalledByBodyClass(Program program, MethodInfo setter) {
        ClassInfo bodyClass = program.libraries.checked(Synthetics.delayedBodyOf(setter.owner));
        for (MethodInfo caller :
                bodyClass == null ? List.<MethodInfo>of() : bodyClass.methodsUsing(setter.name, setter.descriptor)) {
            if (givesValue(program.bodies.find(caller, Instruction.Kind.CALL, setter.name))) {
                return true;
            }
        }
        return false;
    }

    private static Fault fault(Program program, FieldInfo field, Site read) {
        String name = SourceNames.member(field.name);
        return new Fault(
                Rule.LOST_STATE,
                List.of(),
                "reads `" + name + "` on the worker, where the body of the App "
                        + program.names.simpleType(field.owner.name) + " has not run",
                program.names.type(field.owner.name) + "." + name,
                Doubts.NONE,
                read,
                "Replace `extends App` with a `main` method, so that `" + name + "` is a local value, and "
                        + StaticState.useOfCopy(program, read) + ".");
    }
}
