package io.github.closureguard.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.LogLine.Level;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Severity;
import io.github.closureguard.api.Step;
import io.github.closureguard.closures.Lines;
import io.github.closureguard.policy.Baseline;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Findings in the shape in which Maven logs javac's errors, which IntelliJ IDEA turns into links and problems. */
public final class TextReport {
    /** Reasons line up behind the hops, but one long type does not push them all off the screen. */
    private static final int WIDEST_ALIGNED_HOP = 60;

    private static final String LEFT_OVER = "  No source root has this file. If it was deleted or renamed, its class is"
            + " left over: run `mvn clean`, or outside Maven a clean build.";

    private TextReport() {}

    /** Writes the lines as Maven would print them. */
    public static void write(List<LogLine> lines, Writer out) throws IOException {
        for (LogLine line : lines) {
            out.write("[" + line.level() + "] " + line.text() + "\n");
        }
    }

    public static List<LogLine> lines(Result result) {
        List<LogLine> lines = new ArrayList<>();
        Map<String, List<Finding>> accepted = result.baselined().stream().collect(groupingBy(Baseline::key));
        for (List<Finding> group : Groups.of(result.findings())) {
            Finding first = group.getFirst();
            Level level = level(first.severity());
            for (int i = 0; i < group.size(); i++) {
                Finding finding = group.get(i);
                // Each keeps a line with its position, which is what an IDE links.
                String text = i == 0 ? headline(finding) : sequel(finding);
                lines.add(new LogLine(level, position(finding.location(), result) + inert(text)));
                if (finding.severity() == Severity.NOTE) {
                    continue;
                }
                for (String detail : i == 0 ? details(finding) : List.<String>of()) {
                    lines.add(new LogLine(level, inert(detail)));
                }
                if (isLeftOver(finding.location(), result)) {
                    lines.add(new LogLine(level, LEFT_OVER));
                }
                for (String hint : rivals(finding, accepted.getOrDefault(Baseline.key(finding), List.of()))) {
                    lines.add(new LogLine(level, inert(hint)));
                }
            }
        }
        for (Problem problem : result.problems()) {
            if (problem.kind() == Problem.Kind.BUDGET_SPENT) {
                lines.add(line(problem, result));
            }
        }
        lines.addAll(Summary.lines(result));
        return lines;
    }

    /** In the shape of a finding's first line, if it has a location. */
    static LogLine line(Problem problem, Result result) {
        LogLine remark = Summary.remark(problem, result.request());
        Location location = problem.location();
        return new LogLine(remark.level(), (location == null ? "" : position(location, result)) + inert(remark.text()));
    }

    static String position(Location location, Result result) {
        Optional<Path> file = result.sources().find(location);
        String path = file.isPresent() ? file.get().toString() : location.sourcePath();
        // Without a column, IntelliJ takes the next number in the message for one.
        return Words.printable(path) + ":[" + Math.max(location.line(), 1) + ",1] ";
    }

    public static String describe(Finding finding) {
        StringBuilder text = new StringBuilder(Words.printable(headline(finding)));
        for (String detail : details(finding)) {
            text.append('\n').append(Words.printable(detail));
        }
        return text.toString();
    }

    /** Printable, and free of what IntelliJ would take for the position of another problem. */
    static String inert(String text) {
        return Words.printable(text).replace(".java:", ".java :").replace(".kt:", ".kt :");
    }

    static String hop(Step step) {
        return step.name() + ": " + step.type();
    }

    /** A jar may well hold classes from other sources, but a compiler's folder should not. */
    private static boolean isLeftOver(Location location, Result result) {
        return result.sources().isGone(location)
                && result.request().inputs().stream()
                        .anyMatch(input -> new File(input.toFile(), location.classFile()).isFile());
    }

    /** The baseline counts findings that are alike, and cannot tell which of them it was written for. */
    private static List<String> rivals(Finding surplus, List<Finding> accepted) {
        if (accepted.isEmpty()) {
            return List.of();
        }
        String start = "  This method has more of these than the baseline accepts. The new one may instead be ";
        List<Integer> lines =
                accepted.stream().map(twin -> twin.location().line()).distinct().toList();
        if (!lines.contains(surplus.location().line())) {
            return List.of(
                    start + "at line " + lines.stream().map(String::valueOf).collect(joining(" or ")) + ".");
        }
        // Findings at one line differ by the caller that their messages name.
        return Stream.concat(
                        Stream.of(start + "one of these:"),
                        accepted.stream()
                                .map(twin -> "    line " + twin.location().line() + ": " + twin.message()))
                .toList();
    }

    private static String headline(Finding finding) {
        return finding.message() + " [" + finding.rule().id() + "]";
    }

    /** For a closure that ships what the first of its group ships. */
    private static String sequel(Finding finding) {
        List<Step> path = finding.path();
        String why = path.size() < 2 ? "" : path.get(path.size() - 2).reason();
        String field = path.size() < 2 ? "" : ", with `" + path.getLast().name() + "`";
        return "The " + finding.subject() + " also ships the whole " + finding.culprit() + field
                + (why.isEmpty() ? "" : ": " + why) + " [" + finding.rule().id() + "]";
    }

    private static List<String> details(Finding finding) {
        List<String> details = new ArrayList<>();
        details.add(
                "  " + finding.subject() + (finding.location().line() > 0 ? "" : " (its class file gives it no line)"));
        int width = 0;
        for (Step step : finding.path()) {
            int length = hop(step).length();
            if (!step.reason().isEmpty() && length <= WIDEST_ALIGNED_HOP) {
                width = Math.max(width, length);
            }
        }
        for (Step step : finding.path()) {
            String hop = hop(step);
            String gap = " ".repeat(Math.max(width - hop.length(), 0) + 3);
            details.add("    -> " + (step.reason().isEmpty() ? hop : hop + gap + step.reason()));
        }
        Location code = finding.offendingCode();
        if (code != null) {
            details.add("  on the worker " + (code.line() > 0 ? "at line " + code.line() + " of " : "in ")
                    + Lines.file(code, finding.location()));
        }
        if (!finding.fix().isEmpty()) {
            details.add("  Fix: " + finding.fix());
        }
        return details;
    }

    static Level level(Severity severity) {
        return switch (severity) {
            case ERROR -> Level.ERROR;
            case WARNING -> Level.WARNING;
            case NOTE -> Level.INFO;
        };
    }
}
