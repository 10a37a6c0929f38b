package io.github.closureguard.weight;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.Types;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Length;
import io.github.closureguard.models.Sizes;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Limit;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.StoredValue;
import io.github.closureguard.pointsto.Use;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Weighs the content of one array or collection. */
final class Elements {
    /** A collection that is known to have no more elements than this is bounded, though its length is not known. */
    private static final int FEW = 1_000;

    private final Scale scale;
    private final PointsToSolver solver;
    private final Program program;
    private final Node node;

    Elements(Scale scale, Node node) {
        this.scale = scale;
        this.node = node;
        solver = scale.solver;
        program = solver.program;
    }

    /** A user's own collection is an object like any other, unless it inherits its storage from a library. */
    static boolean isCollection(Program program, Node node) {
        String type = node.type();
        if (Types.isArray(type)) {
            return true;
        }
        Sizes.Sort sort = program.models.sizes.sortOf(type);
        if (sort == null || sort == Sizes.Sort.BOUNDED || sort == Sizes.Sort.BULKY || program.models.isSafe(type)) {
            return false;
        }
        ClassInfo info = program.hierarchy.find(type);
        return info == null
                || !info.isConcrete()
                || program.hierarchy.superclasses(type).stream()
                        .anyMatch(layer -> program.libraries.isLibrary(layer)
                                && layer.isConcrete()
                                && program.models.sizes.sortOf(layer.name) != null);
    }

    static String article(String noun) {
        return ("AEIOUaeiou".indexOf(noun.charAt(0)) < 0 ? "a " : "an ") + noun;
    }

    Weight weigh(Scale.References copies) {
        solver.nextQuestion(Limit.STEPS);
        Count length = scale.lengths.of(node.value, scale.writtenAt);
        Weight growth = growth(length);
        long count = Count.product(copies.number(), length.least());
        String type = node.type();
        if (Types.isArray(type)) {
            int primitive = StreamBytes.ofPrimitive(Types.elementOf(type));
            if (primitive > 0) {
                return growth.plus(Weight.of(Count.product(count, primitive)));
            } else if (scale.lengths.ofDimension(node.value, 1) != null) {
                return growth.plus(rows(Types.elementOf(type), count, 1));
            }
        } else if (!program.models.is(type, Keyword.CONTAINER)) {
            return growth.plus(Weight.unknown(0));
        } else if (length.distinct() && node.value.kind != AbstractObject.Kind.ALLOCATED) {
            return growth.plus(scale.boxes(length.least()));
        }
        long slots = Count.product(count, program.models.sizes.sortOf(type) == Sizes.Sort.MAP ? 2 : 1);
        return growth.plus(objects(length, copies, slots));
    }

    private Weight growth(Count length) {
        ProgramPoint data = length.data();
        if (data != null) {
            return scale.ofData(data);
        } else if (length.isExact()) {
            return Weight.NOTHING;
        }
        // The graph does not trace an array of handles, and an answer that was cut short shows nothing.
        boolean traced = !program.types.isSettled(node.type()) && !solver.budget.isEmpty();
        return traced && length.most() > FEW && !holdsFew() ? openEnd() : Weight.unknown(0);
    }

    /** By its declaration: an enum's constants as keys, or what the models say comes in small numbers. */
    private boolean holdsFew() {
        GenericType first = Types.isArray(node.type())
                ? GenericType.raw(Types.elementOf(node.type()))
                : firstArgument(node.value.declared);
        if (scale.lengths.dropsDuplicates(node.type()) && program.hierarchy.isSubtype(first.type(), "java/lang/Enum")) {
            return true;
        }
        // As in Seq[Seq[Expression]] and Seq[(Attribute, Int)].
        while (program.models.is(first.type(), Keyword.CONTAINER)
                && !first.arguments().isEmpty()) {
            first = firstArgument(first);
        }
        return program.models.sizes.comesInFew(first.type());
    }

    private static GenericType firstArgument(GenericType type) {
        return type.arguments().isEmpty()
                ? GenericType.raw(Types.OBJECT)
                : type.arguments().getFirst();
    }

    Weight openEnd() {
        scale.unsized.add(node);
        scale.openEnded.add(node);
        String type = Types.isArray(node.type()) ? "array" : program.names.simpleType(node.type());
        return Weight.openEnded(article(type) + " of unknown length");
    }

    /** The inner arrays of {@code new double[rows][columns]}. */
    private Weight rows(String type, long number, int dimension) {
        Count length = Types.isArray(type) ? scale.lengths.ofDimension(node.value, dimension) : null;
        if (length == null) {
            int primitive = StreamBytes.ofPrimitive(type);
            return primitive > 0 ? Weight.of(Count.product(number, primitive)) : Weight.unknown(number);
        }
        long headers = Count.sum(number == 0 ? 0 : scale.bytes.firstOf(type), Count.product(number, StreamBytes.ARRAY));
        return growth(length)
                .plus(Weight.of(headers))
                .plus(rows(Types.elementOf(type), Count.product(number, length.least()), dimension + 1));
    }

