package io.github.closureguard.maven;

import io.github.closureguard.maven.link.GoalFailure;
import io.github.closureguard.maven.link.Goals;
import io.github.closureguard.maven.link.Host;
import io.github.closureguard.maven.link.ReactorModule;
import io.github.closureguard.maven.link.Settings;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.resolver.filter.ScopeArtifactFilter;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** A goal that runs once, after all modules are compiled, and takes each one's settings from its own check. */
public abstract class ReactorMojo extends GoalMojo {
    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private MavenSession session;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    private MojoExecution execution;

    @Inject
    private LifecycleExecutor lifecycle;

    @Inject
    private BuildPluginManager plugins;

    /** The check of the first module that is not skipped. It says which JVM the analysis runs in. */
    private @Nullable CheckMojo firstCheck;

    /** Runs the goal. The folder is that of the project which Maven was started on. */
    abstract void run(Goals goals, Host host, List<ReactorModule> modules, File outputDirectory);

    /** Runs before the JVM for the analysis is looked for, so that a run which fails to start leaves no old result. */
    void discardEarlierOutput(File outputDirectory) {}

    Settings settings(CheckMojo check, MavenProject module) {
        return check.settings();
    }

    @Override
    final void run() {
        if (execution.getSource() == MojoExecution.Source.LIFECYCLE) {
            throw new GoalFailure("Bound to a phase, this goal would run before the modules are compiled."
                    + " Remove that execution, and run mvn compile closureguard:" + execution.getGoal());
        }
        ModuleChecks checks = new ModuleChecks(session, execution, lifecycle, plugins);
        List<ReactorModule> modules = new ArrayList<>();
        for (MavenProject project : session.getProjects()) {
            try {
                modules.add(checks.ask(project, check -> module(project, check)));
            } catch (GoalFailure e) {
                modules.add(ReactorModule.refused(name(project), project.getFile(), e.getMessage()));
            }
        }
        if (firstCheck != null) {
            File outputDirectory = checks.ask(root(), CheckMojo::outputDirectory);
            discardEarlierOutput(outputDirectory);
            run(firstCheck.goals(), firstCheck.host(), modules, outputDirectory);
            return;
        }
        for (ReactorModule module : modules) {
            if (module.refused) {
                throw new GoalFailure(module.name + ": " + module.reason);
            }
        }
        getLog().info(Goals.LOG_PREFIX + Goals.SKIPPED);
    }

    private ReactorModule module(MavenProject project, CheckMojo check) {
        String name = name(project);
        File pom = project.getFile();
        if (check.isSkipped() || new CheckExecutions(project, execution).areAllUnbound()) {
            return ReactorModule.passedOver(name, pom, Goals.SKIPPED);
        }
        firstCheck = firstCheck == null ? check : firstCheck;
        if (!check.hasClasses(execution.getGoal())) {
            return ReactorModule.passedOver(name, pom, Goals.NO_CLASSES);
        }
        // Maven resolves the dependencies of all modules, but shows them only below the first that -pl names.
        project.setArtifactFilter(new ScopeArtifactFilter(Artifact.SCOPE_COMPILE_PLUS_RUNTIME));
        return ReactorModule.toCheck(name, pom, settings(check, project));
    }

    private String name(MavenProject project) {
        String artifactId = project.getArtifactId();
        long namesakes = session.getAllProjects().stream()
                .filter(other -> other.getArtifactId().equals(artifactId))
                .count();
        return namesakes > 1 ? project.getGroupId() + ":" + artifactId : artifactId;
    }

    /** The project that Maven was started on, also where -pl leaves it out. */
    private MavenProject root() {
        return session.getAllProjects().stream()
                .filter(MavenProject::isExecutionRoot)
                .findFirst()
                .orElse(session.getTopLevelProject());
    }
}
