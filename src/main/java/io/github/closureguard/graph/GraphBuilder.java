package io.github.closureguard.graph;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Budget;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.Doubt;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.pointsto.Limit;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.StoredValue;
import io.github.closureguard.pointsto.Use;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Follows a shipped value to all that the stream would write with it. */
public final class GraphBuilder {
    /** What a plain object costs, so that mere size spends no budget. */
    public static final int STEPS_PER_NODE = 10;

    private static final int NODES_AFTER_FAILURE = 200;

    /** With more implementations than this, one of them says too little about an untraced object even for a warning. */
    private static final int PLAUSIBLE_IMPLEMENTATIONS = 12;

    /** A repeated edge is harmless, so only the last few are compared. */
    private static final int RECENT_EDGES = 16;

    private final PointsToSolver solver;
    private final Program program;
    private final StreamRules stream;
    private final Judge judge;
    private final ProgramPoint at;
    private final ProgramPoint writtenAt;
    private final List<AbstractObject> roots;
    private final Evidence evidence;
    private final Map<Object, Node> nodes = new HashMap<>();
    private final Sink sink;
    private final Doubts sinkDoubts;
    private @Nullable Set<String> onlyFields;

    /** Nodes that are shipped beyond doubt come first, so that each is expanded under its fewest doubts. */
    private final Deque<Node> unexpanded = new ArrayDeque<>();

    private final Deque<Node> doubtful = new ArrayDeque<>();

    /**
     * @param at the call that hands the objects over
     * @param writtenAt the point at which they are written, which may come later
     * @param roots the objects that may be the one written; they share all other nodes
     */
    public GraphBuilder(
            PointsToSolver solver,
            Sink sink,
            ProgramPoint at,
            ProgramPoint writtenAt,
            List<AbstractObject> roots,
            Doubts sinkDoubts) {
        this.sink = sink;
        this.sinkDoubts = sinkDoubts;
        this.solver = solver;
        this.at = at;
        this.writtenAt = writtenAt;
        this.roots = roots;
        program = solver.program;
        stream = new StreamRules(program);
        judge = new Judge(program, sink);
        evidence = new Evidence(program, judge);
    }

    /** Each root's node, with what it holds directly. */
    public List<Node> start() {
        List<Node> starts = new ArrayList<>();
        for (AbstractObject root : roots) {
            starts.add(node(null, root, root.identity));
        }
        for (int left = unexpanded.size(); left > 0; left--) {
            expand(unexpanded.remove());
        }
        return starts;
    }

    /** The whole graph below one object, apart from this builder's. */
    public Graph graphOf(AbstractObject value) {
        GraphBuilder other = new GraphBuilder(solver, sink, at, writtenAt, List.of(value), sinkDoubts);
        Node start = other.start().getFirst();
        other.finish(true);
        return new Graph(start);
    }

    /** The edges of one object, apart from this builder's graph. Of its fields, only those named are looked into. */
    public List<Edge> peek(AbstractObject value, Set<String> fields) {
        GraphBuilder other = new GraphBuilder(solver, sink, at, writtenAt, List.of(value), sinkDoubts);
        other.onlyFields = fields;
        return other.start().getFirst().edges;
    }

    /** Adds all that those objects hold in turn, or marks them as not followed. */
    public void finish(boolean deep) {
        Budget budget = solver.budget;
        long start = budget.spent();
        while (!unexpanded.isEmpty() || !doubtful.isEmpty()) {
            Node node = unexpanded.isEmpty() ? doubtful.remove() : unexpanded.remove();
            long stepsPerRoot = (budget.spent() - start - (long) STEPS_PER_NODE * nodes.size()) / roots.size();
            boolean givenUp = budget.reached() != null && nodes.size() > NODES_AFTER_FAILURE;
            if (!deep
                    || givenUp
                    || budget.isPast(Limit.OBJECTS, nodes.size())
                    || budget.isPast(Limit.GRAPH_STEPS, stepsPerRoot)) {
                node.judgement = Judgement.NOT_FOLLOWED;
            } else {
                expand(node);
            }
        }
    }

