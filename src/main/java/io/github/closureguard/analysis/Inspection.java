package io.github.closureguard.analysis;

import io.github.closureguard.api.Location;
import io.github.closureguard.api.Problem;
import io.github.closureguard.calls.CallChain;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Problems;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.Limit;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.rules.Diagnosis;
import io.github.closureguard.rules.Rules;
import io.github.closureguard.rules.Wording;
import io.github.closureguard.sinks.ClosureSites;
import io.github.closureguard.sinks.DeclaredSinks;
import io.github.closureguard.sinks.EscapeAnalysis;
import io.github.closureguard.sinks.SinkSite;
import io.github.closureguard.sinks.SinkSites;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.List;

/** Checks the hand-offs and the closures of one class. A failure in one of them does not stop the others. */
final class Inspection {
    private final Program program;
    private final Suppliers suppliers;
    private final Job job;
    private final Problems problems;
    private final ClosureSites closures;
    private final ClassResults results = new ClassResults();
    private PointsToSolver solver;

    /** A field that has given a finding there gives none where it is declared. */
    private ClassResults atHandOffs = new ClassResults();

    Inspection(Program program, Suppliers suppliers, Job job, Problems problems) {
        this.suppliers = suppliers;
        this.program = program;
        this.job = job;
        this.problems = problems;
        closures = new ClosureSites(program);
        solver = new PointsToSolver(program, job.limits());
    }

    ClassResults ofSinks(ClassInfo type, SinkSites sinkSites) {
        for (MethodInfo method : type.methods()) {
            try {
                for (SinkSite sinkSite : sinkSites.in(method)) {
                    guarded(sinkSite.site(), () -> ship(sinkSite, CallChain.to(sinkSite.site())));
                }
            } catch (RuntimeException | StackOverflowError e) {
                recover(e, method, 0);
            }
        }
        return results;
    }

    /** @param atSinks what the sinks have yielded */
    ClassResults ofOtherClosures(ClassInfo type, ClassResults atSinks) {
        boolean all = job.checkAll() || job.reports() == Job.Reports.ALL;
        for (MethodInfo method : type.methods()) {
            try {
                for (Site closure : all || closures.mayDeclare(method) ? closures.in(method) : List.<Site>of()) {
                    if (!atSinks.settles(closure, program.models)) {
                        guarded(closure, () -> inspect(closure, atSinks.workerMethods.contains(closure.body().method)));
                    }
                }
            } catch (RuntimeException | StackOverflowError e) {
                recover(e, method, 0);
            }
        }
        return results;
    }

    /** @param earlier what the sinks and the other closures have yielded */
    ClassResults ofDeclared(ClassInfo type, DeclaredSinks declared, ClassResults earlier) {
        atHandOffs = earlier;
        try {
            for (Site made : program.callers.allocations(type)) {
                if (made.body().method.owner.checked && !earlier.judged.contains(made.instruction())) {
                    guarded(
                            made,
                            () -> declared.obtained(solver, made)
                                    .forEach(escape -> ship(escape.sinkSite(), escape.chain())));
                }
            }
            for (SinkSite created : earlier.judged.contains(type.name) ? List.<SinkSite>of() : declared.created(type)) {
                guarded(created.site(), () -> ship(created, CallChain.to(created.site())));
            }
        } catch (RuntimeException | StackOverflowError e) {
            recover(e, type.methods().getFirst(), 0);
        }
        return results;
    }

    private void inspect(Site closure, boolean onWorker) {
        String whyLocal = onWorker ? "it is made on the worker" : "it reaches no sink";
        if (job.checkAll() && closures.isSerializable(closure)) {
            String via = program.places.describe(closure.body().method);
            ship(SinkSite.ofClosure(closure, SinkSite.Way.ASSUMED, via), CallChain.to(closure));
        } else if (!onWorker && closures.isDeclaredSerializable(closure)) {
            whyLocal = "it is serializable, but reaches no sink and does not escape";
            List<EscapeAnalysis.Escape> escapes = EscapeAnalysis.of(solver, closure);
            if (solver.budget.reached() != null && isHarmlessAnywhere(closure)) {
                solver.budget.reset();
            }
            for (EscapeAnalysis.Escape escape : escapes) {

                ship(escape.sinkSite(), escape.chain());
            }
        }
        if (job.reports() == Job.Reports.ALL
                && !results.shipped.contains(closure.instruction())
                && job.reported().test(closure.locate(program.places))) {
            results.add(closure.instruction(), new Explanation(program).ofLocal(closure, whyLocal));
        }
    }

    /** If no finding would come of shipping the closure, it does not matter that its ways out are not all known. */
    private boolean isHarmlessAnywhere(Site closure) {
        PointsToSolver fresh = new PointsToSolver(program, job.limits());
        List<Diagnosis> diagnoses = new ArrayList<>();
        SinkSite anywhere = SinkSite.ofClosure(closure, SinkSite.Way.PASSED_ON, "");
        new CallerSearch(
                        fresh,
                        suppliers,
                        anywhere,
                        shipment -> diagnoses.addAll(Rules.check(shipment, job.maxUnreadBytes())),
                        () -> {})
                .run(CallChain.to(closure));
        return diagnoses.isEmpty() && fresh.budget.reached() == null;
    }

