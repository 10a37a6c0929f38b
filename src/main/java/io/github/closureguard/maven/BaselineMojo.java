package io.github.closureguard.maven;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import java.nio.file.Path;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/**
 * Accepts today's findings in the main classes into <code>closureguard-baseline.json</code>, which <code>check</code>
 * then honours. Run it as <code>mvn compile closureguard:baseline</code>.
 */
@Mojo(name = "baseline", requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
public class BaselineMojo extends AnalysisMojo {
    @Override
    void run(Request.Builder request) throws MojoExecutionException, MojoFailureException {
        Path file = baselineFile();
        reactor().claimBaseline(file, classes());
        Result result = reactor()
                .guard()
                .writeBaseline(request.baseline(file).failOnError(false).build());
        log(ClosureGuard.summaryLines(result));
        enforce(result);
        getLog().info("Wrote " + file);
    }
}
