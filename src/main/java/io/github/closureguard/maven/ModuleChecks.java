package io.github.closureguard.maven;

import io.github.closureguard.maven.link.GoalFailure;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.MavenPluginManager;
import org.apache.maven.plugin.Mojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.project.MavenProject;

/** Has Maven configure the goal {@code check} for a module, without running it. */
final class ModuleChecks {
    private final MavenSession session;
    private final MojoExecution execution;
    private final LifecycleExecutor lifecycle;
    private final MavenPluginManager plugins;

    ModuleChecks(
            MavenSession session, MojoExecution execution, LifecycleExecutor lifecycle, MavenPluginManager plugins) {
        this.session = session;
        this.execution = execution;
        this.lifecycle = lifecycle;
        this.plugins = plugins;
    }

    /** The check of a module, which must be the session's current project. */
    CheckMojo configured(MavenProject module) {
        PluginDescriptor plugin = execution.getMojoDescriptor().getPluginDescriptor();
        String id = new CheckExecutions(module, execution).mainId();
        try {
            MojoExecution planned = lifecycle
                    .calculateExecutionPlan(session, plugin.getId() + ":" + CheckExecutions.GOAL + "@" + id)
                    .getMojoExecutions()
                    .get(0);
            // From this goal's own descriptor, since a module may load the plugin's classes a second time.
            MojoExecution check = new MojoExecution(plugin.getMojo(CheckExecutions.GOAL), id, MojoExecution.Source.CLI);
            check.setConfiguration(planned.getConfiguration());
            Mojo mojo = plugins.getConfiguredMojo(Mojo.class, session, check);
            plugins.releaseMojo(mojo, check);
            return (CheckMojo) mojo;
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            // Maven has a dozen checked exceptions for a plugin that cannot be set up, each with a full message.
            throw new GoalFailure(String.valueOf(e.getMessage()));
        }
    }
}
