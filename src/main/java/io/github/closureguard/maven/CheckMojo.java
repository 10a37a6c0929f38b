package io.github.closureguard.maven;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import java.io.File;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;
import org.sonatype.plexus.build.incremental.BuildContext;

/**
 * Checks the closures of the main classes, logs the findings, writes <code>report.sarif</code>, and fails the build on
 * errors.
 */
@Mojo(
        name = "check",
        defaultPhase = LifecyclePhase.PROCESS_CLASSES,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public class CheckMojo extends AnalysisMojo {
    /** Fails the build on an error. Input that cannot be read fails it in any case. */
    @Parameter(property = "closureguard.failOnError", defaultValue = "true")
    private boolean failOnError;

    /** Fails the build on a warning or an error. A closure past its budget is a warning. */
    @Parameter(property = "closureguard.failOnWarning", defaultValue = "false")
    private boolean failOnWarning;

    /** Fails the build if the baseline holds a finding that no longer occurs. */
    @Parameter(property = "closureguard.failOnStaleBaseline", defaultValue = "false")
    private boolean failOnStaleBaseline;

    /** Fails the build if the analysis needs a class that is not on the class path. */
    @Parameter(property = "closureguard.failOnMissingClass", defaultValue = "false")
    private boolean failOnMissingClass;

    /** The folder that paths in SARIF are relative to. By default the Git work tree, or else the working directory. */
    @Parameter(property = "closureguard.repositoryRoot")
    private @Nullable File repositoryRoot;

    /** Set only when Eclipse or VS Code runs the goal. */
    @Parameter(defaultValue = "${m2e.version}", readonly = true)
    private @Nullable String m2eVersion;

    @Inject
    private BuildContext buildContext;

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        if (m2eVersion != null) {
            markers().clear(sourceFiles());
        }
        super.execute();
    }

    @Override
    void run(Request.Builder builder) throws MojoExecutionException, MojoFailureException {
        Request request = builder.failOnError(failOnError)
                .failOnWarning(failOnWarning)
                .failOnStaleBaseline(failOnStaleBaseline)
                .failOnMissingClass(failOnMissingClass)
                .repositoryRoot(repositoryRoot == null ? null : repositoryRoot.toPath())
                .build();
        if (m2eVersion != null) {
            // An IDE lives long, and must not keep jars locked. A failure would put a second error on the POM.
            try (ClosureGuard guard = new ClosureGuard()) {
                markers().add(guard.check(request));
            }
            return;
        }
        Result result = reactor().guard().check(request);
        log(ClosureGuard.lines(result));
        ClosureGuard.write(result, Format.SARIF, outputFile(classSet().sarifName()));
        enforce(result);
    }

    private Markers markers() {
        return new Markers(buildContext, pom());
    }
}