    private void ship(SinkSite sinkSite, CallChain chain) {

        Site site = sinkSite.site();
        new CallerSearch(
                        solver,
                        suppliers,
                        sinkSite,
                        this::check,
                        () -> reportBudget(
                                site.body().method, site.instruction().line()))
                .run(chain);
    }

    private void check(Shipment shipment) {
        List<Diagnosis> findings = new ArrayList<>();
        for (Diagnosis diagnosis : Rules.check(shipment, job.maxUnreadBytes())) {
            if (!atHandOffs.hasCauseOf(diagnosis)) {
                findings.add(diagnosis);
            }
        }
        if (solver.budget.reached() != null && shipment.sinkSite.way() != SinkSite.Way.KEPT) {
            ProgramPoint place = new Wording(shipment).place(shipment.graph.root);
            reportBudget(place.context().method(), place.instruction().line());
        }
        Pictures pictures = job.reports() == Job.Reports.NONE ? null : new Pictures(shipment, job.maxUnreadBytes());
        if (pictures != null) {
            illustrate(findings, pictures);
        }
        for (Diagnosis diagnosis : findings) {
            results.add(diagnosis);
        }
        if (shipment.sinkSite.way() == SinkSite.Way.KEPT || (shipment.sinkSite.writesRecords() && findings.isEmpty())) {
            return;
        }
        if (shipment.sink().runs() == Sink.Runs.WORKER) {
            results.workerMethods.addAll(shipment.methodsOnCopy());
        }
        for (Node node : shipment.graph.nodes()) {
            ProgramPoint made = Shipment.madeAt(node);
            Edge edge = shipment.graph.edgeTo(node);
            if (shipment.doubts().isEmpty()
                    && (made != null || program.libraries.checked(node.type()) != null)
                    && shipment.graph.isCertain(node)) {
                results.judged.add(node.type());
                results.judged.add(made == null ? node.type() : made.instruction());
            }
            boolean closure = made != null && shipment.isClosure(node) && (edge == null || !edge.isOuter());
            boolean object =
                    edge == null && !closure && program.libraries.checked(node.type()) != null && node.value.isExact();
            if (made != null && (closure || object || (edge == null && !findings.isEmpty()))) {
                results.shipped.add(made.instruction());
                if (node.value.lambda() == null && !Shape.isNumbered(node.type())) {
                    results.shippedObjects.add(made.instruction());
                }
            }
            if (pictures != null && (closure || object || (edge == null && !findings.isEmpty()))) {
                report(shipment, node, findings, pictures);
            }
        }
    }

    private void illustrate(List<Diagnosis> findings, Pictures pictures) {
        offBudget(() -> findings.replaceAll(diagnosis ->
                job.reported().test(diagnosis.finding().location()) ? pictures.illustrate(diagnosis) : diagnosis));
    }

    private void report(Shipment shipment, Node node, List<Diagnosis> findings, Pictures pictures) {
        Wording wording = new Wording(shipment);
        ProgramPoint place = wording.place(node);
        if (job.reported().test(wording.locate(place))) {
            offBudget(() -> results.add(
                    place.instruction(), new Explanation(program).ofShipped(shipment, node, findings, pictures)));
        }
    }

    /** A picture weighs more than the rules do, and must not change what the run reports. */
    private void offBudget(Runnable drawing) {
        boolean withinBudget = solver.budget.reached() == null;
        drawing.run();
        if (withinBudget) {
            solver.budget.reset();
        }
    }

    private void reportBudget(MethodInfo method, int line) {
        Limit limit = solver.budget.reached();
        solver.budget.reset();
        if (limit != null) {
            problems.add(
                    Problem.Kind.BUDGET_SPENT,
                    "closure in " + program.places.describe(method),
                    "its analysis budget ran out, so a part of what it holds is unknown",
                    // A dependency has no line that the user could see, include or exclude.
                    method.owner.checked ? program.places.locate(method, line) : null);
        }
    }

    private String subject(MethodInfo method, int line) {
        Location place = program.places.locate(method, line);
        return "closure in " + place.className() + "." + place.method()
                + (place.line() > 0 ? ", line " + place.line() : "");
    }

    private void guarded(Site site, Runnable work) {
        try {
            solver.nextQuestion(Limit.STEPS);
            work.run();
            reportBudget(site.body().method, site.instruction().line());
        } catch (RuntimeException | StackOverflowError e) {
            recover(e, site.body().method, site.instruction().line());
        }
    }

    private void recover(Throwable failure, MethodInfo method, int line) {
        StackTraceElement[] trace = failure.getStackTrace();
        problems.add(
                Problem.Kind.INTERNAL_FAILURE,
                subject(method, line),
                trace.length == 0 ? failure.toString() : failure + " at " + trace[0]);
        // What was remembered on the way is incomplete.
        solver = new PointsToSolver(program, job.limits());
    }
}
