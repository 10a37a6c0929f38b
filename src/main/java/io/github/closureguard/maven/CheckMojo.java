package io.github.closureguard.maven;

import io.github.closureguard.maven.link.Goals;
import io.github.closureguard.maven.link.Settings;
import java.io.File;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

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

    @Override
    void run() {
        if (execution() instanceof ModuleChecks.Inquiry) {
            ((ModuleChecks.Inquiry) execution()).question.accept(this);
            return;
        }
        if (m2eVersion != null) {
            clearMarkers();
        }
        super.run();
    }

    @Override
    final Settings settings() {
        Settings settings = super.settings();
        settings.failOnError = failOnError;
        settings.failOnWarning = failOnWarning;
        settings.failOnStaleBaseline = failOnStaleBaseline;
        settings.failOnMissingClass = failOnMissingClass;
        settings.repositoryRoot = repositoryRoot;
        return settings;
    }

    @Override
    void run(Settings settings) {
        if (m2eVersion == null) {
            goals().check(host(), settings, outputFile(classSet().sarifName()));
            return;
        }
        // An IDE lives long, and must not keep jars locked. A failure would put a second error on the POM.
        try (Goals goals = jvm().open()) {
            goals.mark(host(), settings);
        }
    }
}
