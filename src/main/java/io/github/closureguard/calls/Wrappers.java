package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.ClassPath;
import io.github.closureguard.classes.Parallel;
import io.github.closureguard.classes.Skim;
import io.github.closureguard.models.Models;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the classes of dependencies through which checked code may reach a sink. */
final class Wrappers {
    private static final int MAX_DEPTH = 5;

    private final ClassPath classPath;
    private final Models models;
    private final int threads;
    private final Set<String> seen = new HashSet<>();
    private final List<Skim> reached = new ArrayList<>();

    Wrappers(ClassPath classPath, Models models, int threads) {
        this.classPath = classPath;
        this.models = models;
        this.threads = threads;
    }

    List<Skim> reachedFrom(List<Skim> checked) {
        List<String> level = newCallees(checked);
        for (int depth = 0; depth < MAX_DEPTH && !level.isEmpty(); depth++) {
            List<Skim> callers = new ArrayList<>();
            for (Optional<Skim> skim : Parallel.map(level, threads, this::skim)) {
                if (skim.isPresent()) {
                    reached.add(skim.get());
                    if (leadsOn(skim.get())) {
                        callers.add(skim.get());
                    }
                }
            }
            level = newCallees(callers);
        }
        return leadingToSinks();
    }

    private List<String> newCallees(List<Skim> callers) {
        List<String> callees = new ArrayList<>();
        for (Skim caller : callers) {
            for (String name : caller.calledClasses) {
                if (seen.add(name) && classPath.findChecked(name) == null && models.libraryOf(name) == null) {
                    callees.add(name);
                }
            }
        }
        return callees;
    }

    private Optional<Skim> skim(String name) {
        ClassInfo type = classPath.find(name);
        return Optional.ofNullable(type == null ? null : type.skim());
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
        for (Skim skim : reached) {
            for (String name : skim.calledClasses) {
                if (models.declaresSinks(name) || (models.isEngineClass(name) && models.hasSinks(name))) {
                    leading.add(skim.type.name);
                    break;
                }
            }
        }
        List<Skim> wrappers = new ArrayList<>();
        for (int round = 0, known = 0; round < MAX_DEPTH && known < leading.size(); round++) {
            known = leading.size();
            wrappers.clear();
            for (Skim skim : reached) {
                if (leading.contains(skim.type.name) || !Collections.disjoint(leading, skim.calledClasses)) {
                    leading.add(skim.type.name);
                    wrappers.add(skim);
                }
            }
        }
        return wrappers;
    }
}
