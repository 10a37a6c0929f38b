package io.github.closureguard.pointsto;

import io.github.closureguard.calls.Assumptions;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Effect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows values backwards: what can this instruction yield? Answers are remembered. For use by one thread. */
public final class PointsToSolver {
    private static final int STEPS_REMEMBERED = 15_000;
    private static final int VALUES_PER_STEP = 16;

    public final Program program;
    public final Budget budget;
    public final Branches branches;
    public final ValueTests tests;
    public final Heap heap;
    public final Contents contents;
    public final CallContexts calls;
    final FixedPoint fixedPoint;
    final Narrowing narrowing;
    final UseQueryCache queries = new UseQueryCache(this);
    final CallResults results = new CallResults(this);
    private final Map<Assumptions, Map<Body, Context>> roots = new HashMap<>();
    private final Map<String, AbstractObject> singletons = new HashMap<>();
    private final Map<ClassInfo, AbstractObject> exemplars = new HashMap<>();
    private final AbstractObject gap = assumed(Types.OBJECT).doubted(Doubts.of(Doubt.Kind.GAP));
    private long spentWhenEmptied;

    /** What one instruction yields in one context. */
    final class Answer extends FixedPoint.Question {
        private final ProgramPoint at;
        private PointsTo values = PointsTo.NOTHING;

        /** The objects that come into being here, which keep their identity when it is worked out again. */
        private final List<AbstractObject> made = new ArrayList<>(1);

        Answer(ProgramPoint at) {
            this.at = at;
        }

        @Override
        boolean evaluate(boolean onlyGrow) {
            PointsTo before = values;
            values = spend(at.instruction()) ? refine(at, compute(at).widened()) : PointsTo.of(gap);
            charge(values.size());
            if (onlyGrow && !before.isEmpty()) {
                PointsTo.Join both = new PointsTo.Join();
                both.addAll(before);
                both.addAll(values);
                values = both.result();
            }
            return before.isEmpty() ? !values.isEmpty() : !values.isSameAs(before);
        }

        @Override
        void giveUp() {
            PointsTo.Join join = new PointsTo.Join();
            join.addAll(values, Doubts.of(Doubt.Kind.CUT_SHORT));
            join.add(gap);
            values = join.result();
        }
    }

    /** @param limits those that do not have their standard value */
    public PointsToSolver(Program program, Map<Limit, Integer> limits) {
        this.program = program;
        budget = new Budget(limits);
        fixedPoint = new FixedPoint(budget);
        narrowing = new Narrowing(program);
        branches = new Branches(program);
        tests = new ValueTests(this);
        heap = new Heap(this);
        contents = new Contents(this);
        calls = new CallContexts(program, branches);
    }

    /** Gives the next question its own steps. It must not be called while another is being answered. */
    public void nextQuestion(Limit steps) {
        budget.allow(steps);
        fixedPoint.reset();
    }

    /** Asks a question that no verdict depends on, and that is not to use up a closure's budget. */
    public <T> T aside(Supplier<T> question) {
        return budget.aside(() -> {
            nextQuestion(Limit.STEPS);
            T answer = question.get();
            fixedPoint.reset();
            return answer;
        });
    }

    /** Starts on the next call chain. Old answers are dropped when they have grown many. */
    public void startChain() {
        nextQuestion(Limit.STEPS);
        if (budget.spent() - spentWhenEmptied > STEPS_REMEMBERED) {
            spentWhenEmptied = budget.spent();
            roots.clear();
            queries.forget();
            heap.forget();
            contents.forget();
        }
    }

    /** Takes a step, if there is one left. If there is none, no open answer is kept for later questions. */
    boolean spend(Instruction at) {
        if (budget.spend(at)) {
            return true;
        }
        fixedPoint.dependOnBudget();
        return false;
    }

    /** Counts the work of handling an answer with very many values. */
    void charge(int values) {
        budget.charge(values / VALUES_PER_STEP);
    }

    /** The run of a method whose callers are not looked at. */
    public Context root(Body body, Assumptions assumptions) {
        Map<Body, Context> known = roots.computeIfAbsent(assumptions, _ -> new HashMap<>());
        Context root = known.get(body);
        if (root == null) {
            root = new Context(body, null, assumptions);
            known.put(body, root);
        }
        return root;
    }

    /** What an operand of an instruction can be. */
    public PointsTo operand(Context context, Instruction user, int position) {
        List<Instruction> makers = user.operand(position);
        if (makers.size() == 1 && (!context.body.testsTypes || user.kind == Instruction.Kind.CAST)) {
            return resolve(context, makers.getFirst());
        }
        ProgramPoint at = new ProgramPoint(context, user);
        PointsTo.Join values = new PointsTo.Join();
        for (Instruction maker : makers) {
            if (branches.reaches(maker, at, position, Map.of())) {
                for (AbstractObject value : resolve(context, maker)) {
                    addIfItPassesTests(maker, value, at, position, values);
                }
            }
        }
        return values.result();
    }

