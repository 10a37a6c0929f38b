package io.github.closureguard.analysis;

import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.Archives;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.ClassPath;
import io.github.closureguard.classes.Parallel;
import io.github.closureguard.classes.Problems;
import io.github.closureguard.classes.Skim;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.ModelFile;
import io.github.closureguard.sinks.ClosureSites;
import io.github.closureguard.sinks.DeclaredSinks;
import io.github.closureguard.sinks.SinkSites;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs jobs, from any number of threads. Jars stay open between jobs, so that a reactor opens each only once. */
public final class Analyzer implements AutoCloseable {
    private final Archives archives = new Archives();
    private final FutureTask<List<ModelFile>> shippedModels = Parallel.start(ModelFile::shipped);

    /** Runs the job, and names those of the includes, given by their text, that cover no checked class. */
    public Analysis analyze(Job job, Map<String, Predicate<Location>> includes) {
        List<ModelFile> userModels = new ArrayList<>();
        for (Path file : job.models()) {
            userModels.add(ModelFile.read(file));
        }
        Problems problems = new Problems();
        try (ClassPath classPath =
                new ClassPath(job.inputs(), job.classpath(), job.javaHome(), job.release(), archives, problems)) {
            AtomicInteger read = new AtomicInteger();
            List<Skim> checked = classPath.skimChecked(
                    job.threads(),
                    () -> job.progress().advanced("Reading classes", read.incrementAndGet(), classPath.checkedFiles()));
            List<ModelFile> models = new ArrayList<>(Parallel.await(shippedModels));
            models.addAll(userModels);
            Program program = new Program(classPath, checked, models, job.threads());
            UnseenSinks unseen = new UnseenSinks(program.hierarchy, program.models, models, checked);
            new MissingEngines(unseen, program.places::locate, problems).report(checked, job.threads());
            Includes.reportUnmatched(includes, checked, program.places::locate, problems);

            ClassResults results = inspectFocus(job, program, checked, problems);
            // Only the closures that were looked at are counted.
            int closures = results == null ? new ClosureSites(program).count() : 0;
            results = results == null ? inspectAll(job, program, problems) : results;
            List<Finding> findings = results.findings();
            findings.sort((a, b) -> compare(a.location(), b.location()));
            List<ClosureReport> reports = new ArrayList<>(results.reports.values());
            if (!reports.isEmpty()) {
                ClosureReports.narrow(reports, findings);
            }
            reports.sort((a, b) -> compare(a.location(), b.location()));
            int found = Math.max(closures + results.shippedObjects.size(), results.shipped.size());
            return new Analysis(checked.size(), found, results.shipped.size(), findings, reports, problems.sorted());
        }
    }

    /** What the few classes yield that tell all about the job's focus; null if it takes all classes. */
    private static @Nullable ClassResults inspectFocus(
            Job job, Program program, List<Skim> checked, Problems problems) {
        Predicate<Location> methods = job.focus();
        List<Site> closures =
                methods == null ? List.of() : new Focus(program, methods, job.reported()).closures(checked);
        if (closures.isEmpty()) {
            return null;
        }
        Set<ClassInfo> makers = new LinkedHashSet<>();
        closures.forEach(closure -> makers.add(closure.body().method.owner));
        Suppliers suppliers = new Suppliers(program, job.limits(), job.maxUnreadBytes());
        ClassResults results = inspectSinks(job, program, suppliers, makers::contains, problems);
        return closures.stream().allMatch(closure -> results.settles(closure, program.models)) ? results : null;
    }

    private static ClassResults inspectSinks(
            Job job, Program program, Suppliers suppliers, Predicate<ClassInfo> chosen, Problems problems) {
        SinkSites sinkSites = new SinkSites(program, job.sparkSerializer());
        List<ClassInfo> classes = sinkSites.classes(job.threads());
        classes.removeIf(chosen.negate());
        return inspect(
                job,
                "Following sinks",
                classes,
                type -> new Inspection(program, suppliers, job, problems).ofSinks(type, sinkSites));
    }

    private static ClassResults inspectAll(Job job, Program program, Problems problems) {
        Suppliers suppliers = new Suppliers(program, job.limits(), job.maxUnreadBytes());
        ClassResults results = inspectSinks(job, program, suppliers, _ -> true, problems);
        results.workerMethods.addAll(program.callGraph.reachableFrom(results.workerMethods));
        results.addAll(inspect(
                job,
                "Following closures",
                new ClosureSites(program).classes(!job.checkAll() && job.reports() != Job.Reports.ALL),
                type -> new Inspection(program, suppliers, job, problems).ofOtherClosures(type, results)));

        DeclaredSinks declared = new DeclaredSinks(program, results.workerMethods);
        results.addAll(inspect(
                job,
                "Following classes",
                declared.classes(),
                type -> new Inspection(program, suppliers, job, problems).ofDeclared(type, declared, results)));
        return results;
    }

    private static ClassResults inspect(
            Job job, String stage, List<ClassInfo> classes, Function<ClassInfo, ClassResults> inspection) {
        AtomicInteger done = new AtomicInteger();
        ClassResults all = new ClassResults();
        for (ClassResults one : Parallel.map(classes, job.threads(), type -> {
            ClassResults results = inspection.apply(type);
            job.progress().advanced(stage, done.incrementAndGet(), classes.size());
            return results;
        })) {
            all.addAll(one);
        }
        return all;
    }

    private static int compare(Location first, Location second) {
        int byFile = first.sourcePath().compareTo(second.sourcePath());
        return byFile != 0 ? byFile : Integer.compare(first.line(), second.line());
    }

    @Override
    public void close() {
        archives.close();
    }
}
