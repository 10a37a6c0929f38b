package io.github.closureguard.models;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.Member;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Answers questions about types and methods from the model files, for one class path. */
public final class Models {
    /** A pattern, and its statement's place among all statements. */
    private record Listed(int order, MethodPattern pattern, Entry entry) {}

    /** The statements that may apply to the methods of one type, and the answers so far. */
    private record Owner(List<Listed> listed, Set<Keyword> keywords, Map<String, CallModel> calls) {
        boolean mentions(String method) {
            for (int i = 0; i < listed.size(); i++) {
                MethodPattern pattern = listed.get(i).pattern;
                if (pattern.name().indexOf('*') >= 0 || pattern.name().equals(method)) {
                    return true;
                }
            }
            return false;
        }
    }

    private final Hierarchy hierarchy;
    private final List<Engine> engines = new ArrayList<>();
    private final Map<String, List<Listed>> byOwner = new HashMap<>();
    private final Map<String, List<Entry>> byType = new HashMap<>();
    private final Set<String> sinkOwners = new HashSet<>();
    private final Map<String, Owner> owners = new ConcurrentHashMap<>();
    private final Map<String, Optional<Listing>> listings = new ConcurrentHashMap<>();
    private final Map<String, Optional<Engine>> libraries = new ConcurrentHashMap<>();

    /** The statement that covers a type, and the supertype that it names. */
    public record Listing(Keyword keyword, String type) {}

    public Models(List<ModelFile> files, Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
        int order = 0;
        for (ModelFile file : files) {
            engines.add(file.engine);
            for (Entry entry : file.entries) {
                for (String type : entry.types()) {
                    byType.computeIfAbsent(type, t -> new ArrayList<>()).add(0, entry);
                }
                for (MethodPattern pattern : entry.methods()) {
                    add(pattern.owner(), new Listed(order++, pattern, entry));
                }
            }
        }
    }

    private void add(String owner, Listed listed) {
        Keyword keyword = listed.entry.keyword();
        byOwner.computeIfAbsent(owner, o -> new ArrayList<>()).add(listed);
        if (keyword == Keyword.SINK) {
            sinkOwners.add(owner);
        }
        if ((keyword == Keyword.SINK || keyword == Keyword.LOCAL) && !owner.endsWith("$")) {
            add(owner + "$", listed);
        }
    }

    /** The model whose {@code library} statement covers this class's package. */
    public @Nullable Engine libraryOf(String type) {
        Optional<Engine> known = libraries.get(type);
        if (known == null) {
            known = Optional.empty();
            for (Engine engine : engines) {
                known = inAny(engine.libraryPackages, type) ? Optional.of(engine) : known;
            }
            libraries.put(type, known);
        }
        return known.orElse(null);
    }

    private static boolean inAny(List<String> packages, String type) {
        for (int i = 0; i < packages.size(); i++) {
            if (type.startsWith(packages.get(i))) {
                return true;
            }
        }
        return false;
    }

    public boolean isOpaque(String type) {
        Engine engine = libraryOf(type);
        return engine != null && inAny(engine.opaquePackages, type);
    }

    /** Whether the class belongs to an engine, that is, to a library with sinks. */
    public boolean isEngineClass(String type) {
        Engine engine = libraryOf(type);
        return engine != null && engine.hasSinks && !isOpaque(type);
    }

    /** Whether a method of this type may be a sink. The classes of language libraries are not read to find out. */
    public boolean hasSinks(String type) {
        if (libraryOf(type) != null && !isEngineClass(type)) {
            return sinkOwners.contains(type);
        }
        return !Collections.disjoint(sinkOwners, hierarchy.collectSupertypes(type));
    }

    /** Whether a method of this type may be driver-only. The classes of language libraries are not read to find out. */
    public boolean mayBeDriverOnly(String type) {
        return libraryOf(type) == null || isEngineClass(type);
    }

    /** Whether a sink is declared on exactly this type. */
    public boolean declaresSinks(String type) {
        return sinkOwners.contains(type);
    }

    public CallModel call(String type, String name, String descriptor) {
        Owner owner = owner(type);
        if (!owner.mentions(name)) {
            return CallModel.NONE;
        }
        String key = name.concat(descriptor);
        CallModel model = owner.calls.get(key);
        if (model == null) {
            model = CallModel.NONE;
            for (Listed listed : owner.listed) {
                if (listed.pattern.matches(name, descriptor)
                        && holds(listed.entry)
                        && !isRedefined(listed, type, name, descriptor)) {
                    model = model == CallModel.NONE ? new CallModel() : model;
                    apply(listed.entry, descriptor, model);
                }
            }
            owner.calls.put(key, model);
        }
        return model;
    }

    private Owner owner(String type) {
        Owner owner = owners.get(type);
        if (owner == null) {
            List<Listed> listed = new ArrayList<>();
            for (String supertype : hierarchy.supertypes(type)) {
                listed.addAll(byOwner.getOrDefault(supertype, List.of()));
            }
            listed.sort((a, b) -> Integer.compare(a.order, b.order));
            Set<Keyword> keywords = EnumSet.noneOf(Keyword.class);
            for (Listed statement : listed) {
                keywords.add(statement.entry.keyword());
            }
            owner = new Owner(listed, keywords, new ConcurrentHashMap<>());
            owners.put(type, owner);
        }
        return owner;
    }

