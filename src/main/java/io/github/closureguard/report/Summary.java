package io.github.closureguard.report;

import static io.github.closureguard.report.Words.count;

import io.github.closureguard.api.BaselineEntry;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.LogLine.Level;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Severity;
import java.util.ArrayList;
import java.util.List;

/** How a run ends: what could not be analysed, what is out of date in the configuration, and the counts. */
public final class Summary {
    private static final int MISSING_CLASSES_NAMED = 3;

    private Summary() {}

    public static List<LogLine> lines(Result result) {
        List<LogLine> lines = new ArrayList<>();
        for (LogLine remark : remarks(result)) {
            lines.add(new LogLine(remark.level(), TextReport.inert(remark.text())));
        }
        lines.add(new LogLine(Level.INFO, "closureguard: " + counts(result)));
        return lines;
    }

    /** All that there is to say besides findings and counts. The text is not yet made printable. */
    static List<LogLine> remarks(Result result) {
        List<LogLine> remarks = new ArrayList<>();
        List<Problem> missing = new ArrayList<>();
        for (Problem problem : result.problems()) {
            String subject = problem.subject();
            String cause = " (" + problem.cause() + ")";
            switch (problem.kind()) {
                case UNREADABLE_INPUT -> remarks.add(new LogLine(Level.ERROR, "Cannot read " + subject + cause));
                case UNREADABLE_DEPENDENCY ->
                    remarks.add(new LogLine(
                            Level.WARNING,
                            "Cannot read the dependency " + subject + cause + ". What it holds is unknown"));
                case INTERNAL_FAILURE ->
                    remarks.add(new LogLine(
                            Level.ERROR, "Not checked, because of a fault in " + product() + ": " + subject + cause));
                case MISSING_CLASS -> missing.add(problem);
                case BUDGET_SPENT -> remarks.add(new LogLine(Level.INFO, "Followed only in part: " + subject + cause));
            }
        }
        Request request = result.request();
        if (!missing.isEmpty()) {
            remarks.add(
                    new LogLine(request.failOnMissingClass() ? Level.ERROR : Level.WARNING, missingClasses(missing)));
        }
        for (BaselineEntry stale : result.staleEntries()) {
            remarks.add(new LogLine(
                    request.failOnStaleBaseline() ? Level.ERROR : Level.WARNING,
                    "Stale baseline entry: " + count(stale.count(), "finding") + " about " + stale.culprit() + " in "
                            + stale.in() + (stale.count() == 1 ? " is" : " are") + " gone ["
                            + stale.rule().id()
                            + "]. Write the baseline again"));
        }
        return remarks;
    }

    /** The one line of counts. */
    public static String counts(Result result) {
        List<String> parts = new ArrayList<>();
        parts.add(count(result.classesRead(), "class", "classes") + " read");
        parts.add(count(result.closuresFound(), "closure") + " found");
        parts.add(result.closuresShipped() + " shipped");
        parts.add(count(result.count(Severity.ERROR), "error"));
        parts.add(count(result.count(Severity.WARNING), "warning"));
        addIfAny(parts, result.count(Severity.NOTE), "note", "notes");
        parts.add(result.allowed().size() + " allowed");
        if (result.request().baseline() != null) {
            parts.add(result.baselined().size() + " in the baseline");
        }
        addStale(parts, result);

        List<String> gaps = new ArrayList<>();
        addFailures(gaps, result);
        addIfAny(
                gaps,
                result.count(Problem.Kind.UNREADABLE_DEPENDENCY),
                "unreadable dependency",
                "unreadable dependencies");
        addMissing(gaps, result);
        addIfAny(
                gaps, result.count(Problem.Kind.BUDGET_SPENT), "closure past its budget", "closures past their budget");
        return String.join(", ", parts) + "; not analysed: " + (gaps.isEmpty() ? "nothing" : String.join(", ", gaps));
    }

    public static String failure(Result result) {
        if (result.outcome() == Outcome.PASSED) {
            return "";
        }
        Request request = result.request();
        List<String> reasons = new ArrayList<>();
        addFailures(reasons, result);
        if (request.failOnError() || request.failOnWarning()) {
            addIfAny(reasons, result.count(Severity.ERROR), "error", "errors");
        }
        if (request.failOnWarning()) {
            addIfAny(reasons, result.count(Severity.WARNING), "warning", "warnings");
        }
        if (request.failOnStaleBaseline()) {
            addStale(reasons, result);
        }
        if (request.failOnMissingClass()) {
            addMissing(reasons, result);
        }
        return "The closure check failed with " + String.join(", ", reasons);
    }

    /** The product's name, and its version if it runs from a jar. */
    public static String product() {
        String version = Summary.class.getPackage().getImplementationVersion();
        return version == null ? "closureguard" : "closureguard " + version;
    }

    private static String missingClasses(List<Problem> missing) {
        List<String> named = new ArrayList<>();
        for (Problem problem : missing.subList(0, Math.min(missing.size(), MISSING_CLASSES_NAMED))) {
            named.add(problem.subject() + (problem.cause().isEmpty() ? "" : " (" + problem.cause() + ")"));
        }
        int more = missing.size() - named.size();
        return count(missing.size(), "class is", "classes are")
                + " missing from the class path, and treated as unknown: " + String.join(", ", named)
                + (more > 0 ? " and " + more + " more" : "");
    }

    private static void addFailures(List<String> parts, Result result) {
        addIfAny(parts, result.count(Problem.Kind.UNREADABLE_INPUT), "unreadable input", "unreadable inputs");
        addIfAny(parts, result.count(Problem.Kind.INTERNAL_FAILURE), "internal failure", "internal failures");
    }

    private static void addStale(List<String> parts, Result result) {
        addIfAny(parts, result.staleEntries().size(), "stale baseline entry", "stale baseline entries");
    }

    private static void addMissing(List<String> parts, Result result) {
        addIfAny(parts, result.count(Problem.Kind.MISSING_CLASS), "missing class", "missing classes");
    }

    private static void addIfAny(List<String> parts, int count, String singular, String plural) {
        if (count > 0) {
            parts.add(count(count, singular, plural));
        }
    }
}
