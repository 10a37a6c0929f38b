package io.github.closureguard.classes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Subtyping and member resolution, as the JVM does them. Inheritance cycles and missing classes are tolerated. */
public final class Hierarchy {
    private final ClassPath classPath;
    private final Memo<String, Lineage> lineages = new Memo<>(this::collectLineage);
    private final Memo<String, List<ClassInfo>> superclasses = new Memo<>(this::collectSuperclasses);
    private final Memo<String, List<ClassInfo>> subtypes = new Memo<>(this::collectSubtypes);
    private final Map<String, List<ClassInfo>> directSubtypes = new HashMap<>();

    /** The class path's checked classes must have been skimmed. */
    public Hierarchy(ClassPath classPath) {
        this.classPath = classPath;
        for (Skim skim : classPath.checked()) {
            for (String parent : skim.type.parents) {
                Lists.in(directSubtypes, parent).add(skim.type);
            }
        }
    }

    /** A type and all above it, nearest first: their names, and those of them that are found. */
    private record Lineage(Set<String> names, List<ClassInfo> classes) {}

    public @Nullable ClassInfo find(String type) {
        return Types.isArray(type) || Types.isPrimitive(type) ? null : classPath.find(type);
    }

    /** The type itself and all above it, nearest first. */
    public Set<String> supertypes(String type) {
        return lineages.get(type).names;
    }

    /** Those of the {@link #supertypes} that are on the class path. */
    public List<ClassInfo> foundSupertypes(String type) {
        return lineages.get(type).classes;
    }

    private Lineage collectLineage(String type) {
        Lineage lineage = new Lineage(new LinkedHashSet<>(), new ArrayList<>());
        add(type, lineage);
        for (int i = 0; i < lineage.classes.size(); i++) {
            List<String> parents = lineage.classes.get(i).parents;
            for (int j = 0; j < parents.size(); j++) {
                add(parents.get(j), lineage);
            }
        }
        if (Types.isArray(type)) {
            lineage.names.add(Types.SERIALIZABLE);
        }
        return lineage;
    }

    private void add(String type, Lineage lineage) {
        ClassInfo info = lineage.names.add(type) ? find(type) : null;
        if (info != null) {
            lineage.classes.add(info);
        }
    }

    public boolean isSubtype(String type, String of) {
        if (type.equals(of) || of.equals(Types.OBJECT)) {
            return true;
        }
        if (Types.isArray(type) && Types.isArray(of)) {
            return isSubtype(Types.elementOf(type), Types.elementOf(of));
        }
        return supertypes(type).contains(of);
    }

    /** Whether the class and all above it are on the class path. Those that are not get reported. */
    public boolean isComplete(String type) {
        boolean complete = true;
        for (String supertype : supertypes(type)) {
            complete &=
                    Types.isArray(supertype) || Types.isPrimitive(supertype) || classPath.require(supertype) != null;
        }
        return complete;
    }

    /** The class and its superclasses, as far as they are found. */
    public List<ClassInfo> superclasses(String type) {
        return superclasses.get(type);
    }

    private List<ClassInfo> collectSuperclasses(String type) {
        Set<ClassInfo> chain = new LinkedHashSet<>();
        ClassInfo next = find(type);
        while (next != null && chain.add(next)) {
            next = next.superName == null ? null : find(next.superName);
        }
        return new ArrayList<>(chain);
    }

    /** The checked classes and interfaces below a type. */
    public List<ClassInfo> checkedSubtypes(String type) {
        return directSubtypes.containsKey(type) ? subtypes.get(type) : List.of();
    }

    private List<ClassInfo> collectSubtypes(String type) {
        List<ClassInfo> all = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        seen.add(type);
        for (int i = -1; i < all.size(); i++) {
            for (ClassInfo child : directSubtypes.getOrDefault(i < 0 ? type : all.get(i).name, List.of())) {
                if (seen.add(child.name)) {
                    all.add(child);
                }
            }
        }
        return all;
    }

    /** The method that a call on an instance of exactly this type runs, or else the abstract one that it names. */
    public @Nullable MethodInfo method(String type, String name, String descriptor) {
        List<ClassInfo> chain = superclasses(type);
        for (int i = 0; i < chain.size(); i++) {
            MethodInfo method = chain.get(i).method(name, descriptor);
            if (method != null) {
                return method;
            }
        }
        return interfaceMethod(type, name, descriptor);
    }

    private @Nullable MethodInfo interfaceMethod(String type, String name, String descriptor) {
        MethodInfo best = null;
        for (ClassInfo supertype : foundSupertypes(type)) {
            MethodInfo candidate = supertype.isInterface() ? supertype.method(name, descriptor) : null;
            if (candidate != null && !candidate.isStatic() && (best == null || isMoreSpecific(candidate, best))) {
                best = candidate;
            }
        }
        return best;
    }

    private boolean isMoreSpecific(MethodInfo candidate, MethodInfo best) {
        return isSubtype(candidate.owner.name, best.owner.name)
                || (!best.hasCode() && !isSubtype(best.owner.name, candidate.owner.name));
    }

    public @Nullable FieldInfo field(String owner, String name) {
        for (ClassInfo superclass : superclasses(owner)) {
            FieldInfo field = superclass.field(name);
            if (field != null) {
                return field;
            }
        }
        return null;
    }

    /** The types above {@code type}, but for {@code Object}, that declare a method with this one's name and descriptor. */
    public List<ClassInfo> declarers(String type, MethodInfo method) {
        List<ClassInfo> declarers = new ArrayList<>();
        for (ClassInfo supertype : foundSupertypes(type)) {
            MethodInfo declared = supertype.superName == null ? null : supertype.method(method.name, method.descriptor);
            if (declared != null && declared != method && !declared.isPrivate() && !declared.isStatic()) {
                declarers.add(declared.owner);
            }
        }
        return declarers;
    }
}
