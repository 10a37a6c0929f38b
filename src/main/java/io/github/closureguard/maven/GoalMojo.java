package io.github.closureguard.maven;

import io.github.closureguard.maven.link.GoalFailure;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;

/** Tells Maven of a goal's failure in Maven's terms. */
public abstract class GoalMojo extends AbstractMojo {
    abstract void run();

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        try {
            run();
        } catch (GoalFailure e) {
            if (e.isInternal()) {
                throw new MojoExecutionException(e.getMessage(), e.getCause());
            }
            throw new MojoFailureException(e.getMessage());
        }
    }
}
