package io.github.closureguard.pointsto;

import io.github.closureguard.ir.Instruction;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which of a container's values a look-up can yield. */
final class LookUps {
    private LookUps() {}

    /** Whether both are constants, or static fields such as enum constants, and differ. */
    static boolean differ(List<AbstractObject> first, List<AbstractObject> second) {
        Object one = constant(first);
        Object other = constant(second);
        return one != null && other != null && one.getClass() == other.getClass() && !one.equals(other);
    }

    /** What tells a constant key from others; null if the values are not one constant. */
    static @Nullable Object constant(List<AbstractObject> values) {
        ProgramPoint origin = values.size() == 1 ? values.getFirst().origin : null;
        if (origin == null) {
            return null;
        }
        Instruction instruction = origin.instruction();
        boolean enumConstant = instruction.kind == Instruction.Kind.GET_STATIC
                && instruction.type().equals(instruction.owner());
        return enumConstant
                ? List.of(instruction.owner(), instruction.name())
                : instruction.kind == Instruction.Kind.CONSTANT ? instruction.constant() : null;
    }

    /** Whether a test that is not followed would choose among objects of one kind, so that any one tells the truth. */
    static boolean areAlike(Collection<AbstractObject> values) {
        AbstractObject first = null;
        for (AbstractObject value : values) {
            if (value.kind != AbstractObject.Kind.NULL) {
                first = first == null ? value : first;
                if (!value.type().equals(first.type())
                        || (value.kind == AbstractObject.Kind.LAMBDA && !sameSite(value, first))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean sameSite(AbstractObject first, AbstractObject second) {
        return first.origin != null
                && second.origin != null
                && first.origin.instruction() == second.origin.instruction();
    }
}
