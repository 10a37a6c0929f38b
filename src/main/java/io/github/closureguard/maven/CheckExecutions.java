package io.github.closureguard.maven;

import java.util.ArrayList;
import java.util.List;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** The executions of {@code check} in a module's POM. */
final class CheckExecutions {
    static final String GOAL = "check";

    private final List<PluginExecution> checks = new ArrayList<>();

    /** Takes any running goal of this plugin, for the plugin's name. */
    CheckExecutions(MavenProject module, MojoExecution running) {
        Plugin declared = module.getPlugin(Plugin.constructKey(running.getGroupId(), running.getArtifactId()));
        if (declared != null) {
            checks.addAll(declared.getExecutions());
            checks.removeIf(execution -> !execution.getGoals().contains(GOAL));
        }
    }

    /** Whether the module has switched its checks off with Maven's idiom, the phase {@code none}. */
    boolean areAllUnbound() {
        return !checks.isEmpty() && checks.stream().allMatch(CheckExecutions::isUnbound);
    }

    /** The id of the first execution that checks the classes, or else the one that a typed goal has. */
    String mainId() {
        for (PluginExecution check : checks) {
            Xpp3Dom configuration = (Xpp3Dom) check.getConfiguration();
            if (!isUnbound(check) && (configuration == null || configuration.getChild("jar") == null)) {
                return check.getId();
            }
        }
        return "default-cli";
    }

    private static boolean isUnbound(PluginExecution execution) {
        return "none".equals(execution.getPhase()) || "".equals(execution.getPhase());
    }
}
