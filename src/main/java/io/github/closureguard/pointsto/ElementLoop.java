package io.github.closureguard.pointsto;

import io.github.closureguard.classes.Types;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Keyword;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A write to each element of a container, by a loop or a library's callback. The code has a way round such a write, but
 * only for an empty container, and the object that is asked about is in it.
 */
final class ElementLoop {
    private final ProgramPoint write;
    /** Its obstacle is the loop's test for more elements, or the call that takes the callback. */
    private final ReachingStores avoiding;

    private ElementLoop(ProgramPoint write, List<ProgramPoint> obstacles) {
        this.write = write;
        avoiding = new ReachingStores(obstacles);
    }

    /** Those of the writes of one object's field that may hide another. */
    static List<ElementLoop> among(PointsToSolver solver, AbstractObject object, List<ProgramPoint> writes) {
        List<ElementLoop> loops = new ArrayList<>(0);
        for (ProgramPoint write : writes.size() > 1 ? writes : List.<ProgramPoint>of()) {
            ElementLoop loop = of(solver, object, write);
            if (loop != null) {
                loops.add(loop);
            }
        }
        return loops;
    }

    /** Whether one of them runs, whole, on every way from a write to a later point. */
    static boolean anyHides(List<ElementLoop> loops, ProgramPoint earlier, ProgramPoint later) {
        for (ElementLoop loop : loops) {
            if (loop.hides(earlier, later)) {
                return true;
            }
        }
        return false;
    }

    /** Null unless every element gets the write, and the object is one of them. */
    private static @Nullable ElementLoop of(PointsToSolver solver, AbstractObject object, ProgramPoint write) {
        ProgramPoint element = receiverOf(write);
        if (element == null) {
            return null;
        }
        Context context = element.context();
        Instruction maker = element.instruction();
        if (maker.kind == Instruction.Kind.PARAMETER
                && context.entry == Context.Entry.CALLBACK
                && context.parent != null) {
            ProgramPoint call = new ProgramPoint(context.parent, context.site);
            return goesThrough(solver, call, object) && !new ReachingStores(List.of(write)).canReturn(context)
                    ? new ElementLoop(write, List.of(call))
                    : null;
        }
        if (!maker.hasReceiver()
                || maker.operand(0).size() != 1
                || !goesThrough(solver, new ProgramPoint(context, maker.maker(0)), object)
                || new ReachingStores(List.of(write)).leads(element, element)) {
            return null;
        }
        List<ProgramPoint> testsForMore = new ArrayList<>();
        for (Instruction user : maker.maker(0).users()) {
            if (user.type().equals("boolean")) {
                testsForMore.add(new ProgramPoint(context, user));
            }
        }
        ElementLoop loop = new ElementLoop(write, testsForMore);
        boolean mayBreak = loop.avoiding.leads(element, new ProgramPoint(context, context.body.exit));
        return mayBreak ? null : loop;
    }

    /** Whether the call goes through all of one container, which has the object in it. */
    private static boolean goesThrough(PointsToSolver solver, ProgramPoint call, AbstractObject object) {
        if (!call.instruction().hasReceiver()
                || !solver.program.linker.model(call.instruction()).is(Keyword.VISITS)) {
            return false;
        }
        List<AbstractObject> containers = solver.operand(call.context(), call.instruction(), 0);
        if (containers.size() != 1 || mayBePartOfAnother(solver, containers.get(0))) {
            return false;
        }
        for (AbstractObject element : solver.contents.slot(containers, Effect.ELEMENT, call)) {
            if (element.identity == object.identity) {
                return true;
            }
        }
        return false;
    }

    /** The models let what {@code filter} or {@code subList} yields hold all that the original does. */
    private static boolean mayBePartOfAnother(PointsToSolver solver, AbstractObject container) {
        Instruction made = container.kind == AbstractObject.Kind.MODELLED && container.origin != null
                ? container.origin.instruction()
                : null;
        return made != null
                && made.operandCount() > 0
                && (container.holder != null
                        ? container.holder.kind != AbstractObject.Kind.SINGLETON
                        : !Types.isArray(made.maker(0).type())
                                && solver.program.models.is(made.maker(0).type(), Keyword.CONTAINER));
    }

    /** Where the object that is written to comes into sight, before casts and calls of setters. */
    private static @Nullable ProgramPoint receiverOf(ProgramPoint write) {
        Context context = write.context();
        List<Instruction> makers = write.instruction().operand(0);
        while (makers.size() == 1) {
            Instruction maker = makers.get(0);
            if (maker.kind == Instruction.Kind.CAST) {
                makers = maker.operand(0);
            } else if (maker.kind == Instruction.Kind.PARAMETER
                    && context.entry == Context.Entry.CALL
                    && context.parent != null) {
                makers = context.site.operand(maker.position());
                context = context.parent;
            } else {
                return new ProgramPoint(context, maker);
            }
        }
        return null;
    }

    private boolean hides(ProgramPoint earlier, ProgramPoint later) {
        return !earlier.equals(write)
                && !avoiding.leads(earlier, later)
                && !ReachingStores.UNHINDERED.leads(write, earlier)
                && !ReachingStores.UNHINDERED.leads(later, write);
    }
}
