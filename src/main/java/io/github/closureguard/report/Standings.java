package io.github.closureguard.report;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What the settings made of each finding. A closure's own report lists its findings as the rules gave them. */
final class Standings {
    /** @param word the severity, or what hides the finding */
    record Standing(Finding finding, String word) {}

    private final List<Standing> all = new ArrayList<>();
    private final Map<String, String> words = new HashMap<>();

    Standings(Result result) {
        for (Finding finding : result.findings()) {
            add(finding, finding.severity().name().toLowerCase(Locale.ROOT));
        }
        for (Finding finding : result.allowed()) {
            add(finding, "allowed");
        }
        for (Finding finding : result.baselined()) {
            add(finding, "baseline");
        }
    }

    List<Standing> all() {
        return all;
    }

    /** "off" if the settings dropped the finding. */
    String wordFor(Finding finding) {
        return words.getOrDefault(key(finding), "off");
    }

    /** The same for one cause, whatever its severity and whichever sink shows it. */
    static String key(Finding finding) {
        return finding.rule().name()
                + ' '
                + finding.location().classFile()
                + ' '
                + finding.location().line()
                + ' '
                + finding.location().method()
                + ' '
                + finding.culprit();
    }

    private void add(Finding finding, String word) {
        all.add(new Standing(finding, word));
        words.putIfAbsent(key(finding), word);
    }
}
