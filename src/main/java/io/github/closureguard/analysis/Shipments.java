package io.github.closureguard.analysis;

import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.cleaning.Shipment;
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
    /** The calling contexts that one traced closure is looked at in. Past them, its captures count as untraced. */
    private static final int CONTEXTS = 48;

    private static final int MAX_TRACED_DEPTH = 12;
    private static final int MAX_ROUTES = 20_000;

    private final Flow flow;
    private final Program program;
    private final HandOff handOff;
    private final Consumer<Shipment> receiver;
    private int routes;

    Shipments(Flow flow, HandOff handOff, Consumer<Shipment> receiver) {
        this.flow = flow;
        this.handOff = handOff;
        this.receiver = receiver;
        program = flow.program;
    }

    void explore(Route route) {
        explore(route, handOff.way() == HandOff.Way.KEPT ? 0 : CONTEXTS, 0);
    }

    /** One run of the hand-off, whose graph is built only as far as it is needed. */
    private record Run(Moment at, GraphBuilder builder, List<Node> roots, Trigger trigger) {}

    /** Tells whether the route can be taken at all. */
    private boolean explore(Route route, int contexts, int depth) {
        if (new StreamRules(program).isWriteHook(route.body.method)) {
            // What a hook writes is part of its object's graph, and is judged where that object is shipped.
            return true;
        }
        flow.budget.renew();
        List<Run> runs = new ArrayList<>();
        boolean open = false;
        boolean wrapper = false;
        for (Frame frame : route.frames(flow)) {
            Run run = start(new Moment(frame, handOff.site().op()));
            runs.add(run);
            open |= run.builder.isOpen() || run.trigger == Trigger.UNKNOWN || frame.isGuessed();
            for (Node root : run.roots) {
                wrapper |= root.value.kind == Value.Kind.UNTRACED
                        && root.value.isOpenIn(frame.root)
                        && run.builder.isOpen();
            }
        }
        boolean mayGoOn = wrapper || (contexts > 0 && depth < MAX_TRACED_DEPTH);
        if (open && mayGoOn && exploreCallers(route, wrapper, contexts, depth)) {
            return true;
        }
        for (Run run : route.body.method.owner.checked ? runs : List.<Run>of()) {
            run.builder.grow(false);
            for (Node root : run.roots) {
                receiver.accept(new Shipment(flow, handOff, run.at, root, doubt(run)));
            }
        }
        return !runs.isEmpty();
    }

    private boolean exploreCallers(Route route, boolean wrapper, int contexts, int depth) {
        MethodInfo method = route.body.method;
        if (!program.models
                        .call(method.owner.name, method.name, method.descriptor)
                        .shipped()
                        .isEmpty()
                && wrapper) {
            // The calls of a modelled method are hand-offs of their own.
            return false;
        }
        List<Route> callers = new Callers(program).of(route);
        boolean taken = false;
        for (Route caller : callers) {
            if (routes++ > MAX_ROUTES) {
                flow.budget.exceed();
                return false;
            }
            taken |= wrapper ? explore(caller, contexts, depth) : explore(caller, contexts / callers.size(), depth + 1);
        }
        return taken;
    }

    private Run start(Moment at) {
        Trigger trigger = Trigger.of(flow, handOff.sink(), at);
        GraphBuilder builder = new GraphBuilder(flow, handOff.sink(), at);
        List<Node> roots = new ArrayList<>();
        for (Value value : trigger == Trigger.NOT_PULLED ? List.<Value>of() : handOff.values(flow, at.frame())) {
            if (value.kind != Value.Kind.NULL && !goesAnotherWay(value)) {
                roots.add(builder.start(value));
            }
        }
        builder.grow(true);
        return new Run(at, builder, roots, trigger);
    }

    private boolean goesAnotherWay(Value root) {
        for (String type : handOff.sink().unless()) {
            if (program.hierarchy.isSubtype(root.type(), type)) {
                return true;
            }
        }
        return false;
    }

    private String doubt(Run run) {
        Op op = run.at.op();
        if (run.trigger == Trigger.UNKNOWN) {
            return "only if `" + handOff.sink().when().get(0).name()
                    + "` is called on its context, which was not traced";
        } else if (run.at.frame().isGuessed()) {
            return "a call on the way may go to another implementation";
        } else if (handOff.way() == HandOff.Way.PASSED_ON) {
            return "no model says whether that serializes it";
        } else if (handOff.sink().runs() == Sink.Runs.ANYWHERE
                && handOff.way() == HandOff.Way.PASSED
                && op.hasReceiver()) {
            for (Value stream : flow.operand(run.at.frame(), op, 0)) {
                if (new StreamRules(program).substitutesObjects(stream.type())) {
                    return "the stream may write another object in its place";
                }
            }
        }
        return handOff.sink().doubt();
    }
}
