package io.github.closureguard.worker;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Lists;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.Slot;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.Use;
import io.github.closureguard.pointsto.UseQuery;
import io.github.closureguard.sinks.SinkSite;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** The code that runs on the deserialized copy of a graph, and what it does with each of the objects. */
public final class WorkerCode {
    private final PointsToSolver solver;
    private final Program program;
    private final ProgramPoint at;
    private final EntryPoints entryPoints;
    private final Map<Node, UseQuery> queries = new HashMap<>();
    private final Map<Edge, List<Use>> reads = new HashMap<>();
    private final Set<Edge> read = new HashSet<>();
    private final Set<Node> escaped = new HashSet<>();
    private final Set<Node> run = new HashSet<>();
    private final Set<Context> contexts = new LinkedHashSet<>();
    private final Set<Context> restoring = new HashSet<>();
    /** The objects worth following: those with code, a rule's interest or state to change, and their holders. */
    private final Set<Node> holdsCode;

    private final Set<Node> holdsMutable;
    private final boolean complete;
    private boolean arrivalTraced;

    public WorkerCode(PointsToSolver solver, SinkSite sinkSite, ProgramPoint at, Graph graph) {
        this.solver = solver;
        this.at = at;
        program = solver.program;
        entryPoints = new EntryPoints(program, sinkSite);
        holdsCode = graph.holdersOf(this::hasCode);
        holdsMutable = graph.holdersOf(this::isMutable);
        Sink.Runs runs = sinkSite.sink().runs();
        if (runs == Sink.Runs.ANYWHERE && sinkSite.way().isModelled()) {
            followArrivals(graph.root);
        }
        if (!arrivalTraced || graph.root.value.isClosure(program.types)) {
            run(graph.root, runs == Sink.Runs.NEVER);
        }
        StreamRules stream = new StreamRules(program);
        for (Node node : graph.nodes()) {
            ClassInfo type = userClass(node);
            for (MethodInfo hook : type == null || node.isBad() ? List.<MethodInfo>of() : stream.readHooks(type.name)) {
                enter(node, hook, false, true);
            }
        }
        if (runs != Sink.Runs.WORKER) {
            runWhatHoldsAnOuter(graph);
        }
        boolean cutShort = solver.budget.isEmpty();
        for (UseQuery query : queries.values()) {
            cutShort |= query.isCutShort();
        }
        complete = !cutShort;
    }

    private boolean hasCode(Node node) {
        if (node.judgement() == Judgement.SAFE && node.edges.isEmpty()) {
            return program.models.speaksOf(node.type(), Keyword.DRIVER_ONLY);
        }
        return node.isBad()
                || node.value.lambda() != null
                || (userClass(node) != null && (node.value.isExact() || !node.edges.isEmpty()));
    }

    private boolean isMutable(Node node) {
        String type = node.type();
        if (node.isNull() || node.judgement() == Judgement.PLAIN || node.judgement() == Judgement.SAFE) {
            return false;
        }
        return Types.isArray(type)
                || Synthetics.isVariableBox(type)
                || program.models.speaksOf(type, Keyword.CHANGES)
                || program.models.speaksOf(type, Keyword.ADDS);
    }

    /** The copy comes out of a stream in the method that wrote it, or in one of its callers. */
    private void followArrivals(Node root) {
        for (Context context = at.context(); context != null; context = context.parent) {
            boolean isArrival = context == at.context()
                    && program.linker.model(at.instruction()).is(Keyword.ARRIVAL);
            List<ProgramPoint> arrivals = isArrival ? List.of(at) : new Arrivals(solver).after(at, context);
            for (ProgramPoint arrival : arrivals) {
                query(root).follow(arrival.context(), arrival.instruction());
            }
            if (!arrivals.isEmpty()) {
                break;
            }
        }
        for (Use use : uses(root)) {
            arrivalTraced |= use.kind() != Use.Kind.RETURN && use.kind() != Use.Kind.STORE;
        }
    }

    /** Nobody knows what the reader of a plain stream will call, so it may be anything that needs the outer. */
    private void runWhatHoldsAnOuter(Graph graph) {
        for (Node node : graph.nodes()) {
            ClassInfo type = userClass(node);
            for (Edge edge : node.edges) {
                Edge reachedBy = graph.edgeTo(node);
                if (edge.isOuter() && (reachedBy == null || !reachedBy.isOuter())) {
                    run(node, true);
                    for (MethodInfo method : type == null ? List.<MethodInfo>of() : entryPoints.all(type)) {
                        enter(node, method, true, false);
                    }
                }
            }
        }
    }

