package io.github.closureguard.pointsto;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Effect;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows values backwards: what can this instruction yield? Answers are remembered. For use by one thread. */
public final class PointsToSolver {
    private static final int MAX_ALTERNATIVES = 512;
    private static final int MAX_NESTED_SEARCHES = 3;
    private static final int STEPS_REMEMBERED = 15_000;

    public final Program program;
    public final Budget budget = new Budget();
    public final Heap heap = new Heap(this);
    public final Contents contents = new Contents(this);
    final CallContexts calls = new CallContexts(this);
    public final Branches branches = new Branches(this);
    final UseQueryCache queries = new UseQueryCache(this);
    final Narrowing narrowing;

    /** How many searches for an object's uses are under way, one for the sake of another. */
    int searches;

    private int searchesRefused;
    private long spentWhenEmptied;
    private final CallResults results = new CallResults(this);
    private final Map<Body, Context> roots = new HashMap<>();
    private final Map<String, AbstractObject> singletons = new HashMap<>();

    public PointsToSolver(Program program) {
        this.program = program;
        narrowing = new Narrowing(program.hierarchy);
    }

    /** Gives the questions about one chain their own budget and limits. Old answers are dropped when they grow many. */
    public void startChain() {
        budget.nextQuestion();
        calls.startChain();
        if (budget.spent() - spentWhenEmptied > STEPS_REMEMBERED) {
            spentWhenEmptied = budget.spent();
            roots.clear();
            queries.forget();
            heap.forget();
            contents.forget();
        }
    }

    /** The run of a method whose callers are not looked at. */
    public Context root(Body body) {
        Context root = roots.get(body);
        if (root == null) {
            root = new Context(body, Context.Entry.ROOT, null, body.exit, null);
            roots.put(body, root);
        }
        return root;
    }

    /** What an operand of an instruction can be. */
    public List<AbstractObject> operand(Context context, Instruction user, int position) {
        List<Instruction> makers = user.operand(position);
        if (makers.size() == 1) {
            return branches.narrow(context, makers.get(0), user, resolve(context, makers.get(0)));
        }
        Set<AbstractObject> values = new LinkedHashSet<>();
        for (Instruction maker : makers) {
            if (branches.canRun(context, maker)) {
                values.addAll(branches.narrow(context, maker, user, resolve(context, maker)));
            }
        }
        return List.copyOf(values);
    }

    /** The same, for an operand of a known type. Numbers, strings, an engine's handles and the like are not traced. */
    public List<AbstractObject> operand(Context context, Instruction user, int position, String type) {
        return program.types.isSettled(type)
                ? List.of(assumed(type))
                : narrowing.apply(operand(context, user, position), GenericType.raw(type));
    }

    /** What a run of a method can return. */
    public List<AbstractObject> returned(Context context) {
        Set<AbstractObject> values = new LinkedHashSet<>();
        for (Instruction exit : context.body.returns()) {
            if (branches.canRun(context, exit)) {
                values.addAll(operand(context, exit, 0));
            }
        }
        return List.copyOf(values);
    }

    public List<AbstractObject> resolve(Context context, Instruction instruction) {
        List<AbstractObject> values = context.resolved(instruction);
        if (values == null || (searches == 0 && !budget.isEmpty() && context.isSketchy(instruction))) {
            int refusedBefore = searchesRefused;
            if (!budget.spend()) {
                return List.of();
            }
            // A question that leads back to itself adds nothing to its own answer.
            context.remember(instruction, List.of(), false);
            values = refine(instruction, evaluate(new ProgramPoint(context, instruction)));
            if (values.size() > MAX_ALTERNATIVES) {
                budget.exceed();
                values = values.subList(0, MAX_ALTERNATIVES);
            }
            context.remember(
                    instruction, values, budget.isEmpty() || (searches > 0 && searchesRefused > refusedBefore));
        }
        return values;
    }

    private List<AbstractObject> evaluate(ProgramPoint at) {
        Instruction instruction = at.instruction();
        GenericType type = GenericType.raw(instruction.type());
        return switch (instruction.kind) {
            case NULL -> List.of(new AbstractObject(AbstractObject.Kind.NULL, type, at));
            case CONSTANT ->
                List.of(new AbstractObject(
                        instruction.type().equals(Types.OBJECT)
                                ? AbstractObject.Kind.UNTRACED
                                : AbstractObject.Kind.CONSTANT,
                        type,
                        at));
            case NEW, NEW_ARRAY -> List.of(new AbstractObject(AbstractObject.Kind.ALLOCATED, type, at));
            case LAMBDA -> List.of(new AbstractObject(AbstractObject.Kind.LAMBDA, type, at));
            case PARAMETER -> parameter(at);
            case CALL -> results.of(at);
            case CAST -> cast(at, type);
            case GET_FIELD, GET_STATIC -> heap.read(at);
            case LOAD_ELEMENT -> Types.isPrimitive(instruction.type()) ? List.of(untraced(at, type)) : elements(at);
            default -> List.of(untraced(at, type));
        };
    }

