package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a method certainly calls, by its references alone. It is shared between threads. */
public final class CallGraph {
    private final Program program;
    private final Memo<MethodInfo, List<Callee>> callees = new Memo<>(this::findCallees);
    private final Memo<MethodInfo, Optional<Site>> driverOnlyCalls = new Memo<>(this::findDriverOnlyCall);

    private final Memo<Body, List<Instruction>> streamReads = new Memo<>(this::findStreamReads);

    /** It is inline if it is written inside another method, as a closure or a local function is. */
    public record Callee(MethodInfo method, boolean isInline) {}

    CallGraph(Program program) {
        this.program = program;
    }

    /** The checked methods that it calls where no override can take their place, and those of its closures. */
    public List<Callee> callees(MethodInfo caller) {
        return callees.get(caller);
    }

    /** The same for the body that stands in for a method reference. */
    public List<MethodInfo> targets(Body standIn) {
        List<MethodInfo> targets = new ArrayList<>();
        for (Instruction instruction : standIn.instructions) {
            if (instruction.kind == Instruction.Kind.CALL) {
                targets.addAll(targets(new Reference(
                        instruction.opcode(), instruction.owner(), instruction.name(), instruction.descriptor())));
            }
        }
        return targets;
    }

    /** Its first call of a method that works only on the driver. */
    public @Nullable Site driverOnlyCall(MethodInfo caller) {
        return driverOnlyCalls.get(caller).orElse(null);
    }

    /** Its calls that read an object from a stream, themselves or in a {@link #streamReader}. */
    public List<Instruction> streamReads(Body body) {
        return streamReads.get(body);
    }

    /** The checked method that the call names, if that reads an object from a stream. */
    public @Nullable MethodInfo streamReader(Instruction call) {
        boolean mayYieldCopy = program.libraries.checked(call.owner()) != null && !program.types.isLeaf(call.type());
        MethodInfo helper = mayYieldCopy ? program.linker.named(call) : null;
        for (Reference reference : helper == null ? List.<Reference>of() : helper.references()) {
            if (reference.isCall() && program.linker.model(reference).is(Keyword.ARRIVAL)) {
                return helper;
            }
        }
        return null;
    }

    private List<Instruction> findStreamReads(Body body) {
        List<Instruction> reads = new ArrayList<>();
        for (Instruction instruction : body.instructions) {
            if (instruction.kind == Instruction.Kind.CALL
                    && (program.linker.model(instruction).is(Keyword.ARRIVAL) || streamReader(instruction) != null)) {
                reads.add(instruction);
            }
        }
        return reads;
    }

    private List<Callee> findCallees(MethodInfo caller) {
        List<Callee> found = new ArrayList<>();
        for (Reference reference : caller.references()) {
            for (MethodInfo callee : targets(reference)) {
                found.add(new Callee(callee, Synthetics.isLifted(callee) || Shape.mayBeLocal(callee.owner.name)));
            }
        }
        return found;
    }

    private List<MethodInfo> targets(Reference reference) {
        ClassInfo owner =
                reference.isCall() || reference.isLambda() ? program.libraries.checked(reference.owner()) : null;
        if (owner == null) {
            return List.of();
        }
        if (reference.name().equals(MethodInfo.CONSTRUCTOR) && Shape.of(owner) != null) {
            return owner.methods();
        }
        MethodInfo callee = program.hierarchy.method(owner.name, reference.name(), reference.descriptor());
        boolean fixed = callee != null
                && callee.owner.checked
                && !program.libraries.isVouchedFor(callee.owner)
                && callee.hasCode()
                && (Synthetics.lazyFieldOf(callee) == null || Synthetics.isScalaObject(callee.owner))
                && (!callee.isOverridable()
                        || program.hierarchy.checkedSubtypes(owner.name).isEmpty());
        return fixed && callee != null ? List.of(callee) : List.of();
    }

    private Optional<Site> findDriverOnlyCall(MethodInfo caller) {
        for (Reference reference : caller.references()) {
            boolean driverOnly = reference.isCall()
                    && program.models.mayBeDriverOnly(reference.owner())
                    && program.linker.model(reference).driverOnlyIn() != null;
            for (Site call : driverOnly
                    ? program.bodies.find(caller, Instruction.Kind.CALL, reference.name())
                    : List.<Site>of()) {
                if (call.instruction().owner().equals(reference.owner())
                        && call.instruction().hasReceiver()) {
                    return Optional.of(call);
                }
            }
        }
        return Optional.empty();
    }
}
