package io.github.closureguard.analysis;

import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.cleaning.Shipment;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.flow.Callers;
import io.github.closureguard.flow.Flow;
import io.github.closureguard.flow.Frame;
import io.github.closureguard.flow.HandOff;
import io.github.closureguard.flow.Moment;
import io.github.closureguard.flow.Op;
import io.github.closureguard.flow.Program;
import io.github.closureguard.flow.Route;
import io.github.closureguard.flow.Trigger;
import io.github.closureguard.flow.Value;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.GraphBuilder;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.models.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Gives the shipments of one hand-off. It starts in the method that holds the hand-off, and looks at that method's
 * callers, each apart, for as long as they would tell more about what is shipped.
 */
final class Shipments {
    private final Flow flow;
    private final Program program;
    private final HandOff handOff;
    private final Consumer<Shipment> receiver;
    private final Effort effort;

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
    private record Draft(Moment at, Trigger trigger, GraphBuilder builder, Node root) {}

    Shipments(Flow flow, HandOff handOff, Consumer<Shipment> receiver) {
        this.flow = flow;
        this.handOff = handOff;
        this.receiver = receiver;
        program = flow.program;
        effort = new Effort(flow.budget, staysLocal());
    }

    /** Such a closure gets a note at most, and only about its own captures. */
    private boolean staysLocal() {
        return handOff.way() == HandOff.Way.KEPT;
    }

    void explore(Route route) {
        // Contexts cost time, which a note or a warning about plain data is not worth.
        boolean mayBeError = !staysLocal() && handOff.sink().doubt().isEmpty();
        explore(route, mayBeError ? Effort.CONTEXTS : 0, 0);
    }

    /** Tells whether the route can be taken at all. */
    private boolean explore(Route route, int contexts, int depth) {
        if (new StreamRules(program).isWriteHook(route.body.method)) {
            // What a hook writes is part of its object's graph, and is judged where that object is shipped.
            return true;
        }
        flow.startRoute();
        List<Frame> frames = route.frames(flow);
        boolean wrapper = isWrapper(frames);
        if (wrapper && exploreCallers(route, wrapped(frames), shipsPartOfReceiver(frames), contexts, depth)) {
            return true;
        }
        List<Draft> drafts = drafts(frames);
        boolean wrapsFunction = !wrapper && wrapsCallersFunction(drafts) && !isSink(route.body.method);
        if (wrapsFunction && exploreCallers(route, wrapped(frames), holdsPartOfReceiver(drafts), contexts, depth)) {
            return true;
        }
        List<Shipment> shipments = new ArrayList<>();
        boolean mayGoOn = !wrapper
                && !(wrapsFunction && holdsPartOfReceiver(drafts))
                && contexts > 0
                && depth < Effort.CONTEXT_DEPTH;
        boolean open = false;
        boolean viaReceiver = false;
        for (Draft draft : drafts) {
            draft.builder.finish(!staysLocal());
            Shipment shipment = new Shipment(flow, handOff, draft.at, draft.root, doubt(draft.at, draft.trigger));
            shipments.add(shipment);
            viaReceiver |= draft.trigger == Trigger.UNKNOWN || OpenEnds.holdsPartOfReceiver(shipment);
            open = open
                    || (mayGoOn
                            && effort.allowsContext()
                            && (draft.trigger == Trigger.UNKNOWN || OpenEnds.wouldCallersTell(shipment)));
        }
        if (open && effort.allowsContext() && exploreCallers(route, Aim.CONTEXT, viaReceiver, contexts, depth)) {
            return true;
        }
        if (route.body.method.owner.checked) {
            shipments.forEach(receiver);
        }
        return !frames.isEmpty();
    }

    private static Aim wrapped(List<Frame> frames) {
        return frames.get(0).guesses() > 1 ? Aim.GUESSED_SOURCE : Aim.SOURCE;
    }

    private List<Draft> drafts(List<Frame> frames) {
        List<Draft> drafts = new ArrayList<>();
        for (Frame frame : frames) {
            Moment at = new Moment(frame, handOff.site().op());
            Trigger trigger = Trigger.of(flow, handOff.sink(), at);
            List<Value> roots = new ArrayList<>();
            for (Value root : trigger == Trigger.NOT_PULLED ? List.<Value>of() : handOff.values(flow, frame)) {
                if (root.kind != Value.Kind.NULL && !goesAnotherWay(root)) {
                    roots.add(root);
                }
            }
            // A cleaner changes the graph, so then each root needs its own.
            int together = handOff.sink().cleaner() == Sink.Cleaner.NONE ? roots.size() : 1;
            for (int first = 0; first < roots.size(); first += together) {
                GraphBuilder builder =
                        new GraphBuilder(flow, handOff.sink(), at, roots.subList(first, first + together));
                for (Node root : builder.start()) {
                    drafts.add(new Draft(at, trigger, builder, root));
                }
            }
        }
        return drafts;
    }

