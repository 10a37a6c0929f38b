package io.github.closureguard.rules;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.Rule;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lines;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.StoredValue;
import io.github.closureguard.pointsto.Use;
import io.github.closureguard.sinks.SinkSite;
import io.github.closureguard.worker.Shipment;
import io.github.closureguard.worker.WorkerCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Worker code reads a value that was set on the driver, does not make the trip, and is not rebuilt. */
final class LostState {
    private final Shipment shipment;
    private final Program program;
    private final Edge edge;
    private final FieldInfo field;

    private LostState(Shipment shipment, Edge edge, FieldInfo field) {
        this.shipment = shipment;
        this.edge = edge;
        this.field = field;
        program = shipment.program;
    }

    /** @param callReported whether a call on an engine's handle is reported already; its being null is then left out */
    static List<Fault> check(Shipment shipment, boolean callReported) {
        List<Fault> faults = new ArrayList<>();
        Program program = shipment.program;
        for (Node node : shipment.graph.nodes()) {
            for (Edge edge : node.edges) {
                FieldInfo field = edge.slot.field();
                if (field == null
                        || program.libraries.isLibrary(field.owner)
                        || (callReported && program.models.isEngineClass(field.type()))) {
                    continue;
                }
                Fault fault = new LostState(shipment, edge, field).check();
                if (fault != null && shipment.graph.isCertain(node) && !isInDependencysCache(shipment, node)) {
                    faults.add(fault);
                }
            }
        }
        return faults;
    }

    /** Such a cache may still be empty on the driver, and then each worker fills its own. */
    private static boolean isInDependencysCache(Shipment shipment, Node node) {
        return shipment.graph.pathTo(node).stream()
                .anyMatch(hop -> hop.putAt == null
                        && hop.slot.field() != null
                        && shipment.program.accesses.isManagedByDependency(hop.slot.field()));
    }

    private @Nullable Fault check() {
        if (edge.isShipped()) {
            return isClearedByLazyVal()
                    ? fault(
                            "which forcing a `@transient lazy val` on the driver has set to null",
                            "",
                            "Do not force the lazy val on the driver, or declare `" + edge.slot.sourceName()
                                    + "` as a `val`.")
                    : null;
        }
        if (firstRead() == null) {
            return null;
        }
        if (edge.fate() == CaptureGraph.Fate.CLEANED) {
            return edge.isOuter() && shipment.cleaning.copied().isEmpty()
                    ? fault(
                            "which the closure cleaner sets to null, as only a class nested in the function uses it",
                            "",
                            "Copy what the nested class needs to a local variable before the function is created.")
                    : null;
        }
        if (mayBeRestoredUnseen()) {
            return null;
        }
        List<StoredValue> set = new ArrayList<>(shipment.solver.heap.field(edge.from.value, field, shipment.at));
        set.removeIf(held -> held.value().isDefault() || held.value().doubts.severity() == null);
        FieldTrip trip = new FieldTrip(shipment, edge, field, set);
        if (trip.isRebuilt() || !trip.isUsed() || (trip.isOptional() && !trip.holdsGivenData())) {
            return null;
        }
        String fix = new LostStateAdvice(shipment, edge.from, field, trip).text();
        if (set.isEmpty()) {
            Set<String> writers = uncalledWriters();
            return writers.isEmpty()
                    ? null
                    : fault(
                            "where it is null: it is set only by " + String.join(" and ", writers)
                                    + ", which the worker does not run first",
                            "",
                            fix);
        }
        ProgramPoint store = set.getFirst().putAt();
        ProgramPoint written = store == null ? null : Steps.asWritten(store);
        String where = written == null || Steps.isGenerated(written)
                ? ""
                : Lines.at(written.site().locateName(program.places), new Wording(shipment).locate(path()));
        return fault(
                "which the driver sets" + where + ", but which " + whyLeftBehind(),
                trip.isDriverFlag() ? "a flag like this may be meant to tell the copy from the original" : "",
                fix);
    }

    private String whyLeftBehind() {
        if (new StreamRules(program).isExternalizable(edge.from.type())) {
            return "`readExternal` does not restore";
        }
        return field.isTransient() || program.types.isSerializable(field.owner.name)
                ? "is transient and is not rebuilt there"
                : "stays behind, as " + program.names.simpleType(field.owner.name) + " is not serializable";
    }

    private @Nullable Use firstRead() {
        for (Use read : shipment.worker().reads(edge)) {
            if (!read.context().isGuessed()
                    && shipment.canRunOnCopy(read.at())
                    && !SideTests.mayGuard(program, read.at())) {
                return read;
            }
        }
        return null;
    }

