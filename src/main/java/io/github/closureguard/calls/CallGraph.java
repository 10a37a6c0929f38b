package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Keyword;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** What a method certainly calls, by its references alone. It is shared between threads. */
public final class CallGraph {
    private final Program program;
    private final Memo<MethodInfo, List<MethodInfo>> callees = new Memo<>(this::findCallees);
    private final Map<MethodInfo, Boolean> reachesDriverOnlyCall = new ConcurrentHashMap<>();

    private final Memo<Body, List<Instruction>> streamReads = new Memo<>(this::findStreamReads);

    CallGraph(Program program) {
        this.program = program;
    }

    /** The checked methods that it calls where no override can take their place, and those of its closures. */
    public List<MethodInfo> callees(MethodInfo caller) {
        return callees.get(caller);
    }

    /** The methods whose code a body is: its own, or for a method reference the target. */
    public List<MethodInfo> methodsOf(Body body) {
        if (!body.isStandIn()) {
            return List.of(body.method);
        }
        List<MethodInfo> targets = new ArrayList<>();
        for (Instruction call : body.instructions) {
            if (call.kind == Instruction.Kind.CALL) {
                targets.addAll(targets(new Reference(call.opcode(), call.owner(), call.name(), call.descriptor())));
            }
        }
        return List.copyOf(targets);
    }

    /** These methods and all that they lead to, nearest first. */
    public Set<MethodInfo> reachableFrom(Collection<MethodInfo> start) {
        Set<MethodInfo> reached = new LinkedHashSet<>(start);
        Deque<MethodInfo> open = new ArrayDeque<>(reached);
        for (MethodInfo method = open.poll(); method != null; method = open.poll()) {
            for (MethodInfo callee : callees(method)) {
                if (reached.add(callee)) {
                    open.add(callee);
                }
            }
        }
        return reached;
    }

    /** Whether the method, or any that it leads to, names a method that works only on the driver. */
    public boolean reachesDriverOnlyCall(MethodInfo start) {
        Set<MethodInfo> reached = new HashSet<>(List.of(start));
        Deque<MethodInfo> open = new ArrayDeque<>(reached);
        for (MethodInfo method = open.poll(); method != null; method = open.poll()) {
            Boolean known = reachesDriverOnlyCall.get(method);
            if (known == null ? namesDriverOnlyCall(method) : known) {
                reachesDriverOnlyCall.put(start, true);
                return true;
            }
            for (MethodInfo callee : known == null ? callees(method) : List.<MethodInfo>of()) {
                if (reached.add(callee)) {
                    open.add(callee);
                }
            }
        }
        for (MethodInfo method : reached) {
            reachesDriverOnlyCall.put(method, false);
        }
        return false;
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

    private List<MethodInfo> findCallees(MethodInfo caller) {
        List<MethodInfo> found = new ArrayList<>();
        for (Reference reference : caller.references()) {
            found.addAll(targets(reference));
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
        MethodInfo named = program.hierarchy.method(owner.name, reference.name(), reference.descriptor());
        MethodInfo callee =
                program.resolver.fixedTarget(named, owner.name, reference.opcode() != Opcodes.INVOKESPECIAL);
        // An instance's lazy val may have been forced on the driver.
        boolean runs = callee != null
                && callee.owner.checked
                && callee.hasCode()
                && !program.libraries.isVouchedFor(callee.owner)
                && (Synthetics.lazyFieldOf(callee) == null || Synthetics.isScalaObject(callee.owner));
        return runs && callee != null ? List.of(callee) : List.of();
    }

    private boolean namesDriverOnlyCall(MethodInfo caller) {
        for (Reference reference : caller.references()) {
            if (reference.isCall()
                    && program.models.mayBeDriverOnly(reference.owner())
                    && program.linker.model(reference).driverOnlyIn() != null) {
                return true;
            }
        }
        return false;
    }
}