    private Node node(@Nullable Node holder, AbstractObject value, Object key) {
        Doubts doubts = holder == null ? sinkDoubts : holder.doubts.and(value.doubts);
        Node node = nodes.get(key);
        if (doubts.severity() == null && (node == null || node.isBad())) {
            // Nothing that it holds could give a finding.
            boolean plain = !value.isGap() && program.types.isLeaf(value.type());
            return new Node(solver.assumed(value.type()), plain ? Judgement.PLAIN : Judgement.NOT_FOLLOWED);
        }
        if (node == null) {
            node = new Node(value.undoubted, judge.of(value));
            node.firstHolder = holder;
            node.doubts = doubts;
            nodes.put(key, node);
            if (recurs(holder, value) || (!node.isBad() && !isWorthOpening(value))) {
                node.judgement = Judgement.NOT_FOLLOWED;
            } else if (!node.isBad()
                    && !node.isNull()
                    && (value.isExact() ? node.judgement != Judgement.PLAIN : !program.types.isSettled(value.type()))) {
                (sinkDoubts.areFewerThan(doubts) ? doubtful : unexpanded).add(node);
            }
        } else if (doubts.areFewerThan(node.doubts)) {
            node.doubts = doubts;
        }
        return node;
    }

    /**
     * What a dependency's class is declared to hold says little about one record. Nor is it known which of a dependency's
     * classes have a serializer of their own under Kryo.
     */
    private boolean isWorthOpening(AbstractObject value) {
        String type = value.type();
        return !sink.carriesData()
                || (value.isExact() && sink.mechanism() != Sink.Mechanism.KRYO)
                || value.kind == AbstractObject.Kind.NULL
                || program.libraries.checked(type) != null
                || program.types.isSettled(type)
                || Types.isArray(type)
                || program.models.is(type, Keyword.CONTAINER);
    }

    /** A write hook that makes an object with the same hook would yield ever more objects from one instruction. */
    private boolean recurs(@Nullable Node holder, AbstractObject value) {
        ProgramPoint origin = value.origin;
        int repeats = 0;
        for (Node above = origin == null || hookThatMakes(value) == null ? null : holder;
                above != null && origin != null;
                above = above.firstHolder) {
            repeats += above.value.origin != null && above.value.origin.instruction() == origin.instruction() ? 1 : 0;
        }
        return repeats > 1;
    }

    /** The write hook that the stream runs, and in which this object is made; null for any other object. */
    private @Nullable MethodInfo hookThatMakes(AbstractObject value) {
        for (Context context = value.origin == null ? null : value.origin.context();
                context != null;
                context = context.parent) {
            if (context.entry == Context.Entry.HOOK
                    && context.parent == at.context()
                    && context.site == at.instruction()) {
                return context.method();
            }
        }
        return null;
    }

    private void expand(Node node) {
        solver.nextQuestion(Limit.STEPS);

        ProgramPoint origin = node.value.origin;
        if (node.value.lambda() != null && origin != null) {
            addCaptures(node, origin);
            return;
        }
        if (Registrations.isMissing(solver, node.value, at)) {
            node.judgement = Judgement.UNREGISTERED;
            return;
        }
        ClassInfo type = program.hierarchy.find(node.type());
        boolean hasFields = node.judgement == Judgement.SERIALIZABLE || node.judgement == Judgement.SAFE;
        if (type != null
                && hasFields
                && !type.isInterface()
                && (node.value.kind == AbstractObject.Kind.ALLOCATED || !program.libraries.isLibrary(type))) {
            addSerialForm(node, type);
        }
        if (!node.replaced
                && (node.judgement != Judgement.SAFE
                        || node.value.kind == AbstractObject.Kind.MODELLED
                        || program.models.speaksOf(node.type(), Keyword.ADDS))) {
            for (StoredValue held : solver.contents.of(node.value, writtenAt)) {
                // An untraced container may be empty, or have a serial form of its own.
                boolean declared = held.putAt() == null
                        && node.value.kind == AbstractObject.Kind.UNTRACED
                        && !Types.isArray(node.type());
                AbstractObject element =
                        declared && !program.types.isSettled(held.value().type())
                                ? held.value()
                                        .doubted(Doubts.of(
                                                evidence.isInDependency(node)
                                                        ? Doubt.Kind.ONE_CHOICE
                                                        : Doubt.Kind.TYPE_ARGUMENT,
                                                node.type(),
                                                null))
                                : held.value();
                link(node, Slot.of(CaptureGraph.Kind.ELEMENT, held.slot()), element, held.putAt());
            }
        }
    }

