package io.github.closureguard.policy;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The user's severity for each rule. */
public final class Severities {
    private final Map<Rule, Severity> chosen = new HashMap<>();
    private final Set<Rule> off = new HashSet<>();

    Severities(Map<String, String> settings) {
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            Rule rule = RuleIds.parse(setting.getKey(), "Severities");
            // Maven gives null for an empty element.
            String level = setting.getValue() == null ? "" : setting.getValue();
            switch (level.strip().toLowerCase(Locale.ROOT)) {
                case "error" -> chosen.put(rule, Severity.ERROR);
                case "warning" -> chosen.put(rule, Severity.WARNING);
                case "note" -> chosen.put(rule, Severity.NOTE);
                case "off" -> off.add(rule);
                default ->
                    throw new InvalidInputException("Severities: \"" + level + "\" is no severity for " + rule.id()
                            + ". Write error, warning, note or off");
            }
        }
    }

    /** Refuses a setting that a check would refuse. */
    public static void validate(String rule, String level) {
        new Severities(Map.of(rule, level));
    }

    boolean isOff(Rule rule) {
        return off.contains(rule);
    }

    /** A note is about a closure that is not shipped, so no setting raises it. */
    Finding applyTo(Finding finding) {
        Severity severity = chosen.get(finding.rule());
        return severity == null || finding.severity() == Severity.NOTE ? finding : finding.withSeverity(severity);
    }
}
