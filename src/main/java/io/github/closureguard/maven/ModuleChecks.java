package io.github.closureguard.maven;

import io.github.closureguard.maven.link.GoalFailure;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MavenPluginManager;
import org.apache.maven.plugin.Mojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Has Maven configure the goal {@code check} for a module, without running it. */
final class ModuleChecks {
    private static final String CHECK = "check";

    private final MavenSession session;
    private final PluginDescriptor plugin;
    private final LifecycleExecutor lifecycle;
    private final MavenPluginManager plugins;

    ModuleChecks(
            MavenSession session, MojoExecution execution, LifecycleExecutor lifecycle, MavenPluginManager plugins) {
        this.session = session;
        this.plugin = execution.getMojoDescriptor().getPluginDescriptor();
        this.lifecycle = lifecycle;
        this.plugins = plugins;
    }

    /** The check of a module, which must be the session's current project. */
    CheckMojo configured(MavenProject module) {
        String id = executionId(module);
        try {
            MojoExecution planned = lifecycle
                    .calculateExecutionPlan(session, plugin.getId() + ":" + CHECK + "@" + id)
                    .getMojoExecutions()
                    .get(0);
            // From this goal's own descriptor, since a module may load the plugin's classes a second time.
            MojoExecution check = new MojoExecution(plugin.getMojo(CHECK), id, MojoExecution.Source.CLI);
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

    /** Whether the module has switched its checks off with Maven's idiom, the phase {@code none}. */
    boolean isUnbound(MavenProject module) {
        List<PluginExecution> checks = checks(module);
        return !checks.isEmpty() && checks.stream().allMatch(ModuleChecks::isUnbound);
    }

    /** The first execution that checks the classes, or else the one that a typed goal has. */
    private String executionId(MavenProject module) {
        for (PluginExecution check : checks(module)) {
            Xpp3Dom configuration = (Xpp3Dom) check.getConfiguration();
            if (!isUnbound(check) && (configuration == null || configuration.getChild("jar") == null)) {
                return check.getId();
            }
        }
        return "default-cli";
    }

    private List<PluginExecution> checks(MavenProject module) {
        Plugin declared = module.getPlugin(plugin.getPluginLookupKey());
        List<PluginExecution> checks = new ArrayList<>();
        if (declared != null) {
            checks.addAll(declared.getExecutions());
            checks.removeIf(execution -> !execution.getGoals().contains(CHECK));
        }
        return checks;
    }

    private static boolean isUnbound(PluginExecution execution) {
        return "none".equals(execution.getPhase()) || "".equals(execution.getPhase());
    }
}
