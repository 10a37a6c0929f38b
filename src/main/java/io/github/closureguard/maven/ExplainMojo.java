package io.github.closureguard.maven;

import io.github.closureguard.maven.link.Settings;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/**
 * Prints what each shipped closure holds, what the engine's cleaner does to it, and the least that it would need.
 * Findings do not fail the build. Run it as <code>mvn compile closureguard:explain</code>.
 */
@Mojo(name = "explain", requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
public final class ExplainMojo extends AnalysisMojo {
    /**
     * Selects closures by class, method or line: <code>Pricing</code>, <code>shop.Pricing#discounted</code> or
     * <code>Pricing.scala:42</code>.
     */
    @Parameter(property = "closureguard.closure")
    private @Nullable String closure;

    /** Adds the closures that stay local, and the names that class files use. */
    @Parameter(property = "closureguard.verbose", defaultValue = "false")
    private boolean verbose;

    /**
     * <code>text</code> prints to the log; <code>heaviest</code> lists the closures there by their size;
     * <code>dot</code> writes the capture graphs to <code>closures.dot</code>.
     */
    @Parameter(property = "closureguard.format", defaultValue = "text")
    private String format;

    @Override
    void run(Settings settings) {
        goals().explain(host(), settings, closure, verbose, format, outputFile("closures.dot"));
    }
}
