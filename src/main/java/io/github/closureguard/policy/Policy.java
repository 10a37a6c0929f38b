package io.github.closureguard.policy;

import io.github.closureguard.analysis.Analysis;
import io.github.closureguard.api.Allowance;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.SourceFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A request's settings, checked before the analysis starts and applied to its findings afterwards. */
public final class Policy implements Predicate<Location> {
    private static final Set<Problem.Kind> BLINDING = Set.of(
            Problem.Kind.UNREADABLE_INPUT,
            Problem.Kind.INTERNAL_FAILURE,
            Problem.Kind.MISSING_ENGINE,
            Problem.Kind.NO_CLASSES);

    private final Request request;
    private final Scope scope;
    private final @Nullable Selection selection;
    private final Severities severities;
    private final List<AllowedCapture> allowances = new ArrayList<>();

    public Policy(Request request) {
        this.request = request;
        scope = new Scope(request.includes(), request.excludes());
        String pattern = request.closurePattern();
        selection = pattern == null || pattern.isBlank() ? null : new Selection(pattern.strip());
        severities = new Severities(request.severities());
        for (Allowance allowance : request.allowances()) {
            allowances.add(new AllowedCapture(allowance));
        }
    }

    /** Whether a closure made here is reported. One that the user asks for by pattern is, even if it is excluded. */
    @Override
    public boolean test(Location location) {
        return selection == null ? scope.contains(location) : selection.matches(location);
    }

    /** For a request that only describes a selection: what passes the methods that it may lie in. Else null. */
    public @Nullable Predicate<Location> focus() {
        boolean judges = request.failOnMissingEngine() || request.closures() == Request.Closures.NONE;
        return selection == null || judges ? null : selection::matchesAnyLineOf;
    }

    /** What each include that is in force covers, by its text. */
    public Map<String, Predicate<Location>> includes() {
        return isNarrowed() ? Map.of() : scope.eachInclude();
    }

    /** The closures that the analysis must describe. Only they tell whether a selection matches. */
    public Request.Closures closures() {
        return isNarrowed() && request.closures() == Request.Closures.NONE
                ? Request.Closures.SHIPPED
                : request.closures();
    }

    /** Whether the findings are all that there are, so that the absence of one means something. */
    public boolean seesAll(Analysis analysis) {
        for (Problem problem : analysis.problems()) {
            if (BLINDING.contains(problem.kind()) && counts(problem)) {
                return false;
            }
        }
        return !isNarrowed();
    }

    public boolean isNarrowed() {
        return selection != null;
    }

    public Result apply(Analysis analysis, Baseline baseline, SourceFiles sources) {
        List<AllowedCapture> unused = new ArrayList<>(allowances);
        List<Finding> allowed = new ArrayList<>();
        List<Finding> remaining = new ArrayList<>();
        for (Finding finding : analysis.findings()) {
            boolean isAllowed = finding.allowedByAnnotation();
            for (AllowedCapture allowance : allowances) {
                if (allowance.matches(finding)) {
                    unused.remove(allowance);
                    isAllowed = true;
                }
            }
            if (test(finding.location()) && !severities.isOff(finding.rule())) {
                (isAllowed ? allowed : remaining).add(severities.applyTo(finding));
            }
        }

        List<Finding> findings = new ArrayList<>();
        List<Finding> baselined = new ArrayList<>();
        boolean[] accepted = baseline.accept(remaining);
        for (int i = 0; i < accepted.length; i++) {
            (accepted[i] ? baselined : findings).add(remaining.get(i));
        }

        boolean complete = seesAll(analysis);
        return new Result(
                request,
                analysis.classesRead(),
                analysis.closuresFound(),
                analysis.closuresShipped(),
                List.copyOf(findings),
                List.copyOf(allowed),
                List.copyOf(baselined),
                complete ? List.copyOf(baseline.staleAmong(remaining)) : List.of(),
                complete ? notInherited(unused) : List.of(),
                request.closures() == Request.Closures.NONE ? List.of() : analysis.closures(),
                problems(analysis),
                sources);
    }

    private List<Problem> problems(Analysis analysis) {
        List<Problem> problems = new ArrayList<>();
        for (Problem problem : analysis.problems()) {
            if (counts(problem)) {
                problems.add(problem);
            }
        }
        if (isNarrowed() && !selectsAnything(analysis)) {
            String closure = closures() == Request.Closures.ALL ? "closure" : "shipped closure";
            problems.add(new Problem(
                    Problem.Kind.UNMATCHED_PATTERN,
                    String.valueOf(request.closurePattern()).strip(),
                    "this selection matches no " + closure));
        }
        return List.copyOf(problems);
    }

    private boolean counts(Problem problem) {
        Location location = problem.location();
        return switch (problem.kind()) {
            case BUDGET_SPENT -> location == null || test(location);
            // A selected closure may be handed over in a class that is not selected.
            case MISSING_ENGINE -> location == null || scope.contains(location) || test(location);
            case NO_CLASSES -> request.requireClasses();
            default -> true;
        };
    }

    private boolean selectsAnything(Analysis analysis) {
        for (Finding finding : analysis.findings()) {
            if (test(finding.location())) {
                return true;
            }
        }
        return !analysis.closures().isEmpty();
    }

    private static List<Allowance> notInherited(List<AllowedCapture> allowances) {
        List<Allowance> own = new ArrayList<>();
        for (AllowedCapture allowance : allowances) {
            if (!allowance.written().inherited()) {
                own.add(allowance.written());
            }
        }
        return List.copyOf(own);
    }
}
