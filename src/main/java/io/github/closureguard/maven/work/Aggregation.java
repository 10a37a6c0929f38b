package io.github.closureguard.maven.work;

import static io.github.closureguard.report.Words.count;
import static io.github.closureguard.report.Words.printable;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.LogLine.Level;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.maven.link.GoalFailure;
import io.github.closureguard.maven.link.Host;
import io.github.closureguard.maven.link.ReactorModule;
import io.github.closureguard.maven.link.Settings;
import io.github.closureguard.report.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One result for all modules of a build. Whatever is wrong with one module, the others are still checked. */
final class Aggregation {
    private final Host host;
    private final List<ReactorModule> modules;
    private final List<Result> results = new ArrayList<>();

    Aggregation(Host host, List<ReactorModule> modules) {
        this.host = host;
        this.modules = modules;
    }

    /** Logs each module's findings as they come, and then a line for each module. */
    List<Result> check(ClosureGuard guard) {
        List<LogLine> table = new ArrayList<>(List.of(new LogLine(Level.INFO, "closureguard, by module:")));
        for (ReactorModule module : modules) {
            if (module.settings == null && !module.refused) {
                table.add(row(Level.INFO, module, module.reason));
                continue;
            }
            Result result =
                    module.settings == null ? refusal(module, module.reason) : check(guard, module, module.settings);
            results.add(result);
            logFindings(result);
            table.add(row(hasFailed(result) ? Level.ERROR : Level.INFO, module, Summary.counts(result)));
        }
        Log.lines(host, table);
        return List.copyOf(results);
    }

    void write(Path folder) {
        write(Format.HTML, folder.resolve("report.html"));
        write(Format.SARIF, folder.resolve("report.sarif"));
        write(Format.GITLAB, folder.resolve("gl-code-quality-report.json"));
    }

    /** Fails the build unless every module has passed. */
    void enforce() {
        List<Result> failed = results.stream().filter(Aggregation::hasFailed).toList();
        if (failed.isEmpty()) {
            return;
        }
        List<String> names =
                failed.stream().map(result -> result.request().module()).toList();
        String message = "The closure check failed in " + failed.size() + " of " + count(modules.size(), "module")
                + ": " + printable(String.join(", ", names));
        throw failed.stream().anyMatch(result -> result.outcome() == Outcome.INTERNAL_FAILURE)
                ? GoalFailure.internal(message)
                : new GoalFailure(message);
    }

    private static Result check(ClosureGuard guard, ReactorModule module, Settings settings) {
        try {
            return guard.check(Requests.of(settings)
                    .module(module.name)
                    .closures(Request.Closures.SHIPPED)
                    .build());
        } catch (InvalidInputException e) {
            return refusal(module, String.valueOf(e.getMessage()));
        }
    }

    /** The reports must show a module that could not be checked, or it would pass as clean there. */
    private static Result refusal(ReactorModule module, String reason) {
        return withoutClasses(
                module, List.of(new Problem(Problem.Kind.UNREADABLE_INPUT, "the module " + module.name, reason)));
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

    private void logFindings(Result result) {
        List<LogLine> lines = new ArrayList<>(ClosureGuard.lines(result));
        lines.removeLast(); // The counts are in the table.
        if (!lines.isEmpty()) {
            lines.addFirst(new LogLine(
                    Level.INFO, "In the module " + printable(result.request().module()) + ":"));
            Log.lines(host, lines);
        }
    }

    private LogLine row(Level level, ReactorModule module, String text) {
        int width =
                modules.stream().mapToInt(other -> other.name.length()).max().orElse(0);
        return new LogLine(level, printable("  " + module.name + " ".repeat(width - module.name.length() + 2) + text));
    }

    private void write(Format format, Path file) {
        // A build without classes replaces the reports of an earlier one too.
        List<Result> shown = results.isEmpty() ? List.of(withoutClasses(modules.getFirst(), List.of())) : results;
        ClosureGuard.write(shown, format, file);
        Log.wrote(host, file);
    }

    private static boolean hasFailed(Result result) {
        return result.outcome() != Outcome.PASSED;
    }
}
