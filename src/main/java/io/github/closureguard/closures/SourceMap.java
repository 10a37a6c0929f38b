package io.github.closureguard.closures;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Maps the made-up line numbers of inlined code back to source, by a class's SMAP (JSR 45). kotlinc and Scala 3 number
 * such lines past the end of the file. Kotlin's second stratum gives the line of the call that was inlined.
 */
final class SourceMap {
    /** A line of a file, which is given by its name alone. */
    record Line(String file, int number) {}

    private SourceMap() {}

    /** The line in the given stratum; null if that does not map it. */
    static @Nullable Line map(String smap, String stratum, int line) {
        Map<String, String> files = new HashMap<>();
        boolean inStratum = false;
        String section = "";
        String file = "1";
        for (String row : smap.lines().toList()) {
            if (row.startsWith("*")) {
                section = row;
                inStratum = row.startsWith("*S ") ? row.equals("*S " + stratum) : inStratum;
            } else if (inStratum && section.equals("*F") && row.indexOf(' ', 2) > 0 && row.startsWith("+ ")) {
                int space = row.indexOf(' ', 2);
                files.put(row.substring(2, space), row.substring(space + 1));
            } else if (inStratum && section.equals("*L") && row.contains(":")) {
                // Each row is inputStart[#file][,repeat]:outputStart[,increment].
                String[] input = row.substring(0, row.indexOf(':')).split(",", -1);
                String[] output = row.substring(row.indexOf(':') + 1).split(",", -1);
                String[] start = input[0].split("#", -1);
                file = start.length > 1 ? start[1] : file;
                int offset = line - number(output, 0);
                int increment = Math.max(1, number(output, 1));
                if (offset >= 0 && offset / increment < number(input, 1)) {
                    return new Line(files.getOrDefault(file, ""), number(start, 0) + offset / increment);
                }
            }
        }
        return null;
    }

    private static int number(String[] parts, int index) {
        try {
            return index < parts.length ? Integer.parseInt(parts[index].trim()) : 1;
        } catch (NumberFormatException _) {
            return 0;
        }
    }
}
