package io.github.closureguard.analysis;

import io.github.closureguard.calls.CallChain;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.GraphBuilder;
import io.github.closureguard.graph.Node;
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
import java.util.ArrayList;
import java.util.EnumMap;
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
    /** Ruling callers out only saves time, so an argument that takes more steps than this counts as a risk. */
    private static final int WORTH_SEARCHING = 1_000;

    /**
     * What the calls of a method give one parameter: a risk of their own making, and what their own callers give.
     *
     * @param complete false if the search ended at the first argument with this risk, so that another may have a worse one
     */
    private record Supply(Risk risk, List<Site> passedOn, boolean complete) {}

    private final Program program;
    private final Map<Limit, Integer> limits;
    private final Map<Site, Supply> supplies = new ConcurrentHashMap<>();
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
        this.limits = new EnumMap<>(Limit.class);
        this.limits.putAll(limits);
        this.limits.merge(Limit.STEPS, WORTH_SEARCHING, Math::min);
        this.limits.merge(Limit.GRAPH_STEPS, WORTH_SEARCHING, Math::min);
    }

    /** Whether callers may turn an object that they would tell more about into one with at least this risk. */
    boolean mayBring(AbstractObject open, Risk wanted) {
        if (wanted == Risk.NONE) {
            return true;
        } else if (ofSizes != null && wanted.isAboutSize()) {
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
            Supply supply = supplyOf(parameters.get(i), wanted);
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
                parameters.addAll(program.accesses.parametersStoredBy(write));
            }
            return mayBeFilledLater(open) ? Risk.WHEN_SHIPPED : Risk.NONE;
        }
        if (open.kind != AbstractObject.Kind.UNTRACED
                && (mayBeFilledLater(open) || (ofSizes == null && isSizedByMaker(open)))) {
            return Risk.WHEN_SHIPPED;
        }
        return source != null && source.identity != open.identity ? addSources(source, parameters) : Risk.NONE;
    }

    /** Whether a constructor makes it from something, as in {@code new long[bins]}, so that its maker may tell its length. */
    private static boolean isSizedByMaker(AbstractObject part) {
        ProgramPoint made = part.origin;
        return made != null
                && made.context().isInBirth()
                && made.context().root.isChecked()
                && made.context().root.body.parameters.size() > 1
                && made.instruction().completion().operandCount() > 0;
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
            if (field.owner.checked
                    && (ofSizes == null || !isPlain(field.genericType()))
                    && program.modRefs.get(container.type()).content.concernsAlias(field)) {
                return true;
            }
        }
        return holders.isEmpty()
                && container.kind != AbstractObject.Kind.UNTRACED
                && (container.origin == null || container.origin.context().root.isChecked());
    }

    /** As {@code Map<String, Long>} and {@code double[]} are. */
    private boolean isPlain(GenericType container) {
        if (Types.isArray(container.type())) {
            return program.types.isSettled(Types.elementOf(container.type()));
        }
        return !container.arguments().isEmpty()
                && container.arguments().stream().allMatch(argument -> program.types.isSettled(argument.type()));
    }

    private Supply supplyOf(Site parameter, Risk wanted) {
        Supply supply = supplies.get(parameter);
        if (supply == null || !(supply.complete || supply.risk.reaches(wanted))) {
            supply = findSupply(parameter, wanted);
            supplies.put(parameter, supply);
        }
        return supply;
    }

    private Supply findSupply(Site parameter, Risk wanted) {
        PointsToSolver solver = new PointsToSolver(program, limits);
        Risk risk = Risk.NONE;
        List<Site> passedOn = new ArrayList<>();
        for (CallChain chain : program.callers.direct(CallChain.to(parameter))) {
            solver.startChain();
            for (Context callee : ChainContexts.of(solver, chain)) {
                risk = risk.or(riskOf(solver, new ProgramPoint(callee, parameter.instruction()), wanted, passedOn));
            }
            if (solver.budget.reached() != null) {
                return new Supply(Risk.WHEN_SHIPPED, List.of(), false);
            } else if (risk.reaches(wanted)) {
                return new Supply(risk, List.of(), false);
            }
        }
        return new Supply(risk, passedOn, true);
    }

    private Risk riskOf(PointsToSolver solver, ProgramPoint parameter, Risk wanted, List<Site> passedOn) {
        Risk risk = Risk.NONE;
        List<AbstractObject> telling = new ArrayList<>();
        Context root = parameter.context().root;
        for (AbstractObject value : solver.resolve(parameter.context(), parameter.instruction())) {
            if (!Visit.tellsNothing(program, value, parameter.site())) {
                telling.add(value);
            } else if (value.isOpenIn(root)) {
                risk = risk.or(addSources(value, passedOn));
            }
        }
        // What is kept may be changed after the call, too.
        for (ProgramPoint at : telling.isEmpty()
                ? List.<ProgramPoint>of()
                : List.of(parameter, new ProgramPoint(root, root.body.exit))) {
            if (risk.reaches(wanted) || solver.budget.reached() != null) {
                break;
            }
            GraphBuilder builder = new GraphBuilder(solver, Sink.PLAIN_STREAM, at, at, telling, Doubts.NONE);
            List<Node> roots = builder.start();
            builder.finish(true);
            for (Node start : roots) {
                Graph graph = new Graph(start);
                risk = risk.or(
                        ofSizes == null
                                ? Risk.of(new Scale(solver, at, maxUnreadBytes).weigh(start), maxUnreadBytes)
                                : Risk.of(program, graph));
                for (Node node : graph.nodes()) {
                    if (node.value.isOpenIn(root) && (ofSizes == null || OpenEnds.isUnknown(program, graph, node))) {
                        risk = risk.or(addSources(node.value, passedOn));
                    }
                }
            }
        }
        return risk;
    }
}
