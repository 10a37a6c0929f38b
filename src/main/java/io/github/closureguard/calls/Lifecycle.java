package io.github.closureguard.calls;

import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Models;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells which methods an engine calls only on the copy of an object. It is shared between threads. */
public final class Lifecycle {
    private final Program program;
    private final Memo<MethodInfo, Boolean> onlyOnWorkers = new Memo<>(method -> isReachedOnlyFrom(method, Set.of()));

    Lifecycle(Program program) {
        this.program = program;
    }

    /** Whether every way to the method that is in sight begins in a life-cycle method, such as {@code open}. */
    public boolean runsOnlyOnWorkers(MethodInfo method) {
        return onlyOnWorkers.get(method);
    }

    /** The same, where these methods are known to be worker code too. */
    public boolean isReachedOnlyFrom(MethodInfo method, Set<MethodInfo> workerCode) {
        List<MethodInfo> open = new ArrayList<>(List.of(method));
        Set<MethodInfo> seen = new HashSet<>(open);
        for (int i = 0; i < open.size(); i++) {
            MethodInfo next = open.get(i);
            if (workerCode.contains(next) || isCalledByEngine(next)) {
                continue;
            }
            List<MethodInfo> callers = program.callers.callingMethods(next);
            if (callers.isEmpty() || next.isConstructor()) {
                return false;
            }
            for (MethodInfo caller : callers) {
                if (seen.add(caller)) {
                    open.add(caller);
                }
            }
        }
        return true;
    }

    private boolean isCalledByEngine(MethodInfo method) {
        Models models = program.models;
        return models.isLifecycleName(method.owner.name, method.name)
                || models.isAnnotated(method, Keyword.LIFECYCLE)
                || models.call(method.owner.name, method.name, method.descriptor)
                        .is(Keyword.LAST);
    }
}
