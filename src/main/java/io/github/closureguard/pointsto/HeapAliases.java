package io.github.closureguard.pointsto;

import io.github.closureguard.classes.FieldInfo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows a tracked object out of the fields and containers that hold it. */
final class HeapAliases {
    private final UseQuery query;
    private final Set<Object> watched = new HashSet<>(0);
    /** Those met too deep inside other searches. Objects that link to each other lead there in a few steps. */
    private final List<Runnable> postponed = new ArrayList<>(0);

    HeapAliases(UseQuery query) {
        this.query = query;
    }

    /** Takes up the postponed holders, once the object is searched for its own sake. */
    void resume() {
        while (!postponed.isEmpty() && query.solver.searches <= 1) {
            postponed.remove(0).run();
        }
    }

    /** What the driver does with the original of a holder tells nothing about what a worker puts into its copy. */
    void heldBy(AbstractObject holder, @Nullable FieldInfo field, ProgramPoint since) {
        if (!since.context().onWorker || (holder.origin != null && holder.origin.context().onWorker)) {
            heldBy(holder, field);
        }
    }

    /** Goes on wherever the field, or with none the content, of another object is read. */
    void heldBy(AbstractObject holder, @Nullable FieldInfo field) {
        if (holder.kind == AbstractObject.Kind.NULL) {
            return;
        }
        if (holder.kind == AbstractObject.Kind.SINGLETON && field != null) {
            heldStatically(field);
        } else if (!query.solver.maySearch(holder, field)) {
            postponed.add(() -> heldBy(holder, field));
        } else if (watched.add(field == null ? holder.identity : List.of(holder.identity, field))) {
            query.solver.queries.of(holder, field).listen(use -> {
                if (field == null) {
                    query.followOutOf(use);
                } else if (use.kind() == Use.Kind.READ
                        && use.instruction().name().equals(field.name)) {
                    query.follow(use.context(), use.instruction(), false);
                }
            });
        }
    }

    void heldStatically(FieldInfo field) {
        if (!query.copy && field.owner.checked && watched.add(field)) {
            for (ProgramPoint read : query.solver.heap.statics.reads(field)) {
                query.follow(read.context(), read.instruction(), false);
            }
        }
    }
}
