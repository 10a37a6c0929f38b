package io.github.closureguard.pointsto;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.Types;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Keyword;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * A write to each element of a container, by a loop or by a library's callback:
 *
 * <pre>
 * for (Pump pump : pumps) pump.valve = null;
 * pumps.forEach(pump -> pump.valve = null);</pre>
 *
 * The code has a way round such a write, but only for an empty container, and the object that is asked about is in it.
 */
final class ElementLoop {
    private final PointsToSolver solver;
    private final ProgramPoint write;
    private final Map<Context, Map<Instruction, Boolean>> decided;

    /** Where the element comes out of its container. */
    private final ProgramPoint element;

    /** The loop's test for more elements, or the call that takes the callback; empty unless all elements come. */
    private final List<ProgramPoint> heads = new ArrayList<>(1);

    /** Whether the object is not in the container yet, or the loop is over a part that a position picks. */
    private boolean passesBy;

    private ElementLoop(
            PointsToSolver solver,
            ProgramPoint write,
            ProgramPoint element,
            Map<Context, Map<Instruction, Boolean>> decided) {
        this.solver = solver;
        this.write = write;
        this.element = element;
        this.decided = decided;
    }

    /** Null unless the write is made, on every way, to whatever element a loop or a callback is at. */
    static @Nullable ElementLoop of(
            PointsToSolver solver,
            AbstractObject object,
            ProgramPoint write,
            Map<Context, Map<Instruction, Boolean>> decided) {
        ProgramPoint element = elementWrittenTo(solver, write);
        if (element == null) {
            return null;
        }
        ElementLoop loop = new ElementLoop(solver, write, element, decided);
        ReachingStores avoidingWrite = new ReachingStores(solver, List.of(write), decided);
        Context context = element.context();
        ProgramPoint libraryCall = context.entry == Context.Entry.CALLBACK ? element.caller() : null;
        if (element.instruction().kind == Instruction.Kind.PARAMETER) {
            if (libraryCall == null || avoidingWrite.canReturn(context)) {
                return null;
            } else if (loop.visitsAll(libraryCall, object)) {
                loop.heads.add(libraryCall);
            }
            return loop;
        }
        if (!new ReachingStores(solver, List.of()).leads(element, element) || avoidingWrite.leads(element, element)) {
            return null;
        }
        loop.findHead(object);
        boolean mayBreak = new ReachingStores(solver, loop.heads, decided)
                .leads(element, new ProgramPoint(context, context.body.exit));
        return mayBreak && !loop.heads.isEmpty() ? null : loop;
    }

    /** Looks through an entry's {@code getValue()} and a pair's {@code _2}. */
    private static @Nullable ProgramPoint elementWrittenTo(PointsToSolver solver, ProgramPoint write) {
        Program program = solver.program;
        ProgramPoint source = solver.calls.sourceOf(write, 0);
        while (source != null && isPartOfEntry(program, source.instruction())) {
            source = solver.calls.sourceOf(source, 0);
        }
        Instruction.Kind kind = source == null ? null : source.instruction().kind;
        boolean fromLibrary = source != null
                && kind == Instruction.Kind.CALL
                && source.instruction().hasReceiver()
                && program.linker.model(source.instruction()).is(Keyword.RETURNS);
        return fromLibrary || kind == Instruction.Kind.LOAD_ELEMENT || kind == Instruction.Kind.PARAMETER
                ? source
                : null;
    }

    private static boolean isPartOfEntry(Program program, Instruction call) {
        return call.hasReceiver()
                && call.operandCount() == 1
                && program.models.is(call.owner(), Keyword.CONTAINER)
                && program.linker.model(call).is(Keyword.RETURNS);
    }

    private void findHead(AbstractObject object) {
        Context context = element.context();
        Instruction read = element.instruction();
        Instruction from = read.onlyMaker(0);
        if (read.operandCount() == 2 && holds(element, object)) {
            Instruction test = testOfFullCount(context.body, read.operand(1));
            if (test != null) {
                heads.add(new ProgramPoint(context, test));
            }
        } else if (from != null && read.operandCount() == 1 && visitsAll(new ProgramPoint(context, from), object)) {
            for (Instruction user : from.users()) {
                if (user.type().equals("boolean")) {
                    heads.add(new ProgramPoint(context, user));
                }
            }
        }
    }

