package io.github.closureguard.maven;

import io.github.closureguard.maven.link.Settings;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/**
 * Writes <code>report.html</code>, one page with the findings and each shipped closure's capture graph. Findings do not
 * fail the build. Run it as <code>mvn compile closureguard:report</code>.
 */
@Mojo(name = "report", requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
public final class ReportMojo extends AnalysisMojo {
    @Override
    void run(Settings settings) {
        goals().report(host(), settings, outputFile("report.html"));
    }
}
