package io.github.closureguard.maven;

import io.github.closureguard.maven.link.GoalFailure;
import io.github.closureguard.maven.link.Goals;
import io.github.closureguard.maven.link.Host;
import io.github.closureguard.maven.link.ReactorModule;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/**
 * Checks every module as its own <code>check</code> would, writes one HTML, SARIF and GitLab report for all, and fails
 * once, at the end. Run it as <code>mvn compile closureguard:aggregate</code>.
 */
@Mojo(
        name = "aggregate",
        aggregator = true,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class AggregateMojo extends ReactorMojo {
    private static final String FOLDER = "aggregate";

    @Override
    void discardEarlierOutput(File outputDirectory) {
        for (String report : new String[] {Goals.HTML_REPORT, Goals.SARIF_REPORT, Goals.GITLAB_REPORT}) {
            Path file = outputDirectory.toPath().resolve(FOLDER).resolve(report);
            try {
                Files.deleteIfExists(file);
            } catch (IOException e) {
                throw new GoalFailure(file + " cannot be replaced: " + e);
            }
        }
    }

    @Override
    void run(Goals goals, Host host, List<ReactorModule> modules, File outputDirectory) {
        goals.aggregate(host, modules, new File(outputDirectory, FOLDER));
    }
}
