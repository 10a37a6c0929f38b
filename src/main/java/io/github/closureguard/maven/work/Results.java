package io.github.closureguard.maven.work;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Remedy;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.maven.link.ReactorModule;
import java.util.List;
import java.util.Optional;

/** The results that no analysis gives. */
final class Results {
    private Results() {}

    static Result empty(ReactorModule module) {
        return withoutClasses(module, List.of());
    }

    /** The reports must show a module that could not be checked, or it would pass as clean there. */
    static Result refused(ReactorModule module, String reason) {
        return withoutClasses(
                module, List.of(new Problem(Problem.Kind.UNREADABLE_INPUT, "the module " + module.name, reason)));
    }

    static Result withoutEdits(Result result, String obstacle) {
        return new Result(
                result.request(),
                result.classesRead(),
                result.closuresFound(),
                result.closuresShipped(),
                withoutEdits(result.findings(), obstacle),
                result.allowed(),
                result.baselined(),
                result.staleEntries(),
                result.unusedAllowances(),
                result.closures(),
                result.problems(),
                result.sources());
    }

    private static List<Finding> withoutEdits(List<Finding> findings, String obstacle) {
        return findings.stream()
                .map(finding -> finding.remedy().hasEdits() ? finding.withRemedy(Remedy.refused(obstacle)) : finding)
                .toList();
    }

    private static Result withoutClasses(ReactorModule module, List<Problem> problems) {
        Request request = Request.builder()
                .module(module.name)
                .inputs(List.of(module.pom.toPath()))
                .build();
        return new Result(
                request,
                0,
                0,
                0,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                problems,
                _ -> Optional.empty());
    }
}
