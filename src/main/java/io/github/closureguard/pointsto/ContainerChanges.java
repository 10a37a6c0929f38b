package io.github.closureguard.pointsto;

import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.Lists;
import io.github.closureguard.classes.Types;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Keyword;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is put into one array or container, taken out of it and overwritten, up to a point. */
final class ContainerChanges {
    private final PointsToSolver solver;
    private final AbstractObject container;
    private final UseQuery query;
    private final List<ProgramPoint> clearings = new ArrayList<>();
    private final List<Use> removals = new ArrayList<>();
    private final List<Use> additions = new ArrayList<>();

    ContainerChanges(PointsToSolver solver, AbstractObject container) {
        this.solver = solver;
        this.container = container;
        query = solver.queries.changesOf(container);
        for (Use use : query.uses()) {
            Effect change = solver.contents.change(container, use);
            if (use.kind() == Use.Kind.WRITE
                    ? use.instruction().kind == Instruction.Kind.STORE_ELEMENT
                    : change != null && !change.slots().isEmpty()) {
                additions.add(use);
            } else if (change != null && change.kind() == Effect.Kind.CLEARS) {
                clearings.add(use.at());
            } else if (change != null && change.kind() == Effect.Kind.REMOVES) {
                removals.add(use);
            }
        }
    }

    /** The content at a point, given what the container starts with. */
    List<StoredValue> apply(List<StoredValue> initial, ProgramPoint at) {
        ReachingStores uncleared = new ReachingStores(solver, clearings).forOne(container);
        List<StoredValue> held = new ArrayList<>();
        if (clearings.isEmpty() || container.origin == null || uncleared.leads(container.origin, at)) {
            held.addAll(initial);
        }
        Map<Object, List<ProgramPoint>> putsByKey = new HashMap<>();
        for (Use addition : additions) {
            if (uncleared.leads(addition.at(), at)) {
                int known = held.size();
                add(addition, held);
                Object key = overwrittenKey(addition);
                if (key != null) {
                    Lists.in(putsByKey, key).add(addition.at());
                }
                if (addition.context().guessesApartFrom(at.context()) > 0) {
                    held.subList(known, held.size())
                            .replaceAll(stored -> stored.doubted(Doubts.of(Doubt.Kind.GUESSED_CALL)));
                }
            }
        }
        held.removeIf(stored -> isOverwritten(stored, putsByKey, at));
        for (Use removal : removals) {
            if (uncleared.leads(removal.at(), at) && !takeOut(removal, at, held)) {
                doubtThoseBefore(removal.at(), held);
            }
        }
        held.replaceAll(stored -> stored.putAt() == null
                ? stored
                : stored.doubted(query.doubtsBetween(uncleared, stored.putAt(), at, stored.slot())));
        if (query.isCutShort()) {
            held.add(new StoredValue(Effect.ELEMENT, solver.gap(), null));
        }
        return held;
    }

    private void add(Use addition, List<StoredValue> held) {
        Effect change = solver.contents.change(container, addition);
        if (change != null) {
            solver.contents.fill(addition.at(), container, change, held);
            return;
        }
        PointsTo index = solver.operand(addition.context(), addition.instruction(), 1);
        String elementType = Types.isArray(container.type()) ? Types.elementOf(container.type()) : Types.OBJECT;
        for (AbstractObject element : solver.narrowing.apply(
                solver.operand(addition.context(), addition.instruction(), 2), GenericType.raw(elementType))) {
            held.add(new StoredValue(Effect.ELEMENT, element, addition.at(), index));
        }
    }

    /** The constant under which an addition replaces whatever is there, as {@code put} does; else null. */
    private @Nullable Object overwrittenKey(Use addition) {
        Instruction instruction = addition.instruction();
        boolean replaces = instruction.kind == Instruction.Kind.STORE_ELEMENT
                || solver.program.linker.model(instruction).is(Keyword.REPLACES);
        return !replaces
                ? null
                : instruction.operandCount() < 3
                        ? ""
                        : LookUps.constant(solver.operand(addition.context(), instruction, 1));
    }

    private boolean isOverwritten(StoredValue stored, Map<Object, List<ProgramPoint>> putsByKey, ProgramPoint at) {
        ProgramPoint put = stored.putAt();
        // A holder of one value, such as an AtomicReference, has no keys.
        List<ProgramPoint> rivals = putsByKey.get(stored.key().isEmpty() ? "" : LookUps.constant(stored.key()));
        return put != null
                && rivals != null
                && (rivals.size() > 1 || !rivals.getFirst().equals(put))
                && !new ReachingStores(solver, rivals).leads(put, at);
    }

    /** Drops what a removal names, as in {@code jobs.remove(local)} or {@code map.remove("v")}, and tells whether it did. */
    private boolean takeOut(Use removal, ProgramPoint at, List<StoredValue> held) {
        PointsTo named = removal.instruction().descriptor().startsWith("(L" + Types.OBJECT + ";)")
                ? solver.operand(removal.context(), removal.instruction(), 1)
                : PointsTo.NOTHING;
        Object key = LookUps.constant(named);
        ReachingStores avoiding = new ReachingStores(solver, List.of(removal.at()));
        boolean allKeyed = key != null;
        for (int i = 0; named.size() == 1 && i < held.size(); i++) {
            StoredValue stored = held.get(i);
            Object own = LookUps.constant(stored.key());
            allKeyed &= own != null || stored.slot().equals(Effect.KEY);
            boolean isNamed = stored.slot().equals(Effect.ELEMENT)
                    ? stored.value().identity == named.getFirst().identity
                    : own != null && own.equals(key);
            if (isNamed && stored.putAt() != null && !avoiding.leads(stored.putAt(), at)) {
                held.remove(i);
                return true;
            }
        }
        return named.size() == 1 && allKeyed;
    }

    /** The one object that was put in, or the one that differs from the rest, may be the very one that is taken out. */
    private void doubtThoseBefore(ProgramPoint removal, List<StoredValue> held) {
        ReachingStores unhindered = new ReachingStores(solver, List.of());
        for (String slot : List.of(Effect.ELEMENT, Effect.KEY, Effect.VALUE)) {
            List<AbstractObject> values = Contents.values(held, slot, List.of());
            if (values.size() == 1 || !LookUps.areAlike(values)) {
                held.replaceAll(stored -> stored.slot().equals(slot)
                                && (stored.putAt() == null || unhindered.leads(stored.putAt(), removal))
                        ? stored.doubted(Doubts.of(Doubt.Kind.ONE_CHOICE))
                        : stored);
            }
        }
    }
}
