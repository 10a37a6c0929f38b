package io.github.closureguard.pointsto;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Keyword;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Applies a cast or a declared type to values: drops those that cannot have it, and sharpens the untraced ones. */
final class Narrowing {
    private final Program program;
    private final Hierarchy hierarchy;

    Narrowing(Program program) {
        this.program = program;
        hierarchy = program.hierarchy;
    }

    PointsTo apply(PointsTo values, GenericType type) {
        if (type.type().equals(Types.OBJECT) || Types.isPrimitive(type.type())) {
            return values;
        }
        // Most values pass as they are, so no new answer is made before one does not.
        PointsTo.Join narrowed = null;
        for (int i = 0; i < values.size(); i++) {
            AbstractObject value = apply(values.get(i), type);
            if (narrowed == null && value != values.get(i)) {
                narrowed = new PointsTo.Join();
                narrowed.addAll(values.subList(0, i));
            }
            if (narrowed != null && value != null) {
                narrowed.add(value);
            }
        }
        return narrowed == null ? values : narrowed.result();
    }

    private @Nullable AbstractObject apply(AbstractObject value, GenericType type) {
        if (value.kind != AbstractObject.Kind.NULL && !Types.isPrimitive(value.type()) && !mayBe(value, type.type())) {
            return null;
        }
        return value.isExact() ? value : sharpen(value, type);
    }

    /** An untraced value, under the types of the {@code instanceof} tests that it must pass to get to its user. */
    PointsTo byPassedTests(AbstractObject value, Instruction maker, Site user) {
        PointsTo narrowed = PointsTo.of(value);
        for (Instruction check : maker.users()) {
            if (check.kind != Instruction.Kind.INSTANCE_OF || check.operand(0).size() > 1) {
                continue;
            }
            for (Instruction test : check.users()) {
                if (test.kind == Instruction.Kind.TEST
                        && Objects.equals(
                                user.body().requiredWay(test, user.instruction()), test.jumpsIfDefault(false))) {
                    narrowed = apply(narrowed, GenericType.raw(check.type()));
                }
            }
        }
        return narrowed;
    }

    boolean mayBe(AbstractObject value, String type) {
        Lambda lambda = value.lambda();
        if (lambda != null && type.equals(Types.SERIALIZABLE)) {
            return lambda.serializable();
        }
        if (hierarchy.isSubtype(value.type(), type)) {
            return true;
        }
        if (value.isModelledAs(Effect.Kind.VIEW) && type.equals(Types.SERIALIZABLE)) {
            return false;
        }
        if (!value.isExact() && hierarchy.isSubtype(type, value.type())) {
            return true;
        }
        if (Types.isArray(type) || Types.isArray(value.type())) {
            return false;
        }
        ClassInfo known = hierarchy.find(value.type());
        ClassInfo wanted = hierarchy.find(type);
        if (known == null || wanted == null) {
            return true;
        }
        if (lambda != null) {
            // It may have marker interfaces, which have no methods.
            return wanted.isInterface() && wanted.methods().isEmpty();
        }
        return value.isExact()
                ? !hierarchy.isComplete(value.type())
                : (mayShareSubclass(known, wanted) || mayShareSubclass(wanted, known))
                        && !isMadeInIgnorance(value, wanted);
    }

    /** What the JDK's {@code CharBuffer.wrap} returns implements no interface of the program. */
    private boolean isMadeInIgnorance(AbstractObject value, ClassInfo wanted) {
        Instruction made = value.origin == null ? null : value.origin.instruction();
        return made != null
                && made.kind == Instruction.Kind.CALL
                && made.type().equals(value.type())
                && program.models.isOpaque(made.owner())
                && (!made.hasReceiver() || program.models.is(value.type(), Keyword.NEVER))
                && !program.libraries.isLibrary(wanted);
    }

    private static boolean mayShareSubclass(ClassInfo first, ClassInfo second) {
        return first.isInterface() && !second.has(Opcodes.ACC_FINAL);
    }

    private AbstractObject sharpen(AbstractObject value, GenericType type) {
        boolean addsArguments = value.declared.arguments().isEmpty() || !tellsMore(value.declared);
        if (value.type().equals(type.type())) {
            return addsArguments && tellsMore(type) ? value.as(type) : value;
        }
        if (hierarchy.isSubtype(value.type(), type.type())) {
            return value;
        }
        // Past a cast to an unrelated type it is of some class below both, of which its old type tells nothing sure.
        return value.kind == AbstractObject.Kind.UNTRACED
                        || hierarchy.isSubtype(type.type(), value.type())
                        || hierarchy.isSubtype(type.type(), Types.SERIALIZABLE)
                ? value.as(type)
                : value;
    }

    private static boolean tellsMore(GenericType type) {
        for (GenericType argument : type.arguments()) {
            if (!argument.type().equals(Types.OBJECT)) {
                return true;
            }
        }
        return false;
    }
}
