package io.github.closureguard.analysis;

import io.github.closureguard.calls.CallChain;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.Lists;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.Doubt;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.pointsto.Limit;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.sinks.SinkSite;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives the shipments of one sink site. It starts in the method that holds the site. Where what is shipped comes from
 * that method's callers, the method is a {@link DerivedSink}, and each of its calls is visited in turn, nearest first.
 * A graph is built only at a call that adds something.
 */
final class CallerSearch {
    /** What a plain caller costs, and each method between it and the sink, so that mere size spends no budget. */
    private static final int STEPS_PER_CALLER = 60;

    private static final int STEPS_PER_LINK = 8;

    private final PointsToSolver solver;
    private final Program program;
    private final Suppliers suppliers;
    private final SinkSite sinkSite;
    private final Consumer<Shipment> receiver;
    private final Runnable spentOnTheWay;
    private final Deque<Inquiry> pending = new ArrayDeque<>();
    private final Map<Body, List<DerivedSink>> expanded = new HashMap<>();
    private final Set<Body> askedOfUsers = new HashSet<>();

    /** The steps of finding the closures that a wrapper is given. Each of those then has an account of its own. */
    private final Account wrappers = new Account();

    /** The account of the visit that is under way. */
    private Account current = wrappers;

    /** Why the callers of a method are visited. */
    private enum Aim {
        /** They give the method what it ships. */
        ROOT,
        /** They give it a function that the shipped closure holds. */
        FUNCTION,
        /** They tell more about what is shipped. */
        CONTENT,
        /** They tell more about the method's own object. A call that may be meant for another object is then left out. */
        RECEIVER,
        /** They may bear a culprit out, or rule it out. */
        CULPRIT
    }

    /**
     * A method whose callers are yet to be visited. Many wait at once, so each holds on to no solver's answers but those
     * of {@code known}.
     *
     * @param known the last visit on its chain that added something, and that speaks where the callers add nothing
     * @param sources the fields and constructor parameters that callers are asked about
     * @param askMakers whether the places that make the method's object can tell anything
     */
    private record Inquiry(
            CallChain chain,
            Visit known,
            DerivedSink summary,
            Set<Object> sources,
            Aim aim,
            boolean askMakers,
            Account account) {}

    /** What came of visiting callers. */
    private enum Outcome {
        NONE,
        /** A call was left out, as it may be meant for another object. */
        GUESS_REFUSED,
        FOUND,
        CUT_SHORT
    }

    /** @param spentOnTheWay told when a limit is reached at a caller that yields no shipment to be warned about */
    CallerSearch(
            PointsToSolver solver,
            Suppliers suppliers,
            SinkSite sinkSite,
            Consumer<Shipment> receiver,
            Runnable spentOnTheWay) {
        this.spentOnTheWay = spentOnTheWay;
        this.suppliers = suppliers;
        this.solver = solver;
        this.sinkSite = sinkSite;
        this.receiver = receiver;
        program = solver.program;
    }

    void run(CallChain start) {

        visit(start, null);
        for (Inquiry inquiry = pending.poll(); inquiry != null; inquiry = pending.poll()) {
            expand(inquiry);
        }
    }

    private Outcome visit(CallChain chain, @Nullable Inquiry inquiry) {
        if (new StreamRules(program).isPartOfWriteHook(chain.body.method)) {
            // What a hook writes is part of its object's graph, and is judged where that object is shipped.
            return Outcome.FOUND;
        }
        Visit visit = new Visit(solver, sinkSite, chain);

        if (visit.contexts.isEmpty()) {
            return Outcome.NONE;
        }
        Context innermost = visit.contexts.getFirst();
        current.steps -= STEPS_PER_CALLER + (long) STEPS_PER_LINK * innermost.depth;
        if ((inquiry != null && areMakersBetter(visit, inquiry))
                || OpenEnds.restsOnWildGuesses(solver, innermost)
                || (!mayBeError() && innermost.isGuessed())) {
            return Outcome.GUESS_REFUSED;
        }
        if (inquiry == null || !passesThrough(visit, inquiry)) {
            lookAtRoots(visit);
        }
        return Outcome.FOUND;
    }

