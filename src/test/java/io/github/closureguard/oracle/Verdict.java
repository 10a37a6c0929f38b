package io.github.closureguard.oracle;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Rule;
import java.util.Locale;

/** A finding, as far as a fixture's comment can state it. */
record Verdict(int line, Level level, Rule rule) {

    /** A severity, or that an annotation hides the finding. */
    enum Level {
        ERROR,
        WARNING,
        NOTE,
        ALLOWED
    }

    static Verdict reported(Finding finding) {
        return new Verdict(
                finding.location().line(), Level.valueOf(finding.severity().name()), finding.rule());
    }

    static Verdict allowed(Finding finding) {
        return new Verdict(finding.location().line(), Level.ALLOWED, finding.rule());
    }

    /** Whether it claims that the run goes wrong. A warning or a note leaves that open. */
    boolean isCertain() {
        return level == Level.ERROR || level == Level.ALLOWED;
    }

    @Override
    public String toString() {
        return "line " + line + " " + level.name().toLowerCase(Locale.ROOT) + ": " + rule.id();
    }
}
