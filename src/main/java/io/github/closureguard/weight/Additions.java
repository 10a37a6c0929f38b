package io.github.closureguard.weight;

import io.github.closureguard.calls.FieldAccesses;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.ReachingStores;
import io.github.closureguard.pointsto.Use;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How the calls on one mutable collection change its length. */
final class Additions {
    private final PointsToSolver solver;
    private final Lengths lengths;
    private final AbstractObject collection;
    private final Set<Object> keys = new HashSet<>();

    Additions(PointsToSolver solver, Lengths lengths, AbstractObject collection) {
        this.solver = solver;
        this.lengths = lengths;
        this.collection = collection;
    }

    /** The length at a point, given the length with which it is made. */
    Count apply(Count initial, ProgramPoint made, ProgramPoint at) {
        if (initial.most() == Count.ENDLESS && initial.least() == 0 && !collection.isExact()) {
            return initial;
        }
        List<Use> uses = solver.uses(collection.undoubted);
        List<ProgramPoint> clearings =
                uses.stream().filter(this::clears).map(Use::at).toList();
        ReachingStores order = new ReachingStores(solver, clearings);
        Count count = clearings.isEmpty() || made.context().root != at.context().root || order.leads(made, at)
                ? initial
                : Count.ZERO;
        boolean distinct = count.most() == 0;
        boolean changed = false;
        boolean shrinks = false;
        for (Use use : uses) {
            Effect change = solver.contents.change(collection, use);
            if (use.kind() != Use.Kind.CALL
                    || isCountedWhenMade(use)
                    || use.at().equals(at)) {
                continue;
            }
            Count each = change == null ? byUnknownCode(use) : added(use, change);
            boolean removes = change != null && change.kind() != Effect.Kind.CHANGES;
            // What an object's constructor does comes before all that is seen of the object.
            boolean atBirth = use.context().root != at.context().root;
            if ((each.most() > 0 || removes) && (atBirth || order.leads(use.at(), at))) {
                Count times = lengths.repetitions.between(made, use.at(), at);
                distinct &= each.isExact() && each.least() == 1 && hasNewKey(use, times);
                count = count.plus(each.times(times));
                changed = true;
                shrinks |= removes;
            }
        }
        if (solver.budget.isEmpty()) {
            return Count.UNKNOWN;
        }
        boolean keyed = lengths.dropsDuplicates(collection.type());
        return shrinks ? count.downTo(0) : changed ? count.withDistinct(distinct && keyed) : count;
    }

    /** Whether a method other than a constructor may add to the collection in a field, directly or through a getter. */
    static boolean areMadeOutsideConstructors(Program program, FieldInfo field) {
        List<Site> reads = new ArrayList<>();
        for (Site read : program.accesses.reads(field)) {
            MethodInfo method = read.body().method;
            if (read.body().isAccessor()) {
                for (MethodInfo caller : program.callers.callingMethods(method)) {
                    reads.addAll(program.bodies.find(caller, Instruction.Kind.CALL, method.name));
                }
            } else {
                reads.add(read);
            }
        }
        return reads.stream()
                .anyMatch(read ->
                        !FieldAccesses.initializes(read.body().method) && isAddedTo(program, read.instruction(), true));
    }

    private static boolean isAddedTo(Program program, Instruction value, boolean throughCast) {
        for (Instruction user : value.users()) {
            if (user.kind == Instruction.Kind.CAST
                    ? throughCast && isAddedTo(program, user, false)
                    : user.kind == Instruction.Kind.CALL
                            && ((user.takes(value, 0)
                                            && program.linker.model(user).is(Keyword.ADDS))
                                    || !program.libraries.isLibrary(user.owner()))) {
                return true;
            }
        }
        return false;
    }

    private boolean clears(Use use) {
        Effect change = solver.contents.change(collection, use);
        return change != null && change.kind() == Effect.Kind.CLEARS;
    }

    private boolean isCountedWhenMade(Use use) {
        return use.instruction().name().equals(MethodInfo.CONSTRUCTOR)
                && Lengths.model(solver.program, use.instruction()) != null;
    }

    private Count added(Use use, Effect change) {
        Count modelled = lengths.byModel(use.at());
        if (modelled != null) {
            return modelled;
        } else if (change.slots().containsKey(Effect.COPIES)) {
            return lengths.ofOperand(use.at(), use.instruction().operandCount() - 1);
        }
        return change.slots().keySet().stream().anyMatch(Effect::isContent) ? Count.ONE : Count.ZERO;
    }

    /** A language's own library changes a collection only where the models say so. Other code may fill it. */
    private Count byUnknownCode(Use use) {
        Program program = solver.program;
        Instruction call = use.instruction();
        boolean mayAdd = use.isOnReceiver()
                && call.type().equals("void")
                && !program.linker.model(call).is(Keyword.RUNS);
        boolean fills = mayAdd
                ? Lengths.model(program, call) != null
                : !use.isOnReceiver() && !program.libraries.isLibrary(call.owner());
        return fills ? Count.UNKNOWN : Count.ZERO;
    }

    /** Whether an addition uses a constant that no other does, or is the only one and uses its loop's counter. */
    private boolean hasNewKey(Use use, Count times) {
        List<AbstractObject> given =
                use.instruction().operandCount() < 2 ? List.of() : solver.operand(use.context(), use.instruction(), 1);
        ProgramPoint key = given.size() == 1 ? given.getFirst().origin : null;
        if (key == null || keys.contains(this)) {
            return false;
        } else if (times.most() > 1) {
            return keys.isEmpty() && keys.add(this) && lengths.repetitions.distinctBoxes(key) == times.most();
        }
        Instruction made = key.instruction();
        return made.kind == Instruction.Kind.CONSTANT && keys.add(made.constant());
    }
}
