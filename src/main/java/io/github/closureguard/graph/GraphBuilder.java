package io.github.closureguard.graph;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.StoredValue;
import io.github.closureguard.pointsto.Use;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Follows a shipped value to all that the stream would write with it. */
public final class GraphBuilder {
    private static final int MAX_NODES = 50_000;
    private static final int MAX_STEPS = 15_000;
    private static final int STEPS_PER_NODE = 10;
    private static final int MAX_NODES_AFTER_FAILURE = 200;
    /** A recursive structure, such as a tree, has ever more objects from the same few places. */
    private static final int MAX_NODES_PER_ALLOCATION = 8;

    private static final int MAX_IMPLEMENTATIONS = 12;
    /** A repeated edge is harmless, so only the last few are compared. */
    private static final int RECENT_EDGES = 16;

    private final PointsToSolver solver;
    private final Program program;
    private final StreamRules stream;
    private final Judge judge;
    private final ProgramPoint at;
    private final List<AbstractObject> roots;
    private final boolean reflective;
    private final Map<Object, Node> nodes = new HashMap<>();
    private final Map<Instruction, Integer> allocations = new HashMap<>();
    private final Deque<Node> unexpanded = new ArrayDeque<>();
    private final Set<Node> hypothetical = new HashSet<>();

    /**
     * @param at the point at which the objects are written
     * @param roots the objects that may be the one written; they share all other nodes
     */
    public GraphBuilder(PointsToSolver solver, Sink sink, ProgramPoint at, List<AbstractObject> roots) {
        this.solver = solver;
        this.at = at;
        this.roots = roots;
        program = solver.program;
        stream = new StreamRules(program);
        reflective = sink.mechanism() == Sink.Mechanism.REFLECTIVE;
        judge = new Judge(program, reflective);
    }

    /** Each root's node, with what it holds directly. */
    public List<Node> start() {
        List<Node> starts = new ArrayList<>();
        for (AbstractObject root : roots) {
            starts.add(node(root, root.identity));
        }
        for (int left = unexpanded.size(); left > 0; left--) {
            expand(unexpanded.remove());
        }
        return starts;
    }

    /** Adds all that those objects hold in turn, or marks them as not followed. */
    public void finish(boolean deep) {
        long stepLimit = solver.budget.spent() + (long) MAX_STEPS * roots.size();
        for (Node node = unexpanded.poll(); node != null; node = unexpanded.poll()) {
            if (!deep) {
                node.judgement = Judgement.NOT_FOLLOWED;
            } else if (nodes.size() > (solver.budget.isExceeded() ? MAX_NODES_AFTER_FAILURE : MAX_NODES)
                    || solver.budget.spent() > stepLimit + (long) STEPS_PER_NODE * nodes.size()) {
                solver.budget.exceed();
                node.judgement = Judgement.NOT_FOLLOWED;
            } else {
                expand(node);
            }
        }
    }

    private Node node(AbstractObject value, Object key) {
        Node node = nodes.get(key);
        if (node == null) {
            node = new Node(value, judge.of(value));
            nodes.put(key, node);
            if (!node.isBad()
                    && !node.isNull()
                    && (value.isExact() ? node.judgement != Judgement.PLAIN : !program.types.isSettled(value.type()))) {
                if (isRepetitive(value)) {
                    node.judgement = Judgement.NOT_FOLLOWED;
                } else {
                    unexpanded.add(node);
                }
            }
        }
        return node;
    }

