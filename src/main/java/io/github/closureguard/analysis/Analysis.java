package io.github.closureguard.analysis;

import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Problem;
import java.util.List;

/** What the analysis found, before any allowance, baseline or severity setting. Every list is sorted. */
public record Analysis(
        int classesRead,
        int closuresFound,
        int closuresShipped,
        List<Finding> findings,
        List<ClosureReport> closures,
        List<Problem> problems) {}
