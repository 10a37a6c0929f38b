package io.github.closureguard.pointsto;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Models;
import io.github.closureguard.models.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What arrays and library containers hold: from what is put in, by the models, and from generic signatures. */
public final class Contents {
    final ModelSources sources;
    private final PointsToSolver solver;

    private final Map<AbstractObject, Map<ProgramPoint, Content>> contents = new HashMap<>();

    private final Map<AbstractObject, List<StoredValue>> unknown = new HashMap<>();

    Contents(PointsToSolver solver) {
        this.solver = solver;
        sources = new ModelSources(solver);
    }

    void forget() {
        unknown.keySet().removeIf(AbstractObject::isPassing);
        contents.keySet().removeIf(AbstractObject::isPassing);
    }

    /** What one container holds at one point. It may depend on itself, as in {@code list = list.map(f)}. */
    private final class Content extends FixedPoint.Question {
        private final AbstractObject container;
        private final ProgramPoint at;
        private List<StoredValue> held = List.of();

        Content(AbstractObject container, ProgramPoint at) {
            this.container = container;
            this.at = at;
        }

        @Override
        boolean evaluate(boolean onlyGrow) {
            int known = held.size();
            if (solver.spend(container.origin == null ? at.instruction() : container.origin.instruction())) {
                List<StoredValue> found = compute(container, at);
                found.addAll(onlyGrow ? held : List.of());
                held = distinct(found);
                solver.charge(held.size());
            } else {
                giveUp();
            }
            return held.size() != known;
        }

        @Override
        void giveUp() {
            held = new ArrayList<>(held);
            held.replaceAll(stored -> stored.doubted(Doubts.of(Doubt.Kind.CUT_SHORT)));
            held.add(new StoredValue(Effect.ELEMENT, solver.gap(), null));
        }
    }

    private static List<StoredValue> distinct(List<StoredValue> held) {
        if (held.size() < 2) {
            return held;
        }
        Map<List<Object>, StoredValue> surest = new LinkedHashMap<>();
        for (StoredValue stored : held) {
            List<Object> key = Arrays.asList(stored.slot(), stored.value().undoubted, LookUps.constant(stored.key()));
            StoredValue known = surest.get(key);
            if (known == null || stored.value().doubts.areFewerThan(known.value().doubts)) {
                surest.put(key, stored);
            }
        }
        return new ArrayList<>(surest.values());
    }

    /** All that the object holds at a point, in any slot. */
    public List<StoredValue> of(AbstractObject container, ProgramPoint at) {
        String type = container.type();
        boolean holds = Types.isArray(type)
                ? !solver.program.types.isSettled(Types.elementOf(type))
                : container.effect != null || solver.program.models.is(type, Keyword.CONTAINER) || isSafeHolder(type);
        if (!holds || container.kind == AbstractObject.Kind.NULL) {
            return List.of();
        }
        Content content = contents.computeIfAbsent(container, unknownContainer -> new HashMap<>(2))
                .computeIfAbsent(standingFor(at, container), point -> new Content(container, point));
        solver.fixedPoint.answer(content);
        return content.held;
    }

    /** One point for all at which the container holds the same as at this one. */
    private ProgramPoint standingFor(ProgramPoint at, AbstractObject container) {
        if (container.origin != null && !isMutable(container)) {
            return container.origin;
        }
        return at.context().isInBirth() ? at : Objects.requireNonNullElse(container.timeOfExemplar(), at);
    }

    private boolean isSafeHolder(String type) {
        return solver.program.models.isSafe(type) && solver.program.models.speaksOf(type, Keyword.ADDS);
    }

    private boolean isMutable(AbstractObject container) {
        return container.kind != AbstractObject.Kind.SINGLETON
                && (Types.isArray(container.type()) || solver.program.models.speaksOf(container.type(), Keyword.ADDS));
    }

    private List<StoredValue> compute(AbstractObject container, ProgramPoint at) {
        List<StoredValue> held = new ArrayList<>();
        ProgramPoint origin = container.origin;
        if (container.effect != null && origin != null) {
            fill(origin, container.holder, container.effect, held);
            sharpen(container, held);
        } else if (container.kind == AbstractObject.Kind.UNTRACED && !isSafeHolder(container.type())) {
            held.addAll(unknown.computeIfAbsent(container, this::byDeclaration));
        }
        return isMutable(container) ? new ContainerChanges(solver, container).apply(held, at) : held;
    }

