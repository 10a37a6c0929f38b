package io.github.closureguard.flow;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.models.Effect;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows values backwards: what can this instruction yield? Answers are remembered. For use by one thread. */
public final class Flow {
    private static final int MAX_ALTERNATIVES = 512;
    private static final int MAX_NESTED_SEARCHES = 3;
    private static final int STEPS_REMEMBERED = 15_000;

    public final Program program;
    public final Budget budget = new Budget();
    public final Heap heap = new Heap(this);
    public final Contents contents = new Contents(this);
    final Calls calls = new Calls(this);
    final Branches branches = new Branches(this);
    final Tracks tracks = new Tracks(this);
    final Narrowing narrowing;

    /** How many searches for an object's uses are under way, one for the sake of another. */
    int searches;

    private int searchesRefused;
    private long spentWhenEmptied;
    private final Results results = new Results(this);
    private final Map<Body, Frame> roots = new HashMap<>();
    private final Map<String, Value> singletons = new HashMap<>();

    public Flow(Program program) {
        this.program = program;
        narrowing = new Narrowing(program.hierarchy);
    }

    /** Gives the questions about one route their own budget and limits. Old answers are dropped when they grow many. */
    public void startRoute() {
        budget.nextQuestion();
        calls.startRoute();
        if (budget.spent() - spentWhenEmptied > STEPS_REMEMBERED) {
            spentWhenEmptied = budget.spent();
            roots.clear();
            tracks.forget();
            heap.forget();
            contents.forget();
        }
    }

    /** The run of a method whose callers are not looked at. */
    public Frame root(Body body) {
        Frame root = roots.get(body);
        if (root == null) {
            root = new Frame(body, Frame.Entry.ROOT, null, body.exit, null);
            roots.put(body, root);
        }
        return root;
    }

    /** What an operand of an instruction can be. */
    public List<Value> operand(Frame frame, Op user, int position) {
        Op[] makers = user.operands[position];
        if (makers.length == 1) {
            return branches.narrow(frame, makers[0], user, resolve(frame, makers[0]));
        }
        Set<Value> values = new LinkedHashSet<>();
        for (Op maker : makers) {
            if (branches.canRun(frame, maker)) {
                values.addAll(branches.narrow(frame, maker, user, resolve(frame, maker)));
            }
        }
        return List.copyOf(values);
    }

    /** The same, for an operand of a known type. Numbers, strings, an engine's handles and the like are not traced. */
    public List<Value> operand(Frame frame, Op user, int position, String type) {
        return program.isSettled(type)
                ? List.of(assumed(type))
                : narrowing.apply(operand(frame, user, position), GenericType.raw(type));
    }

    /** What a run of a method can return. */
    public List<Value> returned(Frame frame) {
        Set<Value> values = new LinkedHashSet<>();
        for (Op exit : frame.body.returns) {
            if (branches.canRun(frame, exit)) {
                values.addAll(operand(frame, exit, 0));
            }
        }
        return List.copyOf(values);
    }

    public List<Value> resolve(Frame frame, Op op) {
        List<Value> values = frame.resolved(op);
        if (values == null || (searches == 0 && !budget.isEmpty() && frame.isSketchy(op))) {
            int refusedBefore = searchesRefused;
            if (!budget.spend()) {
                return List.of();
            }
            // A question that leads back to itself adds nothing to its own answer.
            frame.remember(op, List.of(), false);
            values = refine(op, evaluate(new Moment(frame, op)));
            if (values.size() > MAX_ALTERNATIVES) {
                budget.exceed();
                values = values.subList(0, MAX_ALTERNATIVES);
            }
            frame.remember(op, values, budget.isEmpty() || (searches > 0 && searchesRefused > refusedBefore));
        }
        return values;
    }

    private List<Value> evaluate(Moment at) {
        Op op = at.op();
        GenericType type = GenericType.raw(op.type);
        return switch (op.kind) {
            case NULL -> List.of(new Value(Value.Kind.NULL, type, at));
            case CONSTANT ->
                List.of(new Value(op.type.equals(Types.OBJECT) ? Value.Kind.UNTRACED : Value.Kind.CONSTANT, type, at));
            case NEW, NEW_ARRAY -> List.of(new Value(Value.Kind.ALLOCATED, type, at));
            case LAMBDA -> List.of(new Value(Value.Kind.LAMBDA, type, at));
            case PARAMETER -> parameter(at);
            case CALL -> results.of(at);
            case CAST -> cast(at, type);
            case GET_FIELD, GET_STATIC -> heap.read(at);
            case LOAD_ELEMENT -> Types.isPrimitive(op.type) ? List.of(untraced(at, type)) : elements(at);
            default -> List.of(untraced(at, type));
        };
    }

    private List<Value> cast(Moment at, GenericType type) {
        List<Value> values = narrowing.apply(operand(at.frame(), at.op(), 0), type);
        // A library passes a function more than its elements: a fold's running result, say.
        boolean passedByLibrary =
                at.frame().entry == Frame.Entry.CALLBACK && at.op().operands[0][0].kind == Op.Kind.PARAMETER;
        return values.isEmpty() && passedByLibrary ? List.of(untraced(at, type)) : values;
    }

