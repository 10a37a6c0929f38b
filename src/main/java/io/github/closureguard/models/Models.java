package io.github.closureguard.models;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.Lists;
import io.github.closureguard.classes.Member;
import io.github.closureguard.classes.Memo;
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
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Answers questions about types and methods from the model files, for one class path. */
public final class Models {
    /** A pattern, and its statement's place among all statements. */
    private record Listed(int order, MethodPattern pattern, Entry entry) implements Comparable<Listed> {
        @Override
        public int compareTo(Listed other) {
            return Integer.compare(order, other.order);
        }
    }

    /** The statements that may apply to the methods of one type, and those found so far for a method's name. */
    private record Owner(List<Listed> listed, Set<Keyword> keywords, Map<String, Overloads> byName) {}

    /** The statements that may apply to the methods of one name, and the answers so far by descriptor. */
    private record Overloads(List<Listed> listed, Map<String, CallModel> calls) {}

    public final Sizes sizes;
    private final Hierarchy hierarchy;
    private final List<Engine> engines = new ArrayList<>();
    private final Map<String, List<Listed>> byOwner = new HashMap<>();
    private final Map<String, List<Entry>> byType = new HashMap<>();
    private final Set<String> sinkOwners = new HashSet<>();
    private final Set<String> sureSinkOwners = new HashSet<>();
    private final Memo<String, Owner> owners = new Memo<>(this::findOwner);
    private final Memo<String, Optional<Listing>> listings = new Memo<>(this::findListing);
    private final Memo<String, Optional<Engine>> libraries = new Memo<>(this::findLibrary);
    private final Map<String, Boolean> inheritsSinks = new ConcurrentHashMap<>();
    private final Map<String, Engine> byPackage = new HashMap<>();

    /** The statement that covers a type, and the supertype that it names. */
    public record Listing(Keyword keyword, String type) {}

    public Models(List<ModelFile> files, Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
        sizes = new Sizes(files, hierarchy);
        int order = 0;
        for (ModelFile file : files) {
            engines.add(file.engine);
            for (String library : file.engine.libraryPackages) {
                byPackage.put(library, file.engine);
            }
            for (Entry entry : file.entries) {
                for (String type : entry.types()) {
                    Lists.in(byType, type).add(0, entry);
                }
                for (MethodPattern pattern : entry.methods()) {
                    add(pattern.owner(), new Listed(order++, pattern, entry));
                }
            }
        }
    }

    private void add(String owner, Listed listed) {
        Keyword keyword = listed.entry.keyword();
        Lists.in(byOwner, owner).add(listed);
        if (keyword == Keyword.SINK) {
            sinkOwners.add(owner);
        }
        Sink sink = listed.entry.sink();
        if (sink != null && sink.doubt().isEmpty()) {
            sureSinkOwners.add(owner);
        }
        if ((keyword == Keyword.SINK
                        || keyword == Keyword.LOCAL
                        || keyword == Keyword.RECORDS
                        || keyword == Keyword.KEEPS_PARTITIONS)
                && !owner.endsWith("$")) {
            add(owner + "$", listed);
        }
    }

    /** The model whose {@code library} statement covers this class's package. */
    public @Nullable Engine libraryOf(String type) {
        return libraries.get(type).orElse(null);
    }

    /** Of several models, the last counts. */
    private Optional<Engine> findLibrary(String type) {
        Engine last = null;
        for (int slash = type.indexOf('/'); slash >= 0; slash = type.indexOf('/', slash + 1)) {
            Engine engine = byPackage.get(type.substring(0, slash + 1));
            last = engine != null && engines.indexOf(engine) > engines.indexOf(last) ? engine : last;
        }
        return Optional.ofNullable(last);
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
        Boolean known = inheritsSinks.get(type);
        return known != null ? known : searchForSinks(type);
    }