    /** The test of {@code for (i = 0; i < size; i++)} or of {@code for (i = size - 1; i >= 0; i--)}; else null. */
    private static @Nullable Instruction testOfFullCount(Body body, List<Instruction> index) {
        if (index.size() != 2) {
            return null;
        }
        Instruction start = index.getFirst();
        boolean upwards = start.isDefault() && stepOf(index.get(1)) == 1;
        boolean downwards = stepOf(start) == -1 && isSize(start.onlyMaker(0)) && stepOf(index.get(1)) == -1;
        for (Instruction test : start.users()) {
            boolean belowSize = (test.opcode() == Opcodes.IF_ICMPGE || test.opcode() == Opcodes.IF_ICMPLT)
                    && isSize(test.onlyMaker(1));
            boolean notNegative = test.opcode() == Opcodes.IFLT || test.opcode() == Opcodes.IFGE;
            if (((upwards && belowSize) || (downwards && notNegative)) && body.controlFlow.endsLoop(test)) {
                return test;
            }
        }
        return null;
    }

    private static int stepOf(Instruction change) {
        Object amount = change.operandCount() == 2 ? change.maker(1).constant() : change.constant();
        int step = amount instanceof Integer number ? number : 0;
        return switch (change.opcode()) {
            case Opcodes.IINC, Opcodes.IADD -> step;
            case Opcodes.ISUB -> -step;
            default -> 0;
        };
    }

    private static boolean isSize(@Nullable Instruction maker) {
        return maker != null
                && (maker.opcode() == Opcodes.ARRAYLENGTH
                        || (maker.hasReceiver() && maker.descriptor().equals("()I")));
    }

    private boolean visitsAll(ProgramPoint call, AbstractObject object) {
        return call.instruction().kind == Instruction.Kind.CALL
                && solver.program.linker.model(call.instruction()).is(Keyword.VISITS)
                && holds(call, object);
    }

    /** Whether the instruction works on one container, which certainly has the object in it. */
    private boolean holds(ProgramPoint user, AbstractObject object) {
        PointsTo containers = solver.contents.containersAt(user);
        boolean has = has(solver.contents.givenToCallback(user), object, user, true);
        Instruction picker = containers.size() == 1 ? pickerOf(containers.getFirst()) : null;
        passesBy = !has
                || (picker != null
                        && picker.operandCount() > 1
                        && Types.isPrimitive(
                                picker.maker(picker.operandCount() - 1).type()));
        return has && containers.size() == 1 && picker == null;
    }

    private boolean has(PointsTo elements, AbstractObject object, ProgramPoint at, boolean orInEntry) {
        if (elements.has(object)) {
            return true;
        }
        return orInEntry
                && (has(solver.contents.slot(elements, Effect.VALUE, at), object, at, false)
                        || has(solver.contents.slot(elements, "_2", at), object, at, false));
    }

    /** The call such as {@code filter} or {@code subList} that took the container out of another; null if it is whole. */
    private @Nullable Instruction pickerOf(AbstractObject container) {
        Instruction made = container.effect != null && container.origin != null ? container.origin.instruction() : null;
        if (made == null || made.operandCount() == 0) {
            return null;
        }
        AbstractObject source = container.holder;
        if (solver.program.linker.model(made).is(Keyword.VISITS)) {
            return source == null ? null : pickerOf(source);
        }
        boolean fromAnother = source != null
                ? source.kind != AbstractObject.Kind.SINGLETON
                : solver.program.models.is(made.maker(0).type(), Keyword.CONTAINER);
        return fromAnother ? made : null;
    }

    /** Whether it is not known if the loop comes to the object, as behind a filter or with an odd range of indexes. */
    boolean isUncertain() {
        return heads.isEmpty() && !passesBy;
    }

    /** Whether it runs, whole, on every way from an earlier write to a later point. */
    boolean hides(ProgramPoint earlier, ProgramPoint later) {
        ReachingStores unhindered = new ReachingStores(solver, List.of());
        return !heads.isEmpty()
                && !new ReachingStores(solver, heads, decided).leads(earlier, later)
                && !unhindered.leads(write, earlier)
                && !unhindered.leads(later, write);
    }
}
