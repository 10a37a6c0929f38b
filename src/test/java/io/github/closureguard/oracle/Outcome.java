package io.github.closureguard.oracle;

import io.github.closureguard.api.Rule;
import java.util.Set;

/** What happened when a fixture was really run. */
enum Outcome {
    OK,
    NOT_SERIALIZABLE,
    /** It ran, but a {@code Bulk} that no closure reads was serialized. */
    SHIPPED_BULK,
    /** Some other exception. */
    BROKE,
    WRONG_RESULT;

    /** The outcomes that bear out an error of this rule. */
    static Set<Outcome> proving(Rule rule) {
        return switch (rule) {
            case NON_SERIALIZABLE_CAPTURE -> Set.of(NOT_SERIALIZABLE);
            case NON_SERIALIZABLE_DATA -> Set.of(NOT_SERIALIZABLE, BROKE);
            case WHOLE_INSTANCE_CAPTURE -> Set.of(SHIPPED_BULK);
            case DRIVER_ONLY_CALL, NOT_DESERIALIZABLE -> Set.of(BROKE);
            case LOST_STATE -> Set.of(BROKE, WRONG_RESULT);
            case LOST_UPDATE -> Set.of(WRONG_RESULT);
            case NON_LOCAL_RETURN -> Set.of(BROKE, NOT_SERIALIZABLE);
        };
    }
}
