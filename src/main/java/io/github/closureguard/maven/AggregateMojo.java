package io.github.closureguard.maven;

import io.github.closureguard.maven.link.GoalFailure;
import io.github.closureguard.maven.link.ReactorModule;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.resolver.filter.ScopeArtifactFilter;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.MavenPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/**
 * Checks every module as its own <code>check</code> would, writes one HTML, SARIF and GitLab report for all, and fails
 * once, at the end. Run it as <code>mvn compile closureguard:aggregate</code>.
 */
@Mojo(
        name = "aggregate",
        aggregator = true,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class AggregateMojo extends GoalMojo {
    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private MavenSession session;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    private MojoExecution execution;

    @Inject
    private LifecycleExecutor lifecycle;

    @Inject
    private MavenPluginManager plugins;

    /** The check of the first module that is not skipped. It says which JVM the analysis runs in. */
    private @Nullable CheckMojo firstCheck;

    @Override
    void run() {
        if (execution.getSource() == MojoExecution.Source.LIFECYCLE) {
            throw new GoalFailure("Bound to a phase, aggregate would run before the modules are compiled."
                    + " Remove that execution, and run mvn compile closureguard:aggregate");
        }
        ModuleChecks checks = new ModuleChecks(session, execution, lifecycle, plugins);
        List<ReactorModule> modules = new ArrayList<>();
        MavenProject current = session.getCurrentProject();
        File folder;
        try {
            for (MavenProject project : session.getProjects()) {
                // Maven evaluates expressions, and looks up the toolchain, for the current project.
                session.setCurrentProject(project);
                modules.add(module(project, checks));
            }
            MavenProject root = root();
            session.setCurrentProject(root);
            folder = checks.configured(root).outputFile("aggregate");
        } finally {
            session.setCurrentProject(current);
        }
        if (firstCheck != null) {
            firstCheck.goals().aggregate(firstCheck.host(), modules, folder);
            return;
        }
        for (ReactorModule module : modules) {
            if (module.refused) {
                throw new GoalFailure(module.name + ": " + module.reason);
            }
        }
        getLog().info("closureguard: " + AnalysisMojo.SKIPPED);
    }

    private ReactorModule module(MavenProject project, ModuleChecks checks) {
        String name = name(project);
        File pom = project.getFile();
        try {
            CheckMojo check = checks.configured(project);
            if (check.isSkipped() || checks.isUnbound(project)) {
                return ReactorModule.passedOver(name, pom, AnalysisMojo.SKIPPED);
            }
            firstCheck = firstCheck == null ? check : firstCheck;
            if (!check.hasClasses(execution.getGoal())) {
                return ReactorModule.passedOver(name, pom, AnalysisMojo.NO_CLASSES);
            }
            // Maven resolves the dependencies of all modules, but shows them only below the first that -pl names.
            project.setArtifactFilter(new ScopeArtifactFilter(Artifact.SCOPE_COMPILE_PLUS_RUNTIME));
            return ReactorModule.toCheck(name, pom, check.settings());
        } catch (GoalFailure e) {
            return ReactorModule.refused(name, pom, e.getMessage());
        }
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
