package io.github.closureguard.report;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Severity;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a report for a code host: a finding, or something that could not be analysed.
 *
 * @param message not yet made printable
 * @param fingerprint by which the host knows the entry again in a later report
 * @param finding null for what could not be analysed
 * @param isMissingClass whether it names a class that is not on the class path
 * @param paths of its module
 */
record Alert(
        Severity severity,
        String message,
        RepositoryPaths.Place place,
        String fingerprint,
        @Nullable Finding finding,
        boolean isMissingClass,
        RepositoryPaths paths) {
    static final String NOT_ANALYSED = "not-analysed";

    String ruleId() {
        return finding == null ? NOT_ANALYSED : finding.rule().id();
    }
}
