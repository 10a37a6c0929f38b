package io.github.closureguard.remedies;

import io.github.closureguard.api.Edit;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Describes a closure so that it can be found in its source. */
final class Closures {
    private Closures() {}

    /** @param creation the lambda's instruction, or the {@code new} of a closure class or the call of its constructor */
    static Edit.Closure describe(Program program, Site creation) throws Obstacle {
        Instruction made = creation.instruction();
        Lambda lambda = made.lambda();
        String type = lambda != null
                ? lambda.interfaceName()
                : made.kind == Instruction.Kind.NEW ? made.type() : made.owner();
        ClassInfo anonymous = lambda == null ? program.hierarchy.find(type) : null;
        List<Site> code = new ArrayList<>();
        Body body = lambda == null ? null : program.bodies.ofLambda(creation.body().method, made);
        if (body != null) {
            body.instructions.forEach(instruction -> code.add(new Site(body, instruction)));
        }
        for (MethodInfo method : anonymous == null ? List.<MethodInfo>of() : anonymous.methods()) {
            code.addAll(
                    method.isConstructor() || method.has(Opcodes.ACC_SYNTHETIC)
                            ? List.of()
                            : program.bodies.sites(method));
        }
        Instruction start = made.kind == Instruction.Kind.CALL ? made.maker(0) : made;
        int line = new Site(creation.body(), start).locate(program.places).line();
        String name = SourceNames.lastPart(program.names.type(type));
        if (line == 0) {
            throw new Obstacle(Obstacle.Kind.OUT_OF_SIGHT, name);
        }
        int first = Integer.MAX_VALUE;
        int last = line;
        for (int codeLine : lines(program, code)) {
            first = Math.min(first, codeLine);
            last = Math.max(last, codeLine);
        }
        return new Edit.Closure(
                form(program, anonymous, start), name, line, Math.max(line, Math.min(first, last)), last);
    }

    /** Finding a site's place is slow, and most share their line with the one before. */
    private static List<Integer> lines(Program program, List<Site> code) {
        List<Integer> lines = new ArrayList<>();
        int previous = 0;
        for (Site site : code) {
            if (site.instruction().line() != previous) {
                previous = site.instruction().line();
                lines.add(site.locate(program.places).line());
            }
        }
        lines.removeIf(line -> line == 0);
        return lines;
    }

    private static Edit.Form form(Program program, @Nullable ClassInfo type, Instruction creation) throws Obstacle {
        if (type == null || Shape.of(type) != Shape.ANONYMOUS_CLASS) {
            return Edit.Form.FUNCTION;
        }
        if (type.declarations().hasThrowingConstructor()) {
            throw new Obstacle(Obstacle.Kind.THROWS, program.names.simpleType(type.name));
        }
        // A lambda without captures is one object however often it is made, which only a holder could tell.
        boolean isPassedOn = creation.users().stream().allMatch(user -> user.kind == Instruction.Kind.CALL);
        return isPassedOn && canBeLambda(program, type) ? Edit.Form.FUNCTIONAL_CLASS : Edit.Form.ANONYMOUS_CLASS;
    }

    /** A class sees the constants and member types of its interfaces by their simple names, and a lambda does not. */
    private static boolean inheritsNames(Program program, ClassInfo type) {
        return program.hierarchy.foundSupertypes(type.name).stream()
                .filter(ClassInfo::isInterface)
                .anyMatch(parent -> parent.declarations().hasMemberClasses()
                        || parent.fields().stream().anyMatch(field -> !field.name.equals("serialVersionUID")));
    }

    private static boolean canBeLambda(Program program, ClassInfo type) {
        if (!Types.OBJECT.equals(type.superName)
                || inheritsNames(program, type)
                || program.models.about(type.name, Keyword.READS_GENERICS) != null
                || type.fields().stream().anyMatch(field -> !field.isStatic() && !field.has(Opcodes.ACC_SYNTHETIC))) {
            return false;
        }
        List<MethodInfo> written = type.methods().stream()
                .filter(method -> !method.isConstructor() && !method.has(Opcodes.ACC_SYNTHETIC))
                .toList();
        Body body = written.size() == 1 ? program.bodies.of(written.getFirst()) : null;
        return body != null
                && body.method.annotations().isEmpty()
                && isOnlyAbstractMethod(program, type, body.method.name)
                && body.parameters.getFirst().users().stream()
                        .allMatch(user -> user.kind == Instruction.Kind.GET_FIELD);
    }

    private static boolean isOnlyAbstractMethod(Program program, ClassInfo type, String name) {
        boolean found = false;
        for (ClassInfo parent : program.hierarchy.foundSupertypes(type.name)) {
            for (MethodInfo method : parent.isInterface() ? parent.methods(name) : List.<MethodInfo>of()) {
                // A lambda has no type parameters, which a signature lists first.
                if (method.hasCode() || (method.signature != null && method.signature.startsWith("<"))) {
                    return false;
                }
                found = true;
            }
        }
        return found;
    }
}
