package io.github.closureguard.report;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Repairs.Repair;
import io.github.closureguard.api.Result;
import java.util.IdentityHashMap;
import java.util.List;

/** What {@code fix} would do about each error and warning, as the page shows it. */
final class HtmlRepairs {
    private static final String NO_PARSERS = "the source parsers were not on the class path of this report";

    private final IdentityHashMap<Finding, Repair> repairs = new IdentityHashMap<>();
    private final RepositoryPaths paths;

    HtmlRepairs(Result result) {
        paths = new RepositoryPaths(result);
        for (Repair repair : plan(result)) {
            repairs.put(repair.finding(), repair);
        }
    }

    private static List<Repair> plan(Result result) {
        try {
            return RepairReport.plan(result).repairs();
        } catch (NoClassDefFoundError _) {
            // They are optional for users of the library, and the rest of the page does not need them.
            return result.findings().stream()
                    .filter(finding -> finding.remedy().hasEdits())
                    .map(finding -> new Repair(finding, "", NO_PARSERS))
                    .toList();
        }
    }

    void write(Finding finding, PageJson json) {
        Repair repair = repairs.get(finding);
        if (repair != null && repair.isMade()) {
            json.name("diff").each(List.of(repair.diff().split("\r?\n")), line -> json.text(Excerpts.shown(line)));
        } else if (repair != null) {
            json.name("refusal").text(paths.withoutRoot(repair.refusal()));
        }
    }
}
