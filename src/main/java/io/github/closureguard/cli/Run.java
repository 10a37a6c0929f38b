package io.github.closureguard.cli;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.api.Progress;
import io.github.closureguard.api.Repairs;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.SparkSerializer;
import io.github.closureguard.report.ProtectedFiles;
import io.github.closureguard.report.TextReport;
import io.github.closureguard.report.Words;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One command, carried out. */
final class Run {
    static final String DEFAULT_BASELINE = "closureguard-baseline.json";
    private static final String DEFAULT_REPORT = "closureguard-report.html";

    private final Command command;
    private final Settings settings;
    private final Path workingDirectory;
    private final Writer out;
    private final Writer err;

    Run(Command command, Settings settings, Path workingDirectory, Writer out, Writer err) {
        this.command = command;
        this.settings = settings;
        this.workingDirectory = workingDirectory;
        this.out = out;
        this.err = err;
    }

    Outcome execute(ClosureGuard guard) throws IOException {
        if (settings.flag(Option.SKIP, false)) {
            inform(err, "closureguard: skipped");
            return Outcome.PASSED;
        }
        if (command == Command.FIX) {
            return fix(guard);
        }
        Format format = format();
        Path output = output(format);
        Result result;
        try (TerminalProgress progress = new TerminalProgress(System::nanoTime, TerminalProgress::systemTerminal)) {
            Request request = request(format, progress);
            if (output != null) {
                protectFrom(output, request);
            }
            result = command == Command.BASELINE ? guard.writeBaseline(request) : guard.check(request);
        }
        Outcome outcome =
                result.outcome() == Outcome.FAILED && command != Command.CHECK ? Outcome.PASSED : result.outcome();

        if (command == Command.BASELINE) {
            String accepted = "Accepted " + Words.count(result.baselined().size(), "finding") + " into " + baseline();
            inform(
                    out,
                    outcome == Outcome.PASSED
                            ? accepted
                            : baseline() + " is not written, since the analysis is incomplete");
            print(out, ClosureGuard.summaryLines(result));
        } else if (output != null) {
            // The log comes first, so that a file that cannot be written loses no finding.
            print(out, command == Command.CHECK ? ClosureGuard.lines(result) : ClosureGuard.summaryLines(result));
            ClosureGuard.write(result, format, output);
            if (command == Command.REPORT) {
                inform(out, "Wrote " + output);
            }
        } else {
            ClosureGuard.write(result, format, out);
            if (format != Format.TEXT) {
                out.flush();
                print(isExplanation(format) ? out : err, ClosureGuard.summaryLines(result));
            }
        }
        return outcome;
    }

    /** With {@code --diff}, the output holds nothing but the diff, so that it can be piped. */
    private Outcome fix(ClosureGuard guard) throws IOException {
        List<Path> roots = settings.paths(Option.SOURCE_ROOT);
        if (roots.stream().noneMatch(Files::isDirectory)) {
            throw new InvalidInputException(
                    roots.isEmpty()
                            ? "fix needs the folder of the sources: add --source-root DIR"
                            : "The source root " + roots.getFirst() + " is not a folder");
        }
        Result result;
        try (TerminalProgress progress = new TerminalProgress(System::nanoTime, TerminalProgress::systemTerminal)) {
            result = guard.check(request(Format.TEXT, progress));
        }
        Repairs repairs = ClosureGuard.planRepairs(result);
        boolean writes = !settings.flag(Option.DIFF, false);
        if (writes) {
            ClosureGuard.apply(repairs);
        } else {
            for (Repairs.ChangedFile file : repairs.files()) {
                out.write(file.diff());
            }
            out.flush();
        }
        print(writes ? out : err, ClosureGuard.lines(repairs, writes));
        return repairs.outcome();
    }

