package io.github.closureguard.weight;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Lists;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.Slot;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Sizes;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Limit;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Weighs the objects of one graph as one stream would write them: each object, class and string counts once. */
public final class Scale {
    private static final int MAX_DEPTH = 100;
    private static final int BOX_CACHE = 256;

    final PointsToSolver solver;
    final ProgramPoint writtenAt;
    final Lengths lengths;
    final StreamBytes bytes;
    final long limit;

    /** The untraced objects that a caller could give a size. */
    final Set<Node> unsized = new LinkedHashSet<>();

    /** Those of them that are open-ended as they stand. */
    final Set<Node> openEnded = new HashSet<>();

    private final Program program;
    private final StreamRules stream;
    private final Set<AbstractObject> written = new HashSet<>();
    private final Map<Node, Weight> weights = new HashMap<>();
    private final Set<AbstractObject> skipped = new HashSet<>();
    private final Set<List<Object>> skippedFields = new HashSet<>();
    private final Map<Node, AbstractObject> identities = new HashMap<>();
    private final Set<AbstractObject> storage = new HashSet<>();
    private int depth;

    /** How many of the small integers, which the JDK boxes only once, may be in the stream already. */
    private long cachedBoxes;

    /**
     * The references to an object that is weighed.
     *
     * @param number more than one where a loop fills a collection
     * @param since where the outermost collection around them is made; null if there is none
     */
    record References(long number, @Nullable ProgramPoint since) {
        static final References ONE = new References(1, null);
    }

    /** @param limit the bytes from which an object is bulky */
    public Scale(PointsToSolver solver, ProgramPoint writtenAt, long limit) {
        this.solver = solver;
        this.writtenAt = writtenAt;
        this.limit = limit;
        program = solver.program;
        stream = new StreamRules(program);
        lengths = new Lengths(solver);
        bytes = new StreamBytes(program);
    }

    /** Weighs an object that is certainly there, with all that it holds. */
    public Weight weigh(Node root) {
        solver.nextQuestion(Limit.STEPS);
        return object(root, References.ONE);
    }

    /** What an object added when it was first reached; null if it was not. */
    public @Nullable Weight weightOf(Node node) {
        return weights.get(node);
    }

    /** Says that these objects are in the stream already, with what the chosen edges lead to. */
    void skip(Set<Node> nodes, Predicate<Edge> through) {
        solver.nextQuestion(Limit.STEPS);
        for (Node node : nodes) {
            skip(node);
            for (Edge edge : node.edges) {
                if (edge.isShipped() && edge.slot.field() != null && through.test(edge)) {
                    skippedFields.add(List.of(node.value.identity, edge.slot.field()));
                }
            }
        }
    }

    private void skip(Node node) {
        skipped.add(identityOf(node));
        written.add(identityOf(node));
        storage.add(node.value.identity);
        if (node.value.lambda() == null && !Types.isPrimitive(node.type())) {
            bytes.firstOf(node.type());
        }
    }

    /** Whether an object that has been weighed was in the stream already. */
    boolean isSkipped(Node node) {
        return isInsideSkipped(node) || skipped.contains(identities.getOrDefault(node, node.value.identity));
    }

    /** After {@code ids = selector.ids}, the array goes with the selector, though each name has a node of its own. */
    private boolean isInsideSkipped(Node node) {
        AbstractObject holder = node.value.source();
        return holder != null
                && node.value.field() != null
                && skippedFields.contains(List.of(holder.identity, node.value.field()));
    }

    private AbstractObject identityOf(Node node) {
        return identities.computeIfAbsent(node, unknown -> lengths.allocationOf(node.value).identity);
    }

    /** Weighs what one slot holds, given as its edges. */
    Weight weighSlot(List<Edge> slot) {
        solver.nextQuestion(Limit.STEPS);
        return slot(slot, References.ONE);
    }

    /** The shipped edges of each field and capture. */
    static Collection<List<Edge>> slots(Node node) {
        Map<Slot, List<Edge>> slots = new LinkedHashMap<>();
        for (Edge edge : node.edges) {
            if (edge.isShipped() && !edge.isHypothetical() && (edge.slot.field() != null || edge.slot.capture() >= 0)) {
                Lists.in(slots, edge.slot).add(edge);
            }
        }
        return slots.values();
    }

