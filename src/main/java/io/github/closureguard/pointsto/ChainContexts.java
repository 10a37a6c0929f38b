package io.github.closureguard.pointsto;

import io.github.closureguard.calls.Assumptions;
import io.github.closureguard.calls.CallChain;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import java.util.ArrayList;
import java.util.List;

/** Turns a call chain into the contexts of its innermost method. */
public final class ChainContexts {
    private ChainContexts() {}

    /** The runs of the innermost method along the chain; none if its calls go elsewhere or its tests disagree. */
    public static List<Context> of(PointsToSolver solver, CallChain chain) {
        return below(solver, solver.root(chain.body, Assumptions.of(solver.program, chain)), chain);
    }

    /** The same, from a given run of the outermost method. */
    static List<Context> below(PointsToSolver solver, Context outermost, CallChain chain) {
        List<Context> contexts = List.of(outermost);
        for (CallChain step = chain; step != null; step = step.rest) {
            List<Context> next = new ArrayList<>(1);
            for (Context context : contexts) {
                if (!solver.branches.canRun(context, step.site)
                        || solver.budget.isPast(Limit.CONTEXTS, next.size() + 1)) {
                    continue;
                }
                if (step.rest == null) {
                    next.add(context);
                } else if (step.link == CallChain.Link.CALL) {
                    addCall(solver, context.child(Context.Entry.CALL, step.site, step.rest.body, null), next);
                } else {
                    addRunsOfObject(solver, new ProgramPoint(context, step.site), step.rest.body, next);
                }
            }
            contexts = next;
        }
        return contexts;
    }

    private static void addCall(PointsToSolver solver, Context callee, List<Context> into) {
        Instruction call = callee.site;
        if (!call.dispatches() || solver.program.resolver.fixedTarget(call) == callee.method()) {
            into.add(callee);
            return;
        }
        boolean possible = false;
        boolean certain = false;
        for (AbstractObject receiver : solver.resolve(callee, callee.body.parameters.getFirst())) {
            // What the callee declares about its receiver says nothing about the call.
            AbstractObject given = receiver.identity;
            List<MethodInfo> targets = solver.calls.targets(given, call).methods();
            possible = true;
            callee.alternatives = Math.max(callee.alternatives, given.isExact() ? 1 : targets.size());
            certain |= receiver.doubts.isEmpty()
                    && (given.isExact()
                            || call.owner().equals(callee.method().owner.name)
                            || solver.program.hierarchy.isSubtype(given.type(), callee.method().owner.name)
                            || targets.size() == 1);
        }
        if (possible) {
            into.add(callee);
        }
        if (!certain) {
            callee.markGuessed();
        }
    }

    private static void addRunsOfObject(PointsToSolver solver, ProgramPoint made, Body method, List<Context> into) {
        Context context = made.context();
        boolean closure = made.instruction().lambda() != null || Shape.of(method.method.owner) != null;
        for (AbstractObject object : solver.resolve(context, made.instruction())) {
            int known = into.size();
            for (Use use :
                    closure && !object.isGap() ? solver.queries.runsOf(object).uses() : List.<Use>of()) {
                for (Context run : use.runs()) {
                    if (run.body == method && !into.contains(run)) {
                        into.add(run);
                    }
                }
            }
            if (into.size() == known && !object.isGap()) {
                // A closure mostly runs about where it is written; another object, once it has been set up.
                into.add(context.child(
                        Context.Entry.HOOK,
                        closure ? made.instruction().completion() : context.body.exit,
                        method,
                        object));
            }
        }
    }
}
