package io.github.closureguard.worker;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a call that works only on the driver in worker code, also in helpers that get no shipped object. */
public final class DriverOnlyCalls {
    private final Shipment shipment;
    private final PointsToSolver solver;
    private final Program program;
    private final Deque<Context> open = new ArrayDeque<>();

    /** Runs of a method that take the same branches make the same calls. */
    private final Set<List<Object>> seen = new HashSet<>();

    private DriverOnlyCalls(Shipment shipment) {
        this.shipment = shipment;
        solver = shipment.solver;
        program = shipment.program;
    }

    /** The nearest that can be reached; null if there is none. */
    public static @Nullable ProgramPoint first(Shipment shipment) {
        return new DriverOnlyCalls(shipment).search();
    }

    private @Nullable ProgramPoint search() {
        for (Context context : List.copyOf(shipment.worker().contexts())) {
            if (!context.isGuessed() && !program.libraries.isLibrary(context.method().owner)) {
                add(context);
            }
        }
        for (Context context = open.poll(); context != null; context = open.poll()) {
            for (Instruction instruction : context.body.instructions) {
                ProgramPoint at = new ProgramPoint(context, instruction);
                if (!solver.branches.canRun(context, instruction)) {
                    continue;
                }
                if (instruction.hasReceiver()
                        && program.models.mayBeDriverOnly(instruction.owner())
                        && program.linker.model(instruction).driverOnlyIn() != null
                        && shipment.canRunOnCopy(at)) {
                    return isNeverRun(at) ? null : at;
                }
                goOn(at);
            }
        }
        return null;
    }

    /** A UDF that expects a data set cannot be applied to a column: it only carries a function of the driver's. */
    private boolean isNeverRun(ProgramPoint call) {
        if (shipment.sink().takes() != Sink.Takes.COLUMNS) {
            return false;
        }
        for (AbstractObject receiver : solver.operand(call.context(), call.instruction(), 0)) {
            ProgramPoint origin = receiver.identity.origin;
            if (origin != null
                    && origin.instruction().kind == Instruction.Kind.PARAMETER
                    && origin.context().entry == Context.Entry.WORKER) {
                return true;
            }
        }
        return false;
    }

    private void goOn(ProgramPoint at) {
        Instruction instruction = at.instruction();
        if (instruction.kind == Instruction.Kind.CALL) {
            MethodInfo target = program.libraries.checked(instruction.owner()) == null
                    ? null
                    : program.resolver.fixedTarget(instruction);
            Body caller = at.context().body;
            List<MethodInfo> callees =
                    caller.isStandIn() ? program.callGraph.methodsOf(caller) : program.callGraph.callees(caller.method);
            if (target != null && callees.contains(target) && program.callGraph.reachesDriverOnlyCall(target)) {
                add(solver.calls.enter(at, target));
            }
        } else if ((instruction.lambda() != null
                        || (instruction.kind == Instruction.Kind.NEW
                                && program.types.shape(instruction.type()) != null))
                && !isIgnored(at)) {
            for (AbstractObject closure : solver.resolve(at.context(), instruction)) {
                solver.calls.runsOfClosure(at, closure).forEach(this::add);
            }
        }
    }

    private boolean isIgnored(ProgramPoint closure) {
        for (Instruction user : closure.instruction().users()) {
            if (solver.branches.ignoresArgument(new ProgramPoint(closure.context(), user))) {
                return true;
            }
        }
        return false;
    }

    private void add(@Nullable Context context) {
        if (context == null) {
            return;
        }
        boolean mayReach = context.body.isStandIn();
        for (MethodInfo method : program.callGraph.methodsOf(context.body)) {
            mayReach |= program.callGraph.reachesDriverOnlyCall(method);
        }
        if (mayReach && seen.add(List.of(context.body, solver.branches.decisions(context)))) {
            open.add(context);
        }
    }
}
