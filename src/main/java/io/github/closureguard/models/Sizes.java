package io.github.closureguard.models;

import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.Memo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers questions about sizes from the model files, for one class path. It is shared between threads. */
public final class Sizes {
    /** What a type says about the size of its objects. Of several that apply, the first here counts. */
    public enum Sort {
        /** It never grows large, though a supertype can. */
        BOUNDED,
        /** It exists to hold data or a trained model. */
        BULKY,
        MAP,
        SET,
        SEQUENCE
    }

    private final Hierarchy hierarchy;
    private final SizeStatements all = new SizeStatements();
    private final Memo<String, Optional<Sort>> sorts = new Memo<>(this::findSort);
    private final Memo<String, List<SizeStatements.Measured>> byName = new Memo<>(this::findRules);

    Sizes(List<ModelFile> files, Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
        for (ModelFile file : files) {
            all.lengths.addAll(file.sizes.lengths);
            all.sorts.putAll(file.sizes.sorts);
            all.few.addAll(file.sizes.few);
            all.perTask.putAll(file.sizes.perTask);
        }
    }

    public @Nullable Sort sortOf(String type) {
        return sorts.get(type).orElse(null);
    }

    private Optional<Sort> findSort(String type) {
        Sort first = null;
        for (String supertype : hierarchy.supertypes(type)) {
            Sort sort = all.sorts.get(supertype);
            first = sort != null && (first == null || sort.compareTo(first) < 0) ? sort : first;
        }
        return Optional.ofNullable(first);
    }

    /** Of several statements about a method, the last counts. */
    public @Nullable Length length(String type, String name, String descriptor) {
        List<SizeStatements.Measured> rules = byName.get(name);
        for (int i = rules.size() - 1; i >= 0; i--) {
            MethodPattern pattern = rules.get(i).methods();
            if (pattern.matchesDescriptor(descriptor) && hierarchy.isSubtype(type, pattern.owner())) {
                return rules.get(i).length();
            }
        }
        return null;
    }

    private List<SizeStatements.Measured> findRules(String name) {
        List<SizeStatements.Measured> rules = new ArrayList<>(all.lengths);
        rules.removeIf(rule -> !rule.methods().matchesName(name));
        return rules;
    }

    /** Whether the sinks of this type send what they are given again with each task. The innermost package counts. */
    public boolean isSentPerTask(String type) {
        for (String supertype : hierarchy.supertypes(type)) {
            for (int slash = supertype.lastIndexOf('/'); slash > 0; slash = supertype.lastIndexOf('/', slash - 1)) {
                Boolean perTask = all.perTask.get(supertype.substring(0, slash + 1));
                if (perTask != null) {
                    return perTask;
                }
            }
        }
        return false;
    }

    /** Whether a collection of these objects is as long as a schema or a query, and not as the data. */
    public boolean comesInFew(String type) {
        return !Collections.disjoint(all.few, hierarchy.supertypes(type));
    }
}