    private Charset encoding() {
        String name = Objects.requireNonNullElse(settings.text(Option.ENCODING), "UTF-8")
                .strip();
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException("--encoding takes a name such as ISO-8859-1, not \"" + name + "\"", e);
        }
    }

    private Request request(Format format, Progress progress) {
        Request.Closures shown = settings.flag(Option.VERBOSE, false) ? Request.Closures.ALL : Request.Closures.SHIPPED;
        return Request.builder()
                .module(Objects.requireNonNullElse(settings.text(Option.MODULE), ""))
                .inputs(settings.inputs)
                .classpath(ClassPathArgument.expand(settings.texts(Option.CLASSPATH)))
                .sourceRoots(settings.paths(Option.SOURCE_ROOT))
                .sourceEncoding(encoding())
                .repositoryRoot(settings.path(Option.REPOSITORY_ROOT))
                .models(settings.paths(Option.MODEL))
                .javaHome(settings.path(Option.JAVA_HOME))
                .release(release())
                .threads(settings.number(Option.THREADS, Runtime.getRuntime().availableProcessors()))
                .progress(progress)
                .checkAll(settings.flag(Option.CHECK_ALL, false))
                .maxUnreadBytes(settings.number(Option.MAX_UNREAD_BYTES, Request.DEFAULT_MAX_UNREAD_BYTES))
                .sparkSerializer(SparkSerializer.named(settings.text(Option.SPARK_SERIALIZER)))
                .closures(showsClosures(format) ? shown : Request.Closures.NONE)
                .closurePattern(settings.text(Option.CLOSURE))
                .includes(settings.texts(Option.INCLUDE))
                .excludes(settings.texts(Option.EXCLUDE))
                .severities(settings.pairs(Option.SEVERITY))
                .allowances(settings.allowances)
                .baseline(baseline())
                .failOnError(settings.flag(Option.FAIL_ON_ERROR, true))
                .failOnWarning(settings.flag(Option.FAIL_ON_WARNING, false))
                .failOnStaleBaseline(settings.flag(Option.FAIL_ON_STALE_BASELINE, false))
                .failOnMissingClass(settings.flag(Option.FAIL_ON_MISSING_CLASS, false))
                .failOnMissingEngine(command != Command.EXPLAIN && command != Command.REPORT)
                .build();
    }

    private int release() {
        Path javaHome = settings.path(Option.JAVA_HOME);
        return javaHome == null || settings.text(Option.RELEASE) != null
                ? settings.number(Option.RELEASE, Runtime.version().feature())
                : JavaVersion.of(javaHome);
    }

    /** Before the analysis, so that a slip costs no time. */
    private void protectFrom(Path output, Request request) {
        ProtectedFiles.check(output, request);
        ProtectedFiles.check(output, settings.paths(Option.CONFIG), "the configuration file");
        ProtectedFiles.check(output, settings.argumentFiles, "a file of arguments");
        ProtectedFiles.check(output, List.of(workingDirectory.resolve(DEFAULT_BASELINE)), "the baseline");
    }

    private @Nullable Path baseline() {
        Path given = settings.path(Option.BASELINE);
        if (given != null) {
            return given;
        }
        Path usual = workingDirectory.resolve(DEFAULT_BASELINE);
        return command == Command.BASELINE || (command != Command.EXPLAIN && Files.exists(usual)) ? usual : null;
    }

    private @Nullable Path output(Format format) {
        Path given = settings.path(Option.OUTPUT);
        return given == null && command == Command.REPORT && format == Format.HTML
                ? workingDirectory.resolve(DEFAULT_REPORT)
                : given;
    }

    private Format format() {
        String name =
                Objects.requireNonNullElse(settings.text(Option.FORMAT), command == Command.REPORT ? "html" : "text");
        Format explanation = settings.flag(Option.VERBOSE, false) ? Format.EXPLAIN_VERBOSE : Format.EXPLAIN;
        return switch (name.strip().toLowerCase(Locale.ROOT)) {
            case "text" -> command == Command.EXPLAIN ? explanation : Format.TEXT;
            case "sarif" -> Format.SARIF;
            case "gitlab" -> Format.GITLAB;
            case "html" -> Format.HTML;
            case "dot" -> Format.DOT;
            case "heaviest" -> Format.HEAVIEST;
            default ->
                throw new InvalidInputException(
                        "--format takes text, sarif, gitlab, html, dot or heaviest, not \"" + name + "\"");
        };
    }

    private static boolean showsClosures(Format format) {
        return format != Format.TEXT && format != Format.SARIF && format != Format.GITLAB;
    }

    private static boolean isExplanation(Format format) {
        return format == Format.EXPLAIN || format == Format.EXPLAIN_VERBOSE || format == Format.HEAVIEST;
    }

    private static void inform(Writer stream, String text) throws IOException {
        print(stream, List.of(new LogLine(LogLine.Level.INFO, Words.printable(text))));
    }

    private static void print(Writer stream, List<LogLine> lines) throws IOException {
        TextReport.write(lines, stream);
        stream.flush();
    }
}
