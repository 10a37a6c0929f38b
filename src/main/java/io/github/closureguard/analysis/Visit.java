package io.github.closureguard.analysis;

import io.github.closureguard.calls.CallChain;
import io.github.closureguard.calls.Program;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.GraphBuilder;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.ChainContexts;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.Doubt;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.pointsto.Limit;
import io.github.closureguard.pointsto.PointsTo;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.sinks.SinkCondition;
import io.github.closureguard.sinks.SinkSite;
import io.github.closureguard.weight.Lengths;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One sink site, as it looks from the outermost method of one call chain. */
final class Visit {
    final CallChain chain;
    final List<Context> contexts;
    /** What callers may add to its graphs; null unless a probe can tell that. */
    Probe.@Nullable Targets targets;

    /** Whether its shipments have been shown to the rules. */
    boolean reported;

    private final PointsToSolver solver;
    private final Program program;
    private final SinkSite sinkSite;
    private @Nullable List<Draft> drafts;
    private @Nullable List<Shipment> shipments;

    /** A graph of which only the first level is built. */
    record Draft(ProgramPoint at, ProgramPoint writtenAt, Doubts doubts, GraphBuilder builder, Node root) {}

    Visit(PointsToSolver solver, SinkSite sinkSite, CallChain chain) {
        this.solver = solver;
        this.sinkSite = sinkSite;
        this.chain = chain;
        program = solver.program;
        solver.startChain();
        contexts = ChainContexts.of(solver, chain);
    }

    /** What the outermost method only passes on to the sink; empty if it makes what is shipped itself. */
    List<AbstractObject> passedOn() {
        List<AbstractObject> given = new ArrayList<>();
        for (Context context : contexts) {
            // A method that is given its stream may be part of a write hook.
            for (AbstractObject stream : streams(context)) {
                if (stream.isGivenTo(context.root)) {
                    given.add(stream);
                }
            }
            for (AbstractObject root : sinkSite.values(solver, context)) {
                if (root.isGivenTo(context.root) && !program.types.isSettled(root.type())) {
                    given.add(root);
                }
            }
        }
        return given;
    }

    /** What is handed to the sink. */
    List<AbstractObject> roots() {
        List<AbstractObject> roots = new ArrayList<>();
        for (Context context : contexts) {
            roots.addAll(sinkSite.values(solver, context));
        }
        return roots;
    }

    /** Whether the outermost method's own object is handed to the sink. */
    boolean shipsReceiver() {
        return roots().stream()
                .anyMatch(root -> root.origin != null
                        && root.origin.context().body == chain.body
                        && root.origin.instruction().isParameter(0));
    }

