package io.github.closureguard.flow;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.ClassPath;
import io.github.closureguard.classes.Skim;
import io.github.closureguard.models.Models;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the classes of dependencies through which checked code may reach a sink. */
final class Wrappers {
    private static final int MAX_DEPTH = 5;

    private final ClassPath classPath;
    private final Models models;
    private final Map<String, Skim> seen = new LinkedHashMap<>();

    Wrappers(ClassPath classPath, Models models) {
        this.classPath = classPath;
        this.models = models;
    }

    List<Skim> reachedFrom(List<Skim> checked) {
        List<Skim> level = checked;
        for (int depth = 0; depth < MAX_DEPTH && !level.isEmpty(); depth++) {
            List<Skim> next = new ArrayList<>();
            for (Skim caller : level) {
                if (depth == 0 || leadsOn(caller)) {
                    visitCallees(caller, next);
                }
            }
            level = next;
        }
        return leadingToSinks();
    }

    private void visitCallees(Skim caller, List<Skim> next) {
        for (String name : caller.calledClasses) {
            if (!seen.containsKey(name) && models.libraryOf(name) == null) {
                ClassInfo type = classPath.find(name);
                Skim skim = type == null || type.checked ? null : type.skim();
                if (skim != null) {
                    seen.put(name, skim);
                    next.add(skim);
                }
            }
        }
    }

    /** A large library that knows no engine is not searched beyond the classes that checked code calls. */
    private boolean leadsOn(Skim dependency) {
        for (String name : dependency.calledClasses) {
            if (models.isEngineClass(name) || name.equals(dependency.type.name + "$")) {
                return true;
            }
        }
        return classPath.isInSmallModule(dependency.type);
    }

    private List<Skim> leadingToSinks() {
        Set<String> leading = new HashSet<>();
        for (int round = 0, known = -1; round < MAX_DEPTH && known < leading.size(); round++) {
            known = leading.size();
            for (Skim skim : seen.values()) {
                for (String name : skim.calledClasses) {
                    if (leading.contains(name)
                            || models.declaresSinks(name)
                            || (models.isEngineClass(name) && models.hasSinks(name))) {
                        leading.add(skim.type.name);
                    }
                }
            }
        }
        List<Skim> wrappers = new ArrayList<>(seen.values());
        wrappers.removeIf(skim -> !leading.contains(skim.type.name));
        return wrappers;
    }
}
