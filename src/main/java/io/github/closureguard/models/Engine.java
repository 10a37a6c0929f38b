package io.github.closureguard.models;

import io.github.closureguard.api.Rule;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one model file says about its engine or library as a whole. */
public final class Engine {
    String name;
    final List<String> functionTypes = new ArrayList<>();
    final List<String> libraryPackages = new ArrayList<>();
    final List<String> opaquePackages = new ArrayList<>();
    final List<String> optionalPackages = new ArrayList<>();
    final Map<String, String> fixesByRule = new HashMap<>();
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

    public @Nullable String fix(Rule rule) {
        return fixesByRule.get(rule.id());
    }

    /** The methods that its statements of one kind name. */
    public List<MethodPattern> methods(Keyword keyword) {
        return methods.getOrDefault(keyword, List.of());
    }
}
