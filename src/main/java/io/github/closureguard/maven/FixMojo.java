package io.github.closureguard.maven;

import io.github.closureguard.maven.link.Goals;
import io.github.closureguard.maven.link.Host;
import io.github.closureguard.maven.link.ReactorModule;
import io.github.closureguard.maven.link.Settings;
import java.io.File;
import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;

/**
 * Edits the Java and Scala sources of every module so that the findings of its <code>check</code> go, where that is proved
 * harmless. Fails at the end if an error remains. Run it as <code>mvn compile closureguard:fix</code>.
 */
@Mojo(
        name = "fix",
        aggregator = true,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class FixMojo extends ReactorMojo {
    /** Changes no source, but logs a unified diff and writes it to <code>fix.diff</code>. */
    @Parameter(property = "closureguard.diff", defaultValue = "false")
    private boolean diff;

    @Override
    Settings settings(CheckMojo check, MavenProject module) {
        Settings settings = super.settings(check, module);
        // The next build would undo an edit of generated code.
        settings.sourceRoots.removeIf(
                root -> root.toPath().normalize().startsWith(module.getBuild().getDirectory()));
        return settings;
    }

    @Override
    void run(Goals goals, Host host, List<ReactorModule> modules, File outputDirectory) {
        goals.fix(host, modules, diff ? new File(outputDirectory, "fix.diff") : null);
    }
}
