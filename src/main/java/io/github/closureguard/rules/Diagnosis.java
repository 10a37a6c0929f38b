package io.github.closureguard.rules;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.graph.Edge;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finding, and what sets its cause apart from others at the same place.
 *
 * @param caller the call that brings the cause to a shared helper; null if the closure has it whoever calls
 * @param field the one that holds the cause; null if no field does
 * @param path the edges that the finding's steps stand for
 */
public record Diagnosis(
        Finding finding,
        @Nullable Location caller,
        @Nullable FieldInfo field,
        List<Edge> path) {

    public Diagnosis withFinding(Finding changed) {
        return new Diagnosis(changed, caller, field, path);
    }
}
