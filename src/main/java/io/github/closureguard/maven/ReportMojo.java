package io.github.closureguard.maven;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import java.nio.file.Path;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/**
 * Writes <code>report.html</code>, one page with the findings and each shipped closure's capture graph. Findings do not
 * fail the build. Run it as <code>mvn compile closureguard:report</code>.
 */
@Mojo(name = "report", requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
public final class ReportMojo extends AnalysisMojo {
    @Override
    void run(Request.Builder request) throws MojoExecutionException, MojoFailureException {
        Result result = reactor()
                .guard()
                .check(request.closures(Request.Closures.SHIPPED)
                        .failOnError(false)
                        .failOnMissingEngine(false)
                        .build());
        log(ClosureGuard.summaryLines(result));
        Path file = outputFile("report.html");
        ClosureGuard.write(result, Format.HTML, file);
        getLog().info("Wrote " + file);
        enforce(result);
    }
}
