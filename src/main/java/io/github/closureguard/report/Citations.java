package io.github.closureguard.report;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines that a finding speaks of, besides its own. */
final class Citations {
    private static final Pattern LINE = Pattern.compile("\\bline (\\d{1,9})\\b(?: of ([^\\s,;:)`]+\\.\\w+))?");

    /** @param label what the line has to do with the finding; may be empty */
    record Citation(Location at, String label) {}

    private Citations() {}

    static List<Citation> of(Finding finding) {
        List<Citation> cited = new ArrayList<>();
        for (Step step : finding.path()) {
            Location at = step.location();
            if (at != null) {
                cited.add(new Citation(at, step.name()));
            }
        }
        Location code = finding.offendingCode();
        if (code != null) {
            cited.add(new Citation(code, "on the worker"));
        }
        List<Location> known = cited.stream().map(Citation::at).toList();
        Location own = finding.location();
        for (Matcher line = LINE.matcher(finding.message()); line.find(); ) {
            int number = Integer.parseInt(line.group(1));
            String name = line.group(2);
            // A message names another file without its package, so only a file of the path is sure to be the one.
            List<Location> files = name == null
                    ? List.of(own)
                    : known.stream()
                            .filter(at -> !at.sourcePath().equals(own.sourcePath())
                                    && ('/' + at.sourcePath()).endsWith('/' + name))
                            .toList();
            if (!files.isEmpty()) {
                Location file = files.getFirst();
                cited.add(new Citation(
                        new Location(file.sourcePath(), number, file.className(), file.method(), file.classFile()),
                        ""));
            }
        }
        return cited;
    }
}
