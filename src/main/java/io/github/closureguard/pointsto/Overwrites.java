package io.github.closureguard.pointsto;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether what one write put into an object's field is still there at a later point, and how sure that is. */
final class Overwrites {
    private final PointsToSolver solver;
    private final AbstractObject holder;
    private final FieldInfo field;
    private final List<ProgramPoint> writes;

    /** The search that found the writes; null if only constructors set the field. */
    private final @Nullable UseQuery query;

    private @Nullable ReachingStores stores;

    Overwrites(
            PointsToSolver solver,
            AbstractObject holder,
            FieldInfo field,
            List<ProgramPoint> writes,
            @Nullable UseQuery query) {
        this.solver = solver;
        this.holder = holder;
        this.field = field;
        this.writes = writes;
        this.query = query;
    }

    /** Most fields have one write in a constructor, and never need this. */
    private ReachingStores pastNoWrite() {
        if (stores == null) {
            stores = new ReachingStores(solver, writes).forOne(holder);
        }
        return stores;
    }

    /** Whether the point can be reached with none of the writes on the way. */
    boolean mayAllBeSkipped(ProgramPoint at) {
        return pastNoWrite().isReachable(at);
    }

    /** The writes whose values may still be there at a point. */
    List<ProgramPoint> reaching(ProgramPoint at) {
        List<ProgramPoint> reaching = new ArrayList<>(writes);
        if (query != null || writes.size() > 1) {
            reaching.removeIf(write -> !pastNoWrite().leads(write, at));
        }
        return reaching;
    }

    /** For one of the {@link #reaching} writes: the doubts about its value's being there; null if it is not. */
    @Nullable
    Doubts between(ProgramPoint write, AbstractObject value, ProgramPoint at, List<ProgramPoint> reaching) {
        Doubts doubts =
                write.context().guessesApartFrom(at.context()) > 0 ? Doubts.of(Doubt.Kind.GUESSED_CALL) : Doubts.NONE;
        if (query == null || value.kind == AbstractObject.Kind.NULL || solver.program.types.isSettled(value.type())) {
            return doubts;
        }
        List<ProgramPoint> later = new ArrayList<>();
        for (ProgramPoint other : reaching) {
            if (other.instruction() == write.instruction()
                    && (other.context() == write.context() || !isSetter(write.site()))) {
                continue;
            }
            if (!solver.spend(other.instruction())) {
                return doubts.and(Doubts.of(Doubt.Kind.CUT_SHORT));
            } else if (pastNoWrite().leads(write, other)) {
                later.add(other);
            }
        }
        Map<Context, Map<Instruction, Boolean>> decided =
                later.isEmpty() ? Map.of() : decisionsWhileHolding(query, value, write, later);
        if (!decided.isEmpty()
                && !new ReachingStores(solver, writes, decided).forOne(holder).leads(write, at)) {
            return null;
        }
        for (ProgramPoint other : later) {
            ElementLoop loop = ElementLoop.of(solver, holder, other, decided);
            if (loop != null && loop.hides(write, at)) {
                return null;
            } else if (loop != null ? loop.isUncertain() : mayRunUnseen(other, write, at)) {
                doubts = doubts.and(overwrittenBy(other.site()));
            }
        }
        if (!later.isEmpty() && solver.budget.reached() != null) {
            // Whether a later write hides this one was decided from answers that may be incomplete.
            doubts = doubts.and(Doubts.of(Doubt.Kind.CUT_SHORT));
        }
        if (!mayBeUndone(write)) {
            return doubts;
        }
        doubts = doubts.and(query.doubtsBetween(pastNoWrite(), write, at, field.name));
        return query.hasLostSight() && !at.context().onWorker && !doubts.has(Doubt.Kind.MAY_BE_OVERWRITTEN)
                ? doubts.and(undoneByUnknownAlias(write, at))
                : doubts;
    }

    /** The object has names that were not followed, so any write on the way, or call that leads to one, may reach it. */
    private Doubts undoneByUnknownAlias(ProgramPoint write, ProgramPoint at) {
        Set<MethodInfo> leading = solver.program.accesses.leadingToUndoing(field);
        for (ProgramPoint point = at; point != null; point = point.caller()) {
            for (Instruction other : leading.contains(point.context().method())
                    ? point.context().body.instructions
                    : List.<Instruction>of()) {
                MethodInfo callee = other.kind == Instruction.Kind.CALL && other != point.instruction()
                        ? solver.program.linker.named(other)
                        : null;
                ProgramPoint between = new ProgramPoint(point.context(), other);
                if (((callee != null && leading.contains(callee)) || undoesOnUnknownHolder(between))
                        && !isAbove(write, between)
                        && pastNoWrite().leads(write, between)
                        && pastNoWrite().leads(between, at)) {
                    return overwrittenBy(between.site());
                }
            }
        }
        return Doubts.NONE;
    }

