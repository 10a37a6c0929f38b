package io.github.closureguard.flow;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.ClassPath;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.classes.ReferenceIndex;
import io.github.closureguard.classes.Skim;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Places;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.ModelFile;
import io.github.closureguard.models.Models;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** The checked classes with all that they depend on: what every question starts from. It is shared between threads. */
public final class Program {
    public final Hierarchy hierarchy;
    public final Models models;
    public final ReferenceIndex index;
    public final SourceNames names;
    public final Places places;

    /** Whether any checked class is named as that of a Scala {@code object} is. */
    public final boolean hasScalaObjects;

    public final CallGraph callGraph = new CallGraph(this);
    public final Callbacks callbacks = new Callbacks(this);
    /** The checked classes, and the dependencies' classes that may pass something on to a sink. */
    final List<Skim> skims;

    /** What {@link Calls} has found that a call on a type may run, by the method that the call names. */
    final Memo<String, Map<MethodInfo, List<MethodInfo>>> implementations =
            new Memo<>(type -> new ConcurrentHashMap<>());

    private final ClassPath classPath;
    private final Memo<String, Relevance> relevances = new Memo<>(type -> new Relevance(this, type));
    private final Memo<String, Boolean> settled = new Memo<>(this::findSettled);
    private final Memo<String, Boolean> functionTypes = new Memo<>(this::hasFunctionShape);
    private final Memo<FieldInfo, List<MethodInfo>> writers = new Memo<>(this::findWriters);
    private final Memo<MethodInfo, Optional<Body>> bodies = new Memo<>(method -> build(method, method.parse(), false));
    private final Map<Op, Optional<Body>> standIns = new ConcurrentHashMap<>();
    private @Nullable Set<String> extendedTypes;

    public Program(ClassPath classPath, List<Skim> checked, List<ModelFile> modelFiles, int threads) {
        hierarchy = new Hierarchy(classPath);
        models = new Models(modelFiles, hierarchy);
        names = new SourceNames(hierarchy);
        places = new Places(hierarchy, names);
        this.classPath = classPath;
        boolean anyObject = false;
        for (Skim skim : checked) {
            anyObject |= skim.type.name.endsWith("$");
        }
        hasScalaObjects = anyObject;
        skims = new ArrayList<>(checked);
        skims.addAll(new Wrappers(classPath, models, threads).reachedFrom(checked));
        index = new ReferenceIndex(skims, hierarchy);
    }

    /** The method's code; null if it has none that can be read. */
    public @Nullable Body body(MethodInfo method) {
        return bodies.get(method).orElse(null);
    }

    /** The method's instructions; empty if it has none that can be read. */
    public List<Site> sites(MethodInfo method) {
        Body body = body(method);
        return body == null ? List.of() : body.sites(body.ops);
    }

    /** The method's instructions of one kind that name this member. */
    public List<Site> find(MethodInfo method, Op.Kind kind, String name) {
        Body body = body(method);
        return body == null ? List.of() : body.sites(body.find(kind, name));
    }

    /** The code that runs when a lambda made in this method is called. The captures are its first parameters. */
    public @Nullable Body lambdaBody(MethodInfo maker, Op site) {
        Lambda lambda = Objects.requireNonNull(site.lambda);
        if (lambda.isMethodReference()) {
            return standIns.computeIfAbsent(site, s -> build(maker, BodyBuilder.standIn(site, lambda), true))
                    .orElse(null);
        }
        MethodInfo method = implementation(lambda);
        return method == null ? null : body(method);
    }

    /** The method that a lambda names. */
    public @Nullable MethodInfo implementation(Lambda lambda) {
        Handle target = lambda.implementation();
        return hierarchy.method(target.getOwner(), target.getName(), target.getDesc());
    }

    /** The shape of a class that is a closure; null for any other type. */
    public @Nullable Shape shape(String type) {
        ClassInfo info = Shape.mayBeLocal(type) ? hierarchy.find(type) : null;
        return info == null ? null : Shape.of(info);
    }

