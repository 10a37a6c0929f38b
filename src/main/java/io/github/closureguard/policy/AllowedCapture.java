package io.github.closureguard.policy;

import io.github.closureguard.api.Allowance;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Step;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** An allowance that has been checked, and can be matched against findings. */
public final class AllowedCapture {
    /** Nearly every object is one of these, so as supertypes they would allow everything. */
    private static final Set<String> UNIVERSAL =
            Set.of("java.lang.Object", "java.io.Serializable", "scala.Serializable");

    private final Allowance written;
    private final @Nullable PlacePattern place;
    private final @Nullable NamePattern type;
    private final @Nullable Rule rule;

    AllowedCapture(Allowance written) {
        this.written = written;
        String where = "The allowed capture " + describe(written);
        String in = given(written.in());
        String typeName = given(written.type());
        String ruleId = given(written.rule());
        if (!in.isEmpty() && !PlacePattern.isWellFormed(in)) {
            throw new InvalidInputException(where + " is malformed. Write `in` as one class or method, without"
                    + " parameters: com.acme.Scoring, com.acme.Scoring#predict or com.acme.*");
        }
        if (!typeName.isEmpty() && !NamePattern.isWellFormed(typeName)) {
            throw new InvalidInputException(where + " is malformed. Write `type` as one type, without type arguments:"
                    + " com.acme.Model or com.acme.*");
        }
        if (ruleId.isEmpty() && namesNothing(in) && namesNothing(typeName)) {
            throw new InvalidInputException(where + " would allow everything. Give `in` (com.acme.Scoring#predict),"
                    + " `type` (com.acme.Model) or `rule` (whole-instance-capture)");
        }
        place = in.isEmpty() ? null : new PlacePattern(in);
        type = typeName.isEmpty() ? null : new NamePattern(typeName);
        rule = ruleId.isEmpty() ? null : RuleIds.parse(ruleId, where);
    }

    /** Refuses an entry that a check would refuse. */
    public static void validate(Allowance allowance) {
        new AllowedCapture(allowance);
    }

    /** Such as {@code {in: com.acme.Scoring, rule: lost-state}}. */
    public static String describe(Allowance allowance) {
        StringJoiner parts = new StringJoiner(", ", "{", "}");
        addIfGiven(parts, "in", allowance.in());
        addIfGiven(parts, "type", allowance.type());
        addIfGiven(parts, "rule", allowance.rule());
        return parts.toString();
    }

    Allowance written() {
        return written;
    }

    boolean matches(Finding finding) {
        return (rule == null || rule == finding.rule())
                && (place == null || place.matches(finding.location()))
                && (type == null || isOnPath(type, finding));
    }

    private static boolean isOnPath(NamePattern type, Finding finding) {
        for (Step step : finding.path()) {
            if (type.matches(step.type()) || isSupertype(type, step)) {
                return true;
            }
        }
        // With no path, the shipped object is the cause, and only the culprit names its type.
        return finding.path().isEmpty() && type.matches(finding.culprit());
    }

    /** Not for wildcards: {@code java.lang.*} is not meant to cover all that is {@code Comparable}. */
    private static boolean isSupertype(NamePattern type, Step step) {
        if (!type.hasWildcard()) {
            for (String supertype : step.supertypes()) {
                if (!UNIVERSAL.contains(supertype) && type.matches(supertype)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean namesNothing(String pattern) {
        for (int i = 0; i < pattern.length(); i++) {
            if ("*?.#$".indexOf(pattern.charAt(i)) < 0) {
                return false;
            }
        }
        return true;
    }

    private static void addIfGiven(StringJoiner parts, String name, @Nullable String value) {
        if (!given(value).isEmpty()) {
            parts.add(name + ": " + given(value));
        }
    }

    private static String given(@Nullable String value) {
        return value == null ? "" : value.strip();
    }
}
