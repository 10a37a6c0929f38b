package io.github.closureguard.pointsto;

import io.github.closureguard.classes.Lists;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lets one run of a method stand for later ones that take the same branches. On a worker the order of calls does not
 * matter, and a library may call back each method of an object from each of the others.
 */
final class SharedRuns {
    /** On the driver, this many runs are kept apart of a method that only passes the object around. */
    private static final int RUNS_THAT_PASS_AROUND = 4;

    private final UseQuery query;
    private final Map<Instruction, List<Context>> runsByParameter = new HashMap<>(0);
    private final Map<Context, List<ProgramPoint>> sharingResult = new HashMap<>(0);
    private final Set<Context> returning = new HashSet<>(0);

    SharedRuns(UseQuery query) {
        this.query = query;
    }

    /** The run in which to follow the object, when it is passed to this one. */
    Context standingFor(Context callee, Instruction parameter) {
        Context caller = callee.parent;
        if (caller == null || callee.body.isAccessor() || query.hasVisited(callee)) {
            return callee;
        }
        List<Context> runs = Lists.in(runsByParameter, parameter);
        boolean orderMatters =
                !(callee.onWorker || query.isOfCopy() || caller.isGuessed() || caller.isInBirthOfDependency());
        if (orderMatters
                && (runs.size() < RUNS_THAT_PASS_AROUND
                        || query.interest == null
                        || query.interest.isMetIn(new Site(callee.body, parameter)))) {
            runs.add(callee);
            return callee;
        }
        Branches branches = query.solver.branches;
        for (Context run : runs) {
            if ((callee.isGuessed() || !run.isGuessed())
                    && branches.decisions(run).equals(branches.decisions(callee))) {
                Lists.in(sharingResult, run).add(new ProgramPoint(caller, callee.site));
                if (orderMatters) {
                    query.loseSight();
                }
                if (returning.contains(run)) {
                    query.follow(caller, callee.site);
                }
                return run;
            }
        }
        runs.add(callee);
        return callee;
    }

    /** Passes the object on to the calls that this run stands for. */
    void returnsFrom(Context run) {
        if (returning.add(run)) {
            for (ProgramPoint call : List.copyOf(sharingResult.getOrDefault(run, List.of()))) {
                query.follow(call.context(), call.instruction());
            }
        }
    }
}
