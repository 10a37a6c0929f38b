package io.github.closureguard.ir;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.closures.Synthetics;

/** Scala 3 sets a {@code lazy val} by compare-and-set: up to 3.3 through LazyVals, later through a VarHandle. */
final class Scala3LazyWrite implements Idiom {
    @Override
    public Instruction normalize(Instruction call, Draft draft) {
        boolean compareAndSet = call.kind == Instruction.Kind.CALL
                && (call.name.equals("objCAS")
                        || (call.name.equals("compareAndSet") && call.owner.equals("java/lang/invoke/VarHandle")));
        FieldInfo field = compareAndSet ? Synthetics.lazyFieldSetBy(draft.method()) : null;
        if (field == null) {
            return call;
        }
        Instruction write = new Instruction(
                field.isStatic() ? Instruction.Kind.PUT_STATIC : Instruction.Kind.PUT_FIELD, call.index, call.id);
        Instruction[] value = call.operands[call.operands.length - 1];
        write.operands = field.isStatic()
                ? new Instruction[][] {value}
                : new Instruction[][] {{draft.parameters().getFirst()}, value};
        write.line = call.line;
        write.owner = field.owner.name;
        write.name = field.name;
        write.descriptor = field.descriptor;
        write.type = field.type();
        return write;
    }
}