    /** Scala 3 frees a private field that only a lazy val's initializer reads, even if that will run again. */
    private boolean isClearedByLazyVal() {
        if (field.isFinal()
                || !field.isPrivate()
                || Types.isPrimitive(field.type())
                || !hasTransientLazyVal()
                || firstRead() == null) {
            return false;
        }
        for (StoredValue held : shipment.solver.heap.field(edge.from.value, field, shipment.at)) {
            FieldInfo lazy = held.putAt() == null
                    ? null
                    : Synthetics.lazyFieldSetBy(held.putAt().context().method());
            if (held.value().isDefault() && lazy != null && lazy.isTransient()) {
                return true;
            }
        }
        return false;
    }

    private boolean hasTransientLazyVal() {
        for (FieldInfo other : field.owner.fields()) {
            if (other.isTransient() && !Synthetics.lazyInitializersOf(other).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private boolean mayBeRestoredUnseen() {
        MethodInfo resolve = new StreamRules(program).readResolve(edge.from.type());
        if (resolve != null
                || program.models.isAnnotated(field, Keyword.RESTORED)
                || program.models.isAnnotated(field, Keyword.INJECTED)) {
            return true;
        }
        WorkerCode worker = shipment.worker();
        for (Use read : worker.reads(edge)) {
            if (worker.isRestoring(read.context()) && new StreamRules(program).isExternalizable(edge.from.type())) {
                return true;
            }
        }
        for (Use use : worker.uses(edge.from)) {
            // A read hook can set even a final field by reflection, or have a container inject it.
            if (use.kind() == Use.Kind.CALL && !use.isOnReceiver() && worker.isRestoring(use.context())) {
                return true;
            }
        }
        boolean readerUnknown = shipment.sink().runs() == Sink.Runs.ANYWHERE && !worker.isArrivalTraced();
        if (worker.hasEscaped(edge.from) || readerUnknown) {
            for (MethodInfo writer : program.accesses.writers(field)) {
                if (!writer.isConstructor() && (!readerUnknown || !isRunOnDriver(writer))) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean isRunOnDriver(MethodInfo writer) {
        for (ProgramPoint write : shipment.solver.heap.writes(edge.from.value, field)) {
            if (write.context().method() == writer) {
                return true;
            }
        }
        return false;
    }

    /**
     * The set-up methods that the engine does not know, as with an overload of {@code open} or a missing annotation.
     * Empty if the field may be set after all.
     */
    private Set<String> uncalledWriters() {
        if (Types.isPrimitive(field.type())
                || shipment.sink().runs() != Sink.Runs.WORKER
                || !field.annotations().isEmpty()
                || edge.from.value.kind != AbstractObject.Kind.ALLOCATED) {
            return Set.of();
        }
        Set<String> uncalled = new LinkedHashSet<>();
        for (Site write : program.accesses.writes(field)) {
            MethodInfo writer = write.body().method;
            if (writer.isConstructor()
                    || write.instruction().lastOperand().getFirst().isDefault()) {
                continue;
            }
            // A callback, or a method that a framework finds by its annotation, may run with no call in sight.
            if (!writer.annotations().isEmpty()
                    || !program.hierarchy.isSubtype(edge.from.type(), writer.owner.name)
                    || Synthetics.isLifted(writer)
                    || Synthetics.isAccessBridge(writer)) {
                return Set.of();
            }
            // Whoever is given a library's object may call its setters.
            if (shipment.sinkSite.way() == SinkSite.Way.DECLARED
                    && !program.models.isLifecycleName(writer.owner.name, writer.name)) {
                return Set.of();
            }
            uncalled.add(Synthetics.isVariableSetter(writer) ? "an assignment" : program.places.describe(writer));
        }
        return Collections.unmodifiableSet(uncalled);
    }

    private List<Edge> path() {
        List<Edge> path = shipment.graph.pathTo(edge.from);
        path.add(edge);
        return path;
    }

    private Fault fault(String why, String doubt, String fix) {
        String name = edge.slot.sourceName();
        Use read = Objects.requireNonNull(firstRead());
        String culprit =
                program.names.type(field.owner.name) + "." + (edge.isOuter() ? name : SourceNames.member(field.name));
        return new Fault(
                Rule.LOST_STATE,
                path(),
                "reads `" + name + "` on the worker, " + why,
                culprit,
                Doubts.stated(doubt),
                Fault.siteOf(read),
                fix);
    }
}
