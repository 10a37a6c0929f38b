package io.github.closureguard.report;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Repairs;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Severity;
import io.github.closureguard.fix.Repairer;
import java.util.ArrayList;
import java.util.List;

/** What {@code fix} changes, and the log that tells of it. */
public final class RepairReport {
    private RepairReport() {}

    /** Reads sources and writes nothing. Diffs name files as from the repository's root. */
    public static Repairs plan(Result result) {
        RepositoryPaths paths = new RepositoryPaths(result);
        return Repairer.plan(result, file -> paths.nameOf(file).replaceFirst("^/", ""));
    }

    /** A line for each finding, what could not be analysed, and the counts. */
    public static List<LogLine> lines(Repairs repairs, boolean written) {
        Result result = repairs.result();
        List<LogLine> lines = new ArrayList<>();
        List<Finding> left = new ArrayList<>();
        for (Repairs.Repair repair : repairs.repairs()) {
            Finding finding = repair.finding();
            String position = TextReport.position(finding.location(), result);
            String rule = " [" + finding.rule().id() + "]";
            if (repair.isMade()) {
                String verb = written ? "Fixed the " : "Would fix the ";
                lines.add(
                        new LogLine(LogLine.Level.INFO, position + TextReport.inert(verb + finding.subject() + rule)));
                continue;
            }
            left.add(finding);
            LogLine.Level level = TextReport.level(finding.severity());
            lines.add(new LogLine(level, position + TextReport.inert(finding.message() + rule)));
            lines.add(new LogLine(level, TextReport.inert("  Not fixed: " + repair.refusal() + ".")));
            // Where the source has refused an edit, the finding's advice is that very edit.
            if (!finding.remedy().hasEdits()) {
                lines.add(new LogLine(level, TextReport.inert("  By hand: " + finding.fix())));
            }
        }
        for (Problem problem : result.problems()) {
            lines.add(TextReport.line(problem, result));
        }
        lines.add(new LogLine(LogLine.Level.INFO, counts(repairs, left, written)));
        return lines;
    }

    private static String counts(Repairs repairs, List<Finding> left, boolean written) {
        long errors = left.stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .count();
        int fixed = repairs.repairs().size() - left.size();
        return "closureguard: " + (written ? "fixed " : "would fix ") + Words.count(fixed, "finding") + " in "
                + Words.count(repairs.files().size(), "file") + "; " + left.size()
                + (left.size() == 1 ? " remains" : " remain")
                + (left.isEmpty() ? "" : " (" + Words.count((int) errors, "error") + ")");
    }
}
