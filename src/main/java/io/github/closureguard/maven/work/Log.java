package io.github.closureguard.maven.work;

import io.github.closureguard.api.LogLine;
import io.github.closureguard.maven.link.Host;
import io.github.closureguard.maven.link.Line;
import io.github.closureguard.report.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

    /** Logs text that may hold a user's source. Its tabs stay, and its other control characters are spelled out. */
    static void text(Host host, String text) {
        host.log(text.lines()
                .map(line ->
                        Stream.of(line.split("\t", -1)).map(Words::printable).collect(Collectors.joining("\t")))
                .map(line -> new Line(Line.Level.INFO, line))
                .toArray(Line[]::new));
    }

    static void wrote(Host host, Path file) {
        host.log(new Line(Line.Level.INFO, "Wrote " + file));
    }
}