    /** Whether a shipped closure holds a function that comes from a caller, as in {@code rdd.map(x -> f.apply(x))}. */
    boolean wrapsCallersFunction() {
        for (Draft draft : drafts()) {
            for (Edge edge : draft.root.edges) {
                AbstractObject held = edge.to.value;
                if (edge.isShipped()
                        && !edge.isOuter()
                        && held.isGivenTo(draft.at.context().root)
                        && held.isFunction(program.types)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** What the shipped objects hold directly. */
    List<AbstractObject> captures() {
        List<AbstractObject> captures = new ArrayList<>();
        for (Draft draft : drafts()) {
            for (Edge edge : draft.root.edges) {
                captures.add(edge.to.value);
            }
        }
        return captures;
    }

    List<Shipment> shipments() {
        if (shipments == null) {
            shipments = new ArrayList<>();
            for (Draft draft : drafts()) {
                // A closure that stays local gets a note at most, and only about its own captures.
                draft.builder.finish(sinkSite.way() != SinkSite.Way.KEPT);
                shipments.add(new Shipment(solver, sinkSite, draft.at, draft.writtenAt, draft.root, draft.doubts));
            }
        }
        return shipments;
    }

    boolean ships(AbstractObject object) {
        return shipments().stream()
                .flatMap(shipment -> shipment.graph.nodes().stream())
                .anyMatch(node -> node.value.identity == object.identity);
    }

    List<Draft> drafts() {
        if (drafts == null) {
            drafts = new ArrayList<>();
            for (Context context : contexts) {
                solver.nextQuestion(Limit.STEPS);
                addDrafts(new ProgramPoint(context, sinkSite.site().instruction()), drafts);
            }
        }
        return drafts;
    }

    private void addDrafts(ProgramPoint at, List<Draft> into) {
        SinkCondition condition = SinkCondition.of(solver, sinkSite, at);
        if (condition == SinkCondition.NOT_MET) {
            return;
        }
        Doubts doubts = doubtsAboutSink(at, condition);
        List<AbstractObject> roots = new ArrayList<>(sinkSite.values(solver, at.context()));
        roots.removeIf(root ->
                root.kind == AbstractObject.Kind.NULL || root.doubts.severity() == null || goesAnotherWay(root));
        ProgramPoint writtenAt = sinkSite.writtenAt(solver, at);
        // A cleaner changes the graph, so then each root needs its own.
        int together = sinkSite.sink().cleaner() == Sink.Cleaner.NONE ? roots.size() : 1;
        for (int first = 0; first < roots.size(); first += together) {
            GraphBuilder builder = new GraphBuilder(
                    solver, sinkSite.sink(), at, writtenAt, roots.subList(first, first + together), doubts);
            List<Node> nodes = builder.start();
            for (int i = 0; i < together; i++) {
                into.add(new Draft(at, writtenAt, doubts.and(roots.get(first + i).doubts), builder, nodes.get(i)));
            }
        }
    }

    boolean writesToStream() {
        return sinkSite.sink().runs() == Sink.Runs.ANYWHERE
                && sinkSite.sink().conditions().from().isEmpty()
                && sinkSite.way() == SinkSite.Way.PASSED
                && sinkSite.site().instruction().hasReceiver();
    }

    private PointsTo streams(Context context) {
        return writesToStream() ? solver.operand(context, sinkSite.site().instruction(), 0) : PointsTo.NOTHING;
    }

    private boolean goesAnotherWay(AbstractObject root) {
        if (sinkSite.sink().mechanism() == Sink.Mechanism.JAVA_IF_DECLARED && !isPlainlySerializable(root.type())) {
            return true;
        }
        for (String type : sinkSite.sink().unless()) {
            if (program.hierarchy.isSubtype(root.type(), type)) {
                return true;
            }
        }
        return false;
    }

    private boolean isPlainlySerializable(String type) {
        return program.libraries.checked(type) != null
                && program.types.isSerializable(type)
                && !program.switches.isRegistered(type)
                && program.hierarchy.foundSupertypes(type).stream()
                        .flatMap(layer -> layer.declarations().annotations().stream())
                        .noneMatch(program.models::isEngineClass);
    }

    private Doubts doubtsAboutSink(ProgramPoint at, SinkCondition condition) {
        if (sinkSite.way() == SinkSite.Way.KEPT) {
            return Doubts.of(Doubt.Kind.STAYS_LOCAL);
        } else if (condition == SinkCondition.UNKNOWN) {
            return Doubts.of(
                    Doubt.Kind.CONDITION_UNTRACED,
                    sinkSite.sink().conditions().when().getFirst().name(),
                    null);
        } else if (sinkSite.way() == SinkSite.Way.PASSED_ON) {
            return Doubts.stated("no model says whether that serializes it");
        }
        for (AbstractObject stream : streams(at.context())) {
            if (new StreamRules(program).substitutesObjects(stream.type())) {
                return Doubts.stated("the stream may write another object in its place");
            }
        }
        return Doubts.stated(sinkSite.sink().doubt());
    }

    /**
     * What the outermost method gives its callee for these parameters, if that tells nothing new: an untraced object of
     * the type that the callee declares, which the method leaves as it is. Null if it tells something.
     */
    @Nullable
    List<AbstractObject> forwarded(Set<Integer> positions) {
        Context callee = outermostCallee();
        if (chain.link == CallChain.Link.OBJECT
                || positions.isEmpty()
                || positions.contains(DerivedSink.ANY)
                || contexts.size() > 1) {
            return null;
        }
        List<AbstractObject> forwarded = new ArrayList<>();
        for (int position : positions) {
            Instruction parameter = callee.body.parameters.get(position);
            for (AbstractObject value : solver.resolve(callee, parameter)) {
                if (!tellsNothing(program, value, new Site(callee.body, parameter))) {
                    return null;
                } else if (!program.types.isSettled(value.type())) {
                    forwarded.add(value);
                }
            }
        }
        return forwarded;
    }

    /** Whether the parameter's own declaration says as much about an argument as its caller does. */
    static boolean tellsNothing(Program program, AbstractObject argument, Site parameter) {
        if (argument.kind == AbstractObject.Kind.NULL || program.types.isSettled(argument.type())) {
            return true;
        }
        ProgramPoint origin = argument.origin;
        return argument.kind == AbstractObject.Kind.UNTRACED
                && argument.type().equals(parameter.instruction().type())
                && !Lengths.isModelled(program, argument)
                && !argument.isReceived()
                && (origin == null
                        || origin.context().isInBirth()
                        || !program.modRefs.get(argument.type()).mayChange(origin.site(), parameter.body()));
    }

    /** The run of the chain's second method. */
    Context outermostCallee() {
        Context called = contexts.getFirst();
        for (Context context = called; context != null && chain.rest != null; context = context.parent) {
            called = context.body == chain.rest.body ? context : called;
        }
        return called;
    }
}
