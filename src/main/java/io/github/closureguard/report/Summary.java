package io.github.closureguard.report;

import static io.github.closureguard.report.Words.count;

import io.github.closureguard.api.Allowance;
import io.github.closureguard.api.BaselineEntry;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.LogLine.Level;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Severity;
import io.github.closureguard.policy.AllowedCapture;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How a run ends: what could not be analysed, what is out of date in the configuration, and the counts. */
public final class Summary {
    private static final int MISSING_CLASSES_NAMED = 3;
    private static final int HAND_OFFS_NAMED = 10;

    private Summary() {}

    /** Closures past their budget are only counted here, since they are listed with the findings. */
    public static List<LogLine> lines(Result result) {
        List<LogLine> lines = new ArrayList<>();
        List<Problem> missing = new ArrayList<>();
        List<Problem> handOffs = new ArrayList<>();
        for (Problem problem : result.problems()) {
            switch (problem.kind()) {
                case MISSING_CLASS -> missing.add(problem);
                case MISSING_ENGINE -> handOffs.add(problem);
                case BUDGET_SPENT -> {}
                default -> lines.add(TextReport.line(problem, result));
            }
        }
        for (Problem problem : handOffs.subList(0, Math.min(handOffs.size(), HAND_OFFS_NAMED))) {
            lines.add(TextReport.line(problem, result));
        }

        List<LogLine> remarks = new ArrayList<>();
        if (!handOffs.isEmpty()) {
            remarks.add(new LogLine(levelIf(result.request().failOnMissingEngine()), engineAdvice(handOffs.size())));
        }
        if (!missing.isEmpty()) {
            remarks.add(new LogLine(levelIf(result.request().failOnMissingClass()), missingClasses(missing)));
        }
        remarks.addAll(outdatedSettings(result));
        remarks.add(new LogLine(Level.INFO, "closureguard: " + counts(result)));
        for (LogLine remark : remarks) {
            lines.add(new LogLine(remark.level(), TextReport.inert(remark.text())));
        }
        return lines;
    }

    /** A problem as a sentence without its location, which is not yet made printable. */
    public static LogLine remark(Problem problem, Request request) {
        String what = withCause(problem);
        return switch (problem.kind()) {
            case UNREADABLE_INPUT -> new LogLine(Level.ERROR, "Cannot read " + what);
            case UNREADABLE_DEPENDENCY ->
                new LogLine(Level.WARNING, "Cannot read a dependency, so what it holds is unknown: " + what);
            case INTERNAL_FAILURE ->
                new LogLine(
                        Level.ERROR,
                        "Not checked, because of a fault in closureguard " + Product.version() + ": " + what);
            case MISSING_CLASS ->
                new LogLine(levelIf(request.failOnMissingClass()), "Missing from the class path: " + what);
            case BUDGET_SPENT -> new LogLine(Level.WARNING, "Followed only in part: " + what);
            case MISSING_ENGINE ->
                new LogLine(
                        levelIf(request.failOnMissingEngine()), "Not checked, because the class path lacks " + what);
            case NO_CLASSES -> new LogLine(Level.ERROR, "No class to check in " + what);
            case BAD_CLASS_PATH_ENTRY -> new LogLine(Level.WARNING, "No classes in the class path entry " + what);
            case UNMATCHED_PATTERN -> new LogLine(Level.WARNING, "Nothing is reported for " + what);
        };
    }

