package io.github.closureguard.rules;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.ReachingStores;
import io.github.closureguard.pointsto.StoredValue;
import io.github.closureguard.pointsto.Use;
import io.github.closureguard.pointsto.UseQuery;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares what a field that is not written held on the driver with what worker code does about it. */
final class FieldTrip {
    private final Shipment shipment;
    private final Edge edge;
    private final FieldInfo field;
    private final List<StoredValue> onDriver;
    private @Nullable List<Use> usesOfValue;

    /** @param onDriver the values other than null or zero that the field may hold when it is shipped */
    FieldTrip(Shipment shipment, Edge edge, FieldInfo field, List<StoredValue> onDriver) {
        this.shipment = shipment;
        this.edge = edge;
        this.field = field;
        this.onDriver = onDriver;
    }

    /** Whether worker code sets the field to something that can stand for the driver's value. */
    boolean isRebuilt() {
        for (Use use : shipment.worker().uses(edge.from)) {
            if (use.kind() == Use.Kind.WRITE && use.instruction().name().equals(field.name) && rebuilds(use)) {
                return true;
            }
        }
        return false;
    }

    private boolean rebuilds(Use write) {
        Context entry = write.context().workerEntry();
        if (entry.entry == Context.Entry.WORKER && entry.method().isConstructor()) {
            return isSetOnlyBy(entry.method(), write) || isChangedOnWorker();
        }
        if (shipment.worker().isClosing(entry) || isSkippedByShippedFlag(write.at()) || comesTooLate(write.at())) {
            return false;
        }
        boolean anyValue = false;
        boolean blank = true;
        for (Instruction value : write.instruction().lastOperand()) {
            anyValue |= value.kind != Instruction.Kind.NULL && !isUpdate(value);
            blank &= isBlank(value);
        }
        return anyValue && !(blank && holdsGivenData() && !isFilled(write));
    }

    /** Whether each way to the write first uses the value that is not there. */
    private boolean comesTooLate(ProgramPoint write) {
        List<ProgramPoint> dereferences = new ArrayList<>();
        for (Use use : usesOfValue()) {
            if (use.isOnReceiver()
                    && use.instruction().operand(0).size() == 1
                    && !use.context().isGuessed()) {
                dereferences.add(use.at());
            }
        }
        return !isOptional() && !new ReachingStores(shipment.solver, dereferences).isReachable(write);
    }

    /** Whether the write is guarded by a flag that the driver has set, and that does travel. */
    private boolean isSkippedByShippedFlag(ProgramPoint write) {
        Map<Context, Map<Instruction, Boolean>> decided = new HashMap<>();
        for (Edge flag : edge.from.edges) {
            if (!flag.isShipped() || !flag.slot.type().equals("boolean")) {
                continue;
            }
            for (Use use : shipment.worker().reads(flag)) {
                ProgramPoint read = use.pastAccessor();
                for (Instruction test : read.instruction().users()) {
                    if (test.kind == Instruction.Kind.TEST && isSetOnDriver(flag)) {
                        decided.computeIfAbsent(read.context(), _ -> new HashMap<>())
                                .put(test, test.jumpsIfDefault(false));
                    }
                }
            }
        }
        return !decided.isEmpty() && !new ReachingStores(shipment.solver, List.of(), decided).isReachable(write);
    }

    private boolean isSetOnDriver(Edge flag) {
        for (Use use : shipment.worker().uses(edge.from)) {
            if (use.kind() == Use.Kind.WRITE
                    && use.instruction().name().equals(flag.slot.name())
                    && (use.instruction().lastOperand().getFirst().isDefault()
                            || shipment.worker().isRestoring(use.context()))) {
                return false;
            }
        }
        List<StoredValue> values =
                shipment.solver.heap.field(edge.from.value, Objects.requireNonNull(flag.slot.field()), shipment.at);
        boolean set = false;
        for (StoredValue held : values) {
            set |= held.isCertain()
                    && held.value().kind == AbstractObject.Kind.CONSTANT
                    && !held.value().isDefault()
                    && !Synthetics.isLazy(flag.slot.name());
        }
        return set && !onDriver.isEmpty();
    }