    /** Leaves the inquiry to the next callers if this one adds nothing, and tells whether it did. */
    private boolean passesThrough(Visit visit, Inquiry inquiry) {
        // A dependency's closure is reported only under a call from checked code.
        boolean entersCheckedCode =
                !inquiry.known.chain.body.method.owner.checked && visit.chain.body.method.owner.checked;
        if (inquiry.aim == Aim.ROOT || inquiry.aim == Aim.CULPRIT || entersCheckedCode) {
            return false;
        }
        List<AbstractObject> forwarded = visit.forwarded(inquiry.summary.inputs());
        if (forwarded != null) {
            passOn(visit, forwarded, inquiry.sources, inquiry);
            return true;
        }
        Probe.Targets targets = inquiry.known.targets;
        if (targets == null) {
            return false;
        }
        Probe probe = new Probe(solver, suppliers, targets, inquiry.known.chain.body, visit, current.failingByWeight);
        List<AbstractObject> open = probe.leftOpen();
        current.earn(probe.largest());
        if (open != null) {
            open.removeIf(input -> current.endsAtMaker(visit, input));
            if (!open.isEmpty() || !probe.repeatsAnother()) {
                passOn(visit, open, Account.sourcesOf(open), inquiry);
            }
        }
        return open != null;
    }

    /** About a method's own object, the places that make it tell more than a call that may be meant for another. */
    private static boolean areMakersBetter(Visit visit, Inquiry inquiry) {
        Context callee = visit.outermostCallee();
        return inquiry.aim == Aim.RECEIVER
                ? callee.isGuess()
                : callee.isWildGuess()
                        && inquiry.askMakers
                        && inquiry.summary.inputs().equals(Set.of(0));
    }

    private void passOn(Visit visit, List<AbstractObject> forwarded, Set<Object> sources, Inquiry inquiry) {
        Context innermost = visit.contexts.getFirst();
        DerivedSink summary = DerivedSink.of(innermost, forwarded, inquiry.summary.cargo());
        if (summary.inputs().isEmpty()) {
            report(inquiry.known, Doubts.NONE);
        } else if (inquiry.aim != Aim.FUNCTION || !isSink(visit.chain.body.method)) {
            boolean viaReceiver =
                    summary.inputs().contains(0) || summary.inputs().contains(DerivedSink.ANY) || innermost.isGuessed();
            pending.add(new Inquiry(
                    visit.chain,
                    inquiry.known,
                    summary,
                    sources,
                    inquiry.aim == Aim.FUNCTION ? Aim.FUNCTION : aimFor(visit, summary),
                    viaReceiver,
                    inquiry.account));
        }
    }

    private void lookAtRoots(Visit visit) {
        // The calls of a modelled method are sink sites of their own.
        boolean modelled = isSink(visit.chain.body.method);
        List<AbstractObject> passedOn = visit.passedOn();
        if (sinkSite.way() == SinkSite.Way.KEPT || sinkSite.way() == SinkSite.Way.DECLARED) {
            lookAtGraphs(visit);
        } else if (!passedOn.isEmpty()) {
            passedOn.addAll(visit.roots());
            if (!modelled) {
                inquireAsWrapper(visit, passedOn, Aim.ROOT);
            }
        } else if (visit.wrapsCallersFunction() && !modelled) {
            List<AbstractObject> shipped = new ArrayList<>(visit.captures());
            shipped.addAll(visit.roots());
            inquireAsWrapper(visit, shipped, Aim.FUNCTION);
        } else {
            lookAtGraphs(visit);
        }
    }

    private void inquireAsWrapper(Visit visit, List<AbstractObject> shipped, Aim aim) {
        Context innermost = visit.contexts.getFirst();
        boolean viaReceiver = innermost.isGuessed();
        Set<Instruction> cargo = new HashSet<>();
        for (AbstractObject value : shipped) {
            viaReceiver |= value.isExact() ? aim == Aim.ROOT : OpenEnds.mayComeWithReceiver(value, innermost.root);
            if (value.origin != null && value.isExact() && !program.types.isLeaf(value.type())) {
                cargo.add(value.origin.instruction());
            }
        }
        pending.add(new Inquiry(
                visit.chain, visit, DerivedSink.of(innermost, shipped, cargo), Set.of(), aim, viaReceiver, current));
    }

