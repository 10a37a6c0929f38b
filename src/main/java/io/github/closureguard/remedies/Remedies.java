package io.github.closureguard.remedies;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.Edit;
import io.github.closureguard.api.Remedy;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the edits after which a shipment no longer reaches one of its objects, or can write it. */
public final class Remedies {
    /**
     * The edits, or what stands in their way.
     *
     * @param obstacle why the first edit that came into question was given up; null if there are edits, or none came
     *     into question
     */
    public record Choice(Remedy remedy, @Nullable Obstacle obstacle) {}

    private final Shipment shipment;
    private final Program program;
    private final Cargo cargo;
    private @Nullable Obstacle firstObstacle;

    private Remedies(Shipment shipment) {
        this.shipment = shipment;
        program = shipment.program;
        cargo = new Cargo(shipment);
    }

    /** Edits on every way to the node, for an object that cannot be written or an instance that is not needed. */
    public static Choice without(Shipment shipment, Node unwanted) {
        return new Remedies(shipment).choose(unwanted);
    }

    private Choice choose(Node unwanted) {
        Set<Edge> cut = new HashSet<>();
        Remedy all = null;
        for (Graph graph = shipment.graph; graph.nodes().contains(unwanted); graph = graph.without(cut)) {
            Remedy next = cutOne(graph.pathTo(unwanted), cut);
            if (next == null) {
                Remedy mended = unwanted.isBad() ? mend(unwanted) : null;
                return mended == null ? refusal() : new Choice(mended, null);
            }
            all = all == null ? next : all.and(next);
        }
        return all == null ? refusal() : new Choice(all, null);
    }

    private Choice refusal() {
        return new Choice(
                firstObstacle == null ? Remedy.BY_HAND : Remedy.refused(firstObstacle.reason()), firstObstacle);
    }

    private @Nullable Remedy cutOne(List<Edge> path, Set<Edge> cut) {
        for (Edge edge : path) {
            try {
                Remedy remedy = shipment.isUsersCode(edge.from) ? cut(edge) : null;
                if (remedy != null) {
                    edge.from.edges.stream()
                            .filter(twin -> twin.slot.equals(edge.slot))
                            .forEach(cut::add);
                    return remedy;
                }
            } catch (Obstacle obstacle) {
                // That a closure uses its own variable is no news.
                boolean telling = edge.slot.kind() != CaptureGraph.Kind.CAPTURE;
                firstObstacle = firstObstacle == null && telling ? obstacle : firstObstacle;
            }
        }
        return null;
    }

    private @Nullable Remedy cut(Edge edge) throws Obstacle {
        FieldInfo field = edge.slot.field();
        Shape shape = shipment.shape(edge.from);
        boolean isClosure = edge.from.value.lambda() != null || (shape != null && shape != Shape.LOCAL_CLASS);
        Shape around = shipment.shape(edge.to);
        // Scala 2.11 nests function classes, and only the outermost holds the instance.
        boolean captures =
                edge.isOuter() ? around == null || !around.isLiteral() : edge.slot.kind() == CaptureGraph.Kind.CAPTURE;
        if (isClosure && captures) {
            Site creation = creationOf(edge.from);
            return creation == null ? null : detach(edge, creation);
        }
        if (isClosure || field == null || !field.owner.checked) {
            return null;
        }
        MethodInfo inFile = field.owner.methods().getFirst();
        StaticMembers statics = staticsIn(inFile);
        if (edge.isOuter()) {
            statics.addClass(field.owner);
        } else if (program.models.about(field.type(), Keyword.LOGGER) != null) {
            statics.addLogger(field);
        } else {
            return null;
        }
        return remedy(inFile, statics.edits);
    }

    /** An anonymous class is made in one place, also where the object was not traced to it. */
    private @Nullable Site creationOf(Node closure) {
        ProgramPoint made = Shipment.madeAt(closure);
        ClassInfo type = made == null ? program.libraries.checked(closure.type()) : null;
        List<Site> creations = type == null ? List.of() : program.callers.allocations(type);
        return made != null ? made.site() : creations.size() == 1 ? creations.getFirst() : null;
    }

