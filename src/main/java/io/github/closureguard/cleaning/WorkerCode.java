package io.github.closureguard.cleaning;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Lists;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.flow.Body;
import io.github.closureguard.flow.Flow;
import io.github.closureguard.flow.Frame;
import io.github.closureguard.flow.HandOff;
import io.github.closureguard.flow.Moment;
import io.github.closureguard.flow.Op;
import io.github.closureguard.flow.Program;
import io.github.closureguard.flow.Track;
import io.github.closureguard.flow.Use;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Graph;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.Slot;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Sink;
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
    private final Flow flow;
    private final Program program;
    private final Moment at;
    private final EntryPoints entryPoints;
    private final Map<Node, Track> tracks = new HashMap<>();
    private final Map<Edge, List<Use>> reads = new HashMap<>();
    private final Set<Edge> read = new HashSet<>();
    private final Set<Node> escaped = new HashSet<>();
    private final Set<Node> run = new HashSet<>();
    private final Set<Frame> frames = new LinkedHashSet<>();
    private final Set<Frame> restoring = new HashSet<>();
    /** The objects worth following: those with code, a rule's interest or state to change, and their holders. */
    private final Set<Node> holdsCode;

    private final Set<Node> holdsMutable;
    private final boolean complete;
    private boolean arrivalTraced;

    public WorkerCode(Flow flow, HandOff handOff, Moment at, Graph graph) {
        this.flow = flow;
        this.at = at;
        program = flow.program;
        entryPoints = new EntryPoints(program, handOff);
        holdsCode = graph.holdersOf(this::hasCode);
        holdsMutable = graph.holdersOf(this::isMutable);
        Sink.Runs runs = handOff.sink().runs();
        if (runs == Sink.Runs.ANYWHERE && handOff.way().isModelled()) {
            followArrivals(graph.root);
        }
        if (!arrivalTraced || program.isClosure(graph.root.value)) {
            run(graph.root, runs == Sink.Runs.NEVER);
        }
        StreamRules stream = new StreamRules(program);
        for (Node node : graph.nodes()) {
            ClassInfo type = userClass(node);
            for (MethodInfo hook : type == null ? List.<MethodInfo>of() : stream.readHooks(type.name)) {
                enter(node, hook, false, true);
            }
        }
        if (runs != Sink.Runs.WORKER) {
            runWhatHoldsAnOuter(graph);
        }
        complete = !flow.budget.isEmpty();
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
        for (Frame frame = at.frame(); frame != null; frame = frame.parent) {
            boolean isArrival = frame == at.frame() && program.model(at.op()).is(Keyword.ARRIVAL);
            List<Moment> arrivals = isArrival ? List.of(at) : new Arrivals(flow).after(at, frame);
            for (Moment arrival : arrivals) {
                track(root).follow(arrival.frame(), arrival.op());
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
        return hasCode && !program.isLibrary(node.type()) ? program.hierarchy.find(node.type()) : null;
    }

    /** Runs an object as a function. A library's wrapper, array or list runs the functions inside it. */
    private void run(Node node, boolean guessed) {
        if (!run.add(node)) {
            return;
        }
        Moment made = node.value.origin;
        ClassInfo type = userClass(node);
        if (made != null && node.value.lambda() != null) {
            enter(node, program.lambdaBody(made.frame().method(), made.op()), guessed, false);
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
                    boolean passedOn = program.isClosure(edge.to.value) || userClass(edge.to) == null;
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
        enter(node, program.body(method), guessed, restores);
    }

    private void enter(Node node, @Nullable Body body, boolean guessed, boolean restores) {
        if (body == null) {
            return;
        }
        Frame frame = at.frame().child(Frame.Entry.WORKER, at.op(), body, node.value);
        if (frames.contains(frame)) {
            return;
        }
        if (guessed) {
            frame.markGuessed();
        }
        if (restores) {
            restoring.add(frame);
        }
        Track track = track(node);
        track.record(new Use(Use.Kind.ENTER, at, -1, List.of(frame)));
        if (node.value.lambda() == null) {
            track.follow(frame, body.parameters.get(0));
        }
    }

    private Track track(Node node) {
        Track track = tracks.get(node);
        if (track == null) {
            // An object that cannot be written never arrives. All that matters is why the closure holds it.
            Track.Depth depth = node.isBad()
                    ? Track.Depth.CLOSURE
                    : holdsCode.contains(node) ? Track.Depth.ALL : Track.Depth.HELPERS;
            track = Track.ofCopy(flow, node.value, depth);
            tracks.put(node, track);
            track.listen(use -> used(node, use));
        }
        return track;
    }

    private void used(Node node, Use use) {
        frames.addAll(use.runs());
        boolean fieldRead = use.kind() == Use.Kind.READ && use.op().kind == Op.Kind.GET_FIELD;
        for (Edge edge : node.edges) {
            Slot slot = edge.slot;
            boolean followed = edge.isShipped()
                    && edge.doubt != Edge.Doubt.ONE_IMPLEMENTATION
                    && (holdsCode.contains(edge.to) || holdsMutable.contains(edge.to));
            if (slot.field() != null) {
                if (fieldRead && use.op().name().equals(slot.name())) {
                    read.add(edge);
                    Lists.in(reads, edge).add(use);
                    if (followed) {
                        track(edge.to).follow(use.frame(), use.op());
                    }
                }
            } else if (slot.capture() >= 0) {
                for (Frame body : use.runs()) {
                    if (body.isBodyOf(node.value)
                            && !body.body.parameters.get(slot.capture()).users().isEmpty()) {
                        read.add(edge);
                        if (followed) {
                            track(edge.to).enter(body, slot.capture());
                        }
                    }
                }
            } else {
                read.add(edge);
                if (followed && slot.kind() == CaptureGraph.Kind.ELEMENT) {
                    track(edge.to).followOutOf(use);
                }
            }
        }
        if (becomesText(use)) {
            MethodInfo text = userClass(node) == null
                    ? null
                    : program.hierarchy.method(node.type(), "toString", "()Ljava/lang/String;");
            if (text != null && !program.isOpaque(text.owner)) {
                enter(node, text, true, false);
            }
        } else if (leavesSight(use)) {
            escape(node);
        }
    }

    /** Whether the object only goes into a message: by concatenation, or as an argument of a printing method. */
    private boolean becomesText(Use use) {
        Op op = use.op();
        if (op.kind == Op.Kind.STORE_ELEMENT && use.kind() == Use.Kind.STORE) {
            return isPrinted(op.operand(0).get(0), 2);
        }
        return use.kind() == Use.Kind.OTHER
                ? op.opcode() == Opcodes.INVOKEDYNAMIC
                : use.kind() == Use.Kind.CALL
                        && !use.isOnReceiver()
                        && program.model(op).is(Keyword.PRINTS);
    }

    /** Scala wraps the array of a variable number of arguments before it passes it. */
    private boolean isPrinted(Op arguments, int calls) {
        for (Op user : calls == 0 ? List.<Op>of() : arguments.users()) {
            if (user.kind == Op.Kind.CALL && (program.model(user).is(Keyword.PRINTS) || isPrinted(user, calls - 1))) {
                return true;
            }
        }
        return false;
    }

    private boolean leavesSight(Use use) {
        Op op = use.op();
        return switch (use.kind()) {
            case HAND_OFF, RETURN -> true;
            case STORE -> op.kind != Op.Kind.PUT_FIELD;
            case CALL -> {
                // A method inherited from a library reaches the user's fields only through overrides, which are run.
                MethodInfo named = use.isOnReceiver() ? program.named(op) : null;
                yield named == null
                        || !named.hasCode()
                        || !(program.isLibrary(named.owner) || program.isVouchedFor(named.owner))
                        || op.name().equals("clone");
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
            if (!program.isClosure(node.value) && escaped.add(node)) {
                for (Edge edge : node.edges) {
                    if (edge.isShipped()) {
                        open.add(edge.to);
                    }
                }
            } else if (program.isClosure(node.value)) {
                run(node, true);
            }
        }
    }

    /** What is done with the copy of an object. */
    public List<Use> uses(Node node) {
        Track track = tracks.get(node);
        return track == null ? List.of() : track.uses();
    }

    /** Whether the slot is read, or its object reaches code that is not followed. */
    public boolean isRead(Edge edge) {
        boolean inLibraryObject = userClass(edge.from) == null && edge.from.value.lambda() == null;
        return read.contains(edge) || inLibraryObject || hasEscaped(edge.from);
    }

    /** The reads of a field that are seen. */
    public List<Use> reads(Edge edge) {
        return reads.getOrDefault(edge, List.of());
    }

    public boolean hasEscaped(Node node) {
        return escaped.contains(node) || !complete;
    }

    /** Whether the calls on a plain stream's copy were seen. */
    public boolean isArrivalTraced() {
        return arrivalTraced;
    }

    /** The runs of methods that handle a shipped object. */
    public Set<Frame> frames() {
        return frames;
    }

    /** Whether the frame is part of a method that the engine calls when the work is done. */
    public boolean isClosing(Frame frame) {
        MethodInfo entry = frame.workerEntry().method();
        return program.models
                        .call(entry.owner.name, entry.name, entry.descriptor)
                        .is(Keyword.LAST)
                || program.models.isAnnotated(entry, Keyword.LAST);
    }

    /** Whether the frame is part of a read hook or a life-cycle method. */
    public boolean isRestoring(Frame frame) {
        return restoring.contains(frame.workerEntry());
    }
}
