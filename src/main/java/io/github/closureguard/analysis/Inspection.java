package io.github.closureguard.analysis;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Problem;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Problems;
import io.github.closureguard.cleaning.Shipment;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.flow.ClosureSites;
import io.github.closureguard.flow.Escapes;
import io.github.closureguard.flow.Flow;
import io.github.closureguard.flow.HandOff;
import io.github.closureguard.flow.HandOffs;
import io.github.closureguard.flow.Moment;
import io.github.closureguard.flow.Program;
import io.github.closureguard.flow.Route;
import io.github.closureguard.flow.Site;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Node;
import io.github.closureguard.models.Sink;
import io.github.closureguard.rules.Rules;
import io.github.closureguard.rules.Wording;
import java.util.List;

/** Checks the hand-offs and the closures of one class. A failure in one of them does not stop the others. */
final class Inspection {
    private final Program program;
    private final Job job;
    private final Problems problems;
    private final ClosureSites closures;
    private final Harvest harvest = new Harvest();
    private Flow flow;

    Inspection(Program program, Job job, Problems problems) {
        this.program = program;
        this.job = job;
        this.problems = problems;
        closures = new ClosureSites(program);
        flow = new Flow(program);
    }

    Harvest ofSinks(ClassInfo type, HandOffs handOffs) {
        for (MethodInfo method : type.methods()) {
            try {
                for (HandOff handOff : handOffs.in(method)) {
                    guarded(
                            handOff.site(),
                            () -> ship(handOff, Route.of(handOff.site().body())));
                }
            } catch (RuntimeException | StackOverflowError e) {
                recover(e, method, 0);
            }
        }
        return harvest;
    }

    /** @param atSinks what the sinks have yielded */
    Harvest ofOtherClosures(ClassInfo type, Harvest atSinks) {
        boolean all = job.checkAll() || job.reports() == Job.Reports.ALL;
        for (MethodInfo method : type.methods()) {
            try {
                for (Site closure : all || closures.mayDeclare(method) ? closures.in(method) : List.<Site>of()) {
                    if (!atSinks.shipped.contains(closure.op())) {
                        guarded(closure, () -> inspect(closure, atSinks.workerMethods.contains(closure.body().method)));
                    }
                }
            } catch (RuntimeException | StackOverflowError e) {
                recover(e, method, 0);
            }
        }
        return harvest;
    }

    private void inspect(Site closure, boolean onWorker) {
        String whyLocal = onWorker ? "it is made on the worker" : "it reaches no sink";
        if (job.checkAll() && closures.isSerializable(closure)) {
            String via = program.places.describe(closure.body().method);
            ship(HandOff.ofClosure(closure, HandOff.Way.ASSUMED, via), Route.of(closure.body()));
        } else if (!onWorker && closures.isDeclaredSerializable(closure)) {
            whyLocal = "it is serializable, but reaches no sink and does not escape";
            for (Escapes.Escape escape : Escapes.of(flow, closure)) {
                ship(escape.handOff(), escape.route());
            }
        }
        if (job.reports() == Job.Reports.ALL
                && !harvest.shipped.contains(closure.op())
                && job.reported().test(closure.locate(program.places))) {
            harvest.add(closure.op(), new Explanation(program).ofLocal(closure, whyLocal));
        }
    }

    private void ship(HandOff handOff, Route route) {
        new Shipments(flow, handOff, this::check).explore(route);
    }

    private void check(Shipment shipment) {
        List<Finding> findings = Rules.check(shipment);
        for (Finding finding : findings) {
            harvest.add(finding);
        }
        if (flow.budget.isExceeded()) {
            Moment place = new Wording(shipment).place(shipment.graph.root);
            reportBudget(place.frame().method(), place.op().line());
        }
        if (shipment.handOff.way() == HandOff.Way.KEPT) {
            return;
        }
        if (shipment.sink().runs() == Sink.Runs.WORKER) {
            harvest.workerMethods.addAll(shipment.workerMethods());
        }
        for (Node node : shipment.graph.nodes()) {
            Moment made = Shipment.madeAt(node);
            Edge edge = shipment.graph.edgeTo(node);
            boolean closure = made != null && shipment.isClosure(node) && (edge == null || !edge.isOuter());
            boolean object = edge == null && !closure && program.checked(node.type()) != null && node.value.isExact();
            if (made != null && (closure || object || (edge == null && !findings.isEmpty()))) {
                harvest.shipped.add(made.op());
                if (node.value.lambda() == null && !Shape.isNumbered(node.type())) {
                    harvest.shippedObjects.add(made.op());
                }
            }
            if (job.reports() != Job.Reports.NONE && (closure || object || (edge == null && !findings.isEmpty()))) {
                report(shipment, node, findings);
            }
        }
    }

    private void report(Shipment shipment, Node node, List<Finding> findings) {
        Wording wording = new Wording(shipment);
        Moment place = wording.place(node);
        if (job.reported().test(wording.locate(place))) {
            harvest.add(place.op(), new Explanation(program).ofShipped(shipment, node, findings));
        }
    }

    private void reportBudget(MethodInfo method, int line) {
        if (flow.budget.takeExceeded()) {
            problems.add(
                    Problem.Kind.BUDGET_SPENT,
                    subject(method, line),
                    "its analysis budget ran out, so a part of what it holds is unknown");
        }
    }

    private String subject(MethodInfo method, int line) {
        Location place = program.places.locate(method, line);
        return "closure in " + place.className() + "." + place.method()
                + (place.line() > 0 ? ", line " + place.line() : "");
    }

    private void guarded(Site site, Runnable work) {
        try {
            flow.budget.nextQuestion();
            work.run();
            reportBudget(site.body().method, site.op().line());
        } catch (RuntimeException | StackOverflowError e) {
            recover(e, site.body().method, site.op().line());
        }
    }

    private void recover(Throwable failure, MethodInfo method, int line) {
        StackTraceElement[] trace = failure.getStackTrace();
        problems.add(
                Problem.Kind.INTERNAL_FAILURE,
                subject(method, line),
                trace.length == 0 ? failure.toString() : failure + " at " + trace[0]);
        // What was remembered on the way is incomplete.
        flow = new Flow(program);
    }
}
