package io.github.closureguard.pointsto;

import io.github.closureguard.calls.CallChain;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import java.util.ArrayList;
import java.util.List;

/** Turns a call chain into the contexts of its innermost method. */
public final class ChainContexts {
    private static final int MAX_RUNS = 4;

    private ChainContexts() {}

    /** The runs of the innermost method along this chain; empty if its calls turn out to go elsewhere. */
    public static List<Context> of(PointsToSolver solver, CallChain chain) {
        List<Context> contexts = List.of(solver.root(chain.body));
        for (CallChain step = chain; step.rest != null; step = step.rest) {
            List<Context> next = new ArrayList<>();
            for (Context context : contexts) {
                descend(solver, step, context, step.rest.body, next);
            }
            contexts = next.subList(0, Math.min(next.size(), MAX_RUNS));
            for (Context context : contexts) {
                context.onChain = true;
            }
        }
        return contexts;
    }

    private static void descend(
            PointsToSolver solver, CallChain step, Context context, Body callee, List<Context> into) {
        Instruction site = step.site;
        if (!solver.branches.canRun(context, site)) {
            return;
        }
        if (step.link == CallChain.Link.CALL) {
            Context child = context.child(Context.Entry.CALL, site, callee, null);
            if (!site.dispatches()
                    || solver.program.resolver.fixedTarget(site) == callee.method
                    || dispatches(solver, child)) {
                into.add(child);
            }
            return;
        }
        for (AbstractObject object : solver.resolve(context, site)) {
            int known = into.size();
            boolean closure = step.link == CallChain.Link.LAMBDA || Shape.of(callee.method.owner) != null;
            for (Use use : closure ? List.copyOf(solver.queries.runsOf(object).uses()) : List.<Use>of()) {
                for (Context run : use.runs()) {
                    if (run.body == callee && !into.contains(run)) {
                        into.add(run);
                    }
                }
            }
            if (into.size() == known) {
                // A closure mostly runs about where it is written; another object, once it has been set up.
                into.add(context.child(
                        Context.Entry.HOOK, closure ? site.completion() : context.body.exit, callee, object));
            }
        }
    }

    private static boolean dispatches(PointsToSolver solver, Context child) {
        List<AbstractObject> receivers = solver.resolve(child, child.body.parameters.get(0));
        boolean certain = false;
        for (AbstractObject receiver : receivers) {
            certain |= receiver.isExact()
                    || child.site.owner().equals(child.method().owner.name)
                    || solver.program.hierarchy.isSubtype(receiver.identity.type(), child.method().owner.name);
        }
        if (!certain
                && solver.calls
                                .targets(solver.assumed(child.site.owner()), child.site)
                                .size()
                        != 1) {
            child.markGuessed();
        }
        return !receivers.isEmpty();
    }
}
