package io.github.closureguard.models;

import io.github.closureguard.api.Rule;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one model file says about its engine or library as a whole. */
public final class Engine {
    String name;
    final List<String> functionTypes = new ArrayList<>();
    final List<String> libraryPackages = new ArrayList<>();
    final List<String> opaquePackages = new ArrayList<>();
    final List<String> optionalPackages = new ArrayList<>();
    final List<Fix> fixes = new ArrayList<>();
    final Map<Keyword, List<MethodPattern>> methods = new EnumMap<>(Keyword.class);
    boolean hasSinks;
    boolean hasPeers;

    Engine(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    /** Whether its workers are members that each start as the caller does, and so set their own static state. */
    public boolean hasPeers() {
        return hasPeers;
    }

    /** Whether the class belongs to a connector that comes in a jar of its own. */
    public boolean isOptional(String type) {
        return optionalPackages.stream().anyMatch(type::startsWith);
    }

    /** Its usual fix for the rule. */
    public @Nullable String fix(Rule rule) {
        return fix(rule, Set.of());
    }

    /** Its fix for an object that has these types. */
    public @Nullable String fix(Rule rule, Set<String> supertypes) {
        return fix(rule, supertypes, "", "");
    }

    /** Its fix for a call on an object that has these types. Of the statements that suit it, the last counts. */
    public @Nullable String fix(Rule rule, Set<String> supertypes, String method, String descriptor) {
        return fixes.reversed().stream()
                .filter(fix -> fix.rule() == rule && fix.suits(supertypes, method, descriptor))
                .map(Fix::text)
                .findFirst()
                .orElse(null);
    }

    /** The methods that its statements of one kind name. */
    public List<MethodPattern> methods(Keyword keyword) {
        return methods.getOrDefault(keyword, List.of());
    }
}