    private List<Value> elements(Moment load) {
        List<Value> arrays = operand(load.frame(), load.op(), 0);
        List<Value> elements = contents.slot(arrays, Effect.ELEMENT, operand(load.frame(), load.op(), 1), load);
        return elements.isEmpty() ? List.of(untraced(load, GenericType.raw(Types.OBJECT), arrays)) : elements;
    }

    /** Uses what the method says about the value: the generic type of its variable, and a test for Serializable. */
    private List<Value> refine(Op op, List<Value> values) {
        List<Value> refined = values;
        if (op.variableSignature != null && op.variableSignature.indexOf('<') > 0) {
            GenericType declared = op.variableType;
            if (declared == null) {
                declared = GenericType.of(op.type, op.variableSignature);
                op.variableType = declared;
            }
            refined = narrowing.apply(refined, declared);
        }
        for (Op user : op.users) {
            if (user.kind == Op.Kind.INSTANCE_OF && user.type.equals(Types.SERIALIZABLE)) {
                refined = narrowing.apply(refined, GenericType.raw(Types.SERIALIZABLE));
            }
        }
        return refined;
    }

    private List<Value> parameter(Moment at) {
        Frame frame = at.frame();
        int position = at.op().position();
        GenericType declared = frame.body.standIn
                ? GenericType.raw(at.op().type)
                : GenericType.ofParameter(at.op().type, frame.method(), frame.body.parameters.size() - 1 - position);
        Value self = frame.self;
        Moment lambda = self != null && self.kind == Value.Kind.LAMBDA ? self.origin : null;
        int captures = lambda == null ? 0 : lambda.op().operands.length;
        Frame caller = frame.parent;
        if (lambda != null && position < captures) {
            return narrowing.apply(operand(lambda.frame(), lambda.op(), position), declared);
        } else if (self != null && lambda == null && position == 0) {
            return List.of(self);
        } else if (caller != null && (frame.entry == Frame.Entry.CALL || frame.entry == Frame.Entry.LAMBDA_CALL)) {
            int argument = lambda == null ? position : position - captures + 1;
            if (argument < frame.site.operands.length) {
                List<Value> given = narrowing.apply(operand(caller, frame.site, argument), declared);
                return argument == 0 && frame.site.dispatches() ? calls.dispatchingTo(given, frame) : given;
            }
        } else if (caller != null && frame.entry == Frame.Entry.CALLBACK) {
            List<Value> given = narrowing.apply(contents.givenToCallback(new Moment(caller, frame.site)), declared);
            if (!given.isEmpty()) {
                return given;
            }
        }
        return List.of(unknownParameter(at, declared));
    }

    private Value unknownParameter(Moment at, GenericType declared) {
        Frame frame = at.frame();
        ClassInfo owner = frame.method().owner;
        if (at.op().isParameter(0) && at.op().type.equals(owner.name) && Synthetics.isScalaObject(owner)) {
            return singleton(owner.name);
        }
        Value unknown = untraced(at, declared);
        if (frame.entry == Frame.Entry.ROOT) {
            unknown.openIn = frame;
        }
        return unknown;
    }

    Value untraced(Moment at, GenericType declared) {
        return new Value(Value.Kind.UNTRACED, declared, at);
    }

    /** An untraced value about which callers would tell more, if they would about those that it derives from. */
    Value untraced(Moment at, GenericType declared, List<Value> derivedFrom) {
        Value value = untraced(at, declared);
        for (Value source : derivedFrom) {
            value.openIn = source.openIn != null ? source.openIn : value.openIn;
        }
        return value;
    }

    /** An object of which nothing is known but its type. */
    public Value assumed(String type) {
        return new Value(Value.Kind.UNTRACED, GenericType.raw(type), null);
    }

    /** The null in a field of this type. */
    public Value nullOf(String type) {
        return new Value(Value.Kind.NULL, GenericType.raw(type), null);
    }

    Value singleton(String type) {
        return singletons.computeIfAbsent(type, t -> new Value(Value.Kind.SINGLETON, GenericType.raw(type), null));
    }

    /** What is done with an object, from its origin on. Shipping it ends the way. */
    public List<Use> uses(Value value) {
        return uses(value, null);
    }

    /** The same, leaving out calls that cannot matter to this field. */
    public List<Use> uses(Value value, @Nullable FieldInfo field) {
        return tracks.of(value, field).uses();
    }

    /** A search leads to questions about aliases, and those to searches. Past a few levels they tell next to nothing. */
    boolean maySearch(Value value, @Nullable FieldInfo field) {
        boolean allowed =
                searches < MAX_NESTED_SEARCHES || tracks.of(value, field).isStarted();
        searchesRefused += allowed ? 0 : 1;
        return allowed;
    }
}
