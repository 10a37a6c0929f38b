package io.github.closureguard.calls;

import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Models;
import io.github.closureguard.models.Sink;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells in which phase of an object's life a method can run. It is shared between threads. */
public final class Lifecycle {
    private final Program program;
    private final Memo<MethodInfo, Boolean> onDriverLater = new Memo<>(this::findOnDriverLater);

    Lifecycle(Program program) {
        this.program = program;
    }

    /** False if every way to the method begins in a constructor of its class or in a method such as {@code open}. */
    public boolean mayRunOnDriverLater(MethodInfo method) {
        return onDriverLater.get(method);
    }

    private boolean findOnDriverLater(MethodInfo method) {
        return !isReachedOnlyFrom(method, new HashSet<>(method.owner.methods(MethodInfo.CONSTRUCTOR)));
    }

    /** Whether every way to the method that is in sight begins in one of these, or in a life-cycle method. */
    public boolean isReachedOnlyFrom(MethodInfo method, Set<MethodInfo> starts) {
        List<MethodInfo> open = new ArrayList<>(List.of(method));
        Set<MethodInfo> seen = new HashSet<>(open);
        for (int i = 0; i < open.size(); i++) {
            MethodInfo next = open.get(i);
            if (starts.contains(next) || isCalledByEngine(next)) {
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

    /** Whether an engine calls the method on the copy of an object that it always ships. */
    public boolean isWorkerEntry(MethodInfo method) {
        Sink shipper = method.isStatic() || method.isConstructor() ? null : program.models.shipperOf(method.owner.name);
        CallModel model = program.models.call(method.owner.name, method.name, method.descriptor);
        return isCalledByEngine(method)
                || model.is(Keyword.CALLED)
                || (shipper != null
                        && shipper.runs() == Sink.Runs.WORKER
                        && !model.is(Keyword.DRIVER_SIDE)
                        && isCallback(method));
    }

    private boolean isCallback(MethodInfo method) {
        return program.callbacks.ofLibraries(method.owner.name).contains(method);
    }

    /**
     * Whether every way to the method that is in sight begins on a worker. A callback runs where its object is made.
     *
     * @param known methods that have been seen to run on a worker
     */
    public boolean runsOnlyOnWorkers(MethodInfo method, Set<MethodInfo> known) {
        List<MethodInfo> open = new ArrayList<>(List.of(method));
        Set<MethodInfo> seen = new HashSet<>(open);
        for (int i = 0; i < open.size(); i++) {
            MethodInfo next = open.get(i);
            if (isWorkerEntry(next) || (known.contains(next) && (Lambda.isBody(next.name) || isCallback(next)))) {
                continue;
            }
            List<MethodInfo> callers = new ArrayList<>(program.callers.callingMethods(next));
            for (Site made :
                    callers.isEmpty() && isCallback(next) ? program.callers.allocations(next.owner) : List.<Site>of()) {
                callers.add(made.body().method);
            }
            if (callers.isEmpty() && !known.contains(next)) {
                return false;
            }
            callers.removeIf(caller -> !seen.add(caller));
            open.addAll(callers);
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
