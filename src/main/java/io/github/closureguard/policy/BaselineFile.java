package io.github.closureguard.policy;

import io.github.closureguard.api.BaselineEntry;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.core.io.JsonStringEncoder;

/** The baseline as JSON: sorted, with one entry on a line, so that it diffs and merges well. */
public final class BaselineFile {
    private static final int VERSION = 1;

    private BaselineFile() {}

    public static Baseline read(Path file) {
        JsonValue root = JsonFile.read(file);
        JsonValue version = root.member("version");
        if (version.integerFrom(1) != VERSION) {
            throw version.error("this baseline has version " + version.integerFrom(1)
                    + ", and this closureguard reads only version " + VERSION + ". Upgrade closureguard");
        }
        root.object(List.of("version", "findings"));
        Baseline baseline = new Baseline();
        for (JsonValue entry : root.member("findings").array()) {
            entry.object(List.of("in", "rule", "culprit", "count"));
            JsonValue rule = entry.member("rule");
            boolean first = baseline.add(new BaselineEntry(
                    entry.member("in").string(),
                    RuleIds.parse(rule.string(), rule.where()),
                    entry.member("culprit").string(),
                    entry.member("count").integerFrom(1)));
            if (!first) {
                throw entry.error("an earlier entry has the same method, rule and culprit. Keep one of the two");
            }
        }
        return baseline;
    }

    public static void write(Baseline baseline, Writer out) throws IOException {
        out.write("{\n  \"version\": " + VERSION + ",\n  \"findings\": [");
        String separator = "\n";
        for (BaselineEntry entry : baseline.entries()) {
            out.write(separator + "    {\"in\": " + quoted(entry.in()) + ", \"rule\": "
                    + quoted(entry.rule().id()) + ", \"culprit\": " + quoted(entry.culprit()) + ", \"count\": "
                    + entry.count() + "}");
            separator = ",\n";
        }
        out.write("\n  ]\n}\n");
    }

    private static String quoted(String text) {
        return '"' + String.valueOf(JsonStringEncoder.getInstance().quoteAsCharArray(text)) + '"';
    }
}
