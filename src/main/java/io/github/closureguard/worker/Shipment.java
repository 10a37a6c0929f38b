package io.github.closureguard.worker;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.cleaners.Cleaning;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.Doubt;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.pointsto.Limit;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.ReachingStores;
import io.github.closureguard.sinks.SinkSite;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One object's trip through one sink, in one calling context: the graph after cleaning, and the code that uses it. */
public final class Shipment {

    public final PointsToSolver solver;
    public final Program program;
    public final SinkSite sinkSite;
    public final ProgramPoint at;
    public final Cleaning cleaning;
    public final Graph graph;

    /** The point at which the objects are written. */
    public final ProgramPoint writtenAt;

    private final Map<Class<?>, Object> answers = new HashMap<>(0);
    private Doubts doubts;
    private @Nullable WorkerCode worker;
    private @Nullable ReachingStores onCopy;
    private @Nullable Set<MethodInfo> workerMethods;

    /** @param doubts those about the root's being serialized here at all */
    public Shipment(
            PointsToSolver solver,
            SinkSite sinkSite,
            ProgramPoint at,
            ProgramPoint writtenAt,
            Node root,
            Doubts doubts) {
        this.solver = solver;
        this.sinkSite = sinkSite;
        this.at = at;
        this.writtenAt = writtenAt;
        this.doubts = doubts;
        program = solver.program;
        cleaning = Cleaning.apply(solver, sinkSite.sink(), root, at);
        graph = new Graph(root);
    }

    public Doubts doubts() {
        return doubts;
    }

    public void doubt(Doubts more) {
        doubts = doubts.and(more);
    }

    public WorkerCode worker() {
        if (worker == null) {
            solver.nextQuestion(Limit.WORKER_STEPS);
            worker = new WorkerCode(solver, sinkSite, at, graph);
        }
        return worker;
    }

    /** What a later stage works out about it, and asks for more than once. An answer that a limit cut short is not kept. */
    public <T> T once(Class<T> kind, Supplier<T> work) {
        T answer = kind.cast(answers.get(kind));
        if (answer == null) {
            answer = work.get();
            if (solver.budget.reached() == null) {
                answers.put(kind, answer);
            }
        }
        return answer;
    }

    /** The methods that certainly run on the worker with a shipped object at hand. */
    public Set<MethodInfo> methodsOnCopy() {
        Set<MethodInfo> methods = new LinkedHashSet<>();
        for (Context context : worker().contexts()) {
            if (!context.isGuessed() && !program.libraries.isLibrary(context.method().owner)) {
                methods.addAll(program.callGraph.methodsOf(context.body));
            }
        }
        return methods;
    }

    /** Those methods, and all that they lead to. */
    public Set<MethodInfo> workerMethods() {
        if (workerMethods == null) {
            workerMethods = program.callGraph.reachableFrom(methodsOnCopy());
        }
        return workerMethods;
    }

    /** Whether worker code can get to a point, given what the copy's fields hold and what its callers pass. */
    public boolean canRunOnCopy(ProgramPoint point) {
        if (onCopy == null) {
            onCopy = new ReachingStores(solver, List.of(), CopyState.decisions(this));
        }
        return onCopy.isReachable(point)
                && !solver.tests.doubtsOnWayTo(point, at).has(Doubt.Kind.CONTRADICTED);
    }

    public Sink sink() {
        return sinkSite.sink();
    }

    /** Whether the engine writes it again for each task. What only a checkpoint writes goes with none. */
    public boolean isSentPerTask() {
        Site site = sinkSite.site();
        String api = site.instruction().kind == Instruction.Kind.CALL
                ? site.instruction().owner()
                : site.body().method.owner.name;
        return sinkSite.way().isModelled()
                && sink().conditions().when().isEmpty()
                && program.models.sizes.isSentPerTask(api);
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
