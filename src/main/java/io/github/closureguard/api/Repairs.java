package io.github.closureguard.api;

import java.nio.file.Path;
import java.util.List;

/**
 * What {@code fix} makes of a result. Nothing is written to get it.
 *
 * @param repairs one for each error and warning, in the result's order
 * @param files those that change, each with all its repairs made
 */
public record Repairs(Result result, List<Repair> repairs, List<ChangedFile> files) {

    /**
     * What becomes of one finding.
     *
     * @param diff the unified diff that removes this one finding; empty if its source is left alone
     * @param refusal why it is left alone, as a clause; empty if there is a diff
     */
    public record Repair(Finding finding, String diff, String refusal) {
        public boolean isMade() {
            return refusal.isEmpty();
        }
    }

    /** A file's new text, and its unified diff for {@code git apply} or {@code patch -p1} in the repository's root. */
    public record ChangedFile(Path path, String text, String diff) {}

    /** {@code FAILED} if an error remains, unless the check itself was incomplete. */
    public Outcome outcome() {
        Outcome checked = result.outcome();
        if (checked != Outcome.PASSED && checked != Outcome.FAILED) {
            return checked;
        }
        boolean errorRemains = repairs.stream()
                .anyMatch(repair -> !repair.isMade() && repair.finding().severity() == Severity.ERROR);
        return errorRemains ? Outcome.FAILED : Outcome.PASSED;
    }
}
