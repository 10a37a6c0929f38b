package io.github.closureguard.pointsto;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.models.Effect;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** Applies a cast or a declared type to values: drops those that cannot have it, and sharpens the untraced ones. */
final class Narrowing {
    private final Hierarchy hierarchy;

    Narrowing(Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
    }

    List<AbstractObject> apply(List<AbstractObject> values, GenericType type) {
        if (type.type().equals(Types.OBJECT) || Types.isPrimitive(type.type())) {
            return values;
        }
        List<AbstractObject> narrowed = new ArrayList<>(values.size());
        for (AbstractObject value : values) {
            if (value.kind == AbstractObject.Kind.NULL
                    || Types.isPrimitive(value.type())
                    || mayBe(value, type.type())) {
                narrowed.add(value.isExact() ? value : sharpen(value, type));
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
                : mayShareSubclass(known, wanted) || mayShareSubclass(wanted, known);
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
        boolean below = hierarchy.isSubtype(type.type(), value.type());
        return below || hierarchy.isSubtype(type.type(), Types.SERIALIZABLE) ? value.as(type) : value;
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
