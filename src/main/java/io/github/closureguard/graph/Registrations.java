package io.github.closureguard.graph;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.Use;

/** An accumulator refuses to be written on the driver until the engine has been told of it. */
final class Registrations {
    private Registrations() {}

    /** Whether the object needs that, is made in sight, and gets to no code that could register it. */
    static boolean isMissing(PointsToSolver solver, AbstractObject value, ProgramPoint at) {
        Program program = solver.program;
        ProgramPoint made = value.origin;
        if (value.kind != AbstractObject.Kind.ALLOCATED
                || made == null
                || !made.context().isChecked()
                || !program.models.speaksOf(value.type(), Keyword.REGISTERS)) {
            return false;
        }
        if (made.context().root != at.context().root || made.context().onWorker) {
            return false;
        }
        for (Use use : solver.uses(value)) {
            boolean registers = use.instruction().kind == Instruction.Kind.CALL
                    && program.linker.model(use.instruction()).is(Keyword.REGISTERS);
            boolean leavesSight = (use.kind() == Use.Kind.CALL && !use.isOnReceiver())
                    || use.kind() == Use.Kind.RETURN
                    || (use.kind() == Use.Kind.STORE && !isCapture(program, use));
            if (registers || leavesSight) {
                return false;
            }
        }
        return !solver.areUsesCutShort(value);
    }

    private static boolean isCapture(Program program, Use store) {
        Instruction put = store.instruction();
        FieldInfo field = put.kind == Instruction.Kind.PUT_FIELD ? program.linker.field(put) : null;
        return field != null && Synthetics.isCapture(field);
    }
}