    /** This is asked of every class, so what is learnt about its supertypes is kept for their other subtypes. */
    private boolean searchForSinks(String type) {
        List<String> unknown = new ArrayList<>();
        unknown.add(type);
        for (int i = 0; i < unknown.size(); i++) {
            ClassInfo info = hierarchy.find(unknown.get(i));
            boolean found = sinkOwners.contains(unknown.get(i));
            for (int j = 0; info != null && j < info.parents.size(); j++) {
                Boolean known = inheritsSinks.get(info.parents.get(j));
                found |= known != null && known;
                if (known == null && !unknown.contains(info.parents.get(j))) {
                    unknown.add(info.parents.get(j));
                }
            }
            if (found) {
                inheritsSinks.put(type, true);
                return true;
            }
        }
        for (String supertype : unknown) {
            inheritsSinks.put(supertype, false);
        }
        return false;
    }

    /** Whether a method of this type may be driver-only. The classes of language libraries are not read to find out. */
    public boolean mayBeDriverOnly(String type) {
        return libraryOf(type) == null || isEngineClass(type);
    }

    /** Whether a sink is declared on exactly this type. */
    public boolean declaresSinks(String type) {
        return sinkOwners.contains(type);
    }

    /** The same for a sink that is not in doubt. */
    public boolean declaresSureSinks(String type) {
        return sureSinkOwners.contains(type);
    }

    public CallModel call(String type, String name, String descriptor) {
        Owner owner = owners.get(type);
        if (owner.listed.isEmpty()) {
            return CallModel.NONE;
        }
        Overloads overloads = owner.byName.get(name);
        overloads = overloads != null ? overloads : findOverloads(owner, name);
        CallModel model = overloads.listed.isEmpty() ? CallModel.NONE : overloads.calls.get(descriptor);
        return model != null ? model : findCall(overloads, type, name, descriptor);
    }

    private static Overloads findOverloads(Owner owner, String name) {
        Overloads overloads = new Overloads(new ArrayList<>(), new ConcurrentHashMap<>());
        for (int i = 0; i < owner.listed.size(); i++) {
            if (owner.listed.get(i).pattern.matchesName(name)) {
                overloads.listed.add(owner.listed.get(i));
            }
        }
        owner.byName.put(name, overloads);
        return overloads;
    }

    private CallModel findCall(Overloads overloads, String type, String name, String descriptor) {
        CallModel model = CallModel.NONE;
        for (Listed listed : overloads.listed) {
            if (listed.pattern.matchesDescriptor(descriptor)
                    && holds(listed.entry)
                    && !isRedefined(listed, type, name, descriptor)) {
                model = model == CallModel.NONE ? new CallModel() : model;
                apply(listed.entry, descriptor, model);
            }
        }
        overloads.calls.put(descriptor, model);
        return model;
    }

    private Owner findOwner(String type) {
        List<Listed> listed = new ArrayList<>();
        for (String supertype : hierarchy.supertypes(type)) {
            List<Listed> own = byOwner.get(supertype);
            if (own != null) {
                listed.addAll(own);
            }
        }
        listed.sort(null);
        Set<Keyword> keywords = EnumSet.noneOf(Keyword.class);
        for (Listed statement : listed) {
            keywords.add(statement.entry.keyword());
        }
        return new Owner(listed, keywords, new ConcurrentHashMap<>());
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
        for (String type : entry.ifClass()) {
            if (hierarchy.find(type) == null) {
                return false;
            }
        }
        for (String type : entry.unlessClass()) {
            if (hierarchy.find(type) != null) {
                return false;
            }
        }
        return true;
    }

    private void apply(Entry entry, String descriptor, CallModel model) {
        model.keywords.add(entry.keyword());
        switch (entry.keyword()) {
            case SINK, LOCAL -> classify(entry, Type.getArgumentTypes(descriptor), model);
            case RETURNS, MAKES -> model.result = entry.effect();
            case ADDS, CHANGES, REMOVES, CLEARS -> model.change = entry.effect();
            case RECORDS -> model.records = entry.effect();
            case CALLED -> model.keywords.remove(Keyword.DRIVER_SIDE);
            case DRIVER_ONLY -> model.driverOnlyIn = entry.engine();
            case OPTION -> model.optionRole = entry.optionRole();
            case WORKER_SAFE -> model.driverOnlyIn = null;
            default -> {}
        }
    }

