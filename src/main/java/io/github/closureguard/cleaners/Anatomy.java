package io.github.closureguard.cleaners;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * A closure's code as Spark's {@code ClosureCleaner} takes it apart: the closures inside it, the classes around it, and
 * the fields of those that it reads. Spark does this for Scala function classes; the other shapes are read alike.
 */
public final class Anatomy {
    public final List<MethodInfo> methods = new ArrayList<>();
    public final Set<ClassInfo> innerClasses = new LinkedHashSet<>();
    public final Set<MethodInfo> innerLambdas = new LinkedHashSet<>();
    /** The enclosing closures and then the owner, innermost first, each with the fields that are read. */
    public final Map<ClassInfo, Set<String>> accessedFields = new LinkedHashMap<>();

    private final Program program;
    private final Map<String, Set<String>> fieldsByOwner = new HashMap<>();
    private final Set<MethodInfo> visited = new HashSet<>();

    /** For a closure that is a class. */
    public Anatomy(Program program, ClassInfo closure) {
        this.program = program;
        methods.addAll(closure.methods());
        addOuter(outerOf(closure));
        List<ClassInfo> closures = new ArrayList<>(List.of(closure));
        for (int i = 0; i < closures.size(); i++) {
            addInnerClasses(closures.get(i), closures);
        }
        for (ClassInfo type : closures) {
            for (MethodInfo method : type.methods()) {
                scan(method);
            }
        }
    }

    /** For a lambda. */
    public Anatomy(Program program, Site site, Lambda lambda) {
        this.program = program;
        Instruction instruction = site.instruction();
        Type[] captures = Type.getArgumentTypes(instruction.descriptor());
        for (int i = 0; i < captures.length && accessedFields.isEmpty(); i++) {
            if (site.body().isEnclosingInstance(instruction.operand(i).getFirst())) {
                addOuter(program.hierarchy.find(Types.of(captures[i])));
            }
        }
        MethodInfo implementation = program.linker.implementation(lambda);
        if (implementation != null) {
            methods.add(implementation);
            if (!lambda.isMethodReference() || !accessedFields.isEmpty()) {
                scan(implementation);
            }
        }
    }

    private @Nullable ClassInfo outerOf(ClassInfo type) {
        for (FieldInfo field : type.fields()) {
            if (Synthetics.isOuterReference(field.name)) {
                return program.hierarchy.find(field.type());
            }
        }
        return null;
    }

    private void addOuter(@Nullable ClassInfo innermost) {
        for (ClassInfo outer = innermost; outer != null && !accessedFields.containsKey(outer); ) {
            Set<String> fields = new TreeSet<>();
            accessedFields.put(outer, fields);
            for (ClassInfo layer : program.hierarchy.superclasses(outer.name)) {
                fieldsByOwner.putIfAbsent(layer.name, fields);
            }
            boolean scala = Language.of(outer) == Language.SCALA;
            outer = (scala ? isScalaFunction(outer) : Shape.of(outer) != null) ? outerOf(outer) : null;
        }
    }

    /** Spark's own test for a closure. */
    static boolean isScalaFunction(ClassInfo type) {
        return type.name.contains("$anonfun$");
    }

    /** An inner closure is any class that the closure constructs with itself as the first argument. */
    private void addInnerClasses(ClassInfo closure, List<ClassInfo> closures) {
        for (MethodInfo method : closure.methods()) {
            for (Reference reference : method.references()) {
                ClassInfo inner = reference.name().equals(MethodInfo.CONSTRUCTOR)
                                && reference.descriptor().startsWith("(L" + closure.name + ";")
                        ? program.hierarchy.find(reference.owner())
                        : null;
                if (inner != null && !closures.contains(inner)) {
                    closures.add(inner);
                    innerClasses.add(inner);
                }
            }
        }
    }

    private void scan(MethodInfo start) {
        Deque<MethodInfo> open = new ArrayDeque<>();
        for (MethodInfo method = start; method != null; method = open.poll()) {
            boolean scanned = visited.add(method)
                    && !program.libraries.isOpaque(method.owner)
                    && !Synthetics.isLambdaDeserializer(method);
            for (Site site : scanned ? program.bodies.sites(method) : List.<Site>of()) {
                visit(method, site.instruction(), open);
            }
        }
    }

    private void visit(MethodInfo method, Instruction instruction, Deque<MethodInfo> open) {
        Set<String> fields = fieldsByOwner.get(instruction.owner());
        Lambda lambda = instruction.lambda();
        if (instruction.kind == Instruction.Kind.GET_FIELD && fields != null) {
            fields.add(instruction.name());
        } else if (instruction.kind == Instruction.Kind.CALL && (fields != null || Lambda.isBody(instruction.name()))) {
            for (ClassInfo layer : program.hierarchy.superclasses(instruction.owner())) {
                MethodInfo callee = layer.method(instruction.name(), instruction.descriptor());
                if (callee != null) {
                    open.add(callee);
                }
            }
        } else if (lambda != null && !lambda.isMethodReference()) {
            MethodInfo inner = program.linker.implementation(lambda);
            if (inner != null) {
                open.add(inner);
                if (Lambda.isBody(method.name) || methods.contains(method)) {
                    innerLambdas.add(inner);
                }
            }
        }
    }
}
