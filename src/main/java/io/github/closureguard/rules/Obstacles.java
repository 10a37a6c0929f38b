package io.github.closureguard.rules;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.models.Keyword;
import org.jspecify.annotations.Nullable;

/** Tells from declarations what would still fail if a class or a field were made to travel. */
final class Obstacles {
    private Obstacles() {}

    /** Why the user cannot just declare the class Serializable, as a clause; null if nothing is seen to stand in the way. */
    static @Nullable String toDeclaring(Program program, String type) {
        String name = program.names.simpleType(type);
        ClassInfo own = program.libraries.checked(type);
        if (own == null || program.models.is(type, Keyword.NEVER)) {
            return name + " cannot be made Serializable from here";
        }
        return own.fields().stream()
                .filter(field ->
                        !field.isStatic() && !field.isTransient() && cannotTravel(program, field.genericType()))
                .findFirst()
                .map(field -> "a Serializable " + name + " would fail on `" + SourceNames.field(field) + "`")
                .orElse(null);
    }

    /** An interface or a type variable may stand for anything, and is given the benefit of the doubt. */
    static boolean cannotTravel(Program program, GenericType declared) {
        String type = declared.type();
        if (Types.isArray(type)) {
            return cannotTravel(program, GenericType.raw(Types.elementOf(type)));
        }
        if (program.models.is(type, Keyword.CONTAINER)) {
            return declared.arguments().stream().anyMatch(argument -> cannotTravel(program, argument));
        }
        ClassInfo info =
                program.types.isSettled(type) || type.equals(Types.OBJECT) ? null : program.hierarchy.find(type);
        return info != null
                && (program.models.is(type, Keyword.NEVER)
                        || (info.isConcrete() && !program.types.isSerializable(type)));
    }
}
