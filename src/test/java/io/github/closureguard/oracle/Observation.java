package io.github.closureguard.oracle;

/**
 * One line of the report that {@code support.Runner} writes.
 *
 * @param line where {@code Wire} was called, or {@link #WHOLE_RUN}
 * @param evidence the exception, if there was one
 */
record Observation(String fixture, int line, Outcome outcome, String evidence) {
    static final int WHOLE_RUN = 0;

    static Observation parse(String row) {
        String[] cells = row.split("\t", -1);
        return new Observation(cells[0], Integer.parseInt(cells[1]), Outcome.valueOf(cells[2]), cells[3]);
    }
}