    /** Arithmetic on the field's own value goes on from zero, and restores nothing. */
    private boolean isUpdate(Instruction value) {
        for (int i = 0; value.kind == Instruction.Kind.OTHER && i < value.operandCount(); i++) {
            for (Instruction operand : value.operand(i)) {
                if (operand.name().equals(field.name)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A constant, or an empty container. */
    private boolean isBlank(Instruction value) {
        Instruction made = value.kind == Instruction.Kind.CAST
                ? value.operand(0).getFirst().completion()
                : value.completion();
        boolean fromNothing = made.kind == Instruction.Kind.CALL
                && made.descriptor().startsWith("()")
                && (!made.dispatches() || Synthetics.isObjectClass(made.owner()))
                && shipment.program.libraries.isLibrary(made.owner());
        return value.kind == Instruction.Kind.CONSTANT
                || (fromNothing && shipment.program.models.is(field.type(), Keyword.CONTAINER));
    }

    /** Whether the method that resets the field has something to fill it from: a stream, a context or another field. */
    private boolean isFilled(Use write) {
        for (Use use : shipment.worker().uses(edge.from)) {
            if (use.kind() == Use.Kind.READ
                    && use.context() == write.context()
                    && !use.instruction().name().equals(field.name)) {
                return true;
            }
        }
        return isChangedOnWorker();
    }

    private boolean isChangedOnWorker() {
        for (Use use : usesOfValue()) {
            if (shipment.solver.contents.change(shipment.solver.assumed(field.type()), use) != null) {
                return true;
            }
        }
        return false;
    }

    /** The constructor that runs on arrival restores the field, if it is what set it on the driver too. */
    private boolean isSetOnlyBy(MethodInfo constructor, Use write) {
        for (StoredValue held : onDriver) {
            boolean same = !held.isCertain() || isSameConstant(held.value(), write);
            for (Context context = held.putAt() == null ? null : held.putAt().context();
                    context != null;
                    context = context.parent) {
                same |= context.method() == constructor;
            }
            if (!same && isGiven(held)) {
                return false;
            }
        }
        return true;
    }

    private boolean isSameConstant(AbstractObject value, Use write) {
        for (AbstractObject restored : shipment.solver.operand(write.context(), write.instruction(), 1)) {
            if (value.origin != null
                    && restored.origin != null
                    && value.kind == AbstractObject.Kind.CONSTANT
                    && restored.kind == AbstractObject.Kind.CONSTANT) {
                return Objects.equals(
                        value.origin.instruction().constant(),
                        restored.origin.instruction().constant());
            }
        }
        return false;
    }

    /** Whether the driver's value is plain data that the object was given, and so cannot work out again. */
    boolean holdsGivenData() {
        String type = field.type();
        if (!shipment.program.types.isLeaf(type)
                && !Types.isArray(type)
                && !shipment.program.models.is(type, Keyword.CONTAINER)) {
            return false;
        }
        for (StoredValue held : onDriver) {
            if (held.isCertain() && isFromParameter(held)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the driver gives the field a value at all. */
    boolean hasValue() {
        return !onDriver.isEmpty();
    }

    /** Whether the value comes from outside the object, so that worker code cannot make it again by itself. */
    boolean isPassedIn() {
        return onDriver.stream().anyMatch(this::isFromParameter);
    }

    private boolean isGiven(StoredValue held) {
        return isFromParameter(held) || held.value().kind == AbstractObject.Kind.CONSTANT;
    }

    /** Whether a constructor or setter stores its argument, or a copy of it. */
    private boolean isFromParameter(StoredValue held) {
        ProgramPoint write = held.putAt();
        if (write == null || isDerivedByOwner(write)) {
            return false;
        }
        for (Instruction given : write.instruction().lastOperand()) {
            int passedOn = shipment.program.resolver.returnedOperand(given);
            Instruction value = passedOn < 0 ? given : given.maker(passedOn);
            Instruction made = value.completion();
            boolean copy = made.kind == Instruction.Kind.CALL
                    && made.operandCount() > 0
                    && shipment.program.libraries.isLibrary(made.owner())
                    && shipment.program.models.is(made.lastOperand().getFirst().type(), Keyword.CONTAINER);
            if ((copy ? made.lastOperand().getFirst() : value).kind == Instruction.Kind.PARAMETER) {
                return true;
            }
        }
        return false;
    }

    /** Scala's own code sets a {@code var} through its setter too. */
    private static boolean isDerivedByOwner(ProgramPoint write) {
        Context setter = write.context();
        return setter.parent != null
                && setter.body.isAccessor()
                && !setter.method().isConstructor()
                && setter.parent.body.isEnclosingInstance(setter.site.operand(0).getFirst())
                && setter.site.lastOperand().getFirst().kind != Instruction.Kind.PARAMETER;
    }

    /** Whether worker code does more with the value than to pass it on to another field. */
    boolean isUsed() {
        for (Use use : usesOfValue()) {
            boolean passesOn = use.kind() == Use.Kind.STORE || (use.kind() == Use.Kind.ENTER && !use.isOnReceiver());
            if (!passesOn
                    && !use.context().isGuessed()
                    && (use.kind() == Use.Kind.TEST || shipment.canRunOnCopy(use.at()))) {
                return true;
            }
        }
        return false;
    }

    /** Whether worker code tests the value for null, and so expects that it may be gone. */
    boolean isOptional() {
        for (Use use : Types.isPrimitive(field.type()) ? List.<Use>of() : usesOfValue()) {
            boolean tests = use.kind() == Use.Kind.TEST
                    || (use.instruction().kind == Instruction.Kind.CALL
                            && shipment.program.linker.model(use.instruction()).is(Keyword.TESTS));
            if (tests) {
                return true;
            }
        }
        return false;
    }

    private List<Use> usesOfValue() {
        if (usesOfValue != null) {
            return usesOfValue;
        }
        UseQuery query = UseQuery.ofCopy(shipment.solver, shipment.solver.assumed(field.type()), UseQuery.Scope.COPY);
        for (Use read : shipment.worker().reads(edge)) {
            query.follow(read.context(), read.instruction());
        }
        usesOfValue = query.uses();
        return usesOfValue;
    }

    /** Whether it is a boolean that starts as true, and so is false on every copy. */
    boolean isDriverFlag() {
        boolean flag = field.type().equals("boolean") && field.isTransient();
        for (StoredValue held : onDriver) {
            flag &= !isFromParameter(held);
        }
        return flag;
    }
}
