package io.github.closureguard.analysis;

import io.github.closureguard.calls.CallChain;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.GraphBuilder;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.ChainContexts;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.pointsto.Limit;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.weight.Scale;
import io.github.closureguard.weight.Weight;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether any caller, anywhere, gives a parameter something that a rule could object to. Each argument is looked
 * at once, with no calling context, for all sinks and threads. Most inputs of most closures are only ever given
 * harmless things, and then their callers need no visit.
 */
final class Suppliers {
    /** The worst that a value may be. */
    enum Risk {
        NONE,
        /** Its size is known, which may clear a field that is open-ended as declared. */
        SIZED,
        /** It is too heavy to be shipped for nothing. */
        WHEN_UNREAD,
        /** It has code or state that could go wrong, if worker code uses it. */
        WHEN_USED,
        /** It may fail the trip, or drag an instance along. */
        WHEN_SHIPPED;

        Risk milder() {
            return switch (this) {
                case WHEN_SHIPPED -> WHEN_USED;
                case WHEN_USED -> WHEN_UNREAD;
                case WHEN_UNREAD -> SIZED;
                case SIZED, NONE -> NONE;
            };
        }

        boolean reaches(Risk other) {
            return compareTo(other) >= 0;
        }
    }

    /** What the calls of a method give one parameter: a risk of their own making, and what their own callers give. */
    private record Supply(Risk risk, List<Site> passedOn) {}

    private final Program program;
    private final Map<Limit, Integer> limits;
    private final Memo<Site, Supply> supplies = new Memo<>(this::findSupply);
    private final Map<Site, Risk> atMost = new ConcurrentHashMap<>();

    /** Weighing takes time, so those questions have suppliers of their own. Null for those themselves. */
    private final @Nullable Suppliers ofSizes;

    final long maxUnreadBytes;

    Suppliers(Program program, Map<Limit, Integer> limits, long maxUnreadBytes) {
        this(program, limits, maxUnreadBytes, new Suppliers(program, limits, maxUnreadBytes, null));
    }

    private Suppliers(Program program, Map<Limit, Integer> limits, long maxUnreadBytes, @Nullable Suppliers ofSizes) {
        this.maxUnreadBytes = maxUnreadBytes;
        this.ofSizes = ofSizes;
        this.program = program;
        this.limits = limits;
    }

    /** Whether callers may turn an object that they would tell more about into one with at least this risk. */
    boolean mayBring(AbstractObject open, Risk wanted) {
        if (ofSizes != null && !wanted.reaches(Risk.WHEN_USED)) {
            return ofSizes.mayBring(open, wanted);
        }
        List<Site> parameters = new ArrayList<>();
        if (addSources(open, parameters).reaches(wanted)) {
            return true;
        }
        Set<Site> seen = new HashSet<>(parameters);
        for (int i = 0; i < parameters.size(); i++) {
            if (!atMost.getOrDefault(parameters.get(i), wanted).reaches(wanted)) {
                continue;
            }
            Supply supply = supplies.get(parameters.get(i));
            if (supply.risk.reaches(wanted)) {
                return true;
            }
            for (Site next : supply.passedOn) {
                if (seen.add(next)) {
                    parameters.add(next);
                }
            }
        }
        Risk below = wanted.milder();
        for (Site parameter : parameters) {
            atMost.merge(parameter, below, (known, added) -> known.reaches(added) ? added : known);
        }
        return false;
    }

    /** Adds the parameters by which an open object comes, and gives the risk that those do not account for. */
    private Risk addSources(AbstractObject open, List<Site> parameters) {
        ProgramPoint origin = open.origin;
        FieldInfo field = open.field();
        AbstractObject source = open.source();
        if (origin != null && origin.instruction().kind == Instruction.Kind.PARAMETER) {
            if (origin.instruction().isParameter(0)
                    && Synthetics.hasReceiver(origin.context().method())) {
                return program.hierarchy.checkedSubtypes(open.type()).isEmpty() ? Risk.NONE : Risk.WHEN_SHIPPED;
            }
            parameters.add(origin.site());
            return origin.context().entry == Context.Entry.BIRTH && mayBeFilledLater(open)
                    ? Risk.WHEN_SHIPPED
                    : Risk.NONE;
        }
        if (field != null && !program.libraries.isLibrary(field.owner)) {
            for (Site write : program.accesses.writes(field)) {
                Instruction value =
                        write.instruction().onlyMaker(write.instruction().operandCount() - 1);
                if (value != null && value.kind == Instruction.Kind.PARAMETER) {
                    parameters.add(new Site(write.body(), value));
                }
            }
            return mayBeFilledLater(open) ? Risk.WHEN_SHIPPED : Risk.NONE;
        }
        if (open.kind != AbstractObject.Kind.UNTRACED && mayBeFilledLater(open)) {
            return Risk.WHEN_SHIPPED;
        }
        return source != null && source.identity != open.identity ? addSources(source, parameters) : Risk.NONE;
    }

