package io.github.closureguard.benchmark;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** A Markdown table, printed row by row as the figures come in. */
final class Table {
    private Table() {}

    static void start(String title, String... headings) {
        System.out.printf("%n## %s%n%n", title);
        row((Object[]) headings);
        row(Arrays.stream(headings).map(heading -> "---").toArray());
    }

    static void row(Object... cells) {
        System.out.println(Arrays.stream(cells).map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |")));
    }

    static String ratio(double value, double base) {
        return String.format(Locale.ROOT, "%.2f", value / base);
    }
}