    public boolean isClosure(Value value) {
        return value.kind == Value.Kind.LAMBDA || (value.kind != Value.Kind.NULL && shape(value.type()) != null);
    }

    /** The name of what a lambda captures, as far as the debug information tells. */
    public String captureName(Site lambda, int capture) {
        Op maker = lambda.op().operands[capture][0];
        if (lambda.body().isEnclosingInstance(maker)) {
            return "this";
        }
        Op source = maker.kind == Op.Kind.CAST && maker.variable == null ? maker.operands[0][0] : maker;
        Body body = lambdaBody(lambda.body().method, lambda.op());
        String inside = body != null && capture < body.parameters.size() ? body.parameters.get(capture).variable : null;
        boolean isField = source.kind == Op.Kind.GET_FIELD || source.kind == Op.Kind.GET_STATIC;
        return inside != null
                ? inside
                : Objects.requireNonNullElse(
                        source.variable,
                        isField
                                ? source.name
                                : Objects.requireNonNull(lambda.op().lambda).isMethodReference()
                                        ? "receiver"
                                        : "capture");
    }

    private static Optional<Body> build(MethodInfo method, @Nullable MethodNode node, boolean standIn) {
        try {
            return node == null ? Optional.empty() : Optional.of(BodyBuilder.build(method, node, standIn));
        } catch (AnalyzerException | IOException | RuntimeException e) {
            method.owner.reportDamage(e);
            return Optional.empty();
        }
    }

    /** The checked class of this name, if there is one. No dependency is searched. */
    public @Nullable ClassInfo checked(String name) {
        return classPath.findChecked(name);
    }

    /** Whether the class is part of a language's or an engine's own code, and not being checked itself. */
    public boolean isLibrary(ClassInfo type) {
        return !type.checked && models.libraryOf(type.name) != null;
    }

    public boolean isLibrary(String type) {
        return Types.isArray(type) || (models.libraryOf(type) != null && checked(type) == null);
    }

    /** Whether only the models, and not its bytecode, say what the class does. */
    public boolean isOpaque(ClassInfo type) {
        return !type.checked && models.isOpaque(type.name);
    }

    /** Whether a model calls this very class safe. Its code is then not looked into, even where it is being checked. */
    public boolean isVouchedFor(ClassInfo type) {
        Models.Listing listing = models.libraryOf(type.name) == null ? null : models.listing(type.name);
        return listing != null && listing.keyword().isSafe() && listing.type().equals(type.name);
    }

    public boolean isSerializable(String type) {
        return hierarchy.isSubtype(type, Types.SERIALIZABLE);
    }

    /** Whether a value of this type holds nothing that could matter: a primitive, a string, an enum or a small type of the JDK. */
    public boolean isLeaf(String type) {
        return Types.isPrimitive(type)
                || type.equals(Types.STRING)
                || (type.startsWith("java/") && models.is(type, Keyword.SMALL))
                || hierarchy.isSubtype(type, "java/lang/Enum");
    }

    /** Whether it is a function type: by the models, or as a user's interface with one abstract method. */
    public boolean isFunction(String type) {
        return functionTypes.get(type);
    }

    /** Whether it is a lambda, or an object that implements a function type. */
    public boolean isFunction(Value value) {
        for (String supertype : hierarchy.supertypes(value.type())) {
            if (isFunction(supertype)) {
                return !models.is(value.type(), Keyword.CONTAINER);
            }
        }
        return value.lambda() != null;
    }

    private boolean hasFunctionShape(String type) {
        ClassInfo info = hierarchy.find(type);
        if (info == null || models.isFunction(type)) {
            return info != null;
        }
        int abstractMethods = 0;
        for (MethodInfo method : info.isInterface() && !isLibrary(info) ? info.methods() : List.<MethodInfo>of()) {
            abstractMethods += method.hasCode() ? 0 : 1;
        }
        return abstractMethods == 1;
    }

