package io.github.closureguard.graph;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.flow.Body;
import io.github.closureguard.flow.Flow;
import io.github.closureguard.flow.Frame;
import io.github.closureguard.flow.Held;
import io.github.closureguard.flow.Moment;
import io.github.closureguard.flow.Op;
import io.github.closureguard.flow.Program;
import io.github.closureguard.flow.Site;
import io.github.closureguard.flow.Use;
import io.github.closureguard.flow.Value;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Sink;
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

    private final Flow flow;
    private final Program program;
    private final StreamRules stream;
    private final Judge judge;
    private final Moment at;
    private final List<Value> roots;
    private final boolean reflective;
    private final Map<Object, Node> nodes = new HashMap<>();
    private final Map<Op, Integer> allocations = new HashMap<>();
    private final Deque<Node> unexpanded = new ArrayDeque<>();
    private final Set<Node> hypothetical = new HashSet<>();

    /**
     * @param at the moment at which the objects are written
     * @param roots the objects that may be the one written; they share all other nodes
     */
    public GraphBuilder(Flow flow, Sink sink, Moment at, List<Value> roots) {
        this.flow = flow;
        this.at = at;
        this.roots = roots;
        program = flow.program;
        stream = new StreamRules(program);
        reflective = sink.mechanism() == Sink.Mechanism.REFLECTIVE;
        judge = new Judge(program, reflective);
    }

    /** Each root's node, with what it holds directly. */
    public List<Node> start() {
        List<Node> starts = new ArrayList<>();
        for (Value root : roots) {
            starts.add(node(root, root.identity));
        }
        for (int left = unexpanded.size(); left > 0; left--) {
            expand(unexpanded.remove());
        }
        return starts;
    }

    /** Adds all that those objects hold in turn, or marks them as not followed. */
    public void finish(boolean deep) {
        long stepLimit = flow.budget.spent() + (long) MAX_STEPS * roots.size();
        for (Node node = unexpanded.poll(); node != null; node = unexpanded.poll()) {
            if (!deep) {
                node.judgement = Judgement.NOT_FOLLOWED;
            } else if (nodes.size() > (flow.budget.isExceeded() ? MAX_NODES_AFTER_FAILURE : MAX_NODES)
                    || flow.budget.spent() > stepLimit + (long) STEPS_PER_NODE * nodes.size()) {
                flow.budget.exceed();
                node.judgement = Judgement.NOT_FOLLOWED;
            } else {
                expand(node);
            }
        }
    }

    private Node node(Value value, Object key) {
        Node node = nodes.get(key);
        if (node == null) {
            node = new Node(value, judge.of(value));
            nodes.put(key, node);
            if (!node.isBad()
                    && !node.isNull()
                    && (value.isExact() ? node.judgement != Judgement.PLAIN : !program.isSettled(value.type()))) {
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
    private boolean isRepetitive(Value value) {
        Moment origin = value.origin;
        return origin != null
                && (hookThatMakes(value) != null || origin.frame().helpersBelow(at.frame()) > 1)
                && allocations.merge(origin.op(), 1, Integer::sum) > MAX_NODES_PER_ALLOCATION * roots.size();
    }

    /** The write hook that the stream runs, and in which this object is made; null for any other object. */
    private @Nullable MethodInfo hookThatMakes(Value value) {
        for (Frame frame = value.origin == null ? null : value.origin.frame(); frame != null; frame = frame.parent) {
            if (frame.entry == Frame.Entry.HOOK && frame.parent == at.frame() && frame.site == at.op()) {
                return frame.method();
            }
        }
        return null;
    }

    private void expand(Node node) {
        flow.budget.nextQuestion();
        flow.budget.spend();
        Moment origin = node.value.origin;
        if (node.value.lambda() != null && origin != null) {
            addCaptures(node, origin);
            return;
        }
        ClassInfo type = program.hierarchy.find(node.type());
        boolean hasFields = node.judgement == Judgement.SERIALIZABLE || node.judgement == Judgement.SAFE;
        if (type != null
                && hasFields
                && !type.isInterface()
                && (node.value.kind == Value.Kind.ALLOCATED || !program.isLibrary(type))) {
            addSerialForm(node, type);
        }
        if (!node.replaced && node.judgement != Judgement.SAFE) {
            for (Held held : flow.contents.of(node.value, at)) {
                link(
                        node,
                        Slot.of(CaptureGraph.Kind.ELEMENT, held.slot()),
                        held.value(),
                        held.putAt(),
                        Edge.Doubt.NONE);
            }
        }
    }

    private void addCaptures(Node lambda, Moment made) {
        Op site = made.op();
        Type[] types = Type.getArgumentTypes(site.descriptor());
        for (int i = 0; i < types.length; i++) {
            Op maker = site.operand(i).get(0);
            boolean outer = site.operand(i).size() == 1 && made.frame().body.isEnclosingInstance(maker);
            Slot slot = new Slot(
                    outer ? CaptureGraph.Kind.OUTER : CaptureGraph.Kind.CAPTURE,
                    program.captureName(new Site(made.frame().body, site), i),
                    Types.of(types[i]),
                    null,
                    i);
            for (Value value : flow.operand(made.frame(), site, i, Types.of(types[i]))) {
                link(lambda, slot, value, made, Edge.Doubt.NONE);
            }
        }
    }

    private void addSerialForm(Node node, ClassInfo type) {
        boolean safe = node.judgement == Judgement.SAFE;
        MethodInfo replace = program.isSerializable(type.name) ? stream.writeReplace(type.name) : null;
        // The stream does not ask a replacement of the same class for another one.
        if (replace != null
                && replace != hookThatMakes(node.value)
                && !(safe && program.isLibrary(replace.owner))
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
            boolean written = external == null && (reflective || program.isSerializable(layer.name));
            boolean trusted = (program.isLibrary(layer) || program.isVouchedFor(layer))
                    && (safe || !written || program.isOpaque(layer) || node.value.kind != Value.Kind.ALLOCATED);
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
        Frame run = run(node, hook);
        List<Value> replacements = run == null ? List.of() : flow.returned(run);
        if (replacements.equals(List.of(node.value))) {
            return true;
        }
        // A library's own serial form is trusted to write the content, and no more.
        node.replaced = !program.isLibrary(hook.owner);
        for (Value replacement : replacements) {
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
        Frame run = run(node, hook);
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
        for (Value out : flow.resolve(run, run.body.parameters.get(1))) {
            for (Use use : List.copyOf(flow.uses(out))) {
                Op call = use.op();
                defaultForm |= use.isOnReceiver() && call.name().equals("defaultWriteObject");
                if (use.isOnReceiver()
                        && !use.frame().isGuessed()
                        && !program.model(call).shipped().isEmpty()) {
                    for (Value value : flow.operand(use.frame(), call, 1)) {
                        link(node, Slot.of(CaptureGraph.Kind.WRITTEN, hook.name), value, use.at(), Edge.Doubt.NONE);
                    }
                }
            }
        }
        return defaultForm;
    }

    private @Nullable Frame run(Node node, MethodInfo hook) {
        Body body = program.isLibrary(hook.owner) ? null : program.body(hook);
        return body == null ? null : at.frame().child(Frame.Entry.HOOK, at.op(), body, node.value);
    }

    private void addField(Node node, FieldInfo field, boolean written, @Nullable MethodInfo hook) {
        Slot slot = new Slot(kindOf(node, field), field.name, field.type(), field, -1);
        boolean plain = program.isLeaf(field.type());
        if (plain || !written || (hook != null && program.writers(field).contains(hook))) {
            Node leaf = new Node(flow.assumed(field.type()), plain ? Judgement.PLAIN : Judgement.NOT_FOLLOWED);
            node.add(new Edge(
                    node,
                    slot,
                    leaf,
                    null,
                    Edge.Doubt.NONE,
                    written ? CaptureGraph.Fate.SHIPPED : CaptureGraph.Fate.SKIPPED));
            return;
        }
        if (program.isSettled(field.type())) {
            link(node, slot, flow.assumed(field.type()), null, Edge.Doubt.NONE);
            return;
        }
        flow.budget.nextQuestion();
        List<Held> held = new ArrayList<>(flow.heap.field(node.value, field, at));

        held.removeIf(candidate -> candidate.value().kind == Value.Kind.NULL);
        if (flow.budget.isEmpty()) {
            link(node, slot, flow.assumed(Types.OBJECT), null, Edge.Doubt.NONE);
        } else if (held.isEmpty() && program.models.isAnnotated(field, Keyword.INJECTED)) {
            link(node, slot, flow.heap.unknown(node.value, field), null, Edge.Doubt.INJECTED);
        } else if (held.isEmpty()) {
            Node empty = new Node(flow.nullOf(field.type()), Judgement.NULL);
            node.add(new Edge(node, slot, empty, null, Edge.Doubt.NONE, CaptureGraph.Fate.SHIPPED));
        }
        for (Held candidate : held) {
            Value value = candidate.value();
            if (!field.owner.checked && !isEvidence(value, field, held.size())) {
                value = flow.assumed(Types.OBJECT);
            }
            link(node, slot, value, candidate.putAt(), candidate.certain() ? Edge.Doubt.NONE : Edge.Doubt.MAY_BE_UNSET);
        }
    }

    /** What a dependency puts into its own objects counts against them only if it has no other choice. */
    private boolean isEvidence(Value value, FieldInfo field, int choices) {
        boolean fromCheckedCode = value.origin != null && value.origin.frame().isChecked();
        return fromCheckedCode
                || judge.of(value).verdict != CaptureGraph.Verdict.NOT_SERIALIZABLE
                || (choices == 1 && (value.isExact() || !program.isLibrary(field.owner)));
    }

    private CaptureGraph.Kind kindOf(Node node, FieldInfo field) {
        if (Synthetics.isOuterReference(field.name)) {
            return CaptureGraph.Kind.OUTER;
        }
        ClassInfo type = program.hierarchy.find(node.type());
        Moment made = node.value.origin;
        if (type != null && made != null && field.name.equals("receiver") && Shape.of(type) == Shape.KOTLIN_REFERENCE) {
            Op constructor = made.op().completion();
            boolean boundToThis = constructor.operandCount() > 1
                    && made.frame()
                            .body
                            .isEnclosingInstance(constructor.operand(1).get(0));
            return boundToThis ? CaptureGraph.Kind.OUTER : CaptureGraph.Kind.CAPTURE;
        }
        return Synthetics.isCapture(field) ? CaptureGraph.Kind.CAPTURE : CaptureGraph.Kind.FIELD;
    }

    private void link(Node from, Slot slot, Value value, @Nullable Moment putAt, Edge.Doubt doubt) {
        // Untraced objects of a recursive type would never end: there, one node stands for all that a field holds.
        boolean summary = value.kind == Value.Kind.UNTRACED
                && from.value.kind == Value.Kind.UNTRACED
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
        } else if (value.kind == Value.Kind.UNTRACED
                && !to.isBad()
                && to.judgement != Judgement.PLAIN
                && !program.isLibrary(value.type())) {
            addImplementations(from, slot, to, putAt);
        }
    }

    /** Each root keeps its own fields, since the code in sight may have changed what one of them holds. */
    private String summaryKey(Node from, Slot slot, Value value) {
        return Math.max(0, roots.indexOf(from.value)) + " " + from.type() + " " + slot.name() + " " + value.type();
    }

    private void addImplementations(Node from, Slot slot, Node untraced, @Nullable Moment putAt) {
        String type = untraced.type();
        ClassInfo declared = program.hierarchy.find(type);
        List<ClassInfo> implementations = new ArrayList<>(program.hierarchy.checkedSubtypes(type));
        implementations.removeIf(subtype -> !subtype.isConcrete());
        if (declared == null || declared.isConcrete() || implementations.size() > MAX_IMPLEMENTATIONS) {
            return;
        }
        untraced.enumerated = !implementations.isEmpty() && !program.isFunction(type);
        for (ClassInfo implementation : implementations) {
            Node to = node(flow.assumed(implementation.name), implementation);
            hypothetical.add(to);
            from.add(new Edge(from, slot, to, putAt, Edge.Doubt.ONE_IMPLEMENTATION, CaptureGraph.Fate.SHIPPED));
        }
    }
}
