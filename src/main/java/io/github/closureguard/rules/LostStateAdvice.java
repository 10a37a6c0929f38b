package io.github.closureguard.rules;

import io.github.closureguard.api.Rule;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.worker.Shipment;

/** The fix for a field that does not make the trip. It depends on where the value comes from, and on the language. */
final class LostStateAdvice {
    private final Shipment shipment;
    private final Program program;
    private final Node holder;
    private final FieldInfo field;
    private final FieldTrip trip;
    private final Language language;

    LostStateAdvice(Shipment shipment, Node holder, FieldInfo field, FieldTrip trip) {
        this.shipment = shipment;
        this.holder = holder;
        this.field = field;
        this.trip = trip;
        program = shipment.program;
        language = Language.of(field.owner);
    }

    String text() {
        for (MethodInfo writer : program.accesses.writers(field)) {
            if (program.models.isLifecycleName(writer.owner.name, writer.name)) {
                return "See that " + program.names.method(writer.owner.name, writer.name)
                        + " runs on the worker: it must override the engine's method, and subclasses and wrappers must call it.";
            }
        }
        boolean external = new StreamRules(program).isExternalizable(holder.type());
        if (!external && !field.isTransient() && !program.types.isSerializable(field.owner.name)) {
            return forSuperclass();
        }
        if (!field.owner.checked) {
            return "It belongs to a dependency. Create the " + program.names.simpleType(holder.type())
                    + " on the worker, from plain data.";
        }
        if (external) {
            return makeAssignable() + "Write it in `writeExternal`, and read it back in `readExternal`.";
        }
        if (Synthetics.isDelegate(field)) {
            return "A transient `by lazy` is null on the copy. Use a transient nullable property, and set it on first use.";
        }
        if (trip.isDriverFlag()) {
            return "If it is meant to be false on a copy, allow this finding. Otherwise remove " + transientMark()
                    + ".";
        }
        boolean couldTravel = trip.hasValue() && isPlainData() && !Obstacles.cannotTravel(program, field.genericType());
        if (couldTravel && (trip.isPassedIn() || Types.isPrimitive(field.type()))) {
            return "Remove " + transientMark() + ", so that the value travels.";
        }
        return rebuild() + (couldTravel ? " If it is plain data, just remove " + transientMark() + "." : "");
    }

    private String forSuperclass() {
        String obstacle = Obstacles.toDeclaring(program, field.owner.name);
        return obstacle == null
                ? "Make " + program.names.simpleType(field.owner.name) + " Serializable."
                : "Keep the value in a field of " + program.names.simpleType(holder.type()) + ", since " + obstacle
                        + ".";
    }

    private boolean isPlainData() {
        String type = field.type();
        return program.types.isLeaf(type) || Types.isArray(type) || program.models.is(type, Keyword.CONTAINER);
    }

    private String rebuild() {
        // What an engine's own object is made from is of no use on the worker.
        String ingredients = trip.isPassedIn() && !program.models.isEngineClass(field.type())
                ? "Pass in the plain data that it is made from, and keep that in a field that travels. "
                : "";
        // An engine sets up the function that it is given, and not the objects behind that.
        String byEngine = holder == shipment.graph.root || shipment.isFunction(holder)
                ? shipment.sink().engine().fix(Rule.LOST_STATE, program.hierarchy.supertypes(holder.type()))
                : null;
        if (byEngine != null) {
            return ingredients + makeAssignable() + byEngine;
        }
        if (program.models.speaksOf(field.type(), Keyword.DRIVER_ONLY)) {
            return "It works only on the driver. Take what worker code needs from it there, and keep that in a field that travels.";
        }
        return ingredients
                + switch (language) {
                    case JAVA -> makeAssignable() + "Rebuild it in `readObject`, or on first use.";
                    case SCALA ->
                        field.isFinal()
                                ? "Build it in a `@transient lazy val`, which each copy fills on first use."
                                : "Set it on first use, where it is found null.";
                    case KOTLIN -> "Make it a nullable `var`, and set it on first use.";
                };
    }

    private String makeAssignable() {
        if (!field.isFinal()) {
            return "";
        }
        return language == Language.JAVA ? "Remove `final`. " : "Make it a `var`. ";
    }

    private String transientMark() {
        return switch (language) {
            case JAVA -> "`transient`";
            case SCALA -> "`@transient`";
            case KOTLIN -> "`@Transient`";
        };
    }
}
