package io.github.closureguard.flow;

import io.github.closureguard.classes.FieldInfo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows a tracked object out of the fields and containers that hold it. */
final class Holders {
    private final Track track;
    private final Set<Object> watched = new HashSet<>(0);
    /** Those met too deep inside other searches. Objects that link to each other lead there in a few steps. */
    private final List<Runnable> postponed = new ArrayList<>(0);

    Holders(Track track) {
        this.track = track;
    }

    /** Takes up the postponed holders, once the object is searched for its own sake. */
    void resume() {
        while (!postponed.isEmpty() && track.flow.searches <= 1) {
            postponed.remove(0).run();
        }
    }

    /** What the driver does with the original of a holder tells nothing about what a worker puts into its copy. */
    void heldBy(Value holder, @Nullable FieldInfo field, Moment since) {
        if (!since.frame().onWorker || (holder.origin != null && holder.origin.frame().onWorker)) {
            heldBy(holder, field);
        }
    }

    /** Goes on wherever the field, or with none the content, of another object is read. */
    void heldBy(Value holder, @Nullable FieldInfo field) {
        if (holder.kind == Value.Kind.NULL) {
            return;
        }
        if (holder.kind == Value.Kind.SINGLETON && field != null) {
            heldStatically(field);
        } else if (!track.flow.maySearch(holder, field)) {
            postponed.add(() -> heldBy(holder, field));
        } else if (watched.add(field == null ? holder.identity : List.of(holder.identity, field))) {
            track.flow.tracks.of(holder, field).listen(use -> {
                if (field == null) {
                    track.followOutOf(use);
                } else if (use.kind() == Use.Kind.READ && use.op().name.equals(field.name)) {
                    track.follow(use.frame(), use.op(), false);
                }
            });
        }
    }

    void heldStatically(FieldInfo field) {
        if (!track.copy && field.owner.checked && watched.add(field)) {
            for (Moment read : track.flow.heap.statics.reads(field)) {
                track.follow(read.frame(), read.op(), false);
            }
        }
    }
}