    /** How this use changes the object, by the models; null if it does not. */
    public @Nullable Effect change(AbstractObject container, Use use) {
        if (use.kind() != Use.Kind.CALL || use.operand() != 0) {
            return null;
        }
        Instruction call = use.instruction();
        return (call.dispatches() ? solver.calls.model(container, call) : solver.program.linker.model(call)).change();
    }

    /** Adds what a modelled call puts into its receiver or its result. */
    void fill(ProgramPoint call, @Nullable AbstractObject receiver, Effect effect, List<StoredValue> held) {
        List<Source> keys = effect.slots().getOrDefault(Effect.KEY, List.of());
        for (Map.Entry<String, List<Source>> slot : effect.slots().entrySet()) {
            List<Source> given = slot.getValue();
            for (int i = 0; i < given.size(); i++) {
                boolean keyed = slot.getKey().equals(Effect.VALUE) && keys.size() == given.size();
                List<AbstractObject> key = keyed ? sources.evaluate(call, receiver, keys.subList(i, i + 1)) : List.of();
                for (AbstractObject value : sources.evaluate(call, receiver, given.subList(i, i + 1))) {
                    if (slot.getKey().equals(Effect.COPIES)) {
                        copy(value, call, held);
                    } else {
                        held.add(new StoredValue(slot.getKey(), value, call, key));
                    }
                }
            }
        }
    }

    private void copy(AbstractObject container, ProgramPoint at, List<StoredValue> into) {
        for (StoredValue copied : withFields(container, at)) {
            if (Effect.isContent(copied.slot())) {
                into.add(copied);
            }
        }
    }

    /** Gives an element whose type was lost on the way the type that its container declares. */
    private void sharpen(AbstractObject container, List<StoredValue> held) {
        List<GenericType> arguments = container.declared.arguments();
        for (int i = 0; i < held.size() && arguments.size() == 1; i++) {
            StoredValue element = held.get(i);
            if (element.slot().equals(Effect.ELEMENT)
                    && element.value().type().equals(Types.OBJECT)
                    && !element.value().isExact()) {
                held.set(i, new StoredValue(element.slot(), element.value().as(arguments.getFirst()), element.putAt()));
            }
        }
    }