    /** Each slot takes a byte even for null. An element that is certainly there takes the place of that byte. */
    private Weight objects(Count length, Scale.References copies, long slots) {
        Map<AbstractObject, Edge> edges = new HashMap<>();
        for (Edge edge : node.edges) {
            if (edge.slot.kind() == CaptureGraph.Kind.ELEMENT && !edge.isHypothetical()) {
                edges.putIfAbsent(edge.to.value.identity, edge);
            }
        }
        ProgramPoint since = copies.since() != null ? copies.since() : node.value.origin;
        List<StoredValue> content = content();
        Map<List<Object>, Integer> rivals = new HashMap<>();
        content.forEach(stored -> rivals.merge(placeOf(stored), 1, Integer::sum));
        Weight weight = Weight.of(slots);
        long filled = 0;
        for (StoredValue stored : content) {
            AbstractObject value = stored.value();
            Edge edge = edges.get(value.identity);
            if (edge == null && !program.types.isLeaf(value.type())) {
                weight = weight.plus(Weight.unknown(0));
                continue;
            }
            long times = Math.min(length.least(), timesPut(stored));
            long number = Count.product(copies.number(), Math.max(1, times));
            Scale.References references = new Scale.References(number, since);
            Weight element = edge == null || edge.to.judgement() == Judgement.PLAIN
                    ? scale.leaf(value, references).doubted(value.doubts, scale.limit)
                    : scale.held(edge, references);
            boolean there = times > 0
                    && length.isExact()
                    && filled + number <= slots
                    && Effect.isContent(stored.slot())
                    && (rivals.getOrDefault(placeOf(stored), 0) == 1 || isLiteral(stored.putAt()));
            filled += there ? number : 0;
            weight = weight.plus(there ? element.minus(number) : element.orOnly(0));
        }
        boolean restIsNull = Types.isArray(node.type()) && node.value.kind == AbstractObject.Kind.ALLOCATED;
        return filled == slots || restIsNull ? weight : weight.plus(Weight.unknown(0));
    }

    private static List<Object> placeOf(StoredValue stored) {
        return Arrays.asList(stored.slot(), stored.putAt());
    }

    /** As in {@code List.of(a, b)}: each argument is an element, and is one known object. */
    private boolean isLiteral(@Nullable ProgramPoint put) {
        if (put == null || !put.equals(node.value.origin)) {
            return false;
        }
        Length length = Lengths.model(program, put.instruction());
        for (int i = 0; i < put.instruction().operandCount(); i++) {
            if (solver.operand(put.context(), put.instruction(), i).size() != 1) {
                return false;
            }
        }
        return length != null
                && length.terms().getFirst().kind() == Length.Kind.ARGUMENTS
                && !put.instruction().descriptor().contains("[");
    }

    /** How many slots one stored value certainly fills. */
    private long timesPut(StoredValue stored) {
        ProgramPoint put = stored.putAt();
        ProgramPoint origin = scale.lengths.allocationOf(stored.value()).origin;
        Repetitions repetitions = scale.lengths.repetitions;
        if (put == null) {
            return 0;
        } else if (node.value.kind == AbstractObject.Kind.MODELLED && put.equals(node.value.origin)) {
            return origin == null
                    ? 1
                    : Math.max(1, repetitions.between(put, origin, null).least());
        }
        long times =
                repetitions.between(node.value.origin, put, scale.writtenAt).least();
        if (put.instruction().kind != Instruction.Kind.STORE_ELEMENT) {
            Count each = scale.lengths.byModel(put);
            return each == null || each.least() > 0 ? times : 0;
        }
        // A store may overwrite another, unless its index is a constant or the counter of its loop.
        Instruction index = put.instruction().onlyMaker(1);
        return index != null && index.kind == Instruction.Kind.CONSTANT
                ? Math.min(times, 1)
                : Math.min(times, repetitions.valuesOfCounter(put, 1));
    }

    /** The solver does not follow what is put into an array of strings or boxes. */
    private List<StoredValue> content() {
        String type = node.type();
        if (!Types.isArray(type)
                || node.value.kind != AbstractObject.Kind.ALLOCATED
                || !program.types.isSettled(Types.elementOf(type))) {
            return solver.contents.of(node.value, scale.writtenAt);
        }
        ProgramPoint made = Objects.requireNonNull(node.value.origin);
        List<StoredValue> content = new ArrayList<>();
        Set<Object> indexes = new HashSet<>();
        boolean overwritten = false;
        for (Use use : solver.uses(node.value)) {
            Instruction store = use.instruction();
            if (use.kind() == Use.Kind.WRITE && store.kind == Instruction.Kind.STORE_ELEMENT) {
                Instruction index = store.onlyMaker(1);
                overwritten |= use.context() != made.context()
                        || index == null
                        || index.kind != Instruction.Kind.CONSTANT
                        || !indexes.add(index.constant());
                for (AbstractObject value : solver.operand(use.context(), store, 2)) {
                    content.add(new StoredValue(Effect.ELEMENT, value, use.at(), List.of()));
                }
            }
        }
        if (overwritten) {
            content.replaceAll(stored -> new StoredValue(stored.slot(), stored.value(), null, List.of()));
        }
        return content;
    }
}
