package io.github.closureguard.pointsto;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Models;
import io.github.closureguard.models.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** What arrays and library containers hold: from what is put in, by the models, and from generic signatures. */
public final class Contents {
    private final PointsToSolver solver;
    private final Set<AbstractObject> asked = new HashSet<>();
    private final Map<AbstractObject, List<StoredValue>> unknown = new HashMap<>();

    Contents(PointsToSolver solver) {
        this.solver = solver;
    }

    void forget() {
        unknown.clear();
    }

    /** All that the object holds at a point, in any slot. */
    public List<StoredValue> of(AbstractObject container, ProgramPoint at) {
        String type = container.type();
        boolean array = Types.isArray(type);
        boolean holds = array
                ? !solver.program.types.isSettled(Types.elementOf(type))
                : container.effect != null || solver.program.models.is(type, Keyword.CONTAINER);
        if (!holds || container.kind == AbstractObject.Kind.NULL || !solver.budget.spend() || !asked.add(container)) {
            return List.of();
        }
        List<StoredValue> held = new ArrayList<>();
        ProgramPoint origin = container.origin;
        if (container.effect != null && origin != null) {
            fill(origin, container.holder, container.effect, held);
            sharpen(container, held);
        } else if (container.kind == AbstractObject.Kind.UNTRACED) {
            held.addAll(unknown.computeIfAbsent(container, this::byDeclaration));
        }
        if (container.kind != AbstractObject.Kind.SINGLETON && solver.maySearch(container, null)) {
            addPutIn(container, at, held);
        }
        asked.remove(container);
        return held;
    }

    private void addPutIn(AbstractObject container, ProgramPoint at, List<StoredValue> held) {
        List<Use> uses = List.copyOf(solver.uses(container));
        List<ProgramPoint> clearings = new ArrayList<>();
        for (Use use : uses) {
            Effect change = change(container, use);
            if (change != null && change.kind() == Effect.Kind.CLEARS) {
                clearings.add(use.at());
            }
        }
        ReachingStores stores = ReachingStores.of(container, clearings);
        boolean thinned = false;
        for (Use use : uses) {
            Effect change = change(container, use);
            if (use.kind() == Use.Kind.WRITE
                    && use.instruction().kind == Instruction.Kind.STORE_ELEMENT
                    && stores.leads(use.at(), at)) {
                for (AbstractObject element : solver.operand(use.context(), use.instruction(), 2)) {
                    held.add(new StoredValue(
                            Effect.ELEMENT,
                            element,
                            use.at(),
                            true,
                            solver.operand(use.context(), use.instruction(), 1)));
                }
            } else if (change != null && !change.slots().isEmpty() && stores.leads(use.at(), at)) {
                fill(use.at(), container, change, held);
            } else if (change != null && change.kind() == Effect.Kind.REMOVES && stores.leads(use.at(), at)) {
                thinned |= !takeOut(use, at, held);
            }
        }
        for (String slot : thinned ? List.of(Effect.ELEMENT, Effect.KEY, Effect.VALUE) : List.<String>of()) {
            // The one object that was put in may be the very one that is taken out.
            List<AbstractObject> values = values(held, slot, List.of());
            if (values.size() == 1 || !LookUps.areAlike(values)) {
                held.removeIf(content -> content.slot().equals(slot));
            }
        }
    }

    /** Drops the element that a removal names, as in {@code jobs.remove(local)}, and tells whether that was found. */
    private boolean takeOut(Use removal, ProgramPoint at, List<StoredValue> held) {
        List<AbstractObject> named = removal.instruction().descriptor().startsWith("(L" + Types.OBJECT + ";)")
                ? solver.operand(removal.context(), removal.instruction(), 1)
                : List.of();
        for (StoredValue content : named.size() == 1 ? held : List.<StoredValue>of()) {
            if (content.slot().equals(Effect.ELEMENT)
                    && content.value().identity == named.get(0).identity
                    && content.putAt() != null
                    && !new ReachingStores(List.of(removal.at())).leads(content.putAt(), at)) {
                return held.remove(content);
            }
        }
        return false;
    }

    /** How this use changes the object, by the models; null if it does not. */
    public @Nullable Effect change(AbstractObject container, Use use) {
        if (use.kind() != Use.Kind.CALL || use.operand() != 0) {
            return null;
        }
        Instruction call = use.instruction();
        String type =
                call.hasReceiver() && call.dispatches() ? solver.calls.receiverType(container, call) : call.owner();
        return solver.program.models.call(type, call.name(), call.descriptor()).change();
    }