    private List<StoredValue> byDeclaration(AbstractObject container) {
        List<GenericType> arguments = container.declared.arguments();
        if (Types.isArray(container.type())) {
            arguments = List.of(new GenericType(Types.elementOf(container.type()), arguments));
        } else if (isFreshFromLibrary(container)) {
            return List.of();
        } else if (arguments.isEmpty()) {
            arguments = List.of(GenericType.raw(Types.OBJECT));
        }
        ClassInfo type = solver.program.hierarchy.find(container.type());
        List<StoredValue> held = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            AbstractObject element = new AbstractObject(AbstractObject.Kind.UNTRACED, arguments.get(i), null);
            element.holder = container;
            element.openIn = container.openIn;
            String tupleField = "_" + (i + 1);
            String slot = arguments.size() != 2 ? Effect.ELEMENT : i == 0 ? Effect.KEY : Effect.VALUE;
            held.add(
                    new StoredValue(type != null && type.field(tupleField) != null ? tupleField : slot, element, null));
        }
        return List.copyOf(held);
    }

    /** A library's factory may well make an empty container, whatever that is declared to hold. */
    private boolean isFreshFromLibrary(AbstractObject container) {
        Instruction made = container.origin == null ? null : container.origin.instruction();
        return made != null
                && made.kind == Instruction.Kind.CALL
                && (!made.hasReceiver() || Synthetics.isObjectClass(made.owner()))
                && solver.program.libraries.isLibrary(made.owner());
    }

    /** Also what a traced option or tuple has in its fields, since a library's bytecode put it there. */
    private List<StoredValue> withFields(AbstractObject container, ProgramPoint at) {
        List<StoredValue> held = new ArrayList<>(of(container.undoubted, at));
        Program program = solver.program;
        Models.Listing listing =
                container.kind == AbstractObject.Kind.ALLOCATED ? program.models.listing(container.type()) : null;
        if (listing != null && listing.keyword() == Keyword.CONTAINER && !program.models.isOpaque(listing.type())) {
            for (ClassInfo layer : program.hierarchy.superclasses(container.type())) {
                if (program.libraries.isLibrary(layer) && !program.libraries.isOpaque(layer)) {
                    addFields(container.undoubted, layer, at, held);
                }
            }
        }
        if (!container.doubts.isEmpty()) {
            held.replaceAll(stored -> stored.doubted(container.doubts));
        }
        return held;
    }

    private void addFields(AbstractObject container, ClassInfo layer, ProgramPoint at, List<StoredValue> held) {
        List<FieldInfo> fields = new ArrayList<>(layer.fields());
        fields.removeIf(FieldInfo::isStatic);
        for (FieldInfo field : fields) {
            for (StoredValue stored : solver.heap.field(container, field, at)) {
                held.add(new StoredValue(
                        fields.size() > 1 ? field.name : Effect.ELEMENT, stored.value(), stored.putAt()));
            }
        }
    }

    static List<AbstractObject> values(List<StoredValue> content, String slot, List<AbstractObject> key) {
        List<AbstractObject> values = new ArrayList<>();
        for (StoredValue held : content) {
            if ((held.slot().equals(slot) && !LookUps.differ(held.key(), key))
                    || held.value().isGap()) {
                values.add(held.value());
            }
        }
        return values;
    }

    /** What one of a model's {@linkplain Source steps} leads to from these objects. */
    public PointsTo step(PointsTo values, String step, ProgramPoint at) {
        return sources.step(at, values, step);
    }

    /** What the containers hold in one slot. */
    public PointsTo slot(List<AbstractObject> containers, String slot, ProgramPoint at) {
        return slot(containers, slot, List.of(), at);
    }

    /** The same, but for what is put under a constant that differs from this key. */
    PointsTo slot(List<AbstractObject> containers, String slot, List<AbstractObject> key, ProgramPoint at) {
        PointsTo.Join values = new PointsTo.Join();
        for (AbstractObject container : containers) {
            values.addAll(container.isGap() ? List.of(solver.gap()) : values(withFields(container, at), slot, key));
            if (container.openIn != null && container.kind != AbstractObject.Kind.UNTRACED) {
                // Callers that are out of sight may have added more.
                values.add(unknown.computeIfAbsent(container.undoubted, this::addedByCallers)
                        .getFirst()
                        .value());
            }
        }
        return values.result();
    }

    private List<StoredValue> addedByCallers(AbstractObject container) {
        AbstractObject element = solver.assumed(Types.OBJECT);
        element.openIn = container.openIn;
        element.holder = container;
        return List.of(new StoredValue(Effect.ELEMENT, element, null));
    }

    /** What a library call works on: its receiver, or for an extension method its first argument. */
    PointsTo containersAt(ProgramPoint call) {
        Instruction instruction = call.instruction();
        boolean extension = instruction.hasReceiver()
                && Synthetics.isObjectClass(instruction.owner())
                && instruction.operandCount() > 2;
        return solver.operand(call.context(), instruction, extension ? 1 : 0);
    }

    /** What a library call may pass to a function: the content of what it works on. */
    PointsTo givenToCallback(ProgramPoint call) {
        PointsTo containers = containersAt(call);
        PointsTo.Join given = new PointsTo.Join();
        for (String slot : List.of(Effect.ELEMENT, Effect.KEY, Effect.VALUE)) {
            given.addAll(slot(containers, slot, call));
        }
        List<AbstractObject> maps = new ArrayList<>(containers);
        maps.removeIf(map -> map.kind == AbstractObject.Kind.UNTRACED
                || solver.program.models.about(map.type(), Keyword.PAIRS) == null
                || slot(List.of(map), Effect.VALUE, call).isEmpty());
        given.addAll(sources.pairs(call, maps));
        return given.result();
    }
}
