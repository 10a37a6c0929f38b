package io.github.closureguard.analysis;

import io.github.closureguard.calls.CallChain;
import io.github.closureguard.calls.CallerIndex;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.GraphBuilder;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.ChainContexts;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.sinks.SinkCondition;
import io.github.closureguard.sinks.SinkSite;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Gives the shipments of one hand-off. It starts in the method that holds the hand-off, and looks at that method's
 * callers, each apart, for as long as they would tell more about what is shipped.
 */
final class Shipments {
    private final PointsToSolver solver;
    private final Program program;
    private final SinkSite sinkSite;
    private final Consumer<Shipment> receiver;
    private final CallerBudget callerBudget;

    /** Why the callers of a method are looked at. */
    private enum Aim {
        /** They tell more about what a traced closure holds. */
        CONTEXT,
        /** They give the method what it ships. */
        SOURCE,
        /** The same, but two or more calls on the way to the sink may go to another implementation. */
        GUESSED_SOURCE
    }

    /** A graph of which only the first level is built. */
    private record Draft(ProgramPoint at, SinkCondition condition, GraphBuilder builder, Node root) {}

    Shipments(PointsToSolver solver, SinkSite sinkSite, Consumer<Shipment> receiver) {
        this.solver = solver;
        this.sinkSite = sinkSite;
        this.receiver = receiver;
        program = solver.program;
        callerBudget = new CallerBudget(solver.budget, staysLocal());
    }

    /** Such a closure gets a note at most, and only about its own captures. */
    private boolean staysLocal() {
        return sinkSite.way() == SinkSite.Way.KEPT;
    }

    void explore(CallChain chain) {
        // Contexts cost time, which a note or a warning about plain data is not worth.
        boolean mayBeError = !staysLocal() && sinkSite.sink().doubt().isEmpty();
        explore(chain, mayBeError ? CallerBudget.CONTEXTS : 0, 0);
    }

    /** Tells whether the chain can be taken at all. */
    private boolean explore(CallChain chain, int allowance, int depth) {
        if (new StreamRules(program).isWriteHook(chain.body.method)) {
            // What a hook writes is part of its object's graph, and is judged where that object is shipped.
            return true;
        }
        solver.startChain();
        List<Context> contexts = ChainContexts.of(solver, chain);
        boolean wrapper = isWrapper(contexts);
        if (wrapper && exploreCallers(chain, wrapped(contexts), shipsPartOfReceiver(contexts), allowance, depth)) {
            return true;
        }
        List<Draft> drafts = drafts(contexts);
        boolean wrapsFunction = !wrapper && wrapsCallersFunction(drafts) && !isSink(chain.body.method);
        if (wrapsFunction && exploreCallers(chain, wrapped(contexts), holdsPartOfReceiver(drafts), allowance, depth)) {
            return true;
        }
        List<Shipment> shipments = new ArrayList<>();
        boolean mayGoOn = !wrapper
                && !(wrapsFunction && holdsPartOfReceiver(drafts))
                && allowance > 0
                && depth < CallerBudget.CONTEXT_DEPTH;
        boolean open = false;
        boolean viaReceiver = false;
        for (Draft draft : drafts) {
            draft.builder.finish(!staysLocal());
            Shipment shipment = new Shipment(solver, sinkSite, draft.at, draft.root, doubt(draft.at, draft.condition));
            shipments.add(shipment);
            viaReceiver |= draft.condition == SinkCondition.UNKNOWN || OpenEnds.holdsPartOfReceiver(shipment);
            open = open
                    || (mayGoOn
                            && callerBudget.allowsContext()
                            && (draft.condition == SinkCondition.UNKNOWN || OpenEnds.wouldCallersTell(shipment)));
        }
        if (open && callerBudget.allowsContext() && exploreCallers(chain, Aim.CONTEXT, viaReceiver, allowance, depth)) {
            return true;
        }
        if (chain.body.method.owner.checked) {
            shipments.forEach(receiver);
        }
        return !contexts.isEmpty();
    }

    private static Aim wrapped(List<Context> contexts) {
        return contexts.get(0).guesses() > 1 ? Aim.GUESSED_SOURCE : Aim.SOURCE;
    }

    private List<Draft> drafts(List<Context> contexts) {
        List<Draft> drafts = new ArrayList<>();
        for (Context context : contexts) {
            ProgramPoint at = new ProgramPoint(context, sinkSite.site().instruction());
            SinkCondition condition = SinkCondition.of(solver, sinkSite.sink(), at);
            List<AbstractObject> roots = new ArrayList<>();
            for (AbstractObject root : condition == SinkCondition.NOT_PULLED
                    ? List.<AbstractObject>of()
                    : sinkSite.values(solver, context)) {
                if (root.kind != AbstractObject.Kind.NULL && !goesAnotherWay(root)) {
                    roots.add(root);
                }
            }
            // A cleaner changes the graph, so then each root needs its own.
            int together = sinkSite.sink().cleaner() == Sink.Cleaner.NONE ? roots.size() : 1;
            for (int first = 0; first < roots.size(); first += together) {
                GraphBuilder builder =
                        new GraphBuilder(solver, sinkSite.sink(), at, roots.subList(first, first + together));
                for (Node root : builder.start()) {
                    drafts.add(new Draft(at, condition, builder, root));
                }
            }
        }
        return drafts;
    }