    /** Stale baseline entries and unused allowances as sentences, which are not yet made printable. */
    static List<LogLine> outdatedSettings(Result result) {
        List<LogLine> remarks = new ArrayList<>();
        for (BaselineEntry stale : result.staleEntries()) {
            remarks.add(new LogLine(
                    levelIf(result.request().failOnStaleBaseline()),
                    "Stale baseline entry: " + count(stale.count(), "finding") + " about " + stale.culprit() + " in "
                            + stale.in() + (stale.count() == 1 ? " is" : " are") + " gone ["
                            + stale.rule().id()
                            + "]. Write the baseline again"));
        }
        for (Allowance unused : result.unusedAllowances()) {
            remarks.add(new LogLine(
                    Level.WARNING,
                    "The allowed capture " + AllowedCapture.describe(unused)
                            + " matches nothing. Correct or remove it"));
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
        addMissingEngines(gaps, result);
        addIfAny(
                gaps,
                result.count(Problem.Kind.UNREADABLE_DEPENDENCY),
                "unreadable dependency",
                "unreadable dependencies");
        addMissing(gaps, result);
        addIfAny(
                gaps,
                result.count(Problem.Kind.BAD_CLASS_PATH_ENTRY),
                "bad class path entry",
                "bad class path entries");
        addIfAny(
                gaps,
                result.count(Problem.Kind.UNMATCHED_PATTERN),
                "pattern without a match",
                "patterns without a match");
        addPastBudget(gaps, result);
        return String.join(", ", parts) + "; not analysed: " + (gaps.isEmpty() ? "nothing" : String.join(", ", gaps));
    }

    public static String failure(Result result) {
        if (result.outcome() == Outcome.PASSED) {
            return "";
        }
        Request request = result.request();
        List<String> reasons = new ArrayList<>();
        addFailures(reasons, result);
        if (request.failOnMissingEngine()) {
            addMissingEngines(reasons, result);
        }
        if (request.failOnError() || request.failOnWarning()) {
            addIfAny(reasons, result.count(Severity.ERROR), "error", "errors");
        }
        if (request.failOnWarning()) {
            addIfAny(reasons, result.count(Severity.WARNING), "warning", "warnings");
            addPastBudget(reasons, result);
        }
        if (request.failOnStaleBaseline()) {
            addStale(reasons, result);
        }
        if (request.failOnMissingClass()) {
            addMissing(reasons, result);
        }
        return "The closure check failed with " + String.join(", ", reasons);
    }

    private static Level levelIf(boolean fails) {
        return fails ? Level.ERROR : Level.WARNING;
    }

    private static String withCause(Problem problem) {
        return problem.subject() + (problem.cause().isEmpty() ? "" : " (" + problem.cause() + ")");
    }

    private static String engineAdvice(int handOffs) {
        int more = handOffs - HAND_OFFS_NAMED;
        return (more > 0 ? "The same holds in " + count(more, "more place") + ". " : "")
                + "Put the engine's jars on the class path, provided ones too, or exclude the classes that call it";
    }

    private static String missingClasses(List<Problem> missing) {
        List<String> named = new ArrayList<>();
        for (Problem problem : missing.subList(0, Math.min(missing.size(), MISSING_CLASSES_NAMED))) {
            named.add(withCause(problem));
        }
        int more = missing.size() - named.size();
        return count(missing.size(), "class is", "classes are")
                + " missing from the class path, and treated as unknown: " + String.join(", ", named)
                + (more > 0 ? " and " + more + " more" : "");
    }

    private static void addFailures(List<String> parts, Result result) {
        addIfAny(parts, result.count(Problem.Kind.UNREADABLE_INPUT), "unreadable input", "unreadable inputs");
        addIfAny(parts, result.count(Problem.Kind.INTERNAL_FAILURE), "internal failure", "internal failures");
        addIfAny(parts, result.count(Problem.Kind.NO_CLASSES), "input without classes", "inputs without classes");
    }

    private static void addMissingEngines(List<String> parts, Result result) {
        Set<String> classes = new HashSet<>();
        for (Problem problem : result.problems()) {
            if (problem.kind() == Problem.Kind.MISSING_ENGINE) {
                classes.add(problem.subject());
            }
        }
        addIfAny(parts, classes.size(), "missing engine class", "missing engine classes");
    }

    private static void addPastBudget(List<String> parts, Result result) {
        addIfAny(
                parts,
                result.count(Problem.Kind.BUDGET_SPENT),
                "closure past its budget",
                "closures past their budget");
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
