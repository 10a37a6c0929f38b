package io.github.closureguard.worker;

import io.github.closureguard.calls.CallGraph;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.pointsto.Context;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The checked methods that worker code calls without handing them a shipped object, found by their references. */
public final class ReachableMethods {
    /** Further down, a helper is as likely to be shared with the driver, with a branch for each. */
    private static final int MAX_DEPTH = 3;

    private ReachableMethods() {}

    /** The methods that certainly belong to the worker code, nearest first. */
    public static Set<MethodInfo> of(Program program, WorkerCode worker) {
        Map<MethodInfo, Integer> depths = new LinkedHashMap<>();
        Deque<MethodInfo> open = new ArrayDeque<>();
        for (Context context : worker.contexts()) {
            if (!context.isGuessed() && !program.libraries.isLibrary(context.method().owner)) {
                for (MethodInfo method : context.body.isStandIn()
                        ? program.callGraph.targets(context.body)
                        : List.of(context.method())) {
                    if (depths.putIfAbsent(method, 0) == null) {
                        open.add(method);
                    }
                }
            }
        }
        for (MethodInfo method = open.poll(); method != null; method = open.poll()) {
            int depth = depths.getOrDefault(method, 0);
            for (CallGraph.Callee callee : program.callGraph.callees(method)) {
                int calleeDepth = callee.isInline() ? depth : depth + 1;
                if (calleeDepth <= MAX_DEPTH && depths.putIfAbsent(callee.method(), calleeDepth) == null) {
                    open.add(callee.method());
                }
            }
        }
        return depths.keySet();
    }
}
