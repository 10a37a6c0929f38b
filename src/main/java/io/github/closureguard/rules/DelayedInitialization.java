package io.github.closureguard.rules;

import io.github.closureguard.api.Rule;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.cleaning.Shipment;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.flow.Body;
import io.github.closureguard.flow.Op;
import io.github.closureguard.flow.Program;
import io.github.closureguard.flow.Site;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lost state of another kind: worker code reads a {@code val} of a Scala 2 {@code App}, whose body runs with main. */
final class DelayedInitialization {
    private DelayedInitialization() {}

    static List<Fault> check(Shipment shipment) {
        Map<FieldInfo, Fault> faults = new LinkedHashMap<>();
        Program program = shipment.program;
        for (MethodInfo method : shipment.workerMethods()) {
            for (Reference reference : method.references()) {
                ClassInfo app = reference.owner().endsWith("$") ? program.checked(reference.owner()) : null;
                FieldInfo field = app == null || reference.isWrite() || method.name.equals(reference.name())
                        ? null
                        : app.field(reference.name());
                Body body = field != null && isSetOnlyByMain(program, field) ? program.body(method) : null;
                for (Op read : body == null ? List.<Op>of() : body.ops) {
                    if (body != null
                            && field != null
                            && read.name().equals(field.name)
                            && read.owner().equals(field.owner.name)) {
                        faults.putIfAbsent(field, fault(program, field, new Site(body, read)));
                    }
                }
            }
        }
        return List.copyOf(faults.values());
    }

    private static boolean isSetOnlyByMain(Program program, FieldInfo field) {
        if (!program.hierarchy.isSubtype(field.owner.name, "scala/DelayedInit")) {
            return false;
        }
        boolean set = false;
        for (MethodInfo writer : program.writers(field)) {
            Body body = Synthetics.isDelayedInitializer(writer) ? program.body(writer) : null;
            set |= body == null && isCalledByBodyClass(program, writer);
            if (body == null && !writer.name.endsWith("_$eq")) {
                return false;
            }
            for (Op write : body == null
                    ? List.<Op>of()
                    : body.find(field.isStatic() ? Op.Kind.PUT_STATIC : Op.Kind.PUT_FIELD, field.name)) {
                set |= !write.lastOperand().get(0).isDefault();
            }
        }
        return set;
    }

    /** Scala 2.10 puts the body into a class of its own, which sets each value through a setter. */
    private static boolean isCalledByBodyClass(Program program, MethodInfo setter) {
        ClassInfo bodyClass = program.checked(setter.owner.name + "delayedInit$body");
        for (MethodInfo caller :
                bodyClass == null ? List.<MethodInfo>of() : bodyClass.methodsUsing(setter.name, setter.descriptor)) {
            Body body = program.body(caller);
            for (Op call : body == null ? List.<Op>of() : body.find(Op.Kind.CALL, setter.name)) {
                if (!call.lastOperand().get(0).isDefault()) {
                    return true;
                }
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
                "",
                read,
                "Replace `extends App` with a `main` method, so that `" + name
                        + "` is a local value that the closure captures.");
    }
}
