package io.github.closureguard.flow;

import io.github.closureguard.classes.FieldInfo;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The searches for the uses of objects that one {@link Flow} has begun. */
final class Tracks {
    /** The searches for an object's fields mostly go the same ways, so past the first few, one serves the rest. */
    private static final int FIELDS_APART = 3;

    private final Flow flow;
    private final Map<Value, OfObject> objects = new HashMap<>();

    private static final class OfObject {
        final Map<FieldInfo, Track> fields = new HashMap<>(4);

        @Nullable
        Track all;

        @Nullable
        Track local;

        @Nullable
        Track tracedFields;
    }

    Tracks(Flow flow) {
        this.flow = flow;
    }

    void forget() {
        objects.clear();
    }

    /** The track that finds where a closure is run, as long as it is not put away in a field or a container. */
    Track runsOf(Value closure) {
        OfObject known = known(closure);
        if (known.local == null) {
            known.local = Track.local(flow, closure.identity);
        }
        return known.local;
    }

    /** A track that finds the uses of the field, and perhaps others; with no field, all uses. */
    Track of(Value value, @Nullable FieldInfo field) {
        OfObject known = known(value);
        if (field == null) {
            if (known.all == null) {
                known.all = new Track(flow, value, false, null);
            }
            return known.all;
        }
        Track track = known.fields.get(field);
        if (track == null && !flow.program.isSettled(field.type())) {
            track = shared(known, value);
        }
        if (track == null) {
            track = new Track(
                    flow, value, false, flow.program.relevance(value.type()).to(field));
            known.fields.put(field, track);
        }
        return track;
    }

    /** A search that begins inside another sees less, and one that is under way has not found all yet. */
    private @Nullable Track shared(OfObject known, Value value) {
        if (known.tracedFields == null && flow.searches == 0 && known.fields.size() >= FIELDS_APART) {
            known.tracedFields = new Track(flow, value, false, flow.program.relevance(value.type()).toTracedFields);
        }
        Track shared = known.tracedFields;
        return shared != null && !shared.isRunning() && shared.value.type().equals(value.type()) ? shared : null;
    }

    private OfObject known(Value value) {
        OfObject known = objects.get(value.identity);
        if (known == null) {
            known = new OfObject();
            objects.put(value.identity, known);
        }
        return known;
    }
}
