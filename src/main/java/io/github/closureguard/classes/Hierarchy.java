package io.github.closureguard.classes;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Subtyping and member resolution, as the JVM does them. Inheritance cycles and missing classes are tolerated. */
public final class Hierarchy {
    private final ClassPath classPath;
    private final Map<String, Set<String>> supertypes = new ConcurrentHashMap<>();
    private final Map<String, List<ClassInfo>> superclasses = new ConcurrentHashMap<>();
    private final Map<String, List<ClassInfo>> subtypes = new ConcurrentHashMap<>();
    private final Map<String, List<ClassInfo>> directSubtypes = new HashMap<>();

    /** The class path's checked classes must have been skimmed. */
    public Hierarchy(ClassPath classPath) {
        this.classPath = classPath;
        for (Skim skim : classPath.checked()) {
            for (String parent : parents(skim.type)) {
                directSubtypes.computeIfAbsent(parent, p -> new ArrayList<>()).add(skim.type);
            }
        }
    }

    private static List<String> parents(ClassInfo type) {
        List<String> parents = new ArrayList<>(type.interfaces.size() + 1);
        if (type.superName != null) {
            parents.add(type.superName);
        }
        parents.addAll(type.interfaces);
        return parents;
    }

    public @Nullable ClassInfo find(String type) {
        return Types.isArray(type) || Types.isPrimitive(type) ? null : classPath.find(type);
    }

    /** The type itself and all above it, nearest first. */
    public Set<String> supertypes(String type) {
        Set<String> all = supertypes.get(type);
        if (all == null) {
            all = collectSupertypes(type);
            supertypes.put(type, all);
        }
        return all;
    }

    /** The same, but not remembered: for a question that is asked of every class once. */
    public Set<String> collectSupertypes(String type) {
        Set<String> all = new LinkedHashSet<>();
        Deque<String> open = new ArrayDeque<>();
        for (String next = type; next != null; next = open.poll()) {
            ClassInfo info = all.add(next) ? find(next) : null;
            if (info != null) {
                open.addAll(parents(info));
            }
        }
        if (Types.isArray(type)) {
            all.add(Types.SERIALIZABLE);
        }
        return all;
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
        List<ClassInfo> chain = superclasses.get(type);
        if (chain == null) {
            Set<ClassInfo> seen = new LinkedHashSet<>();
            ClassInfo next = find(type);
            while (next != null && seen.add(next)) {
                next = next.superName == null ? null : find(next.superName);
            }
            chain = List.copyOf(seen);
            superclasses.put(type, chain);
        }
        return chain;
    }

    /** The checked classes and interfaces below a type. */
    public List<ClassInfo> checkedSubtypes(String type) {
        List<ClassInfo> all = subtypes.get(type);
        if (all == null) {
            all = new ArrayList<>();
            Set<String> seen = new HashSet<>(Set.of(type));
            for (int i = -1; i < all.size(); i++) {
                for (ClassInfo child : directSubtypes.getOrDefault(i < 0 ? type : all.get(i).name, List.of())) {
                    if (seen.add(child.name)) {
                        all.add(child);
                    }
                }
            }
            subtypes.put(type, all);
        }
        return all;
    }

    /** The method that a call on an instance of exactly this type runs, or else the abstract one that it names. */
    public @Nullable MethodInfo method(String type, String name, String descriptor) {
        MethodInfo best = null;
        for (ClassInfo superclass : superclasses(type)) {
            best = superclass.method(name, descriptor);
            if (best != null) {
                return best;
            }
        }
        for (String supertype : supertypes(type)) {
            ClassInfo info = find(supertype);
            MethodInfo candidate = info != null && info.isInterface() ? info.method(name, descriptor) : null;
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

    /** The types above {@code type} that declare a method with this one's name and descriptor. */
    public List<ClassInfo> declarers(String type, MethodInfo method) {
        List<ClassInfo> declarers = new ArrayList<>();
        for (String supertype : supertypes(type)) {
            ClassInfo info = find(supertype);
            MethodInfo declared = info == null ? null : info.method(method.name, method.descriptor);
            if (declared != null && declared != method && !declared.isPrivate() && !declared.isStatic()) {
                declarers.add(declared.owner);
            }
        }
        return declarers;
    }
}
