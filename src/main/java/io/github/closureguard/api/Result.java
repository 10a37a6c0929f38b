package io.github.closureguard.api;

import java.util.List;

/**
 * What a check found. Every list has a fixed order, so that two runs give the same.
 *
 * @param findings those that count, with the severities that the request sets
 * @param allowed those that an allowed capture or an {@code AllowCapture} annotation hides
 * @param baselined those that the baseline hides
 * @param staleEntries baseline entries that no longer occur, each with the number of occurrences that are gone
 * @param unusedAllowances allowed captures that match nothing and are not inherited
 * @param closures the closures that the request asked for
 * @param problems what could not be analysed
 */
public record Result(
        Request request,
        int classesRead,
        int closuresFound,
        int closuresShipped,
        List<Finding> findings,
        List<Finding> allowed,
        List<Finding> baselined,
        List<BaselineEntry> staleEntries,
        List<Allowance> unusedAllowances,
        List<ClosureReport> closures,
        List<Problem> problems,
        SourceFiles sources) {

    /** The number of {@link #findings()} of one severity. */
    public int count(Severity severity) {
        int count = 0;
        for (Finding finding : findings) {
            if (finding.severity() == severity) {
                count++;
            }
        }
        return count;
    }

    /** The number of {@link #problems()} of one kind. */
    public int count(Problem.Kind kind) {
        int count = 0;
        for (Problem problem : problems) {
            if (problem.kind() == kind) {
                count++;
            }
        }
        return count;
    }

    public Outcome outcome() {
        if (count(Problem.Kind.INTERNAL_FAILURE) > 0) {
            return Outcome.INTERNAL_FAILURE;
        }
        if (count(Problem.Kind.UNREADABLE_INPUT) > 0
                || count(Problem.Kind.NO_CLASSES) > 0
                || (request.failOnMissingEngine() && count(Problem.Kind.MISSING_ENGINE) > 0)) {
            return Outcome.UNREADABLE_INPUT;
        }
        boolean failed = (request.failOnError() && count(Severity.ERROR) > 0)
                || (request.failOnWarning() && count(Severity.WARNING) + count(Severity.ERROR) > 0)
                || (request.failOnWarning() && count(Problem.Kind.BUDGET_SPENT) > 0)
                || (request.failOnStaleBaseline() && !staleEntries.isEmpty())
                || (request.failOnMissingClass() && count(Problem.Kind.MISSING_CLASS) > 0);
        return failed ? Outcome.FAILED : Outcome.PASSED;
    }
}
