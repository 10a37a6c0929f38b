package io.github.closureguard.maven;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Severity;
import io.github.closureguard.report.Summary;
import io.github.closureguard.report.Words;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sonatype.plexus.build.incremental.BuildContext;

/** Shows a result as problem markers in Eclipse and VS Code. What has no source file goes on the POM. */
final class Markers {
    private final BuildContext context;
    private final File pom;

    Markers(BuildContext context, File pom) {
        this.context = context;
        this.pom = pom;
    }

    /** Takes all of a module's files, not just the changed ones: a finding's fix is often in another file. */
    void clear(List<Path> sourceFiles) {
        context.removeMessages(pom);
        for (Path file : sourceFiles) {
            context.removeMessages(file.toFile());
        }
    }

    void add(Result result) {
        for (Finding finding : result.findings()) {
            if (finding.severity() != Severity.NOTE) {
                mark(result, finding.location(), ClosureGuard.describe(finding), finding.severity() == Severity.ERROR);
            }
        }
        for (Problem problem : result.problems()) {
            if (problem.kind() == Problem.Kind.BUDGET_SPENT) {
                mark(
                        result,
                        problem.location(),
                        Words.printable(
                                Summary.remark(problem, result.request()).text()),
                        false);
            }
        }
        for (LogLine line : ClosureGuard.summaryLines(result)) {
            if (line.level() != LogLine.Level.INFO) {
                mark(pom, 1, line.text(), line.level() == LogLine.Level.ERROR);
            }
        }
    }

    private void mark(Result result, @Nullable Location location, String text, boolean error) {
        Optional<Path> source =
                location == null ? Optional.empty() : result.sources().find(location);
        if (location != null && source.isPresent()) {
            mark(source.get().toFile(), Math.max(location.line(), 1), text, error);
        } else {
            mark(pom, 1, text, error);
        }
    }

    private void mark(File file, int line, String text, boolean error) {
        context.addMessage(
                file, line, 1, text, error ? BuildContext.SEVERITY_ERROR : BuildContext.SEVERITY_WARNING, null);
    }
}
