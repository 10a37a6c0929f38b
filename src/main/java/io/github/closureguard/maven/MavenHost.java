package io.github.closureguard.maven;

import io.github.closureguard.maven.link.Host;
import io.github.closureguard.maven.link.Line;
import java.io.File;
import java.util.List;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;
import org.sonatype.plexus.build.incremental.BuildContext;

/** Maven, as the work of one module's goal sees it. */
final class MavenHost implements Host {
    private final Log log;
    private final BuildContext buildContext;
    private final MavenProject project;
    private final Parsers parsers;

    MavenHost(Log log, BuildContext buildContext, MavenProject project, Parsers parsers) {
        this.log = log;
        this.buildContext = buildContext;
        this.project = project;
        this.parsers = parsers;
    }

    @Override
    public void log(Line... lines) {
        synchronized (MavenHost.class) {
            for (Line line : lines) {
                if (line.level == Line.Level.ERROR) {
                    log.error(line.text);
                } else if (line.level == Line.Level.WARNING) {
                    log.warn(line.text);
                } else {
                    log.info(line.text);
                }
            }
        }
    }

    @Override
    public void mark(@Nullable File source, int line, String text, boolean error) {
        int severity = error ? BuildContext.SEVERITY_ERROR : BuildContext.SEVERITY_WARNING;
        buildContext.addMessage(source == null ? project.getFile() : source, line, 1, text, severity, null);
    }

    @Override
    public List<File> parsers() {
        return parsers.resolve();
    }
}