    private @Nullable ClassInfo userClass(Node node) {
        boolean hasCode = node.value.lambda() == null && !node.isNull() && node.judgement() != Judgement.PLAIN;
        return hasCode && !program.libraries.isLibrary(node.type()) ? program.hierarchy.find(node.type()) : null;
    }

    /** Runs an object as a function. A library's wrapper, array or list runs the functions inside it. */
    private void run(Node node, boolean guessed) {
        if (!run.add(node)) {
            return;
        }
        ProgramPoint made = node.value.origin;
        ClassInfo type = userClass(node);
        if (made != null && node.value.lambda() != null) {
            enter(node, program.bodies.ofLambda(made.context().method(), made.instruction()), guessed, false);
        } else if (type != null) {
            for (MethodInfo method : entryPoints.of(type)) {
                enter(
                        node,
                        method,
                        guessed,
                        program.models
                                .call(type.name, method.name, method.descriptor)
                                .is(Keyword.LIFECYCLE));
            }
        } else {
            for (Edge edge : node.edges) {
                if (edge.isShipped()) {
                    read.add(edge);
                    boolean passedOn = edge.to.value.isClosure(program.types) || userClass(edge.to) == null;
                    // A library's own object, such as a sink, calls what it was given. A list does not.
                    if (holdsCode.contains(edge.to)
                            && (passedOn
                                    || (edge.slot.field() != null
                                            && !program.models.is(node.type(), Keyword.CONTAINER)))) {
                        run(edge.to, guessed);
                    }
                }
            }
        }
    }

    private void enter(Node node, MethodInfo method, boolean guessed, boolean restores) {
        enter(node, program.bodies.of(method), guessed, restores);
    }

    private void enter(Node node, @Nullable Body body, boolean guessed, boolean restores) {
        if (body == null) {
            return;
        }
        Context context = at.context().child(Context.Entry.WORKER, at.instruction(), body, node.value);
        if (contexts.contains(context)) {
            return;
        }
        if (guessed) {
            context.markGuessed();
        }
        if (restores) {
            restoring.add(context);
        }
        UseQuery query = query(node);
        query.record(new Use(Use.Kind.ENTER, at, -1, List.of(context)));
        if (node.value.lambda() == null) {
            query.follow(context, body.parameters.getFirst());
        }
    }

    private UseQuery query(Node node) {
        UseQuery query = queries.get(node);
        if (query == null) {
            // An object that cannot be written never arrives. All that matters is why the closure holds it.
            query = UseQuery.ofCopy(
                    solver, node.value, node.isBad() ? UseQuery.Scope.COPY_IN_CLOSURE : UseQuery.Scope.COPY);
            queries.put(node, query);
            query.listen(use -> used(node, use));
        }
        return query;
    }

    private void used(Node node, Use use) {
        contexts.addAll(use.runs());
        boolean fieldRead = use.kind() == Use.Kind.READ && use.instruction().kind == Instruction.Kind.GET_FIELD;
        for (Edge edge : node.edges) {
            Slot slot = edge.slot;
            if (slot.field() != null) {
                if (fieldRead && use.instruction().name().equals(slot.name())) {
                    read.add(edge);
                    Lists.in(reads, edge).add(use);
                    if (isFollowed(edge)) {
                        query(edge.to).follow(use.context(), use.instruction());
                    }
                }
            } else if (slot.capture() >= 0) {
                for (Context body : use.runs()) {
                    if (body.isBodyOf(node.value)
                            && !body.body.parameters.get(slot.capture()).users().isEmpty()) {
                        read.add(edge);
                        if (isFollowed(edge)) {
                            query(edge.to).enter(body, slot.capture());
                        }
                    }
                }
            } else {
                read.add(edge);
                if (slot.kind() == CaptureGraph.Kind.ELEMENT && isFollowed(edge)) {
                    query(edge.to).followOutOf(use);
                }
            }
        }
        if (becomesText(use)) {
            MethodInfo text = userClass(node) == null
                    ? null
                    : program.hierarchy.method(node.type(), "toString", "()Ljava/lang/String;");
            if (text != null && !program.libraries.isOpaque(text.owner)) {
                enter(node, text, !isSurelyText(use), false);
            }
        } else if (leavesSight(use)) {
            escape(node);
        }
    }