    /** Whether what is shipped comes from a caller, so that the outermost method only passes it on. */
    private boolean isWrapper(List<Context> contexts) {
        Instruction instruction = sinkSite.site().instruction();
        for (Context context : contexts) {
            // A method that is given its stream may be part of a write hook.
            for (AbstractObject stream :
                    writesToStream() ? solver.operand(context, instruction, 0) : List.<AbstractObject>of()) {
                if (stream.isGivenTo(context.root)) {
                    return true;
                }
            }
            for (AbstractObject root : sinkSite.values(solver, context)) {
                if (root.isGivenTo(context.root) && !program.types.isSettled(root.type())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether a shipped closure holds a function that comes from a caller, as in {@code rdd.map(x -> f.apply(x))}. */
    private boolean wrapsCallersFunction(List<Draft> drafts) {
        for (Draft draft : drafts) {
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

    private boolean shipsPartOfReceiver(List<Context> contexts) {
        for (Context context : contexts) {
            for (AbstractObject root : sinkSite.values(solver, context)) {
                if (root.kind != AbstractObject.Kind.UNTRACED || root.mayComeWithReceiver(context.root)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean holdsPartOfReceiver(List<Draft> drafts) {
        for (Draft draft : drafts) {
            for (Edge edge : draft.root.edges) {
                if (edge.to.value.mayComeWithReceiver(draft.at.context().root)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** @param viaReceiver whether the places that make the method's object can tell anything, failing direct callers */
    private boolean exploreCallers(CallChain chain, Aim aim, boolean viaReceiver, int allowance, int depth) {
        MethodInfo method = chain.body.method;
        boolean wrapper = aim != Aim.CONTEXT;
        if (wrapper && isSink(method)) {
            // The calls of a modelled method are hand-offs of their own.
            return true;
        }
        if (wrapper && callerBudget.isWornOut(chain.site)) {
            // Its callers have been followed already, by other ways to this sink.
            return true;
        }
        CallerIndex callers = program.callers;
        if (!sinkSite.way().isModelled() && method.owner.isInterface()) {
            // A combinator such as thenComparing is serializable if its receiver is, and promises no more.
            return exploreEach(callers.direct(chain), aim, allowance, depth);
        }
        return exploreEach(callers.direct(chain), aim, allowance, depth)
                || (writesToStream() && new StreamRules(program).isCalledByWriteHook(method))
                || ((viaReceiver || Shape.of(method.owner) != null)
                        && (wrapper || callerBudget.allowsContext())
                        && exploreEach(callers.makers(chain), aim, allowance, depth));
    }

    /** Tells whether the callers were all looked at, and one of them leads here. */
    private boolean exploreEach(List<CallChain> callers, Aim aim, int allowance, int depth) {
        boolean wrapper = aim != Aim.CONTEXT;
        boolean taken = false;
        for (CallChain caller : callers) {
            if (!(wrapper ? callerBudget.takeWrapperCaller(aim == Aim.GUESSED_SOURCE) : callerBudget.takeContext())) {
                return false;
            }
            taken |= wrapper
                    ? explore(caller, allowance, depth)
                    : explore(caller, allowance / callers.size(), depth + 1);
        }
        return taken;
    }

    private boolean isSink(MethodInfo method) {
        return !program.models
                .call(method.owner.name, method.name, method.descriptor)
                .shipped()
                .isEmpty();
    }

    private boolean writesToStream() {
        return sinkSite.sink().runs() == Sink.Runs.ANYWHERE
                && sinkSite.way() == SinkSite.Way.PASSED
                && sinkSite.site().instruction().hasReceiver();
    }

    private boolean goesAnotherWay(AbstractObject root) {
        for (String type : sinkSite.sink().unless()) {
            if (program.hierarchy.isSubtype(root.type(), type)) {
                return true;
            }
        }
        return false;
    }

    private String doubt(ProgramPoint at, SinkCondition condition) {
        Instruction instruction = at.instruction();
        if (condition == SinkCondition.UNKNOWN) {
            return "only if `" + sinkSite.sink().when().get(0).name()
                    + "` is called on its context, which was not traced";
        } else if (sinkSite.way() == SinkSite.Way.PASSED_ON) {
            return "no model says whether that serializes it";
        } else if (writesToStream()) {
            for (AbstractObject stream : solver.operand(at.context(), instruction, 0)) {
                if (new StreamRules(program).substitutesObjects(stream.type())) {
                    return "the stream may write another object in its place";
                }
            }
        }
        return sinkSite.sink().doubt();
    }
}