    private void addCaptures(Node lambda, ProgramPoint made) {
        Instruction site = made.instruction();
        Type[] types = Type.getArgumentTypes(site.descriptor());
        for (int i = 0; i < types.length; i++) {
            Instruction maker = site.operand(i).getFirst();
            boolean outer = site.operand(i).size() == 1 && made.context().body.isEnclosingInstance(maker);
            Slot slot = new Slot(
                    outer ? CaptureGraph.Kind.OUTER : CaptureGraph.Kind.CAPTURE,
                    program.bodies.captureName(new Site(made.context().body, site), i),
                    Types.of(types[i]),
                    null,
                    i);
            for (AbstractObject value : solver.operand(made.context(), site, i, Types.of(types[i]))) {
                link(lambda, slot, value, made);
            }
        }
    }

    private void addSerialForm(Node node, ClassInfo type) {
        boolean safe = node.judgement == Judgement.SAFE;
        boolean hooksRun = sink.mechanism() != Sink.Mechanism.KRYO;
        MethodInfo replace =
                hooksRun && program.types.isSerializable(type.name) ? stream.writeReplace(type.name) : null;
        // The stream does not ask a replacement of the same class for another one.
        if (replace != null
                && replace != hookThatMakes(node.value)
                && !(safe && program.libraries.isLibrary(replace.owner))
                && !addReplacement(node, replace)) {
            return;
        }
        MethodInfo external = hooksRun ? stream.writeExternal(type.name) : null;
        if (external != null) {
            addWritten(node, external);
        }
        List<ClassInfo> layers = program.hierarchy.superclasses(type.name);
        for (int i = layers.size() - 1; i >= 0; i--) {
            ClassInfo layer = layers.get(i);
            boolean written =
                    external == null && (sink.mechanism().copiesFields() || program.types.isSerializable(layer.name));
            boolean trusted = (program.libraries.isLibrary(layer) || program.libraries.isVouchedFor(layer))
                    && (safe
                            || !written
                            || program.libraries.isOpaque(layer)
                            || node.value.kind != AbstractObject.Kind.ALLOCATED);
            if (trusted && safe && written) {
                addUsersParts(node, layer);
            }
            MethodInfo hook = written && !trusted && hooksRun ? StreamRules.writeObject(layer) : null;
            if (!trusted && (hook == null || addWritten(node, hook))) {
                for (FieldInfo field : layer.fields()) {
                    if (!field.isStatic() && (onlyFields == null || onlyFields.contains(field.name))) {
                        addField(node, field, written && stream.isWritten(field), hook);
                    }
                }
            }
        }
    }

    /** Adds what checked code has put into a layer that the models vouch for. */
    private void addUsersParts(Node node, ClassInfo layer) {
        if (node.value.kind != AbstractObject.Kind.ALLOCATED
                || program.libraries.isOpaque(layer)
                || !stream.hasDefaultForm(layer)
                || stream.writeReplace(node.type()) != null) {
            return;
        }
        for (FieldInfo field : layer.fields()) {
            if (field.isStatic()
                    || !stream.isWritten(field)
                    || program.types.isSettled(field.type())
                    || !program.accesses.isSetOnlyInConstruction(field)
                    || (onlyFields != null && !onlyFields.contains(field.name))) {
                continue;
            }
            solver.nextQuestion(Limit.STEPS);
            for (StoredValue held : solver.heap.field(node.value, field, writtenAt, node.doubts)) {
                if (evidence.mayBeUsers(held.value())) {
                    link(
                            node,
                            new Slot(CaptureGraph.Kind.FIELD, field.name, field.type(), field, -1),
                            held.value(),
                            held.putAt());
                }
            }
        }
    }