    /** Builds the whole graphs, and leaves them to the callers if those could change what the rules say. */
    private void lookAtGraphs(Visit visit) {

        current = current == wrappers ? wrappers.branch() : current;
        List<AbstractObject> inputs = new ArrayList<>();
        Set<Instruction> cargo = new HashSet<>();
        boolean open = false;
        boolean viaReceiver = false;
        boolean contested = false;
        List<OpenEnds> graphs = new ArrayList<>();
        int largest = 0;
        // Callers cost time, which a note or a warning about plain data is not worth.
        for (Shipment shipment : mayBeError() ? visit.shipments() : List.<Shipment>of()) {
            OpenEnds ends = new OpenEnds(shipment, suppliers, current);

            graphs.add(ends);
            largest = Math.max(largest, shipment.graph.nodes().size());
            contested |= ends.mayChangeVerdict();
            open |= ends.wouldCallersTell();
            viaReceiver |= ends.wouldMakersTell();
            inputs.addAll(ends.inputs());
            cargo.addAll(ends.cargo());
        }
        current.earn(largest);
        if (sinkSite.way() == SinkSite.Way.DECLARED && sinkSite.maker().isParameter(0)) {
            // Users call a setter themselves, whatever the callers in sight give it.
            report(visit, Doubts.NONE);
        } else if ((open || contested) && solver.budget.reached() != null) {
            // The same tangle would be met under each caller.
            report(visit, contested ? Doubts.of(Doubt.Kind.CUT_SHORT) : Doubts.NONE);
        } else if (open || contested) {
            if (graphs.stream().allMatch(OpenEnds::isProbeEnough)) {
                visit.targets = Probe.Targets.of(graphs);
                inputs.removeIf(input -> current.endsAtMaker(visit, input));
                if (inputs.isEmpty()) {
                    report(visit, Doubts.NONE);
                    return;
                }
            }
            current.hasAskedCallers = true;
            DerivedSink summary = DerivedSink.of(visit.contexts.getFirst(), inputs, cargo);
            pending.add(new Inquiry(
                    visit.chain,
                    visit,
                    summary,
                    Account.sourcesOf(inputs),
                    contested ? Aim.CULPRIT : aimFor(visit, summary),
                    viaReceiver,
                    current));
        } else {
            report(visit, Doubts.NONE);
        }
    }

    /** If the sink itself is in doubt, a guessed call on top of that leaves no finding. */
    private boolean mayBeError() {
        return sinkSite.way() != SinkSite.Way.KEPT
                && sinkSite.way() != SinkSite.Way.PASSED_ON
                && sinkSite.sink().doubt().isEmpty()
                && (!sinkSite.sink().carriesData() || sinkSite.sink().mechanism() == Sink.Mechanism.JAVA);
    }

    private static Aim aimFor(Visit visit, DerivedSink summary) {
        return summary.inputs().equals(Set.of(0)) && Synthetics.hasReceiver(visit.chain.body.method)
                ? Aim.RECEIVER
                : Aim.CONTENT;
    }

    private void expand(Inquiry inquiry) {
        List<DerivedSink> earlier = Lists.in(expanded, inquiry.chain.body);
        if (inquiry.summary.isCoveredBy(earlier)) {
            // These callers were visited for the same inputs and culprits, so only what is known without them is left.
            if (inquiry.aim == Aim.CONTENT || inquiry.aim == Aim.RECEIVER) {
                report(inquiry.known, Doubts.NONE);
            }
            return;
        }
        Outcome outcome =
                solver.budget.isPast(Limit.WAYS, earlier.size() + 1) ? Outcome.CUT_SHORT : visitCallers(inquiry);
        if (outcome == Outcome.FOUND) {
            earlier.add(inquiry.summary);
        } else if (outcome != Outcome.CUT_SHORT
                && inquiry.aim == Aim.FUNCTION
                && !inquiry.askMakers
                && inquiry.known.chain == inquiry.chain) {
            current = inquiry.account;

            lookAtGraphs(inquiry.known);
        } else {
            report(inquiry.known, outcome == Outcome.CUT_SHORT ? Doubts.of(Doubt.Kind.CUT_SHORT) : Doubts.NONE);
        }
    }

