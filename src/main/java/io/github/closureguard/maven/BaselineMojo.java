package io.github.closureguard.maven;

import io.github.closureguard.maven.link.Settings;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/**
 * Accepts today's findings in the main classes into <code>closureguard-baseline.json</code>, which <code>check</code>
 * then honours. Run it as <code>mvn compile closureguard:baseline</code>.
 */
@Mojo(name = "baseline", requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
public class BaselineMojo extends AnalysisMojo {
    @Override
    void run(Settings settings) {
        reactor().claimBaseline(baselineFile(), settings.classes);
        goals().baseline(host(), settings, baselineFile());
    }
}
