package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Reads the cases of a switch on an enum, which compilers number by ordinal or through a table of their own.
 *
 * <pre>
 * TABLE[Mode.LOCAL.ordinal()] = 1;
 * switch (TABLE[mode.ordinal()]) { case 1: ... }</pre>
 */
final class EnumSwitches {
    /** A test of whether the receiver of {@code ordinal} is this constant. */
    record Case(Instruction ordinal, FieldInfo constant) {}

    private EnumSwitches() {}

    /** Null unless the branch compares an enum's number with a constant one. */
    static @Nullable Case caseOf(Program program, Instruction branch) {
        Instruction selector = branch.opcode() == Opcodes.IF_ICMPEQ ? branch.onlyMaker(0) : null;
        Instruction key = selector == null ? null : branch.onlyMaker(1);
        if (selector == null
                || key == null
                || key.kind != Instruction.Kind.CONSTANT
                || !(key.constant() instanceof Integer number)) {
            return null;
        }
        boolean byTable = selector.kind == Instruction.Kind.LOAD_ELEMENT;
        Instruction ordinal = byTable ? selector.onlyMaker(1) : selector;
        if (ordinal == null || !isOrdinal(ordinal)) {
            return null;
        }
        FieldInfo constant =
                byTable ? inTable(program, selector.maker(0), number) : withOrdinal(program, ordinal.owner(), number);
        return constant == null ? null : new Case(ordinal, constant);
    }

    private static boolean isOrdinal(Instruction call) {
        return call.hasReceiver()
                && call.name().equals("ordinal")
                && call.descriptor().equals("()I");
    }

    private static @Nullable FieldInfo withOrdinal(Program program, String type, int ordinal) {
        ClassInfo info = program.hierarchy.find(type);
        List<FieldInfo> constants = info == null
                ? List.of()
                : info.fields().stream()
                        .filter(field -> field.has(Opcodes.ACC_ENUM))
                        .toList();
        return ordinal >= 0 && ordinal < constants.size() ? constants.get(ordinal) : null;
    }

    /** javac and kotlinc fill a static field when its class is initialized; ecj has a method that fills and returns it. */
    private static @Nullable FieldInfo inTable(Program program, Instruction table, int number) {
        FieldInfo field = table.kind == Instruction.Kind.GET_STATIC ? program.linker.field(table) : null;
        MethodInfo filler = field != null
                ? field.owner.method(MethodInfo.STATIC_INITIALIZER, "()V")
                : table.kind == Instruction.Kind.CALL ? program.linker.named(table) : null;
        Body body = filler == null || !table.name().startsWith("$") ? null : program.bodies.of(filler);
        for (Instruction store : body == null ? List.<Instruction>of() : body.instructions) {
            if (store.kind == Instruction.Kind.STORE_ELEMENT
                    && Objects.equals(store.maker(2).constant(), number)
                    && isOrdinal(store.maker(1))
                    && store.maker(1).maker(0).kind == Instruction.Kind.GET_STATIC
                    && (field == null || isTable(store.maker(0), field))) {
                return program.linker.field(store.maker(1).maker(0));
            }
        }
        return null;
    }

    private static boolean isTable(Instruction array, FieldInfo table) {
        return array.name().equals(table.name)
                || array.users().stream().anyMatch(user -> user.name().equals(table.name));
    }
}
