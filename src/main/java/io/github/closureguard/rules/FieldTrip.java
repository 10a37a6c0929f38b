package io.github.closureguard.rules;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.cleaning.Shipment;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.flow.Frame;
import io.github.closureguard.flow.Held;
import io.github.closureguard.flow.Moment;
import io.github.closureguard.flow.Op;
import io.github.closureguard.flow.Site;
import io.github.closureguard.flow.Timeline;
import io.github.closureguard.flow.Track;
import io.github.closureguard.flow.Use;
import io.github.closureguard.flow.Value;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.models.Keyword;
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
    private final List<Held> onDriver;
    private @Nullable List<Use> usesOfValue;

    /** @param onDriver the values other than null or zero that the field may hold when it is shipped */
    FieldTrip(Shipment shipment, Edge edge, FieldInfo field, List<Held> onDriver) {
        this.shipment = shipment;
        this.edge = edge;
        this.field = field;
        this.onDriver = onDriver;
    }

    /** Whether worker code sets the field to something that can stand for the driver's value. */
    boolean isRebuilt() {
        for (Use use : shipment.worker().uses(edge.from)) {
            if (use.kind() == Use.Kind.WRITE && use.op().name().equals(field.name) && rebuilds(use)) {
                return true;
            }
        }
        return false;
    }

    private boolean rebuilds(Use write) {
        Frame entry = write.frame().workerEntry();
        if (entry.entry == Frame.Entry.WORKER && entry.method().isConstructor()) {
            return isSetOnlyBy(entry.method(), write) || isChangedOnWorker();
        }
        if (shipment.worker().isClosing(entry) || isSkippedByShippedFlag(write.at()) || comesTooLate(write.at())) {
            return false;
        }
        boolean anyValue = false;
        boolean blank = true;
        for (Op value : write.op().lastOperand()) {
            anyValue |= value.kind != Op.Kind.NULL && !isUpdate(value);
            blank &= isBlank(value);
        }
        return anyValue && !(blank && holdsGivenData() && !isFilled(write));
    }

    /** Whether each way to the write first uses the value that is not there. */
    private boolean comesTooLate(Moment write) {
        List<Moment> dereferences = new ArrayList<>();
        for (Use use : usesOfValue()) {
            if (use.isOnReceiver()
                    && use.op().operand(0).size() == 1
                    && !use.frame().isGuessed()) {
                dereferences.add(use.at());
            }
        }
        return !isOptional() && !new Timeline(dereferences).isReachable(write);
    }

    /** Whether the write is guarded by a flag that the driver has set, and that does travel. */
    private boolean isSkippedByShippedFlag(Moment write) {
        Map<Op, Boolean> decided = new HashMap<>();
        for (Edge flag : edge.from.edges) {
            for (Use read : flag.isShipped() && flag.slot.type().equals("boolean")
                    ? shipment.worker().reads(flag)
                    : List.<Use>of()) {
                Site site = Fault.siteOf(read);
                for (Op test : site.op().users()) {
                    if (test.kind == Op.Kind.TEST && isSetOnDriver(flag)) {
                        decided.put(test, false);
                    }
                }
            }
        }
        for (Moment at = write;
                !decided.isEmpty() && at.frame().parent != null;
                at = new Moment(at.frame().parent, at.frame().site)) {
            Map<Op, Boolean> here = new HashMap<>(decided);
            here.keySet().retainAll(at.frame().body.ops);
            if (!at.frame().body.canRun(at.op(), here)) {
                return true;
            }
        }
        return false;
    }

    private boolean isSetOnDriver(Edge flag) {
        for (Use use : shipment.worker().uses(edge.from)) {
            if (use.kind() == Use.Kind.WRITE
                    && use.op().name().equals(flag.slot.name())
                    && (use.op().lastOperand().get(0).isDefault()
                            || shipment.worker().isRestoring(use.frame()))) {
                return false;
            }
        }
        List<Held> values =
                shipment.flow.heap.field(edge.from.value, Objects.requireNonNull(flag.slot.field()), shipment.at);
        boolean set = false;
        for (Held held : values) {
            set |= held.certain()
                    && held.value().kind == Value.Kind.CONSTANT
                    && !held.value().isDefault()
                    && !Synthetics.isLazy(flag.slot.name());
        }
        return set && !onDriver.isEmpty();
    }

    /** Arithmetic on the field's own value goes on from zero, and restores nothing. */
    private boolean isUpdate(Op value) {
        for (int i = 0; value.kind == Op.Kind.OTHER && i < value.operandCount(); i++) {
            for (Op operand : value.operand(i)) {
                if (operand.name().equals(field.name)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A constant, or an empty container. */
    private boolean isBlank(Op value) {
        Op made = value.kind == Op.Kind.CAST ? value.operand(0).get(0).completion() : value.completion();
        boolean fromNothing = made.kind == Op.Kind.CALL
                && made.descriptor().startsWith("()")
                && (!made.dispatches() || made.owner().endsWith("$"))
                && shipment.program.isLibrary(made.owner());
        return value.kind == Op.Kind.CONSTANT
                || (fromNothing && shipment.program.models.is(field.type(), Keyword.CONTAINER));
    }

    /** Whether the method that resets the field has something to fill it from: a stream, a context or another field. */
    private boolean isFilled(Use write) {
        for (Use use : shipment.worker().uses(edge.from)) {
            if (use.kind() == Use.Kind.READ
                    && use.frame() == write.frame()
                    && !use.op().name().equals(field.name)) {
                return true;
            }
        }
        return isChangedOnWorker();
    }

    private boolean isChangedOnWorker() {
        for (Use use : usesOfValue()) {
            if (shipment.flow.contents.change(shipment.flow.assumed(field.type()), use) != null) {
                return true;
            }
        }
        return false;
    }

    /** The constructor that runs on arrival restores the field, if it is what set it on the driver too. */
    private boolean isSetOnlyBy(MethodInfo constructor, Use write) {
        for (Held held : onDriver) {
            boolean same = !held.certain() || isSameConstant(held.value(), write);
            for (Frame frame = held.putAt() == null ? null : held.putAt().frame();
                    frame != null;
                    frame = frame.parent) {
                same |= frame.method() == constructor;
            }
            if (!same && isGiven(held)) {
                return false;
            }
        }
        return true;
    }

    private boolean isSameConstant(Value value, Use write) {
        for (Value restored : shipment.flow.operand(write.frame(), write.op(), 1)) {
            if (value.origin != null
                    && restored.origin != null
                    && value.kind == Value.Kind.CONSTANT
                    && restored.kind == Value.Kind.CONSTANT) {
                return Objects.equals(
                        value.origin.op().constant(), restored.origin.op().constant());
            }
        }
        return false;
    }

    /** Whether the driver's value is plain data that the object was given, and so cannot work out again. */
    boolean holdsGivenData() {
        String type = field.type();
        if (!shipment.program.isLeaf(type)
                && !Types.isArray(type)
                && !shipment.program.models.is(type, Keyword.CONTAINER)) {
            return false;
        }
        for (Held held : onDriver) {
            if (held.certain() && isFromParameter(held)) {
                return true;
            }
        }
        return false;
    }

    private boolean isGiven(Held held) {
        return isFromParameter(held) || held.value().kind == Value.Kind.CONSTANT;
    }

    /** Whether a constructor or setter stores its argument, or a copy of it. */
    private boolean isFromParameter(Held held) {
        Moment write = held.putAt();
        if (write == null || isDerivedByOwner(write)) {
            return false;
        }
        for (Op value : write.op().lastOperand()) {
            Op made = value.completion();
            boolean copy = made.kind == Op.Kind.CALL
                    && made.operandCount() > 0
                    && shipment.program.isLibrary(made.owner())
                    && shipment.program.models.is(made.lastOperand().get(0).type(), Keyword.CONTAINER);
            if ((copy ? made.lastOperand().get(0) : value).kind == Op.Kind.PARAMETER) {
                return true;
            }
        }
        return false;
    }

    /** Scala's own code sets a {@code var} through its setter too. */
    private static boolean isDerivedByOwner(Moment write) {
        Frame setter = write.frame();
        return setter.parent != null
                && setter.body.isAccessor()
                && !setter.method().isConstructor()
                && setter.parent.body.isEnclosingInstance(setter.site.operand(0).get(0))
                && setter.site.lastOperand().get(0).kind != Op.Kind.PARAMETER;
    }

    /** Whether worker code does more with the value than to pass it on to another field. */
    boolean isUsed() {
        for (Use use : usesOfValue()) {
            boolean passesOn = use.kind() == Use.Kind.STORE || (use.kind() == Use.Kind.ENTER && !use.isOnReceiver());
            if (!passesOn && !use.frame().isGuessed()) {
                return true;
            }
        }
        return false;
    }

    /** Whether worker code tests the value for null, and so expects that it may be gone. */
    boolean isOptional() {
        for (Use use : Types.isPrimitive(field.type()) ? List.<Use>of() : usesOfValue()) {
            boolean tests = use.kind() == Use.Kind.TEST
                    || (use.op().kind == Op.Kind.CALL
                            && shipment.program.model(use.op()).is(Keyword.TESTS));
            if (tests && !isLateinitCheck(use)) {
                return true;
            }
        }
        return false;
    }

    /** kotlinc tests a {@code lateinit} property on each read, only to throw. */
    private static boolean isLateinitCheck(Use test) {
        return !test.frame()
                .body
                .find(Op.Kind.CALL, "throwUninitializedPropertyAccessException")
                .isEmpty();
    }

    private List<Use> usesOfValue() {
        if (usesOfValue != null) {
            return usesOfValue;
        }
        Track track = Track.ofCopy(shipment.flow, shipment.flow.assumed(field.type()), Track.Depth.HELPERS);
        for (Use read : shipment.worker().reads(edge)) {
            track.follow(read.frame(), read.op());
        }
        usesOfValue = track.uses();
        return usesOfValue;
    }

    /** Whether it is a boolean that starts as true, and so is false on every copy. */
    boolean isDriverFlag() {
        boolean flag = field.type().equals("boolean") && field.isTransient();
        for (Held held : onDriver) {
            flag &= !isFromParameter(held);
        }
        return flag;
    }
}
