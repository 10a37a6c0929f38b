package io.github.closureguard.cleaning;

import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.flow.Budget;
import io.github.closureguard.flow.Flow;
import io.github.closureguard.flow.Frame;
import io.github.closureguard.flow.HandOff;
import io.github.closureguard.flow.Moment;
import io.github.closureguard.flow.Program;
import io.github.closureguard.flow.Value;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.Node;
import io.github.closureguard.models.Sink;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One object's trip through one sink, in one calling context: the graph after cleaning, and the code that uses it. */
public final class Shipment {
    private static final int STEPS_PER_OBJECT = 20;

    public final Flow flow;
    public final Program program;
    public final HandOff handOff;
    public final Moment at;
    public final Cleaning cleaning;
    public final Graph graph;
    private final String doubt;

    private @Nullable WorkerCode worker;
    private @Nullable Set<MethodInfo> workerMethods;

    public Shipment(Flow flow, HandOff handOff, Moment at, Node root, String doubt) {
        this.flow = flow;
        this.handOff = handOff;
        this.at = at;
        this.doubt = doubt;
        program = flow.program;
        flow.budget.nextQuestion();
        cleaning = Cleaning.apply(flow, handOff.sink(), root, at);
        graph = new Graph(root);
    }

    /** Why the object may not be serialized here after all; empty if it is. */
    public String doubtAbout(Node node) {
        Edge edge = graph.edgeTo(node);
        Moment made = edge != null && edge.isOuter() ? null : node.value.origin;
        for (Frame frame = at.frame();
                made != null && frame != null && !made.frame().isWithin(frame);
                frame = frame.parent) {
            if (frame.isGuessed() && frame.parent != null && !frame.parent.isGuessed()) {
                return "a call on the way may go to another implementation";
            }
        }
        return doubt;
    }

    public Sink sink() {
        return handOff.sink();
    }

    public WorkerCode worker() {
        if (worker == null) {
            flow.budget.allow(
                    Budget.WORKER_CODE + STEPS_PER_OBJECT * graph.nodes().size());
            worker = new WorkerCode(flow, handOff, at, graph);
        }
        return worker;
    }

    /** The methods that certainly run on the worker. */
    public Set<MethodInfo> workerMethods() {
        if (workerMethods == null) {
            workerMethods = Reach.of(program, worker());
        }
        return workerMethods;
    }

    /** The shape of a node that is a closure class; null for any other. */
    public @Nullable Shape shape(Node node) {
        return program.shape(node.type());
    }

    public boolean isClosure(Node node) {
        return program.isClosure(node.value);
    }

    /** False for a library's combinator, such as {@code andThen}, whose {@code this} is the user's function. */
    public boolean isUsersCode(Node node) {
        Moment made = node.value.origin;
        return !program.isLibrary(
                node.value.lambda() != null && made != null ? made.frame().method().owner.name : node.type());
    }

    public boolean isFunction(Node node) {
        return program.isFunction(node.value);
    }

    /** Where checked code makes the object; null if it does not, or that was not seen. */
    public static @Nullable Moment madeAt(Node node) {
        Moment origin = node.value.origin;
        boolean made = node.value.kind == Value.Kind.LAMBDA || node.value.kind == Value.Kind.ALLOCATED;
        return made && origin != null && origin.frame().isChecked() ? origin : null;
    }
}