    private Weight slot(List<Edge> edges, References references) {
        Edge first = edges.getFirst();
        int primitive = StreamBytes.ofPrimitive(first.slot.type());
        if (primitive > 0) {
            // A lambda's captures are boxed, and a box may be shared.
            return Weight.of(
                    Count.product(references.number, first.slot.capture() < 0 ? primitive : StreamBytes.REFERENCE));
        }
        SlotValues values = SlotValues.of(this, first);
        Weight any = null;
        if (program.types.isLeaf(first.slot.type())) {
            for (AbstractObject value : values.candidates()) {
                any = leaf(value, references).doubted(value.doubts, limit).or(any);
            }
            any = any == null ? Weight.unknown(references.number) : any;
            weights.putIfAbsent(first.to, any);
        } else {
            for (Edge edge : edges) {
                any = held(edge, references).or(any);
            }
        }
        Weight weight = Objects.requireNonNull(any);
        return values.mayBeNull() && weight.least() > references.number ? weight.orOnly(references.number) : weight;
    }

    /** The object at the end of an edge, with the references to it. */
    Weight held(Edge edge, References references) {
        Node node = edge.to;
        Weight weight = object(node, references);
        FieldInfo field = edge.slot.field();
        if (field != null && weight.openEnd() == null && mayBeFilledUnseen(edge, field)) {
            weight = weight.orOnly(references.number).plus(new Elements(this, node).openEnd());
            weights.put(node, weight);
        }
        // Any other untraced object may be null, or be one that is counted already.
        boolean there = lengths.allocationOf(node.value).kind != AbstractObject.Kind.UNTRACED
                || edge.isOuter()
                || Lengths.isModelled(program, node.value);
        return (there ? weight : weight.orOnly(references.number)).doubted(edge.doubts, limit);
    }

    /** Before an untraced object came into sight, any of its methods may have added to a collection in it. */
    private boolean mayBeFilledUnseen(Edge edge, FieldInfo field) {
        String type = edge.to.type();
        return edge.from.value.kind != AbstractObject.Kind.ALLOCATED
                && weights.containsKey(edge.to)
                && Elements.isCollection(program, edge.to)
                && !Types.isArray(type)
                && program.models.speaksOf(type, Keyword.ADDS)
                && Additions.areMadeOutsideConstructors(program, field);
    }

    private Weight object(Node node, References references) {
        if (node.isNull()) {
            return Weight.of(references.number);
        } else if (node.judgement() == Judgement.PLAIN) {
            return leaf(node.value, references);
        } else if (isInsideSkipped(node) || !written.add(identityOf(node))) {
            return Weight.of(Count.product(references.number, StreamBytes.REFERENCE));
        } else if (depth > MAX_DEPTH || node.judgement() == Judgement.NOT_FOLLOWED || node.isBad()) {
            return Weight.unknown(references.number);
        }
        depth++;
        long copies = copies(lengths.allocationOf(node.value), references);
        References own = new References(copies, references.since);
        Weight weight = Weight.of(Count.product(references.number - copies, StreamBytes.REFERENCE));
        weight = weight.plus(form(node, own));
        if (program.models.sizes.sortOf(node.type()) == Sizes.Sort.BULKY) {
            weight = Weight.bulky(Elements.article(program.names.simpleType(node.type())), null)
                    .plus(weight);
        } else if (Elements.isCollection(program, node)) {
            boolean shared = !claimStorage(node);
            Weight content = new Elements(this, node).weigh(own);
            weight = shared ? weight.plus(content).withoutBytes() : weight.plus(content);
        } else {
            weight = weight.plus(optionalParts(node));
        }
        if (program.models.sizes.sortOf(node.type()) == Sizes.Sort.BOUNDED) {
            weight = weight.closed();
        }
        if (!node.value.isExact() && node.judgement() != Judgement.SAFE) {
            unsized.add(node);
        }
        depth--;
        weights.put(node, weight);
        return weight;
    }

    /** False if the collection may be a wrapper or a tail of one that is counted, or that very one, as after {@code toList}. */
    private boolean claimStorage(Node collection) {
        Set<AbstractObject> sources = lengths.sourcesOf(collection.value);
        boolean own = sources.stream().noneMatch(storage::contains);
        storage.addAll(sources);
        return own;
    }

    /** How many objects one allocation makes for these references. */
    private long copies(AbstractObject value, References references) {
        ProgramPoint origin = value.origin;
        if (references.number == 1
                || origin == null
                || value.kind == AbstractObject.Kind.UNTRACED
                || value.lambda() != null) {
            return 1;
        }
        return Math.max(
                1,
                Math.min(
                        references.number,
                        lengths.repetitions
                                .between(references.since, origin, null)
                                .least()));
    }

