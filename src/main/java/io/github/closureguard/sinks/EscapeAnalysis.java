package io.github.closureguard.sinks;

import io.github.closureguard.calls.CallChain;
import io.github.closureguard.calls.ModRef;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Member;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.ChainContexts;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.Use;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/** Follows a closure that is declared serializable, to see whether it leaves the checked code. */
public final class EscapeAnalysis {

    /** How a closure leaves, and under which calls. */
    public record Escape(SinkSite sinkSite, CallChain chain) {}

    private final PointsToSolver solver;
    private final Site closure;
    private final List<Escape> found = new ArrayList<>();
    private final Set<List<Object>> added = new HashSet<>();

    /** The methods that return the closure, and whose callers have been looked at. */
    private final Set<Body> returning = new HashSet<>();

    private boolean modelled;

    /** Whether only the ways to other modules and to an engine count. */
    private boolean onlyPublic;

    private EscapeAnalysis(PointsToSolver solver, Site closure) {
        this.solver = solver;
        this.closure = closure;
    }

    /** The ways out; one {@link SinkSite.Way#KEPT} if there is none, and none if a modelled call takes the closure. */
    public static List<Escape> of(PointsToSolver solver, Site closure) {
        EscapeAnalysis analysis = new EscapeAnalysis(solver, closure);
        analysis.search();
        MethodInfo maker = closure.body().method;
        if (Language.of(maker.owner) == Language.SCALA) {
            analysis.found.removeIf(escape -> escape.sinkSite.way() != SinkSite.Way.RETURNED);
        } else if (analysis.found.isEmpty() && !analysis.modelled) {
            analysis.add(SinkSite.Way.KEPT, solver.program.places.describe(maker), CallChain.to(closure));
        }
        return analysis.found;
    }

    /** The ways by which an object gets to another module, or to a method of an engine that no model describes. */
    static List<Escape> ofObject(PointsToSolver solver, Site made) {
        EscapeAnalysis analysis = new EscapeAnalysis(solver, made);
        analysis.onlyPublic = true;
        analysis.search();
        return analysis.found;
    }

    private void search() {
        List<CallChain> chains = new ArrayList<>(List.of(CallChain.to(closure)));
        for (int i = 0; i < chains.size(); i++) {
            solver.startChain();
            for (Context context : ChainContexts.of(solver, chains.get(i))) {
                for (AbstractObject value : solver.resolve(context, closure.instruction())) {
                    for (Use use : solver.usesNearby(value)) {
                        classify(use, chains.get(i), chains);
                    }
                }
            }
        }
    }

    private boolean travelsWithOwner(FieldInfo field) {
        return onlyPublic
                && !field.isStatic()
                && !field.isTransient()
                && solver.program.types.isSerializable(field.owner.name);
    }

    private boolean isOpen(Member member) {
        return onlyPublic ? member.has(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED) : !member.isPrivate();
    }

    private void classify(Use use, CallChain chain, List<CallChain> chains) {
        Program program = solver.program;
        Instruction instruction = use.instruction();
        if (!use.context().isChecked()) {
            return;
        }
        switch (use.kind()) {
            case HAND_OFF -> modelled = true;
            case RETURN -> {
                MethodInfo method = use.context().method();
                List<CallChain> callers = use.context().body == chain.body ? program.callers.direct(chain) : List.of();
                chains.addAll(!callers.isEmpty() && returning.add(chain.body) ? callers : List.of());
                if (callers.isEmpty()
                        && use.context().body == chain.body
                        && isOpen(method)
                        && !Synthetics.isLifted(method)) {
                    add(SinkSite.Way.RETURNED, program.names.method(method.owner.name, method.name), chain);
                }
            }
            case STORE -> {
                FieldInfo field =
                        instruction.kind == Instruction.Kind.STORE_ELEMENT ? null : program.linker.field(instruction);
                if (field != null
                        && ((isOpen(field) && !field.owner.declarations().isPrivate()) || travelsWithOwner(field))
                        && !field.has(Opcodes.ACC_SYNTHETIC)
                        && !Synthetics.isCapture(field)
                        && !program.libraries.isLibrary(field.owner)) {
                    add(SinkSite.Way.STORED, program.names.method(field.owner.name, field.name), chain);
                }
            }
            case CALL, ENTER -> {
                MethodInfo callee = use.isOnReceiver() ? null : solver.program.linker.named(instruction);
                if (onlyPublic && callee != null && Synthetics.isTraitSetter(callee)) {
                    add(SinkSite.Way.STORED, program.names.method(callee.owner.name, callee.name), chain);
                }
                if (callee != null
                        && !callee.owner.checked
                        && !program.libraries.isOpaque(callee.owner)
                        && (!onlyPublic || program.models.isEngineClass(callee.owner.name))
                        && program.linker.model(instruction).isEmpty()
                        && mayKeep(use)) {
                    add(SinkSite.Way.PASSED_ON, program.names.method(instruction.owner(), instruction.name()), chain);
                }
            }
            default -> {}
        }
    }

    /**
     * False if the bytecode of any method that the call may run shows that this only runs the function. False too if
     * checked code implements the method: the search from the sinks finds what that ships.
     */
    private boolean mayKeep(Use passing) {
        Program program = solver.program;
        Instruction call = passing.instruction();
        MethodInfo own = program.hierarchy.method(closure.body().method.owner.name, call.name(), call.descriptor());
        if (own != null && own.owner.checked && program.hierarchy.isSubtype(own.owner.name, call.owner())) {
            return false;
        }
        ModRef effects = program.modRefs.get(closure.instruction().type());
        for (MethodInfo target :
                program.resolver.targets(call.owner(), false, call).methods()) {
            Body body = program.bodies.of(target);
            if (target.owner.checked
                    || (body != null && !effects.keeps(new Site(body, body.parameters.get(passing.operand()))))) {
                return false;
            }
        }
        return true;
    }

    private void add(SinkSite.Way way, String via, CallChain chain) {
        if (added.add(List.of(way, via, chain.site))) {
            // An engine that cleans its functions cleans this one too, wherever it is handed over.
            Sink shipper = solver.program.models.shipperOf(closure.instruction().type());
            Sink sink = shipper != null && shipper.cleaner() != Sink.Cleaner.NONE ? shipper : Sink.PLAIN_STREAM;
            found.add(new Escape(SinkSite.ofClosure(closure, way, via, sink), chain));
        }
    }
}
