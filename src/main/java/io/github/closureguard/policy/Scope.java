package io.github.closureguard.policy;

import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.codehaus.plexus.util.SelectorUtils;

/** Where findings are reported: Ant-style includes and excludes over class files. */
public final class Scope {
    private final List<String> includes;
    private final List<String> excludes;

    Scope(List<String> includes, List<String> excludes) {
        this.includes = parse(includes);
        this.excludes = parse(excludes);
    }

    /** Refuses patterns that a check would refuse. */
    public static void validate(List<String> patterns) {
        parse(patterns);
    }

    boolean contains(Location location) {
        return (includes.isEmpty() || anyMatches(includes, location)) && !anyMatches(excludes, location);
    }

    /** What each include covers, by its text. */
    Map<String, Predicate<Location>> eachInclude() {
        Map<String, Predicate<Location>> each = new HashMap<>();
        for (String include : includes) {
            each.put(include, location -> anyMatches(List.of(include), location));
        }
        return each;
    }

    /** Which class file a closure lands in is the compiler's choice, so the top-level class and the source count too. */
    private static boolean anyMatches(List<String> patterns, Location location) {
        String file = location.classFile();
        int dollar = file.indexOf('$', file.lastIndexOf('/') + 2);
        String topLevel = dollar < 0 ? file : file.substring(0, dollar) + ".class";
        for (String pattern : patterns) {
            for (String path : List.of(file, topLevel, location.sourcePath())) {
                if (SelectorUtils.matchPath(pattern, path, "/", true)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static List<String> parse(List<String> texts) {
        List<String> patterns = new ArrayList<>();
        for (String text : texts) {
            String pattern = text.strip().replace('\\', '/');
            // Such an include would match nothing, and so hide every finding.
            if (pattern.startsWith("/") || pattern.startsWith("./") || pattern.startsWith("%") || isDotted(pattern)) {
                throw new InvalidInputException("\"" + text + "\" is not a pattern over class files. Write includes and"
                        + " excludes with slashes, from the top package: com/acme/** or **/Generated*.class");
            }
            if (!pattern.isEmpty()) {
                patterns.add(pattern.endsWith("/") ? pattern + "**" : pattern);
            }
        }
        return patterns;
    }

    private static boolean isDotted(String pattern) {
        int dot = pattern.indexOf('.');
        boolean endsAsFile = pattern.endsWith(".class")
                || Selection.isSourceFile(pattern)
                || (pattern.endsWith(".*") && pattern.contains("/"));
        return dot >= 0 && !(endsAsFile && dot == pattern.lastIndexOf('.'));
    }
}
