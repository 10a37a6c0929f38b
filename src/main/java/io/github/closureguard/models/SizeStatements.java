package io.github.closureguard.models;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one model file says about sizes. */
final class SizeStatements {
    record Measured(MethodPattern methods, Length length) {}

    final List<Measured> lengths = new ArrayList<>();
    final Map<String, Sizes.Sort> sorts = new HashMap<>();
    final Set<String> few = new HashSet<>();

    /** By package: whether its sinks send a function with each task. */
    final Map<String, Boolean> perTask = new HashMap<>();

    /** Takes the statement if it is about sizes, and tells whether it is. */
    boolean read(String keyword, Statement words) {
        switch (keyword) {
            case "length", "data" -> {
                List<MethodPattern> patterns = words.methods(words.next("methods, as TYPE#method"));
                Length length = keyword.equals("data") ? Length.OF_DATA : Length.read(words);
                for (MethodPattern pattern : patterns) {
                    lengths.add(new Measured(pattern, length));
                }
            }
            case "bulky", "sequence", "set", "map", "bounded" -> {
                Sizes.Sort sort = words.choice("statement", keyword, Sizes.Sort.values());
                for (String word : words.rest("a type")) {
                    sorts.put(words.type(word), sort);
                }
            }
            case "few" -> {
                for (String word : words.rest("a type")) {
                    few.add(words.type(word));
                }
            }
            case "per-task", "per-job" -> {
                for (String word : words.rest("a package")) {
                    perTask.put(words.packageName(word), keyword.equals("per-task"));
                }
            }
            default -> {
                return false;
            }
        }
        return true;
    }
}
