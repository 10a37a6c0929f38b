package io.github.closureguard.rules;

import io.github.closureguard.api.Rule;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Length;
import io.github.closureguard.models.OptionRole;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lost state of another kind: the driver sets a static field or a variable of an {@code object}, and worker code reads it. */
final class StaticState {
    private final Shipment shipment;
    private final Program program;
    private final FieldInfo field;

    /** The methods that are running when the closure is handed over. */
    private final Set<MethodInfo> running = new HashSet<>();

    private StaticState(Shipment shipment, FieldInfo field) {
        this.shipment = shipment;
        this.field = field;
        program = shipment.program;
        for (Context context = shipment.at.context(); context != null; context = context.parent) {
            running.add(context.method());
        }
    }

    static List<Fault> check(Shipment shipment) {
        Program program = shipment.program;
        boolean elsewhere = shipment.sink().runs() == Sink.Runs.WORKER
                && !shipment.sink().engine().hasPeers();
        List<Fault> faults = new ArrayList<>();
        Set<FieldInfo> seen = new HashSet<>();
        for (MethodInfo method : elsewhere ? shipment.workerMethods() : Set.<MethodInfo>of()) {
            for (FieldInfo field : program.accesses.variablesOfClassesReadBy(method)) {
                Fault fault = seen.add(field) && !DelayedInitialization.isSetOnlyByMain(program, field)
                        ? new StaticState(shipment, field).check()
                        : null;
                if (fault != null) {
                    faults.add(fault);
                }
            }
        }
        return faults;
    }

    private @Nullable Fault check() {
        Site onDriver = null;
        Instruction initial = null;
        for (Site write : pastAccessors(program.accesses.writes(field))) {
            Instruction value =
                    write.instruction().onlyMaker(write.instruction().operandCount() - 1);
            MethodInfo writer = write.body().method;
            if (value != null
                    && (isBlank(value) || (initializesClass(writer) && isEmptyContainer(value.completion())))) {
                continue;
            }
            if (initializesClass(writer) && value != null && value.kind == Instruction.Kind.CONSTANT) {
                initial = value;
                continue;
            }
            Set<MethodInfo> leading = program.callers.leadingTo(writer);
            if (leading.stream().anyMatch(this::mayRunOnWorker)) {
                return null;
            }
            onDriver = onDriver == null && runsWithJob(leading) ? write : onDriver;
        }
        Site read = onDriver == null ? null : readOnWorker();
        return onDriver == null || read == null ? null : fault(onDriver, read, initial != null);
    }

    /** An accessor that a compiler writes stands for its calls. */
    private List<Site> pastAccessors(List<Site> accesses) {
        List<Site> sites = new ArrayList<>(accesses);
        Set<Body> passed = new HashSet<>();
        for (int i = 0; i < sites.size(); i++) {
            Body body = sites.get(i).body();
            if (Synthetics.isGeneratedAccessor(body.method, field.name) && passed.add(body)) {
                for (MethodInfo caller : program.callers.callingMethods(body.method)) {
                    sites.addAll(program.bodies.find(caller, Instruction.Kind.CALL, body.method.name));
                }
            }
        }
        sites.removeIf(site -> passed.contains(site.body()));
        return sites;
    }

    /** What a variable is given for want of a value: null, zero, or something empty. */
    private boolean isBlank(Instruction value) {
        return value.isDefault()
                || (value.kind == Instruction.Kind.CONSTANT && "".equals(value.constant()))
                || (value.kind == Instruction.Kind.GET_STATIC
                        && program.libraries.isLibrary(value.owner())
                        && Synthetics.isSingletonField(value.owner(), value.name(), value.type()))
                || (value.kind == Instruction.Kind.CALL
                        && program.linker.model(value).optionRole() == OptionRole.NONE);
    }

    private boolean isEmptyContainer(Instruction call) {
        if (call.kind != Instruction.Kind.CALL || !call.descriptor().startsWith("()")) {
            return false;
        }
        if (call.name().equals(MethodInfo.CONSTRUCTOR)) {
            return program.libraries.isLibrary(call.owner()) && program.models.is(call.owner(), Keyword.CONTAINER);
        }
        Length length = program.models.sizes.length(call.owner(), call.name(), call.descriptor());
        return length != null && length.isZero();
    }

    private static boolean initializesClass(MethodInfo method) {
        return method.name.equals(MethodInfo.STATIC_INITIALIZER)
                || (method.isConstructor() && Synthetics.isScalaObject(method.owner));
    }

    /** Any function may be shipped, by this job or an earlier one, but for those that are running on the driver now. */
    private boolean mayRunOnWorker(MethodInfo method) {
        if (initializesClass(method) || shipment.workerMethods().contains(method)) {
            return true;
        }
        return !running.contains(method)
                && !method.isConstructor()
                && (Lambda.isBody(method.name)
                        || Shape.of(method.owner) != null
                        || program.lifecycle.isWorkerEntry(method)
                        || new StreamRules(program).readHooks(method.owner.name).contains(method));
    }

    /** Whether the code that leads to the write also hands the closure over, or makes one of the shipped objects. */
    private boolean runsWithJob(Set<MethodInfo> leadingToWrite) {
        return running.stream()
                        .anyMatch(method -> !Collections.disjoint(leadingToWrite, program.callers.leadingTo(method)))
                || running.stream()
                        .anyMatch(method -> initializesClass(method)
                                && leadingToWrite.stream().anyMatch(other -> other.owner == method.owner))
                || leadingToWrite.stream()
                        .anyMatch(method -> method.isConstructor()
                                && shipment.graph.nodes().stream()
                                        .anyMatch(node -> node.type().equals(method.owner.name)));
    }

    private @Nullable Site readOnWorker() {
        for (Site read : pastAccessors(program.accesses.reads(field))) {
            if (shipment.workerMethods().contains(read.body().method) && !SideTests.mayGuard(program, read.body())) {
                return read;
            }
        }
        return null;
    }

    private Fault fault(Site write, Site read, boolean hasInitialValue) {
        String name = SourceNames.member(field.name);

        boolean tested = !Types.isPrimitive(field.type())
                && read.instruction().users().stream().anyMatch(user -> user.kind == Instruction.Kind.TEST);
        String doubt = hasInitialValue
                ? "workers see its initial value, which may be good enough"
                : tested ? "worker code tests it for null, and may do without it" : "";
        return new Fault(
                Rule.LOST_STATE,
                List.of(),
                "reads `" + name + "` of " + program.names.simpleType(field.owner.name)
                        + " on the worker, but only the driver sets it, in "
                        + program.places.describe(write.body().method) + ", and static state is not shipped",
                program.names.type(field.owner.name) + "." + name,
                Doubts.stated(doubt),
                read,
                "Copy `" + name + "` to a local variable or an instance field on the driver, and "
                        + useOfCopy(program, read) + ".");
    }

    /** A method that the closure calls cannot see what the closure captures. */
    static String useOfCopy(Program program, Site read) {
        MethodInfo reader = read.body().method;
        boolean inClosure = Synthetics.isLifted(reader)
                || Shape.of(reader.owner) != null
                || (!reader.isStatic() && program.types.implementsFunction(reader.owner.name));
        return inClosure
                ? "let the closure read that"
                : "let the closure pass that to " + program.places.describe(reader);
    }
}
