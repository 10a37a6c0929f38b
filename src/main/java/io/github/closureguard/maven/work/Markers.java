package io.github.closureguard.maven.work;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Severity;
import io.github.closureguard.maven.link.Host;
import io.github.closureguard.report.Summary;
import io.github.closureguard.report.Words;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows a result as problem markers in Eclipse and VS Code. What has no source file goes on the POM. */
public final class Markers {
    private final Host host;
    private final Result result;

    public Markers(Host host, Result result) {
        this.host = host;
        this.result = result;
    }

    public void show() {
        for (Finding finding : result.findings()) {
            if (finding.severity() != Severity.NOTE) {
                mark(finding.location(), ClosureGuard.describe(finding), finding.severity() == Severity.ERROR);
            }
        }
        for (Problem problem : result.problems()) {
            if (problem.kind() == Problem.Kind.BUDGET_SPENT) {
                String text = Summary.remark(problem, result.request()).text();
                mark(problem.location(), Words.printable(text), false);
            }
        }
        for (LogLine line : ClosureGuard.summaryLines(result)) {
            if (line.level() != LogLine.Level.INFO) {
                mark(null, line.text(), line.level() == LogLine.Level.ERROR);
            }
        }
    }

    private void mark(@Nullable Location location, String text, boolean error) {
        Optional<Path> source =
                location == null ? Optional.empty() : result.sources().find(location);
        if (location != null && source.isPresent()) {
            host.mark(source.get().toFile(), Math.max(location.line(), 1), text, error);
        } else {
            host.mark(null, 1, text, error);
        }
    }
}
