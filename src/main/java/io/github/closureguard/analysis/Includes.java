package io.github.closureguard.analysis;

import io.github.closureguard.api.Location;
import io.github.closureguard.api.Problem;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Problems;
import io.github.closureguard.classes.Skim;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** Names the includes that match no checked class. Each of them hides what it was meant to show. */
final class Includes {
    private Includes() {}

    static void reportUnmatched(
            Map<String, Predicate<Location>> includes,
            List<Skim> checked,
            BiFunction<MethodInfo, Integer, Location> places,
            Problems problems) {
        for (Map.Entry<String, Predicate<Location>> include : includes.entrySet()) {
            if (!checked.isEmpty()
                    && !matchesClassFile(include.getValue(), checked)
                    && !matchesSourceFile(include.getValue(), checked, places)) {
                problems.add(Problem.Kind.UNMATCHED_PATTERN, include.getKey(), "this include matches no checked class");
            }
        }
    }

    /** Goes first, as it parses nothing. */
    private static boolean matchesClassFile(Predicate<Location> include, List<Skim> checked) {
        for (Skim skim : checked) {
            String file = skim.type.name + ".class";
            if (include.test(new Location(file, 0, "", "", file))) {
                return true;
            }
        }
        return false;
    }

    private static boolean matchesSourceFile(
            Predicate<Location> include, List<Skim> checked, BiFunction<MethodInfo, Integer, Location> places) {
        for (Skim skim : checked) {
            List<MethodInfo> methods = skim.type.methods();
            if (!methods.isEmpty() && include.test(places.apply(methods.getFirst(), 0))) {
                return true;
            }
        }
        return false;
    }
}