    private List<AbstractObject> cast(ProgramPoint at, GenericType type) {
        List<AbstractObject> values = narrowing.apply(operand(at.context(), at.instruction(), 0), type);
        // A library passes a function more than its elements: a fold's running result, say.
        boolean passedByLibrary = at.context().entry == Context.Entry.CALLBACK
                && at.instruction().maker(0).kind == Instruction.Kind.PARAMETER;
        return values.isEmpty() && passedByLibrary ? List.of(untraced(at, type)) : values;
    }

    private List<AbstractObject> elements(ProgramPoint load) {
        List<AbstractObject> arrays = operand(load.context(), load.instruction(), 0);
        List<AbstractObject> elements =
                contents.slot(arrays, Effect.ELEMENT, operand(load.context(), load.instruction(), 1), load);
        return elements.isEmpty() ? List.of(untraced(load, GenericType.raw(Types.OBJECT), arrays)) : elements;
    }

    /** Uses what the method says about the value: the generic type of its variable, and a test for Serializable. */
    private List<AbstractObject> refine(Instruction instruction, List<AbstractObject> values) {
        List<AbstractObject> refined = values;
        GenericType declared = instruction.variableType();
        if (declared != null) {
            refined = narrowing.apply(refined, declared);
        }
        for (Instruction user : instruction.users()) {
            if (user.kind == Instruction.Kind.INSTANCE_OF && user.type().equals(Types.SERIALIZABLE)) {
                refined = narrowing.apply(refined, GenericType.raw(Types.SERIALIZABLE));
            }
        }
        return refined;
    }

    private List<AbstractObject> parameter(ProgramPoint at) {
        Context context = at.context();
        int position = at.instruction().position();
        GenericType declared = context.body.isStandIn()
                ? GenericType.raw(at.instruction().type())
                : GenericType.ofParameter(
                        at.instruction().type(), context.method(), context.body.parameters.size() - 1 - position);
        AbstractObject self = context.self;
        ProgramPoint lambda = self != null && self.kind == AbstractObject.Kind.LAMBDA ? self.origin : null;
        int captures = lambda == null ? 0 : lambda.instruction().operandCount();
        Context caller = context.parent;
        if (lambda != null && position < captures) {
            return narrowing.apply(operand(lambda.context(), lambda.instruction(), position), declared);
        } else if (self != null && lambda == null && position == 0) {
            return List.of(self);
        } else if (caller != null
                && (context.entry == Context.Entry.CALL || context.entry == Context.Entry.LAMBDA_CALL)) {
            int argument = lambda == null ? position : position - captures + 1;
            if (argument < context.site.operandCount()) {
                List<AbstractObject> given = narrowing.apply(operand(caller, context.site, argument), declared);
                return argument == 0 && context.site.dispatches() ? calls.dispatchingTo(given, context) : given;
            }
        } else if (caller != null && context.entry == Context.Entry.CALLBACK) {
            List<AbstractObject> given =
                    narrowing.apply(contents.givenToCallback(new ProgramPoint(caller, context.site)), declared);
            if (!given.isEmpty()) {
                return given;
            }
        }
        return List.of(unknownParameter(at, declared));
    }

    private AbstractObject unknownParameter(ProgramPoint at, GenericType declared) {
        Context context = at.context();
        ClassInfo owner = context.method().owner;
        if (at.instruction().isParameter(0)
                && at.instruction().type().equals(owner.name)
                && Synthetics.isScalaObject(owner)) {
            return singleton(owner.name);
        }
        AbstractObject unknown = untraced(at, declared);
        if (context.entry == Context.Entry.ROOT) {
            unknown.openIn = context;
        }
        return unknown;
    }

    AbstractObject untraced(ProgramPoint at, GenericType declared) {
        return new AbstractObject(AbstractObject.Kind.UNTRACED, declared, at);
    }

    /** An untraced value about which callers would tell more, if they would about those that it derives from. */
    AbstractObject untraced(ProgramPoint at, GenericType declared, List<AbstractObject> derivedFrom) {
        AbstractObject value = untraced(at, declared);
        for (AbstractObject source : derivedFrom) {
            value.openIn = source.openIn != null ? source.openIn : value.openIn;
        }
        return value;
    }

    /** An object of which nothing is known but its type. */
    public AbstractObject assumed(String type) {
        return new AbstractObject(AbstractObject.Kind.UNTRACED, GenericType.raw(type), null);
    }

    /** The null in a field of this type. */
    public AbstractObject nullOf(String type) {
        return new AbstractObject(AbstractObject.Kind.NULL, GenericType.raw(type), null);
    }

    AbstractObject singleton(String type) {
        return singletons.computeIfAbsent(
                type, t -> new AbstractObject(AbstractObject.Kind.SINGLETON, GenericType.raw(type), null));
    }

    /** What is done with an object, from its origin on. Shipping it ends the way. */
    public List<Use> uses(AbstractObject value) {
        return uses(value, null);
    }

    /** The same, leaving out calls that cannot matter to this field. */
    public List<Use> uses(AbstractObject value, @Nullable FieldInfo field) {
        return queries.of(value, field).uses();
    }

    /** A search leads to questions about aliases, and those to searches. Past a few levels they tell next to nothing. */
    boolean maySearch(AbstractObject value, @Nullable FieldInfo field) {
        boolean allowed =
                searches < MAX_NESTED_SEARCHES || queries.of(value, field).isStarted();
        searchesRefused += allowed ? 0 : 1;
        return allowed;
    }
}