    private boolean isFollowed(Edge edge) {
        return edge.isShipped()
                && !edge.isHypothetical()
                && (holdsCode.contains(edge.to) || holdsMutable.contains(edge.to));
    }

    /** A printing method that yields nothing may leave its arguments alone, as a logger does below its level. */
    private static boolean isSurelyText(Use use) {
        return use.kind() != Use.Kind.STORE
                && !use.instruction().type().equals("void")
                && !use.context().isGuessed();
    }

    /** Whether the object only goes into a message: by concatenation, or as an argument of a printing method. */
    private boolean becomesText(Use use) {
        Instruction instruction = use.instruction();
        if (instruction.kind == Instruction.Kind.STORE_ELEMENT && use.kind() == Use.Kind.STORE) {
            return isPrinted(instruction.operand(0).getFirst(), 2);
        }
        return use.kind() == Use.Kind.OTHER
                ? instruction.opcode() == Opcodes.INVOKEDYNAMIC
                : use.kind() == Use.Kind.CALL
                        && !use.isOnReceiver()
                        && program.linker.model(instruction).is(Keyword.PRINTS);
    }

    /** Scala wraps the array of a variable number of arguments before it passes it. */
    private boolean isPrinted(Instruction arguments, int calls) {
        for (Instruction user : calls == 0 ? List.<Instruction>of() : arguments.users()) {
            if (user.kind == Instruction.Kind.CALL
                    && (program.linker.model(user).is(Keyword.PRINTS) || isPrinted(user, calls - 1))) {
                return true;
            }
        }
        return false;
    }

    private boolean leavesSight(Use use) {
        Instruction instruction = use.instruction();
        return switch (use.kind()) {
            case HAND_OFF, RETURN, LOST -> true;
            case STORE -> instruction.kind != Instruction.Kind.PUT_FIELD;
            case CALL -> {
                // A method inherited from a library reaches the user's fields only through overrides, which are run.
                MethodInfo named = use.isOnReceiver() ? program.linker.named(instruction) : null;
                yield named == null
                        || !named.hasCode()
                        || !(program.libraries.isLibrary(named.owner) || program.libraries.isVouchedFor(named.owner))
                        || instruction.name().equals("clone");
            }
            default -> false;
        };
    }

    private void escape(Node start) {
        if (userClass(start) == null && start.value.lambda() == null) {
            run(start, true);
            return;
        }
        Deque<Node> open = new ArrayDeque<>();
        for (Node node = start; node != null; node = open.poll()) {
            // A function that is handed on is called, and that is followed.
            if (!node.value.isClosure(program.types) && escaped.add(node)) {
                for (Edge edge : node.edges) {
                    if (edge.isShipped()) {
                        open.add(edge.to);
                    }
                }
            } else if (node.value.isClosure(program.types)) {
                run(node, true);
            }
        }
    }

    /** What is done with the copy of an object. */
    public List<Use> uses(Node node) {
        UseQuery query = queries.get(node);
        return query == null ? List.of() : query.uses();
    }

    /** Whether the slot is read, or its object reaches code that is not followed. */
    public boolean isRead(Edge edge) {
        boolean inLibraryObject = userClass(edge.from) == null && edge.from.value.lambda() == null;
        return read.contains(edge) || inLibraryObject || hasEscaped(edge.from);
    }

    /** The reads of a field that are seen. */
    public List<Use> reads(Edge edge) {
        // A search that was cut short goes on when it is next asked, and may add to the list.
        return List.copyOf(reads.getOrDefault(edge, List.of()));
    }

    public boolean hasEscaped(Node node) {
        return escaped.contains(node) || !complete;
    }

    /** Whether the calls on a plain stream's copy were seen. */
    public boolean isArrivalTraced() {
        return arrivalTraced;
    }

    /** The runs of methods that handle a shipped object. */
    public List<Context> contexts() {
        return List.copyOf(contexts);
    }

    /** Whether the context is part of a method that the engine calls when the work is done. */
    public boolean isClosing(Context context) {
        MethodInfo entry = context.workerEntry().method();
        return program.models
                        .call(entry.owner.name, entry.name, entry.descriptor)
                        .is(Keyword.LAST)
                || program.models.isAnnotated(entry, Keyword.LAST);
    }

    /** Whether the context is part of a read hook or a life-cycle method. */
    public boolean isRestoring(Context context) {
        return restoring.contains(context.workerEntry());
    }

    /** False if a limit kept a part of the code from being followed. */
    public boolean isComplete() {
        return complete;
    }
}
