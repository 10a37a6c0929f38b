package io.github.closureguard.models;

import io.github.closureguard.api.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * A {@code fix} statement. One that names no type and no method is its engine's usual fix for the rule.
 *
 * @param types the classes whose objects it suits
 * @param methods the calls that it suits
 */
record Fix(Rule rule, String text, List<String> types, List<MethodPattern> methods) {
    static Fix read(Statement words) {
        Rule rule = words.choice("rule", words.next("a rule"), Rule.values());
        String text = words.next("a text in double quotes");
        List<String> types = new ArrayList<>();
        List<MethodPattern> methods = new ArrayList<>();
        for (String target : words.option("for")) {
            if (target.contains("#")) {
                methods.addAll(words.methods(target));
            } else {
                types.add(words.type(target));
            }
        }
        return new Fix(rule, text, types, methods);
    }

    /** @param supertypes the type in question, with all above it */
    boolean suits(Set<String> supertypes, String method, String descriptor) {
        return (types.isEmpty() && methods.isEmpty())
                || !Collections.disjoint(types, supertypes)
                || methods.stream()
                        .anyMatch(pattern -> !method.isEmpty()
                                && supertypes.contains(pattern.owner())
                                && pattern.matches(method, descriptor));
    }
}
