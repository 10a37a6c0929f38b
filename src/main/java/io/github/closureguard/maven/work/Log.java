package io.github.closureguard.maven.work;

import io.github.closureguard.api.LogLine;
import io.github.closureguard.maven.link.Host;
import io.github.closureguard.maven.link.Line;
import java.nio.file.Path;
import java.util.List;

/** Sends the lines of a report to Maven's log. */
final class Log {
    private Log() {}

    static void lines(Host host, List<LogLine> lines) {
        Line[] block = new Line[lines.size()];
        for (int i = 0; i < block.length; i++) {
            block[i] = new Line(
                    Line.Level.valueOf(lines.get(i).level().name()),
                    lines.get(i).text());
        }
        host.log(block);
    }

    static void text(Host host, String text) {
        host.log(text.lines().map(line -> new Line(Line.Level.INFO, line)).toArray(Line[]::new));
    }

    static void wrote(Host host, Path file) {
        host.log(new Line(Line.Level.INFO, "Wrote " + file));
    }
}
