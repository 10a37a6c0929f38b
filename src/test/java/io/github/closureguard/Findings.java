package io.github.closureguard;

import io.github.closureguard.analysis.Analysis;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import io.github.closureguard.api.Step;
import io.github.closureguard.policy.Baseline;
import io.github.closureguard.policy.Policy;
import io.github.closureguard.report.SourceRoots;
import java.nio.file.Path;
import java.util.List;

/** Made-up findings, for the stages after the analysis. */
public final class Findings {
    public static final Location PRICING = at("shop.Pricing", "discounted", 31);

    private Findings() {}

    /** A place in a Scala file that is named after the top-level class. Write nested classes with a {@code $}. */
    public static Location at(String binaryName, String method, int line) {
        String path = binaryName.replace('.', '/');
        return new Location(
                path.replaceAll("\\$.*", "") + ".scala", line, binaryName.replace('$', '.'), method, path + ".class");
    }

    public static Finding connection(Location location) {
        return holding(location, "java.sql.Connection");
    }

    public static Finding holding(Location location, String culprit) {
        return finding(Rule.NON_SERIALIZABLE_CAPTURE, location, culprit, false);
    }

    public static Finding finding(Rule rule, Location location, String culprit, boolean annotated) {
        List<String> universal = List.of("java.io.Serializable", "java.lang.Object");
        return new Finding(
                rule,
                Severity.ERROR,
                location,
                "Closure passed to RDD.map holds " + culprit + ", which is not serializable",
                "closure in Pricing.discounted",
                "RDD.map",
                List.of(
                        new Step("this", "shop.Pricing", "captured because line 31 reads `rate`", location, universal),
                        new Step(
                                "audit",
                                "shop.Audit.Log",
                                "set in the constructor, line 12",
                                at("shop.Pricing", "<init>", 12),
                                List.of("log.Sink")),
                        new Step("connection", culprit, "", null, List.of())),
                culprit,
                null,
                "copy it first (`val rate = this.rate`), and use the copy in the closure.",
                annotated);
    }

    public static Request.Builder request() {
        return Request.builder().inputs(List.of(Path.of("classes")));
    }

    public static Result result(Request.Builder request, Finding... findings) {
        return result(request, new Baseline(), List.of(), findings);
    }

    public static Result result(
            Request.Builder request, Baseline baseline, List<Problem> problems, Finding... findings) {
        Request built = request.build();
        Analysis analysis = new Analysis(12, 5, 3, List.of(findings), List.of(), problems);
        return new Policy(built).apply(analysis, baseline, new SourceRoots(built.sourceRoots()));
    }
}
