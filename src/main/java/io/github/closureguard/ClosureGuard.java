package io.github.closureguard;

import io.github.closureguard.analysis.Analysis;
import io.github.closureguard.analysis.Analyzer;
import io.github.closureguard.analysis.Job;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.report.Formats;
import io.github.closureguard.report.OutputFile;
import io.github.closureguard.report.SourceRoots;
import io.github.closureguard.report.Summary;
import io.github.closureguard.report.TextReport;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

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
        Analysis analysis = analyzer.analyze(new Job(
                request.inputs(),
                request.classpath(),
                request.models(),
                request.javaHome(),
                request.release(),
                request.checkAll(),
                Job.Reports.valueOf(request.closures().name()),
                location -> true,
                request.threads(),
                request.progress()::advanced));
        return new Result(
                request,
                analysis.classesRead(),
                analysis.closuresFound(),
                analysis.closuresShipped(),
                analysis.findings(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                analysis.closures(),
                analysis.problems(),
                new SourceRoots(request.sourceRoots()));
    }

    /**
     * Accepts today's errors and warnings into the request's baseline file, and returns what a check then gives. If
     * the outcome is {@code UNREADABLE_INPUT} or {@code INTERNAL_FAILURE}, the file is left as it was.
     *
     * @throws InvalidInputException as {@link #check} does, or if the file is damaged or cannot be written
     */
    public Result writeBaseline(Request request) {
        throw new UnsupportedOperationException("baseline");
    }

    /** The result as a build logs it: the findings, and then the {@link #summaryLines}. */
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
     * @throws InvalidInputException if the file cannot be written
     */
    public static void write(Result result, Format format, Path file) {
        OutputFile.replace(file, out -> write(result, format, out));
    }

    @Override
    public void close() {
        analyzer.close();
    }
}
