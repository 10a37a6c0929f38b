package io.github.closureguard.maven.work;

import io.github.closureguard.api.Result;
import io.github.closureguard.api.Severity;
import io.github.closureguard.maven.link.GoalFailure;
import io.github.closureguard.maven.link.Host;
import io.github.closureguard.maven.link.Line;
import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.List;
import java.util.function.Consumer;

/** Puts the source parsers on the class path, once there is a finding that they can edit. */
final class ParserLoader {
    private final Consumer<URL> classPath;
    private boolean loaded;

    ParserLoader(Consumer<URL> classPath) {
        this.classPath = classPath;
    }

    synchronized void loadFor(Result result, Host host) throws MalformedURLException {
        if (!loaded && hasEdits(result)) {
            for (File jar : host.parsers()) {
                classPath.accept(jar.toURI().toURL());
            }
            loaded = true;
        }
    }

    /** The results as a page can show them. A build that is offline gets its page too, without the diffs. */
    List<Result> forPage(List<Result> results, Host host) throws MalformedURLException {
        try {
            for (Result result : results) {
                loadFor(result, host);
            }
            return results;
        } catch (GoalFailure unavailable) {
            host.log(new Line(Line.Level.WARNING, "The report shows no diffs. " + unavailable.getMessage()));
            // A JVM remembers a class that it could not load, and a Maven daemon may be online for its next build.
            return results.stream()
                    .map(result -> Results.withoutEdits(result, "the source parsers could not be fetched"))
                    .toList();
        }
    }

    private static boolean hasEdits(Result result) {
        return result.findings().stream()
                .anyMatch(finding ->
                        finding.severity() != Severity.NOTE && finding.remedy().hasEdits());
    }
}
