package io.github.closureguard.maven;

import io.github.closureguard.maven.link.GoalFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.project.MavenProject;

/** Has Maven set up the goal {@code check} for any module, so that another goal can ask it for its settings. */
final class ModuleChecks {
    private final MavenSession session;
    private final MojoExecution execution;
    private final LifecycleExecutor lifecycle;
    private final BuildPluginManager plugins;

    /** An execution in which the goal checks nothing, but hands itself over. */
    static final class Inquiry extends MojoExecution {
        final Consumer<CheckMojo> question;

        private Inquiry(PluginDescriptor plugin, String id, Consumer<CheckMojo> question) {
            super(plugin.getMojo(CheckExecutions.GOAL), id, Source.CLI);
            this.question = question;
        }
    }

    ModuleChecks(
            MavenSession session, MojoExecution execution, LifecycleExecutor lifecycle, BuildPluginManager plugins) {
        this.session = session;
        this.execution = execution;
        this.lifecycle = lifecycle;
        this.plugins = plugins;
    }

    /** Asks while Maven runs the module's goal, since only then do expressions and the toolchain mean that module's. */
    <T> T ask(MavenProject module, Function<CheckMojo, T> question) {
        // This goal's own descriptor, since a module may load the plugin's classes a second time.
        PluginDescriptor plugin = execution.getMojoDescriptor().getPluginDescriptor();
        String id = new CheckExecutions(module, execution).mainId();
        List<T> answers = new ArrayList<>();
        Inquiry inquiry = new Inquiry(plugin, id, check -> answers.add(question.apply(check)));
        MavenProject current = session.getCurrentProject();
        session.setCurrentProject(module);
        try {
            inquiry.setConfiguration(lifecycle
                    .calculateExecutionPlan(session, plugin.getId() + ":" + CheckExecutions.GOAL + "@" + id)
                    .getMojoExecutions()
                    .get(0)
                    .getConfiguration());
            plugins.executeMojo(session, inquiry);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            // Maven has a dozen checked exceptions for a goal that fails or cannot be set up, each with a full message.
            throw new GoalFailure(String.valueOf(e.getMessage()));
        } finally {
            session.setCurrentProject(current);
        }
        return answers.get(0);
    }
}