    public CallModel model(Op call) {
        CallModel model = call.model;
        if (model == null) {
            model = models.call(call.owner, call.name, call.descriptor);
            call.model = model;
        }
        return model;
    }

    CallModel model(Reference call) {
        return models.call(call.owner(), call.name(), call.descriptor());
    }

    /** The method that a call names. */
    public @Nullable MethodInfo named(Op call) {
        MethodInfo named = call.named;
        if (named == null) {
            named = hierarchy.method(call.owner, call.name, call.descriptor);
            call.named = named;
        }
        return named;
    }

    /** The field that an instruction reads or writes. */
    public @Nullable FieldInfo field(Op access) {
        FieldInfo field = access.field;
        if (field == null) {
            field = hierarchy.field(access.owner, access.name);
            access.field = field;
        }
        return field;
    }

    Relevance relevance(String type) {
        return relevances.get(type);
    }

    /** Whether the field is final, or might as well be. */
    boolean isSetOnlyInConstruction(FieldInfo field) {
        if (field.isFinal()) {
            return true;
        }
        if (!field.owner.checked && !field.isPrivate()) {
            return false;
        }
        for (MethodInfo writer : writers(field)) {
            if (writer.owner != field.owner || !(writer.isConstructor() || Synthetics.isTraitSetter(writer))) {
                return false;
            }
        }
        return true;
    }

    /** Whether any value of this type is known to serialize with all that it holds, so that tracing it tells nothing. */
    public boolean isSettled(String type) {
        return settled.get(type);
    }

    private boolean findSettled(String type) {
        if (!Types.isArray(type)) {
            return isLeaf(type) || isSafeAsDeclared(type);
        }
        String element = Types.elementOf(type);
        return !isLeaf(element) && !Types.isArray(element) && isSettled(element);
    }

    private boolean isSafeAsDeclared(String type) {
        Models.Listing listing = models.listing(type);
        if (listing == null || !listing.keyword().isSafe()) {
            return false;
        }
        // Where the engine itself is checked, its own subclasses are what the model speaks of.
        // A custom RDD is checked where it is made, so a handle is never looked into.
        return checked(listing.type()) != null
                || (isLibrary(type)
                        && (models.speaksOf(type, Keyword.DRIVER_ONLY)
                                || !extendedTypes().contains(type)));
    }

    /** The engines' types that checked classes extend. */
    private synchronized Set<String> extendedTypes() {
        if (extendedTypes == null) {
            extendedTypes = new HashSet<>();
            for (Skim skim : skims) {
                String parent = skim.type.superName;
                if (parent != null && models.isEngineClass(parent)) {
                    extendedTypes.addAll(hierarchy.supertypes(parent));
                }
            }
        }
        return extendedTypes;
    }

    /** The methods that write a field, among the indexed classes and the field's own. */
    public List<MethodInfo> writers(FieldInfo field) {
        return writers.get(field);
    }

    private List<MethodInfo> findWriters(FieldInfo field) {
        Set<MethodInfo> users = new LinkedHashSet<>(field.owner.methodsUsing(field.name, field.descriptor));
        // Nestmates write each other's private fields, but only javac's and ecj's.
        if (!field.isFinal() && (!field.isPrivate() || Language.of(field.owner) == Language.JAVA)) {
            users.addAll(index.methodsUsing(field));
        }
        List<MethodInfo> writers = new ArrayList<>(field.owner.methods(field.name.replace("$lzy", "$lzyINIT")));
        writers.removeIf(method -> Synthetics.lazyFieldSetBy(method) != field);
        for (MethodInfo user : users) {
            for (Reference reference : user.references()) {
                if (reference.isWrite()
                        && reference.names(field.name, field.descriptor)
                        && hierarchy.field(reference.owner(), field.name) == field) {
                    writers.add(user);
                    break;
                }
            }
        }
        return writers;
    }
}
