package io.github.closureguard.flow;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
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
    private final Flow flow;
    private final Set<Value> asked = new HashSet<>();
    private final Map<Value, List<Held>> unknown = new HashMap<>();

    Contents(Flow flow) {
        this.flow = flow;
    }

    void forget() {
        unknown.clear();
    }

    /** All that the object holds at a moment, in any slot. */
    public List<Held> of(Value container, Moment at) {
        String type = container.type();
        boolean array = Types.isArray(type);
        boolean holds = array
                ? !flow.program.isSettled(Types.elementOf(type))
                : container.effect != null || flow.program.models.is(type, Keyword.CONTAINER);
        if (!holds || container.kind == Value.Kind.NULL || !flow.budget.spend() || !asked.add(container)) {
            return List.of();
        }
        List<Held> held = new ArrayList<>();
        Moment origin = container.origin;
        if (container.effect != null && origin != null) {
            fill(origin, container.holder, container.effect, held);
            sharpen(container, held);
        } else if (container.kind == Value.Kind.UNTRACED) {
            held.addAll(unknown.computeIfAbsent(container, this::byDeclaration));
        }
        if (container.kind != Value.Kind.SINGLETON && flow.maySearch(container, null)) {
            addPutIn(container, at, held);
        }
        asked.remove(container);
        return held;
    }

    private void addPutIn(Value container, Moment at, List<Held> held) {
        List<Use> uses = List.copyOf(flow.uses(container));
        List<Moment> clearings = new ArrayList<>();
        for (Use use : uses) {
            Effect change = change(container, use);
            if (change != null && change.kind() == Effect.Kind.CLEARS) {
                clearings.add(use.at());
            }
        }
        Timeline timeline = Timeline.of(container, clearings);
        boolean thinned = false;
        for (Use use : uses) {
            Effect change = change(container, use);
            if (use.kind() == Use.Kind.WRITE
                    && use.op().kind == Op.Kind.STORE_ELEMENT
                    && timeline.leads(use.at(), at)) {
                for (Value element : flow.operand(use.frame(), use.op(), 2)) {
                    held.add(new Held(Effect.ELEMENT, element, use.at(), true, flow.operand(use.frame(), use.op(), 1)));
                }
            } else if (change != null && !change.slots().isEmpty() && timeline.leads(use.at(), at)) {
                fill(use.at(), container, change, held);
            } else if (change != null && change.kind() == Effect.Kind.REMOVES && timeline.leads(use.at(), at)) {
                thinned |= !takeOut(use, at, held);
            }
        }
        for (String slot : thinned ? List.of(Effect.ELEMENT, Effect.KEY, Effect.VALUE) : List.<String>of()) {
            // The one object that was put in may be the very one that is taken out.
            List<Value> values = values(held, slot, List.of());
            if (values.size() == 1 || !LookUps.areAlike(values)) {
                held.removeIf(content -> content.slot().equals(slot));
            }
        }
    }

    /** Drops the element that a removal names, as in {@code jobs.remove(local)}, and tells whether that was found. */
    private boolean takeOut(Use removal, Moment at, List<Held> held) {
        List<Value> named = removal.op().descriptor.startsWith("(L" + Types.OBJECT + ";)")
                ? flow.operand(removal.frame(), removal.op(), 1)
                : List.of();
        for (Held content : named.size() == 1 ? held : List.<Held>of()) {
            if (content.slot().equals(Effect.ELEMENT)
                    && content.value().identity == named.get(0).identity
                    && content.putAt() != null
                    && !new Timeline(List.of(removal.at())).leads(content.putAt(), at)) {
                return held.remove(content);
            }
        }
        return false;
    }

    /** How this use changes the object, by the models; null if it does not. */
    public @Nullable Effect change(Value container, Use use) {
        if (use.kind() != Use.Kind.CALL || use.operand() != 0) {
            return null;
        }
        Op call = use.op();
        String type = call.hasReceiver() && call.dispatches() ? flow.calls.receiverType(container, call) : call.owner;
        return flow.program.models.call(type, call.name, call.descriptor).change();
    }

    private void fill(Moment call, @Nullable Value receiver, Effect effect, List<Held> held) {
        List<Source> keys = effect.slots().getOrDefault(Effect.KEY, List.of());
        for (Map.Entry<String, List<Source>> slot : effect.slots().entrySet()) {
            List<Source> sources = slot.getValue();
            for (int i = 0; i < sources.size(); i++) {
                boolean keyed = slot.getKey().equals(Effect.VALUE) && keys.size() == sources.size();
                List<Value> key = keyed ? evaluate(call, receiver, keys.subList(i, i + 1)) : List.of();
                for (Value value : evaluate(call, receiver, sources.subList(i, i + 1))) {
                    if (slot.getKey().equals(Effect.COPIES)) {
                        copy(value, call, held);
                    } else {
                        held.add(new Held(slot.getKey(), value, call, true, key));
                    }
                }
            }
        }
    }

    private void copy(Value container, Moment at, List<Held> into) {
        for (Held copied : withFields(container, at)) {
            if (Effect.isContent(copied.slot())) {
                into.add(copied);
            }
        }
    }

    /** Gives an element whose type was lost on the way the type that its container declares. */
    private void sharpen(Value container, List<Held> held) {
        List<GenericType> arguments = container.declared.arguments();
        for (int i = 0; i < held.size() && arguments.size() == 1; i++) {
            Held element = held.get(i);
            if (element.slot().equals(Effect.ELEMENT)
                    && element.value().type().equals(Types.OBJECT)
                    && !element.value().isExact()) {
                held.set(i, new Held(element.slot(), element.value().as(arguments.get(0)), element.putAt(), true));
            }
        }
    }

    private List<Held> byDeclaration(Value container) {
        List<GenericType> arguments = container.declared.arguments();
        if (Types.isArray(container.type())) {
            arguments = List.of(new GenericType(Types.elementOf(container.type()), arguments));
        } else if (isFreshFromLibrary(container)) {
            return List.of();
        } else if (arguments.isEmpty()) {
            arguments = List.of(GenericType.raw(Types.OBJECT));
        }
        ClassInfo type = flow.program.hierarchy.find(container.type());
        List<Held> held = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            Value element = new Value(Value.Kind.UNTRACED, arguments.get(i), null);
            element.holder = container;
            element.openIn = container.openIn;
            String tupleField = "_" + (i + 1);
            String slot = arguments.size() != 2 ? Effect.ELEMENT : i == 0 ? Effect.KEY : Effect.VALUE;
            held.add(new Held(type != null && type.field(tupleField) != null ? tupleField : slot, element, null, true));
        }
        return held;
    }

    /** A library's factory may well make an empty container, whatever that is declared to hold. */
    private boolean isFreshFromLibrary(Value container) {
        Op made = container.origin == null ? null : container.origin.op();
        return made != null
                && made.kind == Op.Kind.CALL
                && (!made.hasReceiver() || made.owner.endsWith("$"))
                && flow.program.isLibrary(made.owner);
    }

    /** Also what a traced option or tuple has in its fields, since a library's bytecode put it there. */
    private List<Held> withFields(Value container, Moment at) {
        List<Held> held = new ArrayList<>(of(container, at));
        Models.Listing listing =
                container.kind == Value.Kind.ALLOCATED ? flow.program.models.listing(container.type()) : null;
        if (listing != null
                && listing.keyword() == Keyword.CONTAINER
                && !flow.program.models.isOpaque(listing.type())) {
            for (ClassInfo layer : flow.program.hierarchy.superclasses(container.type())) {
                List<FieldInfo> fields =
                        flow.program.isLibrary(layer) && !flow.program.isOpaque(layer) ? layer.fields() : List.of();
                for (FieldInfo field : fields) {
                    for (Held value : field.isStatic() ? List.<Held>of() : flow.heap.field(container, field, at)) {
                        held.add(new Held(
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

    private static List<Value> values(List<Held> content, String slot, List<Value> key) {
        List<Value> values = new ArrayList<>();
        for (Held held : content) {
            if (held.slot().equals(slot) && !LookUps.differ(held.key(), key)) {
                values.add(held.value());
            }
        }
        return values;
    }

    /** What the containers hold in one slot. */
    public List<Value> slot(List<Value> containers, String slot, Moment at) {
        return slot(containers, slot, List.of(), at);
    }

    /** The same, but for what is put under a constant that differs from this key. */
    List<Value> slot(List<Value> containers, String slot, List<Value> key, Moment at) {
        Set<Value> values = new LinkedHashSet<>();
        for (Value container : containers) {
            values.addAll(values(withFields(container, at), slot, key));
            if (container.openIn != null && container.kind != Value.Kind.UNTRACED) {
                // Callers that are out of sight may have added more.
                values.add(unknown.computeIfAbsent(container, this::addedByCallers)
                        .get(0)
                        .value());
            }
        }
        return List.copyOf(values);
    }

    private List<Held> addedByCallers(Value container) {
        Value element = flow.assumed(Types.OBJECT);
        element.openIn = container.openIn;
        return List.of(new Held(Effect.ELEMENT, element, null, false));
    }

    /** What a library call may pass to a function: the content of its receiver, or of its first argument. */
    List<Value> givenToCallback(Moment call) {
        Op op = call.op();
        int first = op.hasReceiver() && op.owner.endsWith("$") && op.operands.length > 2 ? 1 : 0;
        List<Value> containers = flow.operand(call.frame(), op, first);
        List<Value> given = new ArrayList<>();
        for (String slot : List.of(Effect.ELEMENT, Effect.KEY, Effect.VALUE)) {
            given.addAll(slot(containers, slot, call));
        }
        return given;
    }

    /** The values that a model's sources stand for at a call. */
    List<Value> evaluate(Moment call, @Nullable Value receiver, List<Source> sources) {
        Set<Value> all = new LinkedHashSet<>();
        Op op = call.op();
        for (Source source : sources) {
            List<Value> values = new ArrayList<>();
            for (int operand = 0; operand < op.operands.length; operand++) {
                boolean isReceiver = operand == 0 && op.hasReceiver();
                if (source.argument() == Source.EACH_ARGUMENT
                        ? !isReceiver
                        : operand == op.operandOf(source.argument())) {
                    List<Value> given = isReceiver && receiver != null
                            ? List.of(receiver)
                            : flow.operand(call.frame(), op, operand);
                    boolean spread = source.steps().isEmpty() && operand == op.operands.length - 1 && isVariadic(op);
                    values.addAll(spread ? slot(given, Effect.ELEMENT, call) : given);
                }
            }
            for (Op consumer : source.argument() == Source.CONSUMER ? op.users : List.<Op>of()) {
                values.addAll(consumer.hasReceiver() ? flow.operand(call.frame(), consumer, 0) : List.of());
            }
            for (String step : source.steps()) {
                values = step(call, values, step);
            }
            all.addAll(values);
        }
        all.removeIf(value -> Types.isPrimitive(value.type()));
        return List.copyOf(all);
    }

    private List<Value> step(Moment call, List<Value> values, String step) {
        if (step.equals(Source.INVOKE)) {
            return invoke(call, values);
        } else if (step.equals(Source.AT)) {
            return step(
                    call,
                    values,
                    call.op().lastOperand().stream().allMatch(op -> op.kind == Op.Kind.CONSTANT)
                            ? Source.SOME
                            : Effect.ELEMENT);
        } else if (step.equals(Source.SOME)) {
            List<Value> elements = slot(values, Effect.ELEMENT, call);
            return LookUps.areAlike(elements) ? elements : List.of(flow.untraced(call, GenericType.raw(Types.OBJECT)));
        } else if (!step.equals(Source.LOOKUP)) {
            return slot(values, step, call);
        }
        List<Value> key = flow.operand(call.frame(), call.op(), 1);
        List<Value> found = new ArrayList<>(slot(values, Effect.VALUE, key, call));
        // Scala's maps are made from pairs.
        for (Value pair : slot(values, Effect.ELEMENT, call)) {
            if (!LookUps.differ(slot(List.of(pair), "_1", call), key)) {
                found.addAll(slot(List.of(pair), "_2", call));
            }
        }
        return found;
    }

    /** A model speaks of each of a variable number of arguments, and not of the array that carries them. */
    private boolean isVariadic(Op call) {
        MethodInfo method = call.descriptor.contains("[") ? flow.program.named(call) : null;
        return method != null && method.has(Opcodes.ACC_VARARGS);
    }

    private List<Value> invoke(Moment call, List<Value> functions) {
        List<Value> results = new ArrayList<>();
        for (Value function : functions) {
            List<Frame> runs = flow.calls.callBack(call, function);
            for (Frame run : runs) {
                results.addAll(flow.returned(run));
            }
            if (runs.isEmpty()) {
                results.add(flow.untraced(call, GenericType.raw(Types.OBJECT), List.of(function)));
            }
        }
        return results;
    }
}
