package io.github.closureguard.cleaning;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.flow.Body;
import io.github.closureguard.flow.Frame;
import io.github.closureguard.flow.Op;
import io.github.closureguard.flow.Program;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The checked methods that worker code calls without handing them a shipped object, found by their references. */
public final class Reach {
    /** Further down, a helper is as likely to be shared with the driver, with a branch for each. */
    private static final int MAX_DEPTH = 3;

    private Reach() {}

    /** The methods that certainly belong to the worker code, nearest first. */
    public static Set<MethodInfo> of(Program program, WorkerCode worker) {
        Map<MethodInfo, Integer> depths = new LinkedHashMap<>();
        Deque<MethodInfo> open = new ArrayDeque<>();
        for (Frame frame : worker.frames()) {
            if (!frame.isGuessed() && !program.isLibrary(frame.method().owner)) {
                for (MethodInfo method :
                        frame.body.isStandIn() ? targets(program, frame.body) : List.of(frame.method())) {
                    if (depths.putIfAbsent(method, 0) == null) {
                        open.add(method);
                    }
                }
            }
        }
        for (MethodInfo method = open.poll(); method != null; method = open.poll()) {
            int depth = depths.getOrDefault(method, 0);
            for (Reference reference : method.references()) {
                for (MethodInfo callee : callees(program, reference)) {
                    int calleeDepth =
                            Synthetics.isLifted(callee) || Shape.mayBeLocal(callee.owner.name) ? depth : depth + 1;
                    if (calleeDepth <= MAX_DEPTH && depths.putIfAbsent(callee, calleeDepth) == null) {
                        open.add(callee);
                    }
                }
            }
        }
        return depths.keySet();
    }

    private static List<MethodInfo> targets(Program program, Body standIn) {
        List<MethodInfo> targets = new ArrayList<>();
        for (Op op : standIn.ops) {
            if (op.kind == Op.Kind.CALL) {
                targets.addAll(callees(program, new Reference(op.opcode(), op.owner(), op.name(), op.descriptor())));
            }
        }
        return targets;
    }

    private static List<MethodInfo> callees(Program program, Reference reference) {
        ClassInfo owner = reference.isCall() || reference.isLambda() ? program.checked(reference.owner()) : null;
        if (owner == null) {
            return List.of();
        }
        if (reference.name().equals(MethodInfo.CONSTRUCTOR) && Shape.of(owner) != null) {
            return owner.methods();
        }
        MethodInfo callee = program.hierarchy.method(owner.name, reference.name(), reference.descriptor());
        boolean fixed = callee != null
                && callee.owner.checked
                && !program.isVouchedFor(callee.owner)
                && callee.hasCode()
                && (Synthetics.lazyFieldOf(callee) == null || Synthetics.isScalaObject(callee.owner))
                && (!callee.isOverridable()
                        || program.hierarchy.checkedSubtypes(owner.name).isEmpty());
        return fixed && callee != null ? List.of(callee) : List.of();
    }
}
