package io.github.closureguard.api;

import java.util.Locale;

/** The kinds of fault that are reported. */
public enum Rule {
    NON_SERIALIZABLE_CAPTURE,
    WHOLE_INSTANCE_CAPTURE,
    DRIVER_ONLY_CALL,
    LOST_STATE,
    LOST_UPDATE,
    NON_LOCAL_RETURN,
    NOT_DESERIALIZABLE,
    NON_SERIALIZABLE_DATA;

    /** The name in reports and configuration, such as {@code lost-state}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