    /** The object's header and fields. */
    private Weight form(Node node, References copies) {
        Lambda lambda = node.value.lambda();
        String type = node.type();
        ClassInfo info = program.hierarchy.find(type);
        Weight fields = Weight.NOTHING;
        Set<ClassInfo> shown = new HashSet<>();
        for (List<Edge> slot : slots(node)) {
            solver.nextQuestion(Limit.STEPS);
            fields = fields.plus(slot(slot, copies).inside(slot.getFirst().slot.sourceName()));
            FieldInfo field = slot.getFirst().slot.field();
            if (field != null) {
                shown.add(field.owner);
            }
        }
        if (lambda != null && node.value.origin != null) {
            return fields.plus(Weight.of(bytes.lambda(lambda, node.value.origin)));
        } else if (Types.isArray(type)) {
            // An array that is known only by its declaration may be of a subtype, whose name may be shorter.
            long first = node.value.isExact() || Types.isPrimitive(Types.elementOf(type)) ? bytes.firstOf(type) : 0;
            return Weight.of(Count.sum(first, Count.product(copies.number, StreamBytes.ARRAY)));
        } else if (info == null
                || info.isInterface()
                || !program.types.isSerializable(type)
                || stream.writeReplace(type) != null
                || (!node.value.isExact() && program.libraries.isLibrary(type))) {
            return fields.orOnly(0).plus(Weight.unknown(Count.product(copies.number, StreamBytes.REFERENCE)));
        }
        boolean external = stream.isExternalizable(type);
        long each = StreamBytes.OBJECT + (external ? 0 : bytes.hiddenIn(type, shown));
        long own = Count.sum(bytes.firstOf(type), Count.product(copies.number, each));
        return fields.plus(external || hidesState(node) ? Weight.unknown(own) : Weight.of(own));
    }

    /** Whether the stream writes more than the graph shows: by a hook, from a library's fields, or for a subclass. */
    private boolean hidesState(Node node) {
        if (Elements.isCollection(program, node)) {
            return false;
        }
        for (ClassInfo layer : program.hierarchy.superclasses(node.type())) {
            if (StreamRules.writeObject(layer) != null
                    || (program.libraries.isLibrary(layer) && !layer.fields().isEmpty())) {
                return true;
            }
        }
        return !node.value.isExact()
                && !program.hierarchy.checkedSubtypes(node.type()).isEmpty();
    }

    /** What a hook writes, and what an option or a tuple may hold. */
    private Weight optionalParts(Node node) {
        Weight parts = Weight.NOTHING;
        for (Edge edge : node.edges) {
            if (edge.isShipped() && !edge.isHypothetical() && edge.slot.field() == null && edge.slot.capture() < 0) {
                parts = parts.plus(held(edge, References.ONE).orOnly(0));
            }
        }
        return parts;
    }

    /** A string, a box or an enum. */
    Weight leaf(AbstractObject value, References references) {
        ProgramPoint origin = value.origin;
        long number = references.number;
        if (value.kind == AbstractObject.Kind.NULL) {
            return Weight.of(number);
        } else if (origin == null) {
            return Weight.unknown(number);
        }
        Instruction made = origin.instruction();
        if (made.kind == Instruction.Kind.CONSTANT && made.constant() instanceof String text) {
            long first = bytes.string(text);
            return Weight.of(Count.sum(first, Count.product(number - 1, bytes.string(text))));
        }
        long boxes = Math.min(number, lengths.repetitions.distinctBoxes(origin));
        if (boxes > 1) {
            return boxes(boxes).plus(Weight.of(Count.product(number - boxes, StreamBytes.REFERENCE)));
        }
        // One line of a file is no bulk.
        boolean wholeText =
                value.type().equals(Types.STRING) && !made.hasReceiver() && Lengths.isModelled(program, value);
        ProgramPoint data = wholeText ? lengths.of(value, writtenAt).data() : null;
        return data == null ? Weight.unknown(number) : ofData(data);
    }

    /** Integers that all differ. */
    Weight boxes(long number) {
        long each = (long) StreamBytes.OBJECT + StreamBytes.ofPrimitive("int");
        long shared = Math.min(number, cachedBoxes);
        cachedBoxes = Math.min(BOX_CACHE, Count.sum(cachedBoxes, number));
        long first = number == 0 ? 0 : bytes.firstOf("java/lang/Integer");
        return Weight.of(Count.sum(first + shared * StreamBytes.REFERENCE, Count.product(number - shared, each)));
    }

    Weight ofData(ProgramPoint call) {
        ProgramPoint place = Objects.requireNonNullElse(call.nearestChecked(), call);
        Instruction read = call.instruction();
        String name = "`" + SourceNames.member(read.name()) + "`";
        boolean headsLoop = read.type().equals("boolean")
                || (read.hasReceiver() && read.type().equals(Types.STRING));
        return Weight.bulky(
                headsLoop ? "what is read in the loop over " + name : "the result of " + name,
                place.locate(program.places));
    }
}