    /** What a library's method makes says nothing about the method of that name in another library's subtype. */
    private boolean isRedefined(Listed listed, String type, String name, String descriptor) {
        Effect effect = listed.entry.effect();
        if (listed.entry.keyword() != Keyword.MAKES
                || effect == null
                || effect.kind() == Effect.Kind.DECLARED
                || type.equals(listed.pattern.owner())) {
            return false;
        }
        MethodInfo method = hierarchy.method(type, name, descriptor);
        return method != null
                && !method.owner.name.equals(listed.pattern.owner())
                && !listed.entry.engine().equals(libraryOf(method.owner.name));
    }

    private boolean holds(Entry entry) {
        return (entry.ifClass() == null || hierarchy.find(entry.ifClass()) != null)
                && (entry.unlessClass() == null || hierarchy.find(entry.unlessClass()) == null);
    }

    private void apply(Entry entry, String descriptor, CallModel model) {
        model.keywords.add(entry.keyword());
        switch (entry.keyword()) {
            case SINK, LOCAL -> classify(entry, Type.getArgumentTypes(descriptor), model);
            case RETURNS, MAKES -> model.result = entry.effect();
            case ADDS, CHANGES, REMOVES, CLEARS -> model.change = entry.effect();
            case CALLED -> model.keywords.remove(Keyword.DRIVER_SIDE);
            case DRIVER_ONLY -> model.driverOnlyIn = entry.engine();
            case WORKER_SAFE -> model.driverOnlyIn = null;
            default -> {}
        }
    }

    private void classify(Entry entry, Type[] parameters, CallModel model) {
        Sink sink = entry.sink();
        for (String operand : entry.operands()) {
            for (int position = CallModel.RESULT; position < parameters.length; position++) {
                if (chooses(entry.engine(), operand, position, parameters)) {
                    model.classified.add(position);
                    model.shipped.remove(position);
                    if (sink != null) {
                        model.shipped.put(
                                position, new CallModel.Shipped(position, operand.endsWith(Entry.ELEMENTS), sink));
                    }
                }
            }
        }
    }

    private boolean chooses(Engine engine, String operand, int position, Type[] parameters) {
        if (position < 0) {
            return operand.equals(position == Source.RECEIVER ? Entry.THIS : Entry.RESULT);
        }
        Type declared = parameters[position];
        if (operand.indexOf('/') < 0 && !operand.equals(Entry.FUNCTIONS)) {
            String word = Entry.ARGUMENT + position;
            return declared.getSort() >= Type.ARRAY && (operand.equals(word) || operand.equals(word + Entry.ELEMENTS));
        }
        Type element = declared.getSort() == Type.ARRAY ? declared.getElementType() : declared;
        if (element.getSort() != Type.OBJECT) {
            return false;
        }
        return operand.equals(Entry.FUNCTIONS)
                ? isFunction(engine, element.getInternalName())
                : hierarchy.isSubtype(element.getInternalName(), operand);
    }

    /** Whether any model has it as a function type. */
    public boolean isFunction(String type) {
        for (Engine engine : engines) {
            if (isFunction(engine, type)) {
                return true;
            }
        }
        return false;
    }

    /** A Scala collection extends Function1, but nobody takes it for one. */
    public boolean isFunction(Engine engine, String type) {
        for (String supertype : hierarchy.supertypes(type)) {
            for (String function : engine.functionTypes) {
                boolean wildcard = function.endsWith("*");
                if (wildcard
                        ? supertype.regionMatches(0, function, 0, function.length() - 1)
                        : supertype.equals(function)) {
                    return !is(type, Keyword.CONTAINER);
                }
            }
        }
        return false;
    }

    /** The statement about the nearest supertype that has one. */
    public @Nullable Listing listing(String type) {
        Optional<Listing> known = listings.get(type);
        if (known == null) {
            known = Optional.ofNullable(findListing(type));
            listings.put(type, known);
        }
        return known.orElse(null);
    }

    private @Nullable Listing findListing(String type) {
        Listing container = null;
        for (String supertype : hierarchy.supertypes(type)) {
            for (Entry entry : byType.getOrDefault(supertype, List.of())) {
                if (entry.keyword().isSafe() && isPlainClass(supertype)) {
                    continue;
                }
                if (holds(entry) && entry.keyword() != Keyword.CONTAINER) {
                    return new Listing(entry.keyword(), supertype);
                } else if (holds(entry) && container == null) {
                    container = new Listing(Keyword.CONTAINER, supertype);
                }
            }
        }
        return container;
    }

    /** A class that became Serializable in some version is safe only from that version on. */
    private boolean isPlainClass(String type) {
        ClassInfo info = hierarchy.find(type);
        return info != null && info.isConcrete() && !hierarchy.isSubtype(type, Types.SERIALIZABLE);
    }

    public boolean is(String type, Keyword keyword) {
        Listing listing = listing(type);
        return listing != null && listing.keyword == keyword;
    }

    public boolean isSafe(String type) {
        Listing listing = listing(type);
        return listing != null && listing.keyword.isSafe();
    }

    /** Whether such a statement lists any method of the type. */
    public boolean speaksOf(String type, Keyword keyword) {
        return owner(type).keywords.contains(keyword);
    }

    /** Whether an engine would call a method of this name on the type, were it declared as the engine declares it. */
    public boolean isLifecycleName(String type, String methodName) {
        for (Listed listed : owner(type).listed) {
            if (listed.entry.keyword() == Keyword.LIFECYCLE && listed.pattern.matchesName(methodName)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the member has an annotation that such a statement lists. */
    public boolean isAnnotated(Member member, Keyword keyword) {
        for (String annotation : member.annotations()) {
            for (Entry entry : byType.getOrDefault(annotation, List.of())) {
                if (entry.keyword() == keyword && holds(entry)) {
                    return true;
                }
            }
        }
        return false;
    }
}