    /** In {@code if (!(v instanceof Serializable)) v = v.toString(); send(v)}, only some values get as far as the call. */
    private void addIfItPassesTests(
            Instruction maker, AbstractObject value, ProgramPoint user, int position, PointsTo.Join values) {
        Body body = user.context().body;
        Map<Instruction, Boolean> jumps = new HashMap<>(0);
        tests.decide(maker, value, jumps);
        // In a loop, one test sees several values in turn.
        jumps.keySet().removeIf(test -> test.index > user.instruction().index || body.controlFlow.endsLoop(test));
        if (jumps.isEmpty() || branches.reaches(maker, user, position, jumps)) {
            values.addAll(value.isExact() ? List.of(value) : narrowing.byPassedTests(value, maker, user.site()));
        }
    }

    /** The same, for an operand of a known type. Numbers, strings, an engine's handles and the like are not traced. */
    public PointsTo operand(Context context, Instruction user, int position, String type) {
        return program.types.isSettled(type)
                ? PointsTo.of(assumed(type))
                : narrowing.apply(operand(context, user, position), GenericType.raw(type));
    }

    /** What a run of a method can return. */
    public PointsTo returned(Context context) {
        PointsTo.Join values = new PointsTo.Join();
        for (Instruction exit : context.body.returns()) {
            if (branches.canRun(context, exit)) {
                values.addAll(operand(context, exit, 0));
            }
        }
        return values.result();
    }

    public PointsTo resolve(Context context, Instruction instruction) {
        Answer answer = answerAt(context, instruction);
        fixedPoint.answer(answer);
        return answer.values;
    }

    private Answer answerAt(Context context, Instruction instruction) {
        if (context.answers == null) {
            context.answers = new HashMap<>(8);
        }
        Answer answer = context.answers.get(instruction);
        if (answer == null) {
            answer = new Answer(new ProgramPoint(context, instruction));
            context.answers.put(instruction, answer);
        }
        return answer;
    }

    private PointsTo compute(ProgramPoint at) {
        Instruction instruction = at.instruction();
        GenericType type = GenericType.raw(instruction.type());
        return switch (instruction.kind) {
            case NULL -> PointsTo.of(madeAt(at, AbstractObject.Kind.NULL, type, null));
            case CONSTANT ->
                PointsTo.of(
                        instruction.type().equals(Types.OBJECT)
                                ? untraced(at, type)
                                : madeAt(at, AbstractObject.Kind.CONSTANT, type, null));
            case NEW, NEW_ARRAY -> PointsTo.of(madeAt(at, AbstractObject.Kind.ALLOCATED, type, null));
            case LAMBDA -> PointsTo.of(madeAt(at, AbstractObject.Kind.LAMBDA, type, null));
            case PARAMETER -> parameter(at);
            case CALL -> results.of(at);
            case CAST -> cast(at, type);
            case GET_FIELD, GET_STATIC -> heap.read(at);
            case LOAD_ELEMENT -> Types.isPrimitive(instruction.type()) ? PointsTo.of(untraced(at, type)) : elements(at);
            default -> PointsTo.of(untraced(at, type));
        };
    }

    private PointsTo cast(ProgramPoint at, GenericType type) {
        PointsTo values = narrowing.apply(operand(at.context(), at.instruction(), 0), type);
        // A library passes a function more than its elements: a fold's running result, say.
        boolean passedByLibrary = at.context().entry == Context.Entry.CALLBACK
                && at.instruction().maker(0).kind == Instruction.Kind.PARAMETER;
        return values.isEmpty() && passedByLibrary ? PointsTo.of(untraced(at, type)) : values;
    }

    private PointsTo elements(ProgramPoint load) {
        PointsTo arrays = operand(load.context(), load.instruction(), 0);
        PointsTo elements = contents.slot(arrays, Effect.ELEMENT, operand(load.context(), load.instruction(), 1), load);
        return elements.isEmpty() ? PointsTo.of(untraced(load, GenericType.raw(Types.OBJECT), arrays)) : elements;
    }

    /** Uses what the method says about the value: the generic type of its variable, and a test for Serializable. */
    private PointsTo refine(ProgramPoint at, PointsTo values) {
        Instruction instruction = at.instruction();
        GenericType declared = instruction.variableType();
        PointsTo refined = declared == null ? values : narrowing.apply(values, declared);
        for (Instruction user : at.context().body.testsTypes ? instruction.users() : List.<Instruction>of()) {
            if (user.kind == Instruction.Kind.INSTANCE_OF && user.type().equals(Types.SERIALIZABLE)) {
                refined = narrowing.apply(refined, GenericType.raw(Types.SERIALIZABLE));
            }
        }
        return refined;
    }

