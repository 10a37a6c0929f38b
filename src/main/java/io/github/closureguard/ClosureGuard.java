package io.github.closureguard;

import io.github.closureguard.analysis.Analysis;
import io.github.closureguard.analysis.Analyzer;
import io.github.closureguard.analysis.Job;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.Repairs;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.policy.Baseline;
import io.github.closureguard.policy.BaselineFile;
import io.github.closureguard.policy.Policy;
import io.github.closureguard.report.Formats;
import io.github.closureguard.report.OutputFile;
import io.github.closureguard.report.ProtectedFiles;
import io.github.closureguard.report.RepairReport;
import io.github.closureguard.report.SourceRoots;
import io.github.closureguard.report.Summary;
import io.github.closureguard.report.TextReport;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Checks class files, and writes the results. An instance may be used from many threads at once. It keeps jars open
 * between checks, so that the modules of a build open each only once.
 */
public final class ClosureGuard implements AutoCloseable {
    private final Analyzer analyzer = new Analyzer();

    /**
     * Analyses the inputs. Writes nothing.
     *
     * @throws InvalidInputException if a setting, a model file or the baseline cannot be used
     */
    public Result check(Request request) {
        Policy policy = new Policy(request);
        Path file = request.baseline();
        Baseline baseline = file == null ? new Baseline() : BaselineFile.read(file);
        return policy.apply(analyze(request, policy), baseline, new SourceRoots(request.sourceRoots()));
    }

    /**
     * Accepts today's errors and warnings into the request's baseline file, and returns what a check then gives. If
     * the outcome is {@code UNREADABLE_INPUT} or {@code INTERNAL_FAILURE}, the file is left as it was.
     *
     * @throws InvalidInputException as {@link #check} does, or if the file is damaged or cannot be written
     */
    public Result writeBaseline(Request request) {
        Path file = request.baseline();
        if (file == null) {
            throw new InvalidInputException("To write a baseline, name its file");
        }
        Policy policy = new Policy(request);
        if (policy.isNarrowed()) {
            throw new InvalidInputException("A baseline is written for all closures, so leave out the closure pattern");
        }
        if (!request.failOnMissingEngine()) {
            throw new InvalidInputException(
                    "A baseline is written only from a full view, so leave failOnMissingEngine on");
        }
        Baseline baseline = Files.exists(file) ? earlierBaseline(file) : new Baseline();
        Analysis analysis = analyze(request, policy);
        SourceRoots sources = new SourceRoots(request.sourceRoots());
        if (!policy.seesAll(analysis)) {
            return policy.apply(analysis, baseline, sources);
        }
        Baseline today =
                Baseline.of(policy.apply(analysis, new Baseline(), sources).findings());
        OutputFile.replace(file, out -> BaselineFile.write(today, out));
        return policy.apply(analysis, today, sources);
    }

    /**
     * Works out the source edits that remove a result's errors and warnings. Writes nothing. It needs JavaParser,
     * Scalameta and java-diff-utils on the class path if, and only if, one of those findings has a remedy with edits.
     */
    public static Repairs planRepairs(Result result) {
        return RepairReport.plan(result);
    }

    /**
     * Replaces each changed source file, whole or not at all.
     *
     * @throws InvalidInputException if one cannot be written; those before it stay changed
     */
    public static void apply(Repairs repairs) {
        for (Repairs.ChangedFile file : repairs.files()) {
            OutputFile.replace(file.path(), repairs.result().request().sourceEncoding(), out -> out.write(file.text()));
        }
    }

    /** The repairs as a build logs them: what is fixed, or would be if not {@code written}, and why the rest is not. */
    public static List<LogLine> lines(Repairs repairs, boolean written) {
        return RepairReport.lines(repairs, written);
    }

    /** The result as a build logs it: the findings, the closures past their budget, and then the {@link #summaryLines}. */
    public static List<LogLine> lines(Result result) {
        return TextReport.lines(result);
    }

    /** What could not be analysed, stale entries, unused allowances, and last the one line of counts. */
    public static List<LogLine> summaryLines(Result result) {
        return Summary.lines(result);
    }

    /** A finding's message, path and fix on several lines, without its file: the text for an editor's marker. */
    public static String describe(Finding finding) {
        return TextReport.describe(finding);
    }

    /** Why the outcome is not {@code PASSED}, in one sentence that names no source file; empty if it is. */
    public static String failure(Result result) {
        return Summary.failure(result);
    }

    /** Writes the result, and leaves the writer open. */
    public static void write(Result result, Format format, Writer out) throws IOException {
        Formats.write(result, format, out);
    }

    /**
     * Writes the result as UTF-8, making folders as needed. If that fails, an earlier file is left whole.
     *
     * @throws InvalidInputException if the file cannot be written, or is one that the request reads
     */
    public static void write(Result result, Format format, Path file) {
        ProtectedFiles.check(file, result.request());
        OutputFile.replace(file, out -> write(result, format, out));
    }

    /**
     * Writes one report on several modules, each named by its {@link Request#module()}, as {@link #write(Result, Format,
     * Path)} does.
     *
     * @throws InvalidInputException also if there is no result, or if there are several and the format is not {@code
     *     HTML}, {@code SARIF} or {@code GITLAB}
     */
    public static void write(List<Result> results, Format format, Path file) {
        for (Result result : results) {
            ProtectedFiles.check(file, result.request());
        }
        OutputFile.replace(file, out -> Formats.write(results, format, out));
    }

    @Override
    public void close() {
        analyzer.close();
    }

    private Analysis analyze(Request request, Policy policy) {
        Job job = new Job(
                request.inputs(),
                request.classpath(),
                request.models(),
                request.javaHome(),
                request.release(),
                request.checkAll(),
                request.maxUnreadBytes(),
                request.sparkSerializer(),
                Job.Reports.valueOf(policy.closures().name()),
                policy,
                policy.focus(),
                request.threads(),
                request.progress()::advanced,
                Map.of());
        return analyzer.analyze(job, policy.includes());
    }

    /** A damaged file may be a merge in progress, or no baseline at all. Either way it is not ours to replace. */
    private static Baseline earlierBaseline(Path file) {
        try {
            return BaselineFile.read(file);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(
                    e.getMessage() + ". The file is left as it is; to start afresh, delete it", e);
        }
    }
}
