package io.github.closureguard.policy;

import io.github.closureguard.api.BaselineEntry;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Severity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Findings that a team has accepted for now. They are known by method, rule and culprit, and never by line. */
public final class Baseline {
    private final Map<String, BaselineEntry> entries = new TreeMap<>();

    /** An empty baseline. */
    public Baseline() {}

    /** The baseline that accepts these errors and warnings. Notes fail no build, and are left out. */
    public static Baseline of(List<Finding> findings) {
        Baseline baseline = new Baseline();
        for (Finding finding : findings) {
            if (finding.severity() != Severity.NOTE) {
                baseline.include(finding);
            }
        }
        return baseline;
    }

    private void include(Finding finding) {
        String key = key(finding);
        entries.put(key, entry(finding, count(key) + 1));
    }

    /** What stays the same about a finding when lines move, lambdas are renumbered or the compiler changes. */
    public static String key(Finding finding) {
        return key(entry(finding, 1));
    }

    /** Adds the entry, and says whether it is the first with its key. */
    boolean add(BaselineEntry entry) {
        return entries.putIfAbsent(key(entry), entry) == null;
    }

    Collection<BaselineEntry> entries() {
        return entries.values();
    }

    /**
     * Says for each finding whether it is accepted. Where there are more than an entry counts, the mildest are: a new
     * error must not hide behind an old warning.
     */
    boolean[] accept(List<Finding> findings) {
        boolean[] accepted = new boolean[findings.size()];
        Map<String, Integer> used = new TreeMap<>();
        for (Severity severity : List.of(Severity.WARNING, Severity.ERROR)) {
            for (int i = 0; i < accepted.length; i++) {
                if (findings.get(i).severity() == severity) {
                    String key = key(findings.get(i));
                    int seen = used.getOrDefault(key, 0);
                    accepted[i] = seen < count(key);
                    used.put(key, seen + 1);
                }
            }
        }
        return accepted;
    }

    /** The entries that count more than there are, each with the difference. A finding that is a note still occurs. */
    List<BaselineEntry> staleAmong(List<Finding> findings) {
        Baseline today = new Baseline();
        findings.forEach(today::include);
        List<BaselineEntry> stale = new ArrayList<>();
        for (BaselineEntry entry : entries.values()) {
            int gone = entry.count() - today.count(key(entry));
            if (gone > 0) {
                stale.add(new BaselineEntry(entry.in(), entry.rule(), entry.culprit(), gone));
            }
        }
        return stale;
    }

    private int count(String key) {
        BaselineEntry entry = entries.get(key);
        return entry == null ? 0 : entry.count();
    }

    private static BaselineEntry entry(Finding finding, int count) {
        String in = finding.location().className() + '#' + finding.location().method();
        return new BaselineEntry(in.strip(), finding.rule(), finding.culprit().strip(), count);
    }

    private static String key(BaselineEntry entry) {
        return entry.in() + '\n' + entry.rule().id() + '\n' + entry.culprit();
    }
}