    private PointsTo parameter(ProgramPoint at) {
        Context context = at.context();
        int position = at.instruction().position();
        GenericType declared = context.body.isStandIn()
                ? GenericType.raw(at.instruction().type())
                : GenericType.ofParameter(
                        at.instruction().type(), context.method(), context.body.parameters.size() - 1 - position);
        AbstractObject self = context.self;
        if (self != null && self.kind != AbstractObject.Kind.LAMBDA && position == 0) {
            return PointsTo.of(self);
        }
        ProgramPoint giver = context.giverOf(position);
        if (giver != null) {
            int operand = context.operandFor(position);
            PointsTo given = narrowing.apply(operand(giver.context(), giver.instruction(), operand), declared);
            return operand == 0 && giver.instruction().dispatches() ? calls.dispatchingTo(given, context) : given;
        }
        ProgramPoint libraryCall = context.entry == Context.Entry.CALLBACK ? at.caller() : null;
        PointsTo given = libraryCall == null
                ? PointsTo.NOTHING
                : narrowing.apply(contents.givenToCallback(libraryCall), declared);
        return given.isEmpty() ? PointsTo.of(unknownParameter(at, declared)) : given;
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

    /** The one object of this kind and type that comes into being at a point. */
    AbstractObject madeAt(
            ProgramPoint at, AbstractObject.Kind kind, GenericType declared, @Nullable AbstractObject holder) {
        List<AbstractObject> made = answerAt(at.context(), at.instruction()).made;
        for (AbstractObject known : made) {
            if (known.kind == kind && known.holder == holder && known.type().equals(declared.type())) {
                return known;
            }
        }
        AbstractObject object = new AbstractObject(kind, declared, at);
        object.holder = holder;
        made.add(object);
        return object;
    }

    AbstractObject untraced(ProgramPoint at, GenericType declared) {
        return madeAt(at, AbstractObject.Kind.UNTRACED, declared, null);
    }

    /** An untraced value about which callers would tell more, if they would about those that it derives from. */
    AbstractObject untraced(ProgramPoint at, GenericType declared, List<AbstractObject> derivedFrom) {
        AbstractObject value = untraced(at, declared);
        Doubts doubts = Doubts.NONE;
        for (AbstractObject source : derivedFrom) {
            if (source.openIn != null && value.openIn == null && source.identity != value) {
                value.openIn = source.openIn;
                value.derivedFrom = source;
            }
            doubts = source.isGap() ? source.doubts : doubts;
        }
        return value.doubted(doubts);
    }

    /** Stands for what a search would have found, had it not reached a limit. */
    AbstractObject gap() {
        return gap;
    }

    /** An object of which nothing is known but its type. */
    public AbstractObject assumed(String type) {
        return new AbstractObject(AbstractObject.Kind.UNTRACED, GenericType.raw(type), null);
    }

    /**
     * Any object of a class, as its constructors leave it. No code in sight gets hold of it, so it is the same under each
     * call chain, and what is worked out about it is kept.
     */
    public AbstractObject exemplar(ClassInfo type, ProgramPoint wantedAt) {
        AbstractObject exemplar = exemplars.get(type);
        if (exemplar == null) {
            exemplar = assumed(type.name);
            exemplar.firstWanted = wantedAt;
            exemplars.put(type, exemplar);
        }
        return exemplar;
    }

    /** The null in a field of this type. */
    public AbstractObject nullOf(String type) {
        return singletons.computeIfAbsent(
                "null " + type, key -> new AbstractObject(AbstractObject.Kind.NULL, GenericType.raw(type), null));
    }

    AbstractObject singleton(String type) {
        return singletons.computeIfAbsent(
                type, key -> new AbstractObject(AbstractObject.Kind.SINGLETON, GenericType.raw(type), null));
    }

    /** What is done with an object, from its origin on. Shipping it ends the way. */
    public List<Use> uses(AbstractObject value) {
        return queries.all(value).uses();
    }

    /** Whether a limit keeps {@link #uses(AbstractObject)} from finding all. */
    public boolean areUsesCutShort(AbstractObject value) {
        UseQuery query = queries.all(value);
        query.uses();
        return query.isCutShort();
    }

    /** The same as {@link #uses(AbstractObject)}, leaving out calls that cannot matter to this field. */
    public List<Use> uses(AbstractObject value, FieldInfo field) {
        return queries.accessesOf(value, field).uses();
    }

    /** What is done with an object, and with what is read back from a field or container that it is put into. */
    public List<Use> usesNearby(AbstractObject value) {
        return queries.nearby(value).uses();
    }

    /** What a call of the user's own method returns. A handle such as an RDD is traced through one only on request. */
    public PointsTo returnedByHelper(ProgramPoint call) {
        MethodInfo helper = program.libraries.isLibrary(call.instruction().owner())
                ? null
                : program.resolver.fixedTarget(call.instruction());
        Context run = helper == null ? null : calls.enter(call, helper);
        return run == null ? PointsTo.NOTHING : returned(run);
    }
}