    /** Whether what is shipped comes from a caller, so that the outermost method only passes it on. */
    private boolean isWrapper(List<Frame> frames) {
        Op op = handOff.site().op();
        for (Frame frame : frames) {
            // A method that is given its stream may be part of a write hook.
            for (Value stream : writesToStream() ? flow.operand(frame, op, 0) : List.<Value>of()) {
                if (stream.isGivenTo(frame.root)) {
                    return true;
                }
            }
            for (Value root : handOff.values(flow, frame)) {
                if (root.isGivenTo(frame.root) && !program.isSettled(root.type())) {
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
                Value held = edge.to.value;
                if (edge.isShipped()
                        && !edge.isOuter()
                        && held.isGivenTo(draft.at.frame().root)
                        && program.isFunction(held)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean shipsPartOfReceiver(List<Frame> frames) {
        for (Frame frame : frames) {
            for (Value root : handOff.values(flow, frame)) {
                if (root.kind != Value.Kind.UNTRACED || root.mayComeWithReceiver(frame.root)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean holdsPartOfReceiver(List<Draft> drafts) {
        for (Draft draft : drafts) {
            for (Edge edge : draft.root.edges) {
                if (edge.to.value.mayComeWithReceiver(draft.at.frame().root)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** @param viaReceiver whether the places that make the method's object can tell anything, failing direct callers */
    private boolean exploreCallers(Route route, Aim aim, boolean viaReceiver, int contexts, int depth) {
        MethodInfo method = route.body.method;
        boolean wrapper = aim != Aim.CONTEXT;
        if (wrapper && isSink(method)) {
            // The calls of a modelled method are hand-offs of their own.
            return true;
        }
        if (wrapper && effort.isWornOut(route.site)) {
            // Its callers have been followed already, by other ways to this sink.
            return true;
        }
        Callers callers = new Callers(program);
        if (!handOff.way().isModelled() && method.owner.isInterface()) {
            // A combinator such as thenComparing is serializable if its receiver is, and promises no more.
            return exploreEach(callers.direct(route), aim, contexts, depth);
        }
        return exploreEach(callers.direct(route), aim, contexts, depth)
                || (writesToStream() && new StreamRules(program).isCalledByWriteHook(method))
                || ((viaReceiver || Shape.of(method.owner) != null)
                        && (wrapper || effort.allowsContext())
                        && exploreEach(callers.makers(route), aim, contexts, depth));
    }

    /** Tells whether the callers were all looked at, and one of them leads here. */
    private boolean exploreEach(List<Route> callers, Aim aim, int contexts, int depth) {
        boolean wrapper = aim != Aim.CONTEXT;
        boolean taken = false;
        for (Route caller : callers) {
            if (!(wrapper ? effort.takeWrapperCaller(aim == Aim.GUESSED_SOURCE) : effort.takeContext())) {
                return false;
            }
            taken |= wrapper ? explore(caller, contexts, depth) : explore(caller, contexts / callers.size(), depth + 1);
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
        return handOff.sink().runs() == Sink.Runs.ANYWHERE
                && handOff.way() == HandOff.Way.PASSED
                && handOff.site().op().hasReceiver();
    }

    private boolean goesAnotherWay(Value root) {
        for (String type : handOff.sink().unless()) {
            if (program.hierarchy.isSubtype(root.type(), type)) {
                return true;
            }
        }
        return false;
    }

    private String doubt(Moment at, Trigger trigger) {
        Op op = at.op();
        if (trigger == Trigger.UNKNOWN) {
            return "only if `" + handOff.sink().when().get(0).name()
                    + "` is called on its context, which was not traced";
        } else if (handOff.way() == HandOff.Way.PASSED_ON) {
            return "no model says whether that serializes it";
        } else if (writesToStream()) {
            for (Value stream : flow.operand(at.frame(), op, 0)) {
                if (new StreamRules(program).substitutesObjects(stream.type())) {
                    return "the stream may write another object in its place";
                }
            }
        }
        return handOff.sink().doubt();
    }
}
