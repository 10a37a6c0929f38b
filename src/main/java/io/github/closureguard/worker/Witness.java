package io.github.closureguard.worker;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.cleaners.Cleaning;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.Doubt;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.pointsto.Limit;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.ReachingStores;
import io.github.closureguard.pointsto.Use;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers the doubts about a way from a sink to an object. Checks that are too dear for every value are made here. */
public final class Witness {
    private final Shipment shipment;
    private final PointsToSolver solver;
    private final Program program;

    public Witness(Shipment shipment) {
        this.shipment = shipment;
        solver = shipment.solver;
        program = shipment.program;
    }

    public Doubts along(List<Edge> path) {
        solver.nextQuestion(Limit.STEPS);
        Doubts doubts = shipment.doubts().and(aboutCallsToSink(path)).and(aboutReaching(madeAt(shipment.graph.root)));
        for (Edge edge : path) {
            doubts = doubts.and(edge.doubts).and(aboutCombinator(edge));
            if (doubts.severity() == null) {
                return doubts;
            }
            doubts = doubts.and(aboutReaching(edge.putAt))
                    .and(aboutReaching(madeAt(edge.to)))
                    .and(aboutReflection(edge))
                    .and(aboutEarlierCleaning(edge));
        }
        Doubt unset = doubts.get(Doubt.Kind.MAY_BE_UNSET);
        if (unset != null && unset.site() != null && isWorkerCode(unset.site().body().method)) {
            return Doubts.of(Doubt.Kind.UNDONE);
        }
        return solver.budget.isEmpty() ? doubts.and(Doubts.of(Doubt.Kind.CUT_SHORT)) : doubts;
    }

    private static @Nullable ProgramPoint madeAt(Node node) {
        return node.value.kind == AbstractObject.Kind.UNTRACED ? null : node.value.origin;
    }

    /** A field that only worker code or an engine's callback sets is still null when it is shipped. */
    private boolean isWorkerCode(MethodInfo writer) {
        Set<MethodInfo> onCopy = new HashSet<>();
        for (Context context : shipment.worker().contexts()) {
            onCopy.add(context.method());
        }
        return program.lifecycle.isReachedOnlyFrom(writer, onCopy);
    }

    /** Only the calls between the place where the cause is made and the sink have to be made. */
    private Doubts aboutCallsToSink(List<Edge> path) {
        Edge last = path.isEmpty() ? null : path.getLast();
        ProgramPoint made = last == null
                ? shipment.graph.root.value.origin
                : last.isOuter() ? last.from.value.origin : last.to.value.origin;
        if (made == null && !path.isEmpty() && shipment.graph.root.value.isExact()) {
            made = shipment.graph.root.value.origin;
        }
        Context shared = made == null ? null : made.context().commonAncestor(shipment.at.context());
        Doubts doubts = Doubts.NONE;
        for (Context context = shipment.at.context();
                made != null && context != null && context != shared;
                context = context.parent) {
            if (context.isGuess()) {
                doubts = Doubts.of(
                        doubts.isEmpty() && !context.isWildGuess() ? Doubt.Kind.GUESSED_CALL : Doubt.Kind.ONE_CHOICE);
            }
        }
        return doubts;
    }

    private Doubts aboutReaching(@Nullable ProgramPoint point) {
        if (point == null || point.context().onWorker) {
            return Doubts.NONE;
        }
        return endsInThrow(point) ? Doubts.of(Doubt.Kind.CONTRADICTED) : solver.tests.doubtsOnWayTo(point, shipment.at);
    }

    /** Whether each way on from the point to the sink calls a helper that only throws. */
    private boolean endsInThrow(ProgramPoint point) {
        Context context = point.context();
        List<ProgramPoint> throwing = new ArrayList<>();
        for (Instruction call : context.body.branches.isEmpty() ? List.<Instruction>of() : context.body.instructions) {
            if (call.kind == Instruction.Kind.CALL
                    && call.index > point.instruction().index
                    && !program.libraries.isLibrary(call.owner())) {
                MethodInfo target = program.resolver.fixedTarget(call);
                Body body = target == null ? null : program.bodies.of(target);
                if (body != null && !body.canReturn()) {
                    throwing.add(new ProgramPoint(context, call));
                }
            }
        }
        return !throwing.isEmpty()
                && new ReachingStores(solver, List.of()).leads(point, shipment.writtenAt)
                && !new ReachingStores(solver, throwing).leads(point, shipment.writtenAt);
    }

    /** A default method such as {@code thenComparing} is serializable if its receiver is, and promises no more. */
    private Doubts aboutCombinator(Edge edge) {
        ClassInfo receiver = edge.isOuter() && edge.isHypothetical() ? program.hierarchy.find(edge.slot.type()) : null;
        return receiver != null
                        && receiver.isInterface()
                        && !shipment.sinkSite.way().isModelled()
                ? Doubts.of(Doubt.Kind.ONE_CHOICE)
                : Doubts.NONE;
    }

    /** A cleaner at an earlier sink may have cut an outer reference, among the uses that were not found. */
    private Doubts aboutEarlierCleaning(Edge edge) {
        return solver.budget.reached() != null
                        && Cleaning.mayCutEarlier(edge)
                        && solver.areUsesCutShort(edge.from.value)
                ? Doubts.of(Doubt.Kind.CUT_SHORT)
                : Doubts.NONE;
    }

    /** Reflection sets even a final field, so the search for a field's writes does not look for it. */
    private Doubts aboutReflection(Edge edge) {
        FieldInfo field = edge.slot.field();
        if (field == null || edge.putAt == null || edge.from.value.kind != AbstractObject.Kind.ALLOCATED) {
            return Doubts.NONE;
        }
        ReachingStores order = new ReachingStores(solver, List.of());
        for (Use use : solver.uses(edge.from.value, field)) {
            if (use.kind() == Use.Kind.CALL
                    && use.operand() == 1
                    && program.linker.model(use.instruction()).is(Keyword.REFLECTS)
                    && order.leads(edge.putAt, use.at())
                    && order.leads(use.at(), shipment.writtenAt)) {
                Object name = nameOfField(use.at());
                // A closure cleaner goes through all fields, and sets the outer reference to null.
                if (field.name.equals(name) || (name == null && edge.isOuter())) {
                    return Doubts.of(Doubt.Kind.UNDONE);
                } else if (name == null) {
                    return Doubts.of(
                            Doubt.Kind.MAY_BE_OVERWRITTEN, field.name, use.at().site());
                }
            }
        }
        return Doubts.NONE;
    }

    /** The constant in {@code getDeclaredField("valve").set(pump, null)}; null if there is none. */
    private @Nullable Object nameOfField(ProgramPoint write) {
        ProgramPoint lookUp = solver.calls.sourceOf(write, 0);
        boolean named = lookUp != null && lookUp.instruction().descriptor().startsWith("(L" + Types.STRING + ";)");
        ProgramPoint name = named && lookUp != null
                ? solver.calls.sourceOf(lookUp, lookUp.instruction().operandCount() - 1)
                : null;
        return name != null && name.instruction().kind == Instruction.Kind.CONSTANT
                ? name.instruction().constant()
                : null;
    }
}
