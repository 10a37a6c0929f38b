package io.github.closureguard.published;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Severity;
import java.util.List;
import java.util.Locale;

/** A row of {@code findings.tsv}. */
record Expectation(String artifact, String sourceFile, String rule, String culprit, Level level, String reason) {
    private static final String ANYTHING = "*";

    enum Level {
        ERROR,
        REPORTED,
        SILENT,
        ANY
    }

    static List<Expectation> all() {
        return Table.rows("findings.tsv").stream()
                .map(row -> new Expectation(
                        row.getFirst(),
                        row.get(1),
                        row.get(2),
                        row.get(3),
                        Level.valueOf(row.get(4).toUpperCase(Locale.ROOT)),
                        row.get(5)))
                .toList();
    }

    boolean covers(Finding finding) {
        return finding.rule().id().equals(rule)
                && (sourceFile.equals(ANYTHING)
                        || finding.location().sourcePath().endsWith("/" + sourceFile))
                && (culprit.equals(ANYTHING) || finding.culprit().contains(culprit));
    }

    /** Whether the errors and warnings that it covers are as it says. */
    boolean isMetBy(List<Finding> covered) {
        return switch (level) {
            case ERROR -> covered.stream().anyMatch(finding -> finding.severity() == Severity.ERROR);
            case REPORTED -> !covered.isEmpty();
            case SILENT -> covered.isEmpty();
            case ANY -> true;
        };
    }
}
