package io.github.closureguard.weight;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.StoredValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * What the graph leaves out about a field or a capture: its strings, and whether it may hold nothing.
 *
 * @param candidates empty if they were not looked for
 */
record SlotValues(List<AbstractObject> candidates, boolean mayBeNull) {
    private static final SlotValues UNTRACED = new SlotValues(List.of(), true);

    static SlotValues of(Scale scale, Edge edge) {
        PointsToSolver solver = scale.solver;
        AbstractObject holder = edge.from.value;
        FieldInfo field = edge.slot.field();
        if (edge.isOuter()) {
            return new SlotValues(List.of(), false);
        } else if (field == null) {
            ProgramPoint made = Objects.requireNonNull(holder.origin);
            List<AbstractObject> captured = solver.operand(made.context(), made.instruction(), edge.slot.capture());
            return new SlotValues(captured, hasNull(captured));
        }
        boolean fixed = solver.program.accesses.isSetOnlyInConstruction(field);
        boolean allocated = holder.kind == AbstractObject.Kind.ALLOCATED;
        if (!(fixed || allocated)
                || (solver.program.types.isSettled(field.type())
                        && !field.type().equals(Types.STRING))) {
            return UNTRACED;
        }
        List<AbstractObject> candidates = new ArrayList<>();
        boolean set = field.isFinal();
        // One constructor may set it, and another not.
        boolean oneWay =
                allocated || field.owner.methods(MethodInfo.CONSTRUCTOR).size() == 1;
        for (StoredValue stored : solver.heap.field(holder, field, scale.writtenAt)) {
            candidates.add(stored.value());
            ProgramPoint put = stored.putAt();
            set = set
                    || (oneWay
                            && put != null
                            && scale.lengths
                                            .repetitions
                                            .between(allocated ? holder.origin : null, put, scale.writtenAt)
                                            .least()
                                    > 0);
        }
        return new SlotValues(candidates, !set || hasNull(candidates));
    }

    private static boolean hasNull(List<AbstractObject> values) {
        return values.stream().anyMatch(value -> value.kind == AbstractObject.Kind.NULL);
    }
}
