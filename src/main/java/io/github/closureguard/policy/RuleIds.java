package io.github.closureguard.policy;

import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.Rule;
import java.util.StringJoiner;

/** Reads a rule's id as a user wrote it. */
final class RuleIds {
    private RuleIds() {}

    /** Finds the rule, or refuses the id with a message that begins with {@code where}. */
    static Rule parse(String id, String where) {
        StringJoiner known = new StringJoiner(", ");
        for (Rule rule : Rule.values()) {
            if (rule.id().equalsIgnoreCase(id.strip())) {
                return rule;
            }
            known.add(rule.id());
        }
        throw new InvalidInputException(where + ": there is no rule \"" + id + "\". The rules are " + known);
    }
}
