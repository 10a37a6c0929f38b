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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A request's settings, checked before the analysis starts and applied to its findings afterwards. */
public final class Policy implements Predicate<Location> {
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

    /** Whether the findings are all that there are, so that the absence of one means something. */
    public boolean seesAll(Analysis analysis) {
        for (Problem problem : analysis.problems()) {
            if (problem.kind() == Problem.Kind.UNREADABLE_INPUT || problem.kind() == Problem.Kind.INTERNAL_FAILURE) {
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
                analysis.closures(),
                analysis.problems(),
                sources);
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