    /** Adds what {@code writeReplace} returns, and tells whether that is the object itself. */
    private boolean addReplacement(Node node, MethodInfo hook) {
        Context run = run(node, hook);
        List<AbstractObject> replacements = run == null ? List.of() : solver.returned(run);
        if (replacements.size() == 1 && replacements.getFirst().identity == node.value.identity) {
            return true;
        }
        // A library's own serial form is trusted to write the content, and no more.
        node.replaced = !program.libraries.isLibrary(hook.owner);
        for (AbstractObject replacement : replacements) {
            if (replacement.identity != node.value.identity) {
                link(node, Slot.of(CaptureGraph.Kind.WRITTEN, hook.name), replacement, replacement.origin);
            }
        }
        return false;
    }

    /** Adds what a hook writes, and tells whether it also asks for the default form. */
    private boolean addWritten(Node node, MethodInfo hook) {
        Context run = run(node, hook);
        if (run == null) {
            return false;
        }
        if (!run.body.canReturn()) {
            // A subclass may send a replacement instead.
            boolean certain = node.value.isExact()
                    || program.hierarchy.checkedSubtypes(node.type()).isEmpty();
            node.judgement = certain ? Judgement.REFUSES : Judgement.UNTRACED;
            return false;
        }
        boolean defaultForm = false;
        for (AbstractObject out : solver.resolve(run, run.body.parameters.get(1))) {
            for (Use use : solver.uses(out)) {
                Instruction call = use.instruction();
                defaultForm |= use.isOnReceiver() && call.name().equals("defaultWriteObject");
                if (use.isOnReceiver()
                        && use.context().guessesApartFrom(run) == 0
                        && !program.linker.model(call).shipped().isEmpty()) {
                    for (AbstractObject value : solver.operand(use.context(), call, 1)) {
                        link(node, Slot.of(CaptureGraph.Kind.WRITTEN, hook.name), value, use.at());
                    }
                }
            }
        }
        return defaultForm;
    }

    private @Nullable Context run(Node node, MethodInfo hook) {
        Body body = program.libraries.isLibrary(hook.owner) ? null : program.bodies.of(hook);
        return body == null ? null : at.context().child(Context.Entry.HOOK, at.instruction(), body, node.value);
    }

    private void addField(Node node, FieldInfo field, boolean written, @Nullable MethodInfo hook) {
        Slot slot = new Slot(kindOf(node, field), field.name, field.type(), field, -1);
        boolean plain = program.types.isLeaf(field.type());
        if (plain
                || !written
                || (hook != null && program.accesses.writers(field).contains(hook))) {
            Node leaf = new Node(solver.assumed(field.type()), plain ? Judgement.PLAIN : Judgement.NOT_FOLLOWED);
            node.add(new Edge(
                    node,
                    slot,
                    leaf,
                    null,
                    Doubts.NONE,
                    written ? CaptureGraph.Fate.SHIPPED : CaptureGraph.Fate.SKIPPED));
            return;
        }
        if (program.types.isSettled(field.type())) {
            link(node, slot, solver.assumed(field.type()), null);
            return;
        }
        if (sink.mechanism() == Sink.Mechanism.KRYO && program.models.about(field.type(), Keyword.KRYO_NEVER) == null) {
            // Kryo takes nearly anything, so only the declared types are looked through for what it does not.
            link(node, slot, solver.heap.unknown(node.value, field), null);
            return;
        }
        solver.nextQuestion(Limit.STEPS);
        List<StoredValue> held = new ArrayList<>(solver.heap.field(node.value, field, writtenAt, node.doubts));
        held.removeIf(candidate -> candidate.value().kind == AbstractObject.Kind.NULL);
        if (held.isEmpty() && program.models.isAnnotated(field, Keyword.INJECTED)) {
            link(
                    node,
                    slot,
                    solver.heap.unknown(node.value, field).doubted(Doubts.of(Doubt.Kind.INJECTED, field.name, null)),
                    null);
        } else if (held.isEmpty()) {
            Node empty = new Node(solver.nullOf(field.type()), Judgement.NULL);
            node.add(new Edge(node, slot, empty, null, Doubts.NONE, CaptureGraph.Fate.SHIPPED));
        }
        for (StoredValue candidate : held) {
            boolean counts = evidence.counts(candidate.value(), node, field, held.size());
            link(
                    node,
                    slot,
                    candidate.value().doubted(counts ? Doubts.NONE : Doubts.of(Doubt.Kind.ONE_CHOICE)),
                    candidate.putAt());
        }
    }

