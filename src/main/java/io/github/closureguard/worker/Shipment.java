package io.github.closureguard.worker;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.cleaners.Cleaning;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.Node;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Budget;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.sinks.SinkSite;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One object's trip through one sink, in one calling context: the graph after cleaning, and the code that uses it. */
public final class Shipment {
    private static final int STEPS_PER_OBJECT = 20;

    public final PointsToSolver solver;
    public final Program program;
    public final SinkSite sinkSite;
    public final ProgramPoint at;
    public final Cleaning cleaning;
    public final Graph graph;
    private final String doubt;

    private @Nullable WorkerCode worker;
    private @Nullable Set<MethodInfo> workerMethods;

    public Shipment(PointsToSolver solver, SinkSite sinkSite, ProgramPoint at, Node root, String doubt) {
        this.solver = solver;
        this.sinkSite = sinkSite;
        this.at = at;
        this.doubt = doubt;
        program = solver.program;
        solver.budget.nextQuestion();
        cleaning = Cleaning.apply(solver, sinkSite.sink(), root, at);
        graph = new Graph(root);
    }

    /** Why the object may not be serialized here after all; empty if it is. */
    public String doubtAbout(Node node) {
        Edge edge = graph.edgeTo(node);
        ProgramPoint made = edge != null && edge.isOuter() ? null : node.value.origin;
        for (Context context = at.context();
                made != null && context != null && !made.context().isWithin(context);
                context = context.parent) {
            if (context.isGuessed() && context.parent != null && !context.parent.isGuessed()) {
                return "a call on the way may go to another implementation";
            }
        }
        return doubt;
    }

    public Sink sink() {
        return sinkSite.sink();
    }

    public WorkerCode worker() {
        if (worker == null) {
            solver.budget.allow(
                    Budget.WORKER_CODE + STEPS_PER_OBJECT * graph.nodes().size());
            worker = new WorkerCode(solver, sinkSite, at, graph);
        }
        return worker;
    }

    /** The methods that certainly run on the worker. */
    public Set<MethodInfo> workerMethods() {
        if (workerMethods == null) {
            workerMethods = ReachableMethods.of(program, worker());
        }
        return workerMethods;
    }

    /** The shape of a node that is a closure class; null for any other. */
    public @Nullable Shape shape(Node node) {
        return program.types.shape(node.type());
    }

    public boolean isClosure(Node node) {
        return node.value.isClosure(program.types);
    }

    /** False for a library's combinator, such as {@code andThen}, whose {@code this} is the user's function. */
    public boolean isUsersCode(Node node) {
        ProgramPoint made = node.value.origin;
        return !program.libraries.isLibrary(
                node.value.lambda() != null && made != null ? made.context().method().owner.name : node.type());
    }

    public boolean isFunction(Node node) {
        return node.value.isFunction(program.types);
    }

    /** Where checked code makes the object; null if it does not, or that was not seen. */
    public static @Nullable ProgramPoint madeAt(Node node) {
        ProgramPoint origin = node.value.origin;
        boolean made =
                node.value.kind == AbstractObject.Kind.LAMBDA || node.value.kind == AbstractObject.Kind.ALLOCATED;
        return made && origin != null && origin.context().isChecked() ? origin : null;
    }
}
