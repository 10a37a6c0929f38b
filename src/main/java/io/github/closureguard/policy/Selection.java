package io.github.closureguard.policy;

import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.Location;
import java.util.ArrayList;
import java.util.List;
import org.codehaus.plexus.util.SelectorUtils;

/** The closures that a user asks about. It hides nothing for good, so it matches more freely than an allowance. */
final class Selection {
    private static final List<String> SOURCE_ENDINGS = List.of(".java", ".scala", ".sc", ".kt", ".kts");
    private static final int ANY_LINE = -1;

    private final List<PlacePattern> places = new ArrayList<>();
    private String file = "";
    private int line = ANY_LINE;

    Selection(String pattern) {
        int colon = pattern.contains("#") ? -1 : pattern.lastIndexOf(':');
        if (colon > 0) {
            file = pattern.substring(0, colon).replace('\\', '/');
            try {
                line = Integer.parseInt(pattern.substring(colon + 1).strip());
            } catch (NumberFormatException _) {
                throw malformed(pattern);
            }
            if (line < 1) {
                throw malformed(pattern);
            }
        } else if (isSourceFile(pattern)) {
            file = pattern.replace('\\', '/');
        } else {
            String place = pattern.startsWith("#") ? "*" + pattern : pattern;
            if (!PlacePattern.isWellFormed(place)) {
                throw malformed(pattern);
            }
            places.add(new PlacePattern(place));
            places.add(new PlacePattern("*." + place));
            if (!place.contains("#")) {
                places.add(new PlacePattern(place + ".*"));
                places.add(new PlacePattern("*." + place + ".*"));
            }
        }
    }

    static boolean isSourceFile(String name) {
        for (String ending : SOURCE_ENDINGS) {
            if (name.endsWith(ending)) {
                return true;
            }
        }
        return false;
    }

    boolean matches(Location location) {
        return (line == ANY_LINE || line == location.line()) && matchesAnyLineOf(location);
    }

    boolean matchesAnyLineOf(Location location) {
        for (PlacePattern place : places) {
            if (place.matches(location)) {
                return true;
            }
        }
        return !file.isEmpty() && isInFile(location.sourcePath());
    }

    /** The user's path may be shorter than the package's, or longer, as when it is copied from a finding. */
    private boolean isInFile(String sourcePath) {
        return SelectorUtils.match("*/" + file, "/" + sourcePath) || file.endsWith("/" + sourcePath);
    }

    private static InvalidInputException malformed(String pattern) {
        return new InvalidInputException("Cannot select closures by \"" + pattern + "\". Give a class (shop.Pricing),"
                + " a method (Pricing#discounted), a file (Pricing.scala) or a line (Pricing.scala:42)");
    }
}
