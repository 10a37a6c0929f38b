package io.github.closureguard.pointsto;

import io.github.closureguard.classes.FieldInfo;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The searches for the uses of objects that one {@link PointsToSolver} has begun. */
final class UseQueryCache {
    /** The searches for an object's fields mostly go the same ways, so past the first few, one serves the rest. */
    private static final int FIELDS_APART = 3;

    private final PointsToSolver solver;
    private final Map<AbstractObject, OfObject> objects = new HashMap<>();

    private static final class OfObject {
        final Map<FieldInfo, UseQuery> fields = new HashMap<>(4);

        @Nullable
        UseQuery all;

        @Nullable
        UseQuery local;

        @Nullable
        UseQuery tracedFields;
    }

    UseQueryCache(PointsToSolver solver) {
        this.solver = solver;
    }

    void forget() {
        objects.clear();
    }

    /** The query that finds where a closure is run, as long as it is not put away in a field or a container. */
    UseQuery runsOf(AbstractObject closure) {
        OfObject known = known(closure);
        if (known.local == null) {
            known.local = UseQuery.local(solver, closure.identity);
        }
        return known.local;
    }

    /** A query that finds the uses of the field, and perhaps others; with no field, all uses. */
    UseQuery of(AbstractObject value, @Nullable FieldInfo field) {
        OfObject known = known(value);
        if (field == null) {
            if (known.all == null) {
                known.all = new UseQuery(solver, value, false, null);
            }
            return known.all;
        }
        UseQuery query = known.fields.get(field);
        if (query == null && !solver.program.types.isSettled(field.type())) {
            query = shared(known, value);
        }
        if (query == null) {
            query = new UseQuery(
                    solver,
                    value,
                    false,
                    solver.program.modRefs.get(value.type()).to(field));
            known.fields.put(field, query);
        }
        return query;
    }

    /** A search that begins inside another sees less, and one that is under way has not found all yet. */
    private @Nullable UseQuery shared(OfObject known, AbstractObject value) {
        if (known.tracedFields == null && solver.searches == 0 && known.fields.size() >= FIELDS_APART) {
            known.tracedFields =
                    new UseQuery(solver, value, false, solver.program.modRefs.get(value.type()).toTracedFields);
        }
        UseQuery shared = known.tracedFields;
        return shared != null && !shared.isRunning() && shared.value.type().equals(value.type()) ? shared : null;
    }

    private OfObject known(AbstractObject value) {
        OfObject known = objects.get(value.identity);
        if (known == null) {
            known = new OfObject();
            objects.put(value.identity, known);
        }
        return known;
    }
}