    private void classify(Entry entry, Type[] parameters, CallModel model) {
        Sink sink = entry.sink();
        for (String operand : entry.operands()) {
            int mark = operand.indexOf(Entry.STEP);
            String step = mark < 0 ? "" : operand.substring(mark + 1);
            for (int position = CallModel.RESULT; position < parameters.length; position++) {
                if (chooses(entry.engine(), mark < 0 ? operand : operand.substring(0, mark), position, parameters)) {
                    model.classify(position, step, sink);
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
            return declared.getSort() >= Type.ARRAY && operand.equals(Entry.ARGUMENT + position);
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
        return listings.get(type).orElse(null);
    }

    private Optional<Listing> findListing(String type) {
        Listing container = null;
        for (String supertype : hierarchy.supertypes(type)) {
            List<Entry> entries = byType.get(supertype);
            for (int i = 0; entries != null && i < entries.size(); i++) {
                Entry entry = entries.get(i);
                if (!entry.keyword().isListing()
                        || (entry.keyword().isSafe() && isPlainClass(supertype))
                        || !holds(entry)) {
                    continue;
                }
                if (entry.keyword() != Keyword.CONTAINER) {
                    return Optional.of(new Listing(entry.keyword(), supertype));
                } else if (container == null) {
                    container = new Listing(Keyword.CONTAINER, supertype);
                }
            }
        }
        return Optional.ofNullable(container);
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

    /** The statement of this kind about the nearest supertype that has one. */
    public @Nullable Entry about(String type, Keyword keyword) {
        for (String supertype : hierarchy.supertypes(type)) {
            for (Entry entry : byType.getOrDefault(supertype, List.of())) {
                if (entry.keyword() == keyword && holds(entry)) {
                    return entry;
                }
            }
        }
        return null;
    }

    /** The types that the statements of one kind name. */
    public Set<String> types(Keyword keyword) {
        Set<String> types = new TreeSet<>();
        for (Map.Entry<String, List<Entry>> listed : byType.entrySet()) {
            for (Entry entry : listed.getValue()) {
                if (entry.keyword() == keyword) {
                    types.add(listed.getKey());
                }
            }
        }
        return types;
    }

    /** The methods that the statements of one kind name. */
    public List<MethodPattern> methods(Keyword keyword) {
        List<MethodPattern> patterns = new ArrayList<>();
        for (Engine engine : engines) {
            patterns.addAll(engine.methods(keyword));
        }
        return patterns;
    }

    /** How an engine serializes every object of this class; null if none always does. */
    public @Nullable Sink shipperOf(String type) {
        Entry entry = about(type, Keyword.SHIPS);
        Sink sink = entry == null ? null : entry.sink();
        return sink == null || !Collections.disjoint(sink.unless(), hierarchy.supertypes(type)) ? null : sink;
    }

    public boolean isSafe(String type) {
        Listing listing = listing(type);
        return listing != null && listing.keyword.isSafe();
    }

    /** Whether such a statement lists any method of the type. */
    public boolean speaksOf(String type, Keyword keyword) {
        return owners.get(type).keywords.contains(keyword);
    }

    /** Whether an engine would call a method of this name on the type, were it declared as the engine declares it. */
    public boolean isLifecycleName(String type, String methodName) {
        for (Listed listed : owners.get(type).listed) {
            if (listed.entry.keyword() == Keyword.LIFECYCLE && listed.pattern.matchesName(methodName)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the member has an annotation that such a statement lists, in full or as {@code *.Name}. */
    public boolean isAnnotated(Member member, Keyword keyword) {
        for (String annotation : member.annotations()) {
            String inAnyPackage = "*/" + annotation.substring(annotation.lastIndexOf('/') + 1);
            if (lists(annotation, keyword) || lists(inAnyPackage, keyword)) {
                return true;
            }
        }
        return false;
    }

    private boolean lists(String type, Keyword keyword) {
        for (Entry entry : byType.getOrDefault(type, List.of())) {
            if (entry.keyword() == keyword && holds(entry)) {
                return true;
            }
        }
        return false;
    }
}
