package io.github.closureguard.scale;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.stream.IntStream;

/** A member of a family: a job, and a dependency that holds its sink. Twins differ in one allocation. */
record Program(Family family, int size, boolean faulty) {
    private static final String BAD = "new Valve()";
    private static final String GOOD = "new Gauge()";

    /** Also the job's package. */
    String name() {
        return "%s_%d_%s".formatted(family.name().toLowerCase(Locale.ROOT), size, faulty ? "faulty" : "correct");
    }

    String dependencyPackage() {
        return name() + "_lib";
    }

    /**
     * Fills in a template. {@code PLANTED} is the allocation in which twins differ. A line that starts with {@code *}
     * is written {@code size} times, with {@code #} as its number and {@code NEXT} as the one after; its {@code VALUE}
     * is the planted one once, and else harmless.
     */
    String expand(String template) {
        return template.lines()
                .map(line -> line.startsWith("*") ? repeat(line.substring(1)) : line)
                .collect(joining("\n", "", "\n"))
                .replace("PLANTED", faulty ? BAD : GOOD)
                .replace("SIZE", String.valueOf(size))
                .replace("JOB", name())
                .replace("LIB", dependencyPackage());
    }

    private String repeat(String line) {
        // Neither first nor last, in whichever order they are visited.
        int planted = size * 7 / 10;
        return IntStream.range(0, size)
                .mapToObj(i -> line.replace("#", String.valueOf(i))
                        .replace("NEXT", String.valueOf(i + 1))
                        .replace("VALUE", i == planted ? "PLANTED" : GOOD))
                .collect(joining("\n"));
    }
}