    private CaptureGraph.Kind kindOf(Node node, FieldInfo field) {
        if (Synthetics.isOuterReference(field.name)) {
            return CaptureGraph.Kind.OUTER;
        }
        ClassInfo type = program.hierarchy.find(node.type());
        ProgramPoint made = node.value.origin;
        if (type != null && made != null && Synthetics.isBoundReceiver(type, field)) {
            Instruction constructor = made.instruction().completion();
            boolean boundToThis = constructor.operandCount() > 1
                    && made.context()
                            .body
                            .isEnclosingInstance(constructor.operand(1).getFirst());
            return boundToThis ? CaptureGraph.Kind.OUTER : CaptureGraph.Kind.CAPTURE;
        }
        return Synthetics.isCapture(field) ? CaptureGraph.Kind.CAPTURE : CaptureGraph.Kind.FIELD;
    }

    private void link(Node from, Slot slot, AbstractObject value, @Nullable ProgramPoint putAt) {
        // Untraced objects of a recursive type would never end: there, one node stands for all that a field holds.
        boolean summary = value.kind == AbstractObject.Kind.UNTRACED
                && from.value.kind == AbstractObject.Kind.UNTRACED
                && (slot.field() != null || slot.kind() == CaptureGraph.Kind.WRITTEN);
        Node to = node(from, value, summary ? summaryKey(from, slot, value) : value.identity);
        for (int i = from.edges.size() - 1; i >= Math.max(0, from.edges.size() - RECENT_EDGES); i--) {
            Edge known = from.edges.get(i);
            if (known.slot.field() != slot.field() || !known.slot.name().equals(slot.name())) {
                break;
            }
            boolean alike = known.to == to
                    || (to.judgement == Judgement.PLAIN && known.to.type().equals(to.type()));
            if (alike && known.slot.capture() == slot.capture() && !value.doubts.areFewerThan(known.doubts)) {
                return;
            }
        }
        from.add(new Edge(from, slot, to, putAt, value.doubts, CaptureGraph.Fate.SHIPPED));
        if (value.kind == AbstractObject.Kind.UNTRACED
                && !sink.carriesData()
                && from.doubts.and(value.doubts).isEmpty()
                && !to.isBad()
                && to.judgement != Judgement.PLAIN
                && !program.libraries.isLibrary(value.type())
                && !evidence.isInDependency(from)) {
            addImplementations(from, slot, to, putAt);
        }
    }

    /** Each root keeps its own fields, since the code in sight may have changed what one of them holds. */
    private String summaryKey(Node from, Slot slot, AbstractObject value) {

        return rootIndex(from.value) + " " + from.type() + " " + slot.name() + " " + value.type();
    }

    private void addImplementations(Node from, Slot slot, Node untraced, @Nullable ProgramPoint putAt) {
        String type = untraced.type();
        ClassInfo declared = program.hierarchy.find(type);
        List<ClassInfo> implementations = new ArrayList<>(program.hierarchy.checkedSubtypes(type));
        implementations.removeIf(subtype -> !subtype.isConcrete()
                || (slot.kind() == CaptureGraph.Kind.OUTER && !evidence.mayMake(subtype, from.value)));
        if (declared == null || declared.isConcrete() || implementations.size() > PLAUSIBLE_IMPLEMENTATIONS) {
            return;
        }
        untraced.enumerated = !implementations.isEmpty() && !program.types.isFunction(type);
        for (ClassInfo implementation : implementations) {
            Doubts doubts = Doubts.of(Doubt.Kind.ONE_IMPLEMENTATION, slot.sourceName(), null);
            Node to = node(from, solver.exemplar(implementation, writtenAt).doubted(doubts), implementation);
            from.add(new Edge(from, slot, to, putAt, doubts, CaptureGraph.Fate.SHIPPED));
        }
    }

    private int rootIndex(AbstractObject value) {
        int index = roots.size() - 1;
        while (index > 0 && roots.get(index).identity != value.identity) {
            index--;
        }
        return index;
    }
}
