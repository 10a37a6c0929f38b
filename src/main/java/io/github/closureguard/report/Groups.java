package io.github.closureguard.report;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sorts findings for the log: closures that ship one class for one reason need their path and fix only once. */
final class Groups {
    private Groups() {}

    /** In the order of their first findings. Any other finding is a group of its own. */
    static Collection<List<Finding>> of(List<Finding> findings) {
        Map<Object, List<Finding>> groups = new LinkedHashMap<>();
        for (Finding finding : findings) {
            Object key = finding.rule() == Rule.WHOLE_INSTANCE_CAPTURE ? reason(finding) : new Object();
            groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(finding);
        }
        return groups.values();
    }

    /** The path ends at the heaviest unread field, after the instance that has it. */
    private static List<Object> reason(Finding finding) {
        List<Object> reason = new ArrayList<>(List.of(finding.severity(), finding.culprit()));
        List<Step> path = finding.path();
        for (Step step : path.subList(Math.max(0, path.size() - 2), path.size())) {
            reason.add(TextReport.hop(step));
        }
        return reason;
    }
}
