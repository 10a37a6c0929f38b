package io.github.closureguard.rules;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.pointsto.ProgramPoint;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the code that is written inside a closure, which compilers spread over methods and classes. */
final class ClosureCode {
    private final Program program;
    private final Set<ClassInfo> classes = new HashSet<>();
    private final Set<Body> bodies = new LinkedHashSet<>();

    private ClosureCode(Program program) {
        this.program = program;
    }

    /** The closure's own body comes first, if it is a lambda. For an object, the code of its class and superclasses. */
    static List<Body> of(Program program, Node closure) {
        ClosureCode code = new ClosureCode(program);
        ProgramPoint made = closure.value.origin;
        if (closure.value.lambda() != null && made != null) {
            code.add(program.bodies.ofLambda(made.context().method(), made.instruction()));
        } else {
            program.hierarchy.superclasses(closure.type()).forEach(code::add);
        }
        return List.copyOf(code.bodies);
    }

    private void add(ClassInfo type) {
        if (program.libraries.isLibrary(type) || !classes.add(type)) {
            return;
        }
        for (MethodInfo method : type.methods()) {
            if (!Synthetics.isLambdaDeserializer(method) && !Synthetics.isOuterReference(method.name)) {
                add(program.bodies.of(method));
            }
        }
    }

    private void add(@Nullable Body body) {
        if (body == null || !bodies.add(body) || body.isStandIn()) {
            return;
        }
        for (Instruction instruction : body.instructions) {
            if (instruction.lambda() != null) {
                add(program.bodies.ofLambda(body.method, instruction));
            } else if (instruction.kind == Instruction.Kind.CALL) {
                add(localFunction(program, instruction));
            } else if (instruction.kind == Instruction.Kind.NEW) {
                ClassInfo type = program.hierarchy.find(instruction.type());
                if (type != null && (Shape.of(type) != null || isMemberOfOne(type))) {
                    add(type);
                }
            }
        }
    }

    private boolean isMemberOfOne(ClassInfo type) {
        String around = type.declarations().enclosingClass();
        return classes.stream().anyMatch(known -> known.name.equals(around));
    }

    /** The piece of another method that this call runs; null if it calls a member. */
    static @Nullable Body localFunction(Program program, Instruction call) {
        MethodInfo callee = program.linker.named(call);
        return callee == null
                        || !Synthetics.isLifted(callee)
                        || Synthetics.isAccessBridge(callee)
                        || Synthetics.isOuterReference(callee.name)
                        || callee.owner.field(callee.name) != null
                ? null
                : program.bodies.of(callee);
    }
}