    private void fill(ProgramPoint call, @Nullable AbstractObject receiver, Effect effect, List<StoredValue> held) {
        List<Source> keys = effect.slots().getOrDefault(Effect.KEY, List.of());
        for (Map.Entry<String, List<Source>> slot : effect.slots().entrySet()) {
            List<Source> sources = slot.getValue();
            for (int i = 0; i < sources.size(); i++) {
                boolean keyed = slot.getKey().equals(Effect.VALUE) && keys.size() == sources.size();
                List<AbstractObject> key = keyed ? evaluate(call, receiver, keys.subList(i, i + 1)) : List.of();
                for (AbstractObject value : evaluate(call, receiver, sources.subList(i, i + 1))) {
                    if (slot.getKey().equals(Effect.COPIES)) {
                        copy(value, call, held);
                    } else {
                        held.add(new StoredValue(slot.getKey(), value, call, true, key));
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
                held.set(
                        i,
                        new StoredValue(element.slot(), element.value().as(arguments.get(0)), element.putAt(), true));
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
            held.add(new StoredValue(
                    type != null && type.field(tupleField) != null ? tupleField : slot, element, null, true));
        }
        return held;
    }

    /** A library's factory may well make an empty container, whatever that is declared to hold. */
    private boolean isFreshFromLibrary(AbstractObject container) {
        Instruction made = container.origin == null ? null : container.origin.instruction();
        return made != null
                && made.kind == Instruction.Kind.CALL
                && (!made.hasReceiver() || made.owner().endsWith("$"))
                && solver.program.libraries.isLibrary(made.owner());
    }

    /** Also what a traced option or tuple has in its fields, since a library's bytecode put it there. */
    private List<StoredValue> withFields(AbstractObject container, ProgramPoint at) {
        List<StoredValue> held = new ArrayList<>(of(container, at));
        Models.Listing listing = container.kind == AbstractObject.Kind.ALLOCATED
                ? solver.program.models.listing(container.type())
                : null;
        if (listing != null
                && listing.keyword() == Keyword.CONTAINER
                && !solver.program.models.isOpaque(listing.type())) {
            for (ClassInfo layer : solver.program.hierarchy.superclasses(container.type())) {
                List<FieldInfo> fields =
                        solver.program.libraries.isLibrary(layer) && !solver.program.libraries.isOpaque(layer)
                                ? layer.fields()
                                : List.of();
                for (FieldInfo field : fields) {
                    for (StoredValue value :
                            field.isStatic() ? List.<StoredValue>of() : solver.heap.field(container, field, at)) {
                        held.add(new StoredValue(
                                instanceFields(fields) > 1 ? field.name : Effect.ELEMENT,
                                value.value(),
                                value.putAt(),
                                true));
                    }
                }
            }
        }
        return held;
    }

    private static int instanceFields(List<FieldInfo> fields) {
        int count = 0;
        for (FieldInfo field : fields) {
            count += field.isStatic() ? 0 : 1;
        }
        return count;
    }

    private static List<AbstractObject> values(List<StoredValue> content, String slot, List<AbstractObject> key) {
        List<AbstractObject> values = new ArrayList<>();
        for (StoredValue held : content) {
            if (held.slot().equals(slot) && !LookUps.differ(held.key(), key)) {
                values.add(held.value());
            }
        }
        return values;
    }

    /** What the containers hold in one slot. */
    public List<AbstractObject> slot(List<AbstractObject> containers, String slot, ProgramPoint at) {
        return slot(containers, slot, List.of(), at);
    }

    /** The same, but for what is put under a constant that differs from this key. */
    List<AbstractObject> slot(List<AbstractObject> containers, String slot, List<AbstractObject> key, ProgramPoint at) {
        Set<AbstractObject> values = new LinkedHashSet<>();
        for (AbstractObject container : containers) {
            values.addAll(values(withFields(container, at), slot, key));
            if (container.openIn != null && container.kind != AbstractObject.Kind.UNTRACED) {
                // Callers that are out of sight may have added more.
                values.add(unknown.computeIfAbsent(container, this::addedByCallers)
                        .get(0)
                        .value());
            }
        }
        return List.copyOf(values);
    }

    private List<StoredValue> addedByCallers(AbstractObject container) {
        AbstractObject element = solver.assumed(Types.OBJECT);
        element.openIn = container.openIn;
        return List.of(new StoredValue(Effect.ELEMENT, element, null, false));
    }

    /** What a library call may pass to a function: the content of its receiver, or of its first argument. */
    List<AbstractObject> givenToCallback(ProgramPoint call) {
        Instruction instruction = call.instruction();
        int first = instruction.hasReceiver() && instruction.owner().endsWith("$") && instruction.operandCount() > 2
                ? 1
                : 0;
        List<AbstractObject> containers = solver.operand(call.context(), instruction, first);
        List<AbstractObject> given = new ArrayList<>();
        for (String slot : List.of(Effect.ELEMENT, Effect.KEY, Effect.VALUE)) {
            given.addAll(slot(containers, slot, call));
        }
        return given;
    }

    /** The values that a model's sources stand for at a call. */
    List<AbstractObject> evaluate(ProgramPoint call, @Nullable AbstractObject receiver, List<Source> sources) {
        Set<AbstractObject> all = new LinkedHashSet<>();
        Instruction instruction = call.instruction();
        for (Source source : sources) {
            List<AbstractObject> values = new ArrayList<>();
            for (int operand = 0; operand < instruction.operandCount(); operand++) {
                boolean isReceiver = operand == 0 && instruction.hasReceiver();
                if (source.argument() == Source.EACH_ARGUMENT
                        ? !isReceiver
                        : operand == instruction.operandOf(source.argument())) {
                    List<AbstractObject> given = isReceiver && receiver != null
                            ? List.of(receiver)
                            : solver.operand(call.context(), instruction, operand);
                    boolean spread = source.steps().isEmpty()
                            && operand == instruction.operandCount() - 1
                            && isVariadic(instruction);
                    values.addAll(spread ? slot(given, Effect.ELEMENT, call) : given);
                }
            }
            for (Instruction consumer :
                    source.argument() == Source.CONSUMER ? instruction.users() : List.<Instruction>of()) {
                values.addAll(consumer.hasReceiver() ? solver.operand(call.context(), consumer, 0) : List.of());
            }
            for (String step : source.steps()) {
                values = step(call, values, step);
            }
            all.addAll(values);
        }
        all.removeIf(value -> Types.isPrimitive(value.type()));
        return List.copyOf(all);
    }

    private List<AbstractObject> step(ProgramPoint call, List<AbstractObject> values, String step) {
        if (step.equals(Source.INVOKE)) {
            return invoke(call, values);
        } else if (step.equals(Source.AT)) {
            return step(
                    call,
                    values,
                    call.instruction().lastOperand().stream()
                                    .allMatch(instruction -> instruction.kind == Instruction.Kind.CONSTANT)
                            ? Source.SOME
                            : Effect.ELEMENT);
        } else if (step.equals(Source.SOME)) {
            List<AbstractObject> elements = slot(values, Effect.ELEMENT, call);
            return LookUps.areAlike(elements)
                    ? elements
                    : List.of(solver.untraced(call, GenericType.raw(Types.OBJECT)));
        } else if (!step.equals(Source.LOOKUP)) {
            return slot(values, step, call);
        }
        List<AbstractObject> key = solver.operand(call.context(), call.instruction(), 1);
        List<AbstractObject> found = new ArrayList<>(slot(values, Effect.VALUE, key, call));
        // Scala's maps are made from pairs.
        for (AbstractObject pair : slot(values, Effect.ELEMENT, call)) {
            if (!LookUps.differ(slot(List.of(pair), "_1", call), key)) {
                found.addAll(slot(List.of(pair), "_2", call));
            }
        }
        return found;
    }

    /** A model speaks of each of a variable number of arguments, and not of the array that carries them. */
    private boolean isVariadic(Instruction call) {
        MethodInfo method = call.descriptor().contains("[") ? solver.program.linker.named(call) : null;
        return method != null && method.has(Opcodes.ACC_VARARGS);
    }

    private List<AbstractObject> invoke(ProgramPoint call, List<AbstractObject> functions) {
        List<AbstractObject> results = new ArrayList<>();
        for (AbstractObject function : functions) {
            List<Context> runs = solver.calls.callBack(call, function);
            for (Context run : runs) {
                results.addAll(solver.returned(run));
            }
            if (runs.isEmpty()) {
                results.add(solver.untraced(call, GenericType.raw(Types.OBJECT), List.of(function)));
            }
        }
        return results;
    }
}
