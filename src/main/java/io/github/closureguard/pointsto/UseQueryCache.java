package io.github.closureguard.pointsto;

import io.github.closureguard.calls.ModRef;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The searches for the uses of objects that one solver has begun. */
final class UseQueryCache {
    /**
     * An object is followed through access paths of this length, as in {@code job.settings.steps.add(step)}. Objects
     * that link to each other have paths of any length. Past it, a holder counts as code that is not followed.
     */
    private static final int ACCESS_PATH = 4;

    private final PointsToSolver solver;
    private final Map<AbstractObject, List<UseQuery>> queries = new HashMap<>();

    UseQueryCache(PointsToSolver solver) {
        this.solver = solver;
    }

    void forget() {
        queries.keySet().removeIf(AbstractObject::isPassing);
    }

    UseQuery all(AbstractObject value) {
        return of(value, null, ACCESS_PATH);
    }

    UseQuery nearby(AbstractObject value) {
        return of(value, null, 1);
    }

    /** Finds the reads and writes of the field, and perhaps other uses. */
    UseQuery accessesOf(AbstractObject value, FieldInfo field) {
        return of(value, modRef(value).accessesOf(field), ACCESS_PATH);
    }

    /** Finds the writes of the field, and perhaps other uses. */
    UseQuery writesOf(AbstractObject value, FieldInfo field) {
        return of(value, modRef(value).writesOf(field), ACCESS_PATH);
    }

    /** Finds the changes to an array or a container, and perhaps other uses. */
    UseQuery changesOf(AbstractObject container) {
        return of(container, modRef(container).content, ACCESS_PATH);
    }

    /** Finds where a closure is run, as long as it is not put away in a field or a container. */
    UseQuery runsOf(AbstractObject closure) {
        return of(closure, null, 0);
    }

    /** Finds where the field, or with none the content, of an object's holder is read. */
    UseQuery readsOf(AbstractObject holder, @Nullable FieldInfo field, UseQuery held) {
        return of(holder, field == null ? null : modRef(holder).accessesOf(field), held.holders - 1);
    }

    private ModRef modRef(AbstractObject value) {
        return solver.program.modRefs.get(value.type());
    }

    private UseQuery of(AbstractObject value, ModRef.@Nullable Interest interest, int path) {
        int holders = Math.min(path, longestPathTo(value));
        List<UseQuery> known = Lists.in(queries, value.identity);
        for (UseQuery query : known) {
            if (query.interest == interest && query.holders == holders) {
                return query;
            }
        }
        UseQuery query = new UseQuery(solver, value.undoubted, UseQuery.Scope.ORIGINAL, interest, holders);
        known.add(query);
        return query;
    }

    /** Checked code gets at what a dependency makes through a getter or two, so the paths to that are short. */
    private static int longestPathTo(AbstractObject value) {
        if (Heap.isHeldByCheckedCode(value)) {
            return ACCESS_PATH;
        }
        return value.origin != null && value.origin.context().isInBirthOfDependency() ? 1 : ACCESS_PATH / 2;
    }

    UseQuery ofCopy(AbstractObject original, UseQuery.Scope scope) {
        return new UseQuery(solver, original, scope, null, ACCESS_PATH / 2);
    }
}