    private Outcome visitCallers(Inquiry inquiry) {
        CallChain chain = inquiry.chain;
        MethodInfo method = chain.body.method;
        if (inquiry.known.writesToStream() && isMadeOnlyByWriteHooks(chain)) {
            return Outcome.FOUND;
        }
        Set<Outcome> outcomes = visitAll(program.callers.direct(chain), inquiry);

        // A combinator such as thenComparing is serializable if its receiver is, and promises no more.
        boolean isCombinator = !sinkSite.way().isModelled() && method.owner.isInterface();
        if ((!outcomes.contains(Outcome.FOUND) || outcomes.contains(Outcome.GUESS_REFUSED)) && !isCombinator) {
            if (inquiry.known.writesToStream() && new StreamRules(program).isCalledByWriteHook(method)) {
                outcomes.add(Outcome.FOUND);
            } else if ((inquiry.askMakers && mayBeCalledUnseen(method)) || Shape.of(method.owner) != null) {
                inquiry.account.askMakersAbout(inquiry.sources);
                if (inquiry.aim == Aim.ROOT && inquiry.known.shipsReceiver()) {
                    inquiry.account.askMakersAboutAll(method.owner);
                }
                outcomes.addAll(visitAll(program.callers.makers(chain), inquiry));
                visitUnseenMakers(chain, method.owner.name, inquiry.account);
            }
        }
        return outcomes.contains(Outcome.CUT_SHORT)
                ? Outcome.CUT_SHORT
                : outcomes.contains(Outcome.FOUND) ? Outcome.FOUND : Outcome.NONE;
    }

    /** Making a dependency's object runs none of its methods, unless an engine can call one through a supertype. */
    private boolean mayBeCalledUnseen(MethodInfo method) {
        return method.owner.checked
                || !program.hierarchy.declarers(method.owner.name, method).isEmpty()
                || !program.callers.callingMethods(method).isEmpty()
                || !method.annotations().isEmpty();
    }

    /** Users can call an inherited method on any subclass that they can create. */
    private void visitUnseenMakers(CallChain chain, String receiver, Account account) {
        if (sinkSite.way().isModelled() && askedOfUsers.add(chain.body)) {
            for (CallChain maker : program.callers.unseenMakers(chain, receiver)) {
                current = account.branch();
                visit(maker, null);
            }
            current = account;
        }
    }

    /** The same where a caller is in sight, but not the class of the object that it calls the method on. */
    private void visitUnseenReceivers(Visit visit) {
        Map<Body, Context> runs = new HashMap<>();
        for (Context context = visit.contexts.getFirst(); context != null; context = context.parent) {
            runs.put(context.body, context);
        }
        for (CallChain step = visit.chain; step != null; step = step.rest) {
            Context run = runs.get(step.body);
            if (run == null
                    || step.body.method.isStatic()
                    || step.body.isStandIn()
                    || program.hierarchy
                            .checkedSubtypes(step.body.method.owner.name)
                            .isEmpty()) {
                continue;
            }
            for (AbstractObject receiver : solver.resolve(run, step.body.parameters.getFirst())) {
                if (receiver.kind == AbstractObject.Kind.UNTRACED && visit.ships(receiver)) {
                    visitUnseenMakers(step, receiver.type(), current);
                }
            }
        }
    }

    /** Whether only write hooks make the method's object, such as a visitor that writes each entry of a map. */
    private boolean isMadeOnlyByWriteHooks(CallChain chain) {
        StreamRules streams = new StreamRules(program);
        List<CallChain> makers = program.callers.makers(chain);
        return !makers.isEmpty()
                && makers.stream()
                        .map(maker -> maker.body.method)
                        .allMatch(maker -> streams.isWriteHook(maker) || streams.isCalledByWriteHook(maker));
    }

    private Set<Outcome> visitAll(List<CallChain> callers, Inquiry inquiry) {
        Set<Outcome> outcomes = EnumSet.noneOf(Outcome.class);
        for (CallChain caller : callers) {
            long before = solver.budget.spent();
            current = inquiry.account;
            if (solver.budget.isPast(Limit.SINK_STEPS, current.steps)) {
                outcomes.add(Outcome.CUT_SHORT);
            } else {
                outcomes.add(visit(caller, inquiry));
                current.steps += solver.budget.spent() - before;
                if (solver.budget.reached() != null) {
                    spentOnTheWay.run();
                }
            }
        }
        return outcomes;
    }

    private void report(Visit visit, Doubts doubts) {
        if (visit.chain.body.method.owner.checked && !visit.reported) {
            visit.reported = true;
            for (Shipment shipment : visit.shipments()) {
                shipment.doubt(doubts);
                receiver.accept(shipment);
            }
            solver.nextQuestion(Limit.STEPS);
            visitUnseenReceivers(visit);
        }
    }

    /** Where a model is in doubt, the method's own code may tell more. */
    private boolean isSink(MethodInfo method) {
        return program.models.call(method.owner.name, method.name, method.descriptor).shipped().stream()
                .anyMatch(shipped -> shipped.sink().doubt().isEmpty());
    }
}
