package io.github.closureguard.flow;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.models.MethodPattern;
import io.github.closureguard.models.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** For a sink that serializes only after some call, such as a stream's {@code checkpoint}: whether that is made. */
public enum Trigger {
    PULLED,
    NOT_PULLED,
    /** It is called somewhere, on an object that may or may not be this one's context. */
    UNKNOWN;

    private static final int MAX_ANCESTORS = 200;

    public static Trigger of(Flow flow, Sink sink, Moment call) {
        if (sink.when().isEmpty()) {
            return PULLED;
        }
        if (!isCalledAnywhere(flow.program, sink.when()) || !call.op().hasReceiver()) {
            return NOT_PULLED;
        }
        boolean traced = false;
        boolean untraced = false;
        for (Value ancestor : ancestors(flow, call)) {
            for (MethodPattern pattern : sink.when()) {
                if (flow.program.hierarchy.isSubtype(ancestor.type(), pattern.owner())) {
                    for (Use use : flow.uses(ancestor)) {
                        if (use.isOnReceiver() && pattern.matches(use.op().name, use.op().descriptor)) {
                            return PULLED;
                        }
                    }
                    traced |= ancestor.kind == Value.Kind.ALLOCATED;
                    untraced |= ancestor.kind != Value.Kind.ALLOCATED;
                }
            }
        }
        return traced && !untraced ? NOT_PULLED : UNKNOWN;
    }

    private static boolean isCalledAnywhere(Program program, List<MethodPattern> patterns) {
        for (MethodPattern pattern : patterns) {
            ClassInfo owner = program.hierarchy.find(pattern.owner());
            for (MethodInfo method : owner == null ? List.<MethodInfo>of() : owner.methods()) {
                if (pattern.matches(method.name, method.descriptor)
                        && !program.index
                                .methodsCalling(Set.of(pattern.owner()), method.name, method.descriptor)
                                .isEmpty()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The call's receiver, and the engine's objects that it was derived from. */
    private static List<Value> ancestors(Flow flow, Moment call) {
        List<Value> ancestors = new ArrayList<>(flow.operand(call.frame(), call.op(), 0));
        for (int i = 0; i < Math.min(ancestors.size(), MAX_ANCESTORS); i++) {
            Moment origin = ancestors.get(i).origin;
            Op made = origin == null ? null : origin.op().completion();
            for (int operand = 0; origin != null && made != null && operand < made.operands.length; operand++) {
                for (Value value : flow.operand(origin.frame(), made, operand)) {
                    if (flow.program.models.isEngineClass(value.type()) && !ancestors.contains(value)) {
                        ancestors.add(value);
                    }
                }
            }
        }
        return ancestors;
    }
}
