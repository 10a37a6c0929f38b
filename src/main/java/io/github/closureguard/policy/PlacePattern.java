package io.github.closureguard.policy;

import io.github.closureguard.api.Location;
import org.codehaus.plexus.util.SelectorUtils;
import org.jspecify.annotations.Nullable;

/** A class, or a method of one: {@code com.acme.Scoring}, {@code Scoring#predict}, {@code Scoring.predict}. */
final class PlacePattern {
    private final NamePattern type;
    private final @Nullable String method;
    private final boolean mayEndInMethod;

    PlacePattern(String text) {
        int hash = text.indexOf('#');
        type = new NamePattern(hash < 0 ? text : text.substring(0, hash));
        String name = hash < 0 ? null : text.substring(hash + 1);
        // <init> is awkward to write in XML.
        method = "new".equals(name) ? "<init>" : name;
        // Findings say `Scoring.predict`, and users copy that. But `*Test` must not cover a method `runTest`.
        mayEndInMethod = hash < 0 && !NamePattern.hasWildcard(text.substring(text.lastIndexOf('.') + 1));
    }

    static boolean isWellFormed(String text) {
        int hash = text.indexOf('#');
        if (hash < 0) {
            return NamePattern.isWellFormed(text);
        }
        String method = text.substring(hash + 1);
        return NamePattern.isWellFormed(text.substring(0, hash))
                && !method.isEmpty()
                && method.strip().equals(method)
                && !method.contains("#")
                && !method.contains("(")
                && !method.contains(",");
    }

    boolean matches(Location location) {
        if (method != null) {
            return type.matches(location.className()) && SelectorUtils.match(method, location.method());
        }
        return type.matches(location.className())
                || (mayEndInMethod && type.matches(location.className() + '.' + location.method()));
    }
}