    private Remedy detach(Edge capture, Site creation) throws Obstacle {
        ValueUses uses = new ValueUses(program);
        FieldInfo field = capture.slot.field();
        if (field == null) {
            uses.addCapture(creation, capture.slot.capture());
        } else {
            uses.addField(field);
        }
        uses.requireAllListed();
        MethodInfo maker = creation.body().method;
        Copies copies = new Copies(cargo, capture, creation);
        StaticMembers statics = staticsIn(maker);
        if (!copies.addWrapped(uses)) {
            divide(capture, uses, copies, statics);
        }
        Edit.Closure closure = Closures.describe(program, creation);
        List<Edit.Closure> anonymous = new ArrayList<>();
        if (capture.isOuter() && field != null && Language.of(maker.owner) == Language.JAVA) {
            anonymous.add(keepsItsClass() ? closure.asClass() : closure);
        }
        for (Site nested : field == null ? uses.anonymousClasses : List.<Site>of()) {
            anonymous.add(Closures.describe(program, nested));
        }
        List<Edit> edits = new ArrayList<>(statics.edits);
        if (!copies.all().isEmpty() || !anonymous.isEmpty()) {
            edits.addFirst(new Edit.Detach(closure, copies.all(), anonymous));
        }
        if (edits.isEmpty()) {
            throw new Obstacle(Obstacle.Kind.KEPT, capture.slot.sourceName());
        }
        return remedy(maker, edits);
    }

    private boolean keepsItsClass() {
        Instruction sink = shipment.sinkSite.site().instruction();
        return sink.kind == Instruction.Kind.CALL && program.linker.model(sink).is(Keyword.NEEDS_CLASS);
    }

    /** Each use of the capture must be met by a copy, or by a member that becomes static. */
    private static void divide(Edge capture, ValueUses uses, Copies copies, StaticMembers statics) throws Obstacle {
        if (!uses.wholes.isEmpty() || (!capture.isOuter() && !uses.innerClasses.isEmpty())) {
            throw new Obstacle(Obstacle.Kind.HANDS_ON, capture.slot.sourceName());
        }
        for (ValueUses.MemberUse use : uses.members) {
            if (use.access().kind == Instruction.Kind.PUT_FIELD || use.name().endsWith("_=")) {
                throw new Obstacle(Obstacle.Kind.WRITES, use.name().replace("_=", ""));
            }
        }
        for (ValueUses.MemberUse use : uses.members) {
            boolean belongsOffInstance = capture.isOuter()
                    && (statics.isUnshippableLogger(use.access()) || statics.caseClassBehind(use.access()) != null);
            if (!belongsOffInstance && copies.add(use)) {
                continue;
            }
            if (!capture.isOuter()) {
                throw new Obstacle(Obstacle.Kind.HANDS_ON, capture.slot.sourceName());
            }
            statics.addMember(use.access());
        }
        for (ClassInfo inner : uses.innerClasses) {
            statics.addClass(inner);
        }
    }

    /** An edit that makes the object itself serializable. */
    private @Nullable Remedy mend(Node culprit) {
        ProgramPoint origin = culprit.value.origin;
        if (origin == null || !origin.context().isChecked()) {
            return null;
        }
        MethodInfo maker = origin.context().method();
        try {
            Edit edit = culprit.judgement() == Judgement.PLAIN_LAMBDA
                    ? cast(origin.site())
                    : Views.copy(program, origin.site());
            return edit == null ? null : remedy(maker, List.of(edit));
        } catch (Obstacle obstacle) {
            firstObstacle = obstacle;
            return null;
        }
    }

    private @Nullable Edit cast(Site lambda) throws Obstacle {
        Instruction made = lambda.instruction();
        // Only a declaration spells out the type arguments that the cast needs.
        boolean isDeclared =
                made.variable() != null || made.users().stream().allMatch(user -> user.kind == Instruction.Kind.RETURN);
        if (made.lambda() == null || !isDeclared || Language.of(lambda.body().method.owner) != Language.JAVA) {
            return null;
        }
        for (int capture = 0; capture < made.operandCount(); capture++) {
            if (!made.operand(capture).stream().allMatch(value -> program.types.isSettled(value.type()))) {
                throw new Obstacle(Obstacle.Kind.HANDS_ON, program.bodies.captureName(lambda, capture));
            }
        }
        return new Edit.CastToSerializable(Closures.describe(program, lambda));
    }

    private StaticMembers staticsIn(MethodInfo method) {
        return new StaticMembers(program, program.places.locate(method, 0).sourcePath());
    }

    private Remedy remedy(MethodInfo inFile, Collection<Edit> edits) {
        return new Remedy(program.places.locate(inFile, 0), languageLevel(inFile.owner), List.copyOf(edits), "");
    }

    /** Scala 3 marks only top-level classes, and not an object's own. */
    private int languageLevel(ClassInfo type) {
        if (Language.of(type) != Language.SCALA) {
            return type.javaRelease;
        }
        int nested = type.name.indexOf('$', Types.packageOf(type.name).length() + 1);
        return Stream.of(type.name, type.name.replaceAll("\\$$", ""), type.name.substring(0, Math.max(nested, 0)))
                        .map(program.libraries::checked)
                        .anyMatch(top -> top != null && top.declarations().hasTasty())
                ? 3
                : 2;
    }
}
