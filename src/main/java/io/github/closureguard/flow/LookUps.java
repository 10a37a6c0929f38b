package io.github.closureguard.flow;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which of a container's values a look-up can yield. */
final class LookUps {
    private LookUps() {}

    /** Whether both are constants, or static fields such as enum constants, and differ. */
    static boolean differ(List<Value> first, List<Value> second) {
        Object one = constant(first);
        Object other = constant(second);
        return one != null && other != null && one.getClass() == other.getClass() && !one.equals(other);
    }

    private static @Nullable Object constant(List<Value> values) {
        Moment origin = values.size() == 1 ? values.get(0).origin : null;
        if (origin == null) {
            return null;
        }
        Op op = origin.op();
        boolean enumConstant = op.kind == Op.Kind.GET_STATIC && op.type.equals(op.owner);
        return enumConstant ? List.of(op.owner, op.name) : op.kind == Op.Kind.CONSTANT ? op.constant : null;
    }

    /** Whether a test that is not followed would choose among objects of one kind, so that any one tells the truth. */
    static boolean areAlike(Collection<Value> values) {
        Value first = null;
        for (Value value : values) {
            if (value.kind != Value.Kind.NULL) {
                first = first == null ? value : first;
                if (!value.type().equals(first.type())
                        || (value.kind == Value.Kind.LAMBDA && !sameSite(value, first))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean sameSite(Value first, Value second) {
        return first.origin != null && second.origin != null && first.origin.op() == second.origin.op();
    }
}