    /** As {@code a.b.c.d.e.f.valve = null} does, whose path is too long to be followed. */
    private boolean undoesOnUnknownHolder(ProgramPoint point) {
        Instruction store = point.instruction();
        return store.kind == Instruction.Kind.PUT_FIELD
                && solver.program.linker.field(store) == field
                && !writes.contains(point)
                && solver.program.accesses.undoes(point.site(), field)
                && solver.operand(point.context(), store, 0).stream()
                        .anyMatch(other -> !other.isExact() || other.identity == holder.identity);
    }

    private static boolean isAbove(ProgramPoint inner, ProgramPoint call) {
        for (ProgramPoint point = inner; point != null; point = point.caller()) {
            if (point.equals(call)) {
                return true;
            }
        }
        return false;
    }

    private Doubts overwrittenBy(Site site) {
        return Doubts.of(Doubt.Kind.MAY_BE_OVERWRITTEN, field.name, site);
    }

    /** Whether a write is sure to happen once a guessed target or a library's callback runs, which is not followed. */
    private boolean mayRunUnseen(ProgramPoint other, ProgramPoint write, ProgramPoint at) {
        ReachingStores avoiding = new ReachingStores(solver, List.of(other));
        Context context = other.context();
        for (; context.parent != null && !avoiding.canReturn(context); context = context.parent) {
            if (at.context().isWithin(context) || write.context().isWithin(context)) {
                return false;
            } else if (context.isGuess() || context.entry == Context.Entry.CALLBACK) {
                return true;
            }
        }
        return false;
    }

    /** The tests of the field, as in {@code if (valve != null) valve = null}, and those that guard the later writes. */
    private Map<Context, Map<Instruction, Boolean>> decisionsWhileHolding(
            UseQuery found, AbstractObject value, ProgramPoint write, List<ProgramPoint> later) {
        Map<Context, Map<Instruction, Boolean>> decided = new HashMap<>();
        for (Use use : found.uses()) {
            if (use.kind() == Use.Kind.READ && solver.program.linker.field(use.instruction()) == field) {
                ProgramPoint read = use.pastAccessor();
                Map<Instruction, Boolean> jumps = new HashMap<>(2);
                solver.tests.decide(read.instruction(), value, jumps);
                add(
                        decided,
                        read.context(),
                        !jumps.isEmpty() && pastNoWrite().leads(write, use.at()) ? jumps : Map.of());
            }
        }
        for (ProgramPoint point = write; point != null; point = point.caller()) {
            add(
                    decided,
                    point.context(),
                    solver.program.conditions.impliedBy(point.context().body, point.instruction()));
        }
        for (ProgramPoint other : later) {
            for (ProgramPoint point = other;
                    point != null;
                    point = write.context().isWithin(point.context()) ? null : point.caller()) {
                for (Instruction branch :
                        point.context().body.guardsOf(point.instruction()).keySet()) {
                    Boolean jumps = solver.tests.jumpsOnFlag(new ProgramPoint(point.context(), branch));
                    add(decided, point.context(), jumps == null ? Map.of() : Map.of(branch, jumps));
                }
            }
        }
        return decided;
    }

    private static void add(
            Map<Context, Map<Instruction, Boolean>> decided, Context context, Map<Instruction, Boolean> jumps) {
        if (!jumps.isEmpty()) {
            decided.computeIfAbsent(context, _ -> new HashMap<>()).putAll(jumps);
        }
    }

    /** Whether any code could put something harmless in the place of what this write stores. */
    private boolean mayBeUndone(ProgramPoint write) {
        for (Site other : solver.program.accesses.writes(field)) {
            if ((other.instruction() != write.instruction() || isSetter(other))
                    && solver.program.accesses.undoes(other, field)) {
                return true;
            }
        }
        return !field.owner.checked && !field.isPrivate();
    }

    static boolean isSetter(Site write) {
        Instruction value = write.instruction().onlyMaker(write.instruction().operandCount() - 1);
        return value != null && value.kind == Instruction.Kind.PARAMETER;
    }
}
