package io.github.closureguard.maven;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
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
    void run(Request.Builder request) throws MojoExecutionException, MojoFailureException {
        if (!List.of("text", "heaviest", "dot").contains(format)) {
            throw new InvalidInputException("<format> must be text, heaviest or dot, but is " + format);
        }
        Result result = reactor()
                .guard()
                .check(request.closures(verbose ? Request.Closures.ALL : Request.Closures.SHIPPED)
                        .closurePattern(closure)
                        .failOnError(false)
                        .failOnMissingEngine(false)
                        .build());
        if (format.equals("dot")) {
            Path file = outputFile("closures.dot");
            ClosureGuard.write(result, Format.DOT, file);
            getLog().info("Wrote " + file);
        } else {
            log(explanation(result));
        }
        log(ClosureGuard.summaryLines(result));
        enforce(result);
    }

    private List<LogLine> explanation(Result result) throws MojoExecutionException {
        StringWriter text = new StringWriter();
        try {
            Format inFull = verbose ? Format.EXPLAIN_VERBOSE : Format.EXPLAIN;
            ClosureGuard.write(result, format.equals("heaviest") ? Format.HEAVIEST : inFull, text);
        } catch (IOException e) {
            throw new MojoExecutionException("Cannot print the explanation", e);
        }
        return text.toString()
                .lines()
                .map(line -> new LogLine(LogLine.Level.INFO, line))
                .toList();
    }
}