    /** Whether the object comes from a place that has yielded many already, other than from a flat run of calls. */
    private boolean isRepetitive(AbstractObject value) {
        ProgramPoint origin = value.origin;
        return origin != null
                && (hookThatMakes(value) != null || origin.context().helpersBelow(at.context()) > 1)
                && allocations.merge(origin.instruction(), 1, Integer::sum) > MAX_NODES_PER_ALLOCATION * roots.size();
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
        solver.budget.nextQuestion();
        solver.budget.spend();
        ProgramPoint origin = node.value.origin;
        if (node.value.lambda() != null && origin != null) {
            addCaptures(node, origin);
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
        if (!node.replaced && node.judgement != Judgement.SAFE) {
            for (StoredValue held : solver.contents.of(node.value, at)) {
                link(
                        node,
                        Slot.of(CaptureGraph.Kind.ELEMENT, held.slot()),
                        held.value(),
                        held.putAt(),
                        Edge.Doubt.NONE);
            }
        }
    }

    private void addCaptures(Node lambda, ProgramPoint made) {
        Instruction site = made.instruction();
        Type[] types = Type.getArgumentTypes(site.descriptor());
        for (int i = 0; i < types.length; i++) {
            Instruction maker = site.operand(i).get(0);
            boolean outer = site.operand(i).size() == 1 && made.context().body.isEnclosingInstance(maker);
            Slot slot = new Slot(
                    outer ? CaptureGraph.Kind.OUTER : CaptureGraph.Kind.CAPTURE,
                    program.bodies.captureName(new Site(made.context().body, site), i),
                    Types.of(types[i]),
                    null,
                    i);
            for (AbstractObject value : solver.operand(made.context(), site, i, Types.of(types[i]))) {
                link(lambda, slot, value, made, Edge.Doubt.NONE);
            }
        }
    }

    private void addSerialForm(Node node, ClassInfo type) {
        boolean safe = node.judgement == Judgement.SAFE;
        MethodInfo replace = program.types.isSerializable(type.name) ? stream.writeReplace(type.name) : null;
        // The stream does not ask a replacement of the same class for another one.
        if (replace != null
                && replace != hookThatMakes(node.value)
                && !(safe && program.libraries.isLibrary(replace.owner))
                && !addReplacement(node, replace)) {
            return;
        }
        MethodInfo external = stream.writeExternal(type.name);
        if (external != null) {
            addWritten(node, external);
        }
        List<ClassInfo> layers = program.hierarchy.superclasses(type.name);
        for (int i = layers.size() - 1; i >= 0; i--) {
            ClassInfo layer = layers.get(i);
            boolean written = external == null && (reflective || program.types.isSerializable(layer.name));
            boolean trusted = (program.libraries.isLibrary(layer) || program.libraries.isVouchedFor(layer))
                    && (safe
                            || !written
                            || program.libraries.isOpaque(layer)
                            || node.value.kind != AbstractObject.Kind.ALLOCATED);
            MethodInfo hook = written && !trusted ? StreamRules.writeObject(layer) : null;
            if (!trusted && (hook == null || addWritten(node, hook))) {
                for (FieldInfo field : layer.fields()) {
                    if (!field.isStatic()) {
                        addField(node, field, written && stream.isWritten(field), hook);
                    }
                }
            }
        }
    }

    /** Adds what {@code writeReplace} returns, and tells whether that is the object itself. */
    private boolean addReplacement(Node node, MethodInfo hook) {
        Context run = run(node, hook);
        List<AbstractObject> replacements = run == null ? List.of() : solver.returned(run);
        if (replacements.equals(List.of(node.value))) {
            return true;
        }
        // A library's own serial form is trusted to write the content, and no more.
        node.replaced = !program.libraries.isLibrary(hook.owner);
        for (AbstractObject replacement : replacements) {
            if (replacement != node.value) {
                link(
                        node,
                        Slot.of(CaptureGraph.Kind.WRITTEN, hook.name),
                        replacement,
                        replacement.origin,
                        Edge.Doubt.NONE);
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
            for (Use use : List.copyOf(solver.uses(out))) {
                Instruction call = use.instruction();
                defaultForm |= use.isOnReceiver() && call.name().equals("defaultWriteObject");
                if (use.isOnReceiver()
                        && !use.context().isGuessed()
                        && !program.linker.model(call).shipped().isEmpty()) {
                    for (AbstractObject value : solver.operand(use.context(), call, 1)) {
                        link(node, Slot.of(CaptureGraph.Kind.WRITTEN, hook.name), value, use.at(), Edge.Doubt.NONE);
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
        if (plain || !written || (hook != null && program.writers.of(field).contains(hook))) {
            Node leaf = new Node(solver.assumed(field.type()), plain ? Judgement.PLAIN : Judgement.NOT_FOLLOWED);
            node.add(new Edge(
                    node,
                    slot,
                    leaf,
                    null,
                    Edge.Doubt.NONE,
                    written ? CaptureGraph.Fate.SHIPPED : CaptureGraph.Fate.SKIPPED));
            return;
        }
        if (program.types.isSettled(field.type())) {
            link(node, slot, solver.assumed(field.type()), null, Edge.Doubt.NONE);
            return;
        }
        solver.budget.nextQuestion();
        List<StoredValue> held = new ArrayList<>(solver.heap.field(node.value, field, at));

        held.removeIf(candidate -> candidate.value().kind == AbstractObject.Kind.NULL);
        if (solver.budget.isEmpty()) {
            link(node, slot, solver.assumed(Types.OBJECT), null, Edge.Doubt.NONE);
        } else if (held.isEmpty() && program.models.isAnnotated(field, Keyword.INJECTED)) {
            link(node, slot, solver.heap.unknown(node.value, field), null, Edge.Doubt.INJECTED);
        } else if (held.isEmpty()) {
            Node empty = new Node(solver.nullOf(field.type()), Judgement.NULL);
            node.add(new Edge(node, slot, empty, null, Edge.Doubt.NONE, CaptureGraph.Fate.SHIPPED));
        }
        for (StoredValue candidate : held) {
            AbstractObject value = candidate.value();
            if (!field.owner.checked && !isEvidence(value, field, held.size())) {
                value = solver.assumed(Types.OBJECT);
            }
            link(node, slot, value, candidate.putAt(), candidate.certain() ? Edge.Doubt.NONE : Edge.Doubt.MAY_BE_UNSET);
        }
    }

    /** What a dependency puts into its own objects counts against them only if it has no other choice. */
    private boolean isEvidence(AbstractObject value, FieldInfo field, int choices) {
        boolean fromCheckedCode = value.origin != null && value.origin.context().isChecked();
        return fromCheckedCode
                || judge.of(value).verdict != CaptureGraph.Verdict.NOT_SERIALIZABLE
                || (choices == 1 && (value.isExact() || !program.libraries.isLibrary(field.owner)));
    }

    private CaptureGraph.Kind kindOf(Node node, FieldInfo field) {
        if (Synthetics.isOuterReference(field.name)) {
            return CaptureGraph.Kind.OUTER;
        }
        ClassInfo type = program.hierarchy.find(node.type());
        ProgramPoint made = node.value.origin;
        if (type != null && made != null && field.name.equals("receiver") && Shape.of(type) == Shape.KOTLIN_REFERENCE) {
            Instruction constructor = made.instruction().completion();
            boolean boundToThis = constructor.operandCount() > 1
                    && made.context()
                            .body
                            .isEnclosingInstance(constructor.operand(1).get(0));
            return boundToThis ? CaptureGraph.Kind.OUTER : CaptureGraph.Kind.CAPTURE;
        }
        return Synthetics.isCapture(field) ? CaptureGraph.Kind.CAPTURE : CaptureGraph.Kind.FIELD;
    }

    private void link(Node from, Slot slot, AbstractObject value, @Nullable ProgramPoint putAt, Edge.Doubt doubt) {
        // Untraced objects of a recursive type would never end: there, one node stands for all that a field holds.
        boolean summary = value.kind == AbstractObject.Kind.UNTRACED
                && from.value.kind == AbstractObject.Kind.UNTRACED
                && (slot.field() != null || slot.kind() == CaptureGraph.Kind.WRITTEN);
        Node to = node(value, summary ? summaryKey(from, slot, value) : value.identity);
        for (int i = from.edges.size() - 1;
                i >= 0
                        && from.edges.get(i).slot.field() == slot.field()
                        && from.edges.get(i).slot.name().equals(slot.name())
                        && i >= from.edges.size() - RECENT_EDGES;
                i--) {
            Edge known = from.edges.get(i);
            boolean alike = known.to == to
                    || (to.judgement == Judgement.PLAIN && known.to.type().equals(to.type()));
            if (alike && known.slot.capture() == slot.capture() && known.doubt.compareTo(doubt) <= 0) {
                return;
            }
        }
        from.add(new Edge(from, slot, to, putAt, doubt, CaptureGraph.Fate.SHIPPED));
        if (hypothetical.contains(from)) {
            hypothetical.add(to);
        } else if (value.kind == AbstractObject.Kind.UNTRACED
                && !to.isBad()
                && to.judgement != Judgement.PLAIN
                && !program.libraries.isLibrary(value.type())) {
            addImplementations(from, slot, to, putAt);
        }
    }

    /** Each root keeps its own fields, since the code in sight may have changed what one of them holds. */
    private String summaryKey(Node from, Slot slot, AbstractObject value) {
        return Math.max(0, roots.indexOf(from.value)) + " " + from.type() + " " + slot.name() + " " + value.type();
    }

    private void addImplementations(Node from, Slot slot, Node untraced, @Nullable ProgramPoint putAt) {
        String type = untraced.type();
        ClassInfo declared = program.hierarchy.find(type);
        List<ClassInfo> implementations = new ArrayList<>(program.hierarchy.checkedSubtypes(type));
        implementations.removeIf(subtype -> !subtype.isConcrete());
        if (declared == null || declared.isConcrete() || implementations.size() > MAX_IMPLEMENTATIONS) {
            return;
        }
        untraced.enumerated = !implementations.isEmpty() && !program.types.isFunction(type);
        for (ClassInfo implementation : implementations) {
            Node to = node(solver.assumed(implementation.name), implementation);
            hypothetical.add(to);
            from.add(new Edge(from, slot, to, putAt, Edge.Doubt.ONE_IMPLEMENTATION, CaptureGraph.Fate.SHIPPED));
        }
    }
}
