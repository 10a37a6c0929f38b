package io.github.closureguard.maven.link;

import java.io.File;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A module as a goal for all modules finds it: with settings to check it by, or with the reason why it has none. */
public final class ReactorModule implements Serializable {
    private static final long serialVersionUID = 1L;

    public final String name;
    public final File pom;
    public final @Nullable Settings settings;
    public final String reason;

    /** Whether the reason is a mistake, which fails the build. */
    public final boolean refused;

    private ReactorModule(String name, File pom, @Nullable Settings settings, String reason, boolean refused) {
        this.name = name;
        this.pom = pom;
        this.settings = settings;
        this.reason = reason;
        this.refused = refused;
    }

    public static ReactorModule toCheck(String name, File pom, Settings settings) {
        return new ReactorModule(name, pom, settings, "", false);
    }

    public static ReactorModule passedOver(String name, File pom, String reason) {
        return new ReactorModule(name, pom, null, reason, false);
    }

    public static ReactorModule refused(String name, File pom, String reason) {
        return new ReactorModule(name, pom, null, reason, true);
    }
}
