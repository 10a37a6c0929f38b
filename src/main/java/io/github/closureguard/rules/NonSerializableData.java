package io.github.closureguard.rules;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.Rule;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Entry;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.Doubt;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.worker.Shipment;
import io.github.closureguard.worker.Witness;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A result, a record or a broadcast value does not survive the serializer that it goes through. */
final class NonSerializableData {
    private static final Doubts UNLESS_KRYO = Doubts.stated("Kryo takes it, if spark.serializer is set to that");

    private final Shipment shipment;
    private final Program program;

    NonSerializableData(Shipment shipment) {
        this.shipment = shipment;
        program = shipment.program;
    }

    /** Why a fault that only Java serialization has may be harmless at this sink. */
    Doubts aboutSerializer() {
        return shipment.sink().mechanism() == Sink.Mechanism.JAVA_OR_KRYO ? UNLESS_KRYO : Doubts.NONE;
    }

    /** @param failures what the rules for closures say cannot be written or read back */
    List<Fault> check(List<Fault> failures) {
        List<Fault> faults = new ArrayList<>();
        boolean kryo = shipment.sink().mechanism() == Sink.Mechanism.KRYO;
        for (Fault failure : failures) {
            Node culprit = failure.path().isEmpty()
                    ? shipment.graph.root
                    : failure.path().getLast().to;
            boolean failsUnderKryo =
                    program.models.about(culprit.type(), Keyword.KRYO_NEVER) != null && keepsItsFields(failure.path());
            // Tasks change their records from step to step, so a field that only may be set says too little.
            if ((failsUnderKryo || !kryo) && !failure.doubts().has(Doubt.Kind.MAY_BE_UNSET)) {
                faults.add(new Fault(
                        Rule.NON_SERIALIZABLE_DATA,
                        failure.path(),
                        failure.problem(),
                        failure.culprit(),
                        failure.doubts().and(failsUnderKryo ? Doubts.NONE : aboutSerializer()),
                        null,
                        fix(failure, culprit)));
            }
        }
        for (Node node : kryo ? shipment.graph.nodes() : Set.<Node>of()) {
            Fault lost = shipment.graph.isCertain(node) ? lostUnderKryo(node) : null;
            if (lost != null) {
                faults.add(lost.doubted(new Witness(shipment).along(lost.path())));
            }
        }
        return faults;
    }

    private boolean keepsItsFields(List<Edge> path) {
        return path.stream()
                .allMatch(edge -> edge.slot.kind() != CaptureGraph.Kind.WRITTEN && isCopiedByKryo(edge.from));
    }

    private boolean isCopiedByKryo(Node node) {
        ClassInfo type = program.hierarchy.find(node.type());
        return type == null || !program.switches.hasOwnKryoForm(type);
    }

    private String fix(Fault failure, Node culprit) {
        if (failure.rule() == Rule.NOT_DESERIALIZABLE
                || culprit.judgement() != Judgement.NOT_SERIALIZABLE
                || failure.path().stream().anyMatch(Edge::isOuter)) {
            return failure.fix();
        }
        String type = program.names.simpleType(culprit.type());
        // An engine that chooses its own serializer knows better than the model of the type.
        Set<String> supertypes = program.hierarchy.supertypes(culprit.type());
        String advised = shipment.sink().engine().fix(Rule.NON_SERIALIZABLE_DATA, supertypes);
        Entry never = program.models.about(culprit.type(), Keyword.KRYO_NEVER);
        if (advised == null && never != null) {
            advised = never.engine().fix(Rule.NON_SERIALIZABLE_DATA, supertypes);
        }
        if (advised != null) {
            return advised;
        }
        return shipment.shape(culprit) == null && Obstacles.toDeclaring(program, culprit.type()) == null
                ? "Make " + type + " Serializable, or send only the plain values that are needed from it."
                : "Send only the plain values that are needed from the " + type + ".";
    }

    /** Kryo skips a transient field as the stream does, but does not run the hook that restores it. */
    private @Nullable Fault lostUnderKryo(Node node) {
        List<Edge> path = shipment.graph.pathTo(node);
        for (Edge edge : node.edges) {
            FieldInfo field = edge.slot.field();
            MethodInfo hook = field == null || !field.isTransient() || !field.owner.checked
                    ? null
                    : StreamRules.readObject(field.owner);
            if (field != null
                    && hook != null
                    && isRestoredOnlyBy(hook, field)
                    && isCopiedByKryo(node)
                    && keepsItsFields(path)) {
                Site read = readInFunction(field, hook);
                if (read != null) {
                    path.add(edge);
                    String name = edge.slot.sourceName();
                    return new Fault(
                            Rule.NON_SERIALIZABLE_DATA,
                            path,
                            "loses `" + name + "`, which only `readObject` restores, and Kryo does not call that",
                            program.names.type(field.owner.name) + "." + name,
                            Doubts.NONE,
                            read,
                            "Register " + program.names.simpleType(field.owner.name)
                                    + " with Kryo's `JavaSerializer`, or build `" + name + "` on first use.");
                }
            }
        }
        return null;
    }

    /** Kryo runs the constructor without parameters, if there is one. */
    private boolean isRestoredOnlyBy(MethodInfo hook, FieldInfo field) {
        Set<MethodInfo> setting = program.callers.leadingTo(program.accesses.writers(field));
        return setting.contains(hook)
                && !setting.contains(field.owner.method(MethodInfo.CONSTRUCTOR, "()V"))
                && readers(field, hook).stream()
                        .noneMatch(reader -> setting.contains(reader) && !reader.isConstructor());
    }

    /** A read to which the code of a function leads, and which is so taken to be made on the copy. */
    private @Nullable Site readInFunction(FieldInfo field, MethodInfo hook) {
        for (Site read : program.accesses.reads(field)) {
            MethodInfo reader = read.body().method;
            if (reader != hook
                    && !reader.isConstructor()
                    && program.callers.leadingTo(reader).stream()
                            .anyMatch(method -> isFunction(method) && !isUpstream(method))) {
                return read;
            }
        }
        return null;
    }

    /** Whether the function is written before the sink in its method, and so gets the records before they are sent. */
    private boolean isUpstream(MethodInfo function) {
        Set<MethodInfo> around = program.callers.leadingTo(function);
        return shipment.at.context().body.instructions.stream()
                .filter(made -> made.index < shipment.at.instruction().index)
                .anyMatch(made -> {
                    Lambda lambda = made.lambda();
                    return lambda != null
                            ? around.contains(program.linker.implementation(lambda))
                            : made.kind == Instruction.Kind.NEW && made.type().equals(function.owner.name);
                });
    }

    private boolean isFunction(MethodInfo method) {
        return Lambda.isBody(method.name)
                || (!method.isConstructor() && program.types.implementsFunction(method.owner.name));
    }

    /** The methods that read the field, themselves or through its getter. */
    private List<MethodInfo> readers(FieldInfo field, MethodInfo hook) {
        List<MethodInfo> readers = new ArrayList<>();
        for (Site read : program.accesses.reads(field)) {
            MethodInfo reader = read.body().method;
            readers.addAll(read.body().isAccessor() ? program.callers.callingMethods(reader) : List.of(reader));
        }
        readers.removeIf(reader -> reader == hook || reader.owner != field.owner);
        return readers;
    }
}
