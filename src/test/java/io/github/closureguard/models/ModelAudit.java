package io.github.closureguard.models;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Holds one model file against the jars of one or more versions of its engine. */
final class ModelAudit {
    private static final List<String> PLAIN_FUNCTIONS = List.of(
            "java/lang/Runnable",
            "java/util/concurrent/Callable",
            "java/util/Comparator",
            "java/util/function/",
            "scala/Function",
            "scala/PartialFunction");

    private final ModelFile file;
    private final ModelFile oneStatement;
    private final Set<String> names = new TreeSet<>();
    private final Set<String> matched = new HashSet<>();
    private final Set<String> unclassified = new TreeSet<>();

    /** @param reader reads the file anew on each call */
    ModelAudit(Supplier<ModelFile> reader) {
        file = reader.get();
        oneStatement = reader.get();
    }

    ModelAudit against(List<Path> version) throws IOException {
        try (EngineJars jars = new EngineJars(version)) {
            file.engine.functionTypes.forEach(type -> note("function " + type, jars.has(type)));
            file.entries.forEach(entry -> matchNames(entry, jars));
            findUnclassified(jars);
        }
        return this;
    }

    /** The types and methods that the file names, and that no version has. */
    List<String> deadNames() {
        return names.stream().filter(name -> !matched.contains(name)).toList();
    }

    /** Function-typed parameters of classes with a sink or a local callback, which are neither. */
    List<String> unclassified() {
        return List.copyOf(unclassified);
    }

    private void note(String name, boolean matches) {
        names.add(name);
        if (matches) {
            matched.add(name);
        }
    }

    private void matchNames(Entry entry, EngineJars jars) {
        String place = "line " + entry.line() + ": ";
        Sink sink = entry.sink();
        Stream.of(
                        // One in any package is matched by the users' own copy.
                        entry.types().stream().filter(type -> !type.startsWith("*/")),
                        operandTypes(entry),
                        entry.ifClass().stream(),
                        entry.unlessClass().stream(),
                        Stream.ofNullable(sink)
                                .flatMap(
                                        options -> Stream.concat(options.unless().stream(), options.allows().stream())))
                .flatMap(types -> types)
                .forEach(type -> note(place + type, jars.has(type)));

        if (entry.keyword() == Keyword.CALLED) {
            // Only subclasses have these methods.
            entry.methods().forEach(pattern -> note(place + pattern.owner(), jars.has(pattern.owner())));
            return;
        }
        if (entry.keyword() == Keyword.TRIAL) {
            // It is the cleaner's own private method.
            entry.methods()
                    .forEach(pattern -> note(place + pattern.owner() + "#" + pattern.name(), declares(pattern, jars)));
            return;
        }
        oneStatement.entries.clear();
        oneStatement.entries.add(entry);
        Models alone = new Models(List.of(oneStatement), jars.hierarchy);
        for (MethodPattern pattern : entry.methods()) {
            boolean applies = calls(pattern, jars, alone)
                    .anyMatch(call -> entry.operands().isEmpty() || choosesAny(call));
            note(place + pattern.owner() + "#" + pattern.name(), applies || isOnDescendant(entry, pattern, jars));
        }
        for (MethodPattern pattern : sink == null ? List.<MethodPattern>of() : conditions(sink.conditions())) {
            note(
                    place + pattern.owner() + "#" + pattern.name(),
                    calls(pattern, jars, alone).findAny().isPresent());
        }
    }

    /** A language library's subtypes are spread over its packages, as {@code AtomicLong} is far from {@code Number}. */
    private boolean isOnDescendant(Entry entry, MethodPattern pattern, EngineJars jars) {
        return entry.operands().isEmpty()
                && !file.engine.opaquePackages.isEmpty()
                && jars.descendants(pattern.owner())
                        .flatMap(jars::methodsOf)
                        .anyMatch(method -> pattern.matches(method.name, method.descriptor));
    }

    private static Stream<CallModel> calls(MethodPattern pattern, EngineJars jars, Models models) {
        return jars.family(pattern.owner()).stream()
                .flatMap(type -> jars.methodsOf(type)
                        .filter(method -> pattern.matches(method.name, method.descriptor))
                        .map(method -> models.call(type.name, method.name, method.descriptor)));
    }

    private static boolean declares(MethodPattern pattern, EngineJars jars) {
        ClassInfo owner = jars.hierarchy.find(pattern.owner());
        return owner != null
                && owner.methods().stream().anyMatch(method -> pattern.matches(method.name, method.descriptor));
    }

    private static boolean choosesAny(CallModel call) {
        return !call.classified.isEmpty() || !call.shipped.isEmpty();
    }

    private static List<MethodPattern> conditions(Sink.Conditions all) {
        return Stream.of(all.when(), all.from(), all.unlessCalled(), all.unlessTold())
                .flatMap(List::stream)
                .toList();
    }

    private static Stream<String> operandTypes(Entry entry) {
        return entry.operands().stream().filter(operand -> operand.contains("/"));
    }

    private void findUnclassified(EngineJars jars) {
        Models models = new Models(List.of(file), jars.hierarchy);
        List<String> handedOver = file.entries.stream()
                .flatMap(ModelAudit::operandTypes)
                .distinct()
                .toList();
        List<ClassInfo> modelled = file.entries.stream()
                .filter(entry -> !entry.operands().isEmpty())
                .flatMap(entry -> entry.methods().stream())
                .flatMap(pattern -> jars.family(pattern.owner()).stream())
                .distinct()
                .toList();
        for (ClassInfo type : modelled) {
            for (MethodInfo method :
                    type.methods().stream().filter(ModelAudit::isApi).toList()) {
                Type[] parameters = Type.getArgumentTypes(method.descriptor);
                CallModel call = models.call(type.name, method.name, method.descriptor);
                IntStream.range(0, parameters.length)
                        .filter(position -> !call.classifies(position))
                        .mapToObj(position -> Types.of(
                                parameters[position].getSort() == Type.ARRAY
                                        ? parameters[position].getElementType()
                                        : parameters[position]))
                        // A Scala collection is a Function1 too.
                        .filter(declared -> !jars.hierarchy.isSubtype(declared, "scala/collection/Iterable"))
                        .filter(declared -> handedOver.contains(declared)
                                || PLAIN_FUNCTIONS.stream().anyMatch(declared::startsWith)
                                || models.isFunction(file.engine, declared))
                        .forEach(declared -> unclassified.add(type.name + "#" + method.name + " " + declared));
            }
        }
    }

    /** Not the compilers' own methods, nor constructors, which keep a function rather than ship it. */
    private static boolean isApi(MethodInfo method) {
        return method.has(Opcodes.ACC_PUBLIC)
                && !method.has(Opcodes.ACC_SYNTHETIC)
                && !method.isConstructor()
                && !method.name.contains("$");
    }
}
