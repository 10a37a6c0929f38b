package io.github.closureguard.maven.work;

import static io.github.closureguard.report.Words.count;
import static io.github.closureguard.report.Words.printable;

import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.LogLine.Level;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.maven.link.GoalFailure;
import io.github.closureguard.maven.link.Goals;
import io.github.closureguard.maven.link.Host;
import io.github.closureguard.maven.link.ReactorModule;
import java.util.ArrayList;
import java.util.List;

/** The log of a goal that goes through all modules: their findings as they come, a line for each, and one failure. */
final class Tally {
    private final Host host;
    private final int nameWidth;
    private final List<LogLine> rows = new ArrayList<>();
    private final List<String> failed = new ArrayList<>();
    private boolean internalFailure;

    Tally(Host host, List<ReactorModule> modules) {
        this.host = host;
        nameWidth =
                modules.stream().mapToInt(module -> module.name.length()).max().orElse(0);
    }

    void passOver(ReactorModule module, String reason) {
        addRow(Level.INFO, module, reason);
    }

    /** Takes the lines that one module's goal would log. The last, with the counts, is kept for the table. */
    void add(ReactorModule module, List<LogLine> lines, Outcome outcome) {
        if (lines.size() > 1) {
            Log.text(host, "In the module " + module.name + ":");
            Log.lines(host, lines.subList(0, lines.size() - 1));
        }
        String counts = lines.getLast().text().replaceFirst("^" + Goals.LOG_PREFIX, "");
        addRow(outcome == Outcome.PASSED ? Level.INFO : Level.ERROR, module, counts);
        if (outcome != Outcome.PASSED) {
            failed.add(module.name);
            internalFailure |= outcome == Outcome.INTERNAL_FAILURE;
        }
    }

    void logTable() {
        Log.text(host, "closureguard, by module:");
        Log.lines(host, rows);
    }

    /** Fails the build unless every module has passed. */
    void enforce(String whatHappened) {
        if (!failed.isEmpty()) {
            String message = whatHappened + " in " + failed.size() + " of " + count(rows.size(), "module") + ": "
                    + printable(String.join(", ", failed));
            throw internalFailure ? GoalFailure.internal(message) : new GoalFailure(message);
        }
    }

    private void addRow(Level level, ReactorModule module, String text) {
        String gap = " ".repeat(nameWidth - module.name.length() + 2);
        rows.add(new LogLine(level, printable("  " + module.name + gap + text)));
    }
}