    /** Whether it is a container in a field, to which some method may add an object that is worth tracing. */
    private boolean mayBeFilledLater(AbstractObject container) {
        if (!program.models.speaksOf(container.type(), Keyword.ADDS) && !Types.isArray(container.type())) {
            return false;
        }
        List<FieldInfo> holders = new ArrayList<>(container.field() == null ? List.of() : List.of(container.field()));
        for (Instruction user : container.origin == null
                ? List.<Instruction>of()
                : container.origin.instruction().users()) {
            FieldInfo field = user.kind == Instruction.Kind.PUT_FIELD ? program.linker.field(user) : null;
            holders.addAll(field == null ? List.of() : List.of(field));
        }
        for (FieldInfo field : holders) {
            if ((ofSizes == null || !isPlain(field.genericType()))
                    && program.modRefs.get(container.type()).content.concernsAlias(field)) {
                return true;
            }
        }
        return holders.isEmpty() && container.kind != AbstractObject.Kind.UNTRACED;
    }

    /** As {@code Map<String, Long>} and {@code double[]} are. */
    private boolean isPlain(GenericType container) {
        if (Types.isArray(container.type())) {
            return program.types.isSettled(Types.elementOf(container.type()));
        }
        return !container.arguments().isEmpty()
                && container.arguments().stream().allMatch(argument -> program.types.isSettled(argument.type()));
    }

    private Supply findSupply(Site parameter) {
        PointsToSolver solver = new PointsToSolver(program, limits);
        Risk risk = Risk.NONE;
        List<Site> passedOn = new ArrayList<>();
        for (CallChain chain : program.callers.direct(CallChain.to(parameter))) {
            solver.startChain();
            for (Context callee : ChainContexts.of(solver, chain)) {
                risk = worse(risk, riskOf(solver, new ProgramPoint(callee, parameter.instruction()), passedOn));
            }
            if (risk == Risk.WHEN_SHIPPED || solver.budget.reached() != null) {
                return new Supply(Risk.WHEN_SHIPPED, List.of());
            }
        }
        return new Supply(risk, passedOn);
    }

    private Risk riskOf(PointsToSolver solver, ProgramPoint parameter, List<Site> passedOn) {
        Risk risk = Risk.NONE;
        List<AbstractObject> telling = new ArrayList<>();
        Context root = parameter.context().root;
        for (AbstractObject value : solver.resolve(parameter.context(), parameter.instruction())) {
            if (!Visit.tellsNothing(program, value, parameter.site())) {
                telling.add(value);
            } else if (value.isOpenIn(root)) {
                risk = worse(risk, addSources(value, passedOn));
            }
        }
        // What is kept may be changed after the call, too.
        for (ProgramPoint at : telling.isEmpty()
                ? List.<ProgramPoint>of()
                : List.of(parameter, new ProgramPoint(root, root.body.exit))) {
            GraphBuilder builder = new GraphBuilder(solver, Sink.PLAIN_STREAM, at, at, telling, Doubts.NONE);
            List<Node> roots = builder.start();
            builder.finish(true);
            for (Node start : roots) {
                Graph graph = new Graph(start);
                if (ofSizes == null) {
                    risk = worse(risk, riskOf(new Scale(solver, at, maxUnreadBytes).weigh(start)));
                }
                for (Node node : graph.nodes()) {
                    risk = ofSizes == null ? risk : worse(risk, riskOf(node));
                    if (node.value.isOpenIn(root) && (ofSizes == null || OpenEnds.isUnknown(program, graph, node))) {
                        risk = worse(risk, addSources(node.value, passedOn));
                    }
                }
            }
        }
        return risk;
    }

    private Risk riskOf(Weight weight) {
        if (weight.bulk() != null || weight.peak() >= maxUnreadBytes) {
            return Risk.WHEN_UNREAD;
        }
        return weight.openEnd() == null ? Risk.SIZED : Risk.NONE;
    }

    private Risk riskOf(Node node) {
        if (node.isBad() || new StreamRules(program).lacksArrivalConstructor(node)) {
            return Risk.WHEN_SHIPPED;
        }
        Risk risk =
                node.value.isExact() && (node.value.isFunction(program.types) || node.value.isClosure(program.types))
                        ? Risk.WHEN_USED
                        : Risk.NONE;
        for (Edge edge : node.edges) {
            if (edge.isOuter()) {
                return Risk.WHEN_SHIPPED;
            }
            FieldInfo field = edge.slot.field();
            boolean staysOnDriver = !edge.isShipped() || program.models.speaksOf(edge.to.type(), Keyword.DRIVER_ONLY);
            risk = staysOnDriver && field != null && !program.libraries.isLibrary(field.owner) ? Risk.WHEN_USED : risk;
        }
        return risk;
    }

    private static Risk worse(Risk first, Risk second) {
        return first.reaches(second) ? first : second;
    }
}
