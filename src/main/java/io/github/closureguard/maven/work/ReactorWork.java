package io.github.closureguard.maven.work;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.api.Repairs;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.maven.link.Goals;
import io.github.closureguard.maven.link.Host;
import io.github.closureguard.maven.link.ReactorModule;
import io.github.closureguard.report.OutputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a goal over all modules. Whatever is wrong with one module, the others still get their turn. */
final class ReactorWork {
    private final ClosureGuard guard;
    private final ParserLoader parsers;
    private final Host host;
    private final List<ReactorModule> modules;
    private final Tally tally;

    ReactorWork(ClosureGuard guard, ParserLoader parsers, Host host, List<ReactorModule> modules) {
        this.guard = guard;
        this.parsers = parsers;
        this.host = host;
        this.modules = modules;
        tally = new Tally(host, modules);
    }

    void aggregate(Path folder) throws IOException {
        List<Result> results = new ArrayList<>();
        for (ReactorModule module : modules) {
            Result result = check(module, Request.Closures.SHIPPED);
            if (result != null) {
                results.add(result);
                tally.add(module, ClosureGuard.lines(result), result.outcome());
            }
        }
        tally.logTable();
        if (results.isEmpty()) {
            // A build without classes replaces the reports of an earlier one too.
            results.add(Results.empty(modules.getFirst()));
        }
        write(parsers.forPage(results, host), Format.HTML, folder.resolve(Goals.HTML_REPORT));
        write(results, Format.SARIF, folder.resolve(Goals.SARIF_REPORT));
        write(results, Format.GITLAB, folder.resolve(Goals.GITLAB_REPORT));
        tally.enforce("The closure check failed");
    }

    /** Edits the sources, or else writes the diff to the file. */
    void fix(@Nullable Path diff) throws IOException {
        boolean edits = diff == null;
        List<Repairs> all = new ArrayList<>();
        for (ReactorModule module : modules) {
            Result result = check(module, Request.Closures.NONE);
            if (result != null) {
                parsers.loadFor(result, host);
                Repairs repairs = ClosureGuard.planRepairs(result);
                if (edits) {
                    ClosureGuard.apply(repairs);
                }
                all.add(repairs);
                tally.add(module, ClosureGuard.lines(repairs, edits), outcome(repairs));
            }
        }
        if (diff != null) {
            show(all, diff);
        }
        tally.logTable();
        if (all.size() > 1) {
            Log.lines(host, List.of(ClosureGuard.lines(joined(all), edits).getLast()));
        }
        tally.enforce("Errors remain");
    }

    /** Null for a module that is passed over. */
    private @Nullable Result check(ReactorModule module, Request.Closures closures) {
        if (module.refused) {
            return Results.refused(module, module.reason);
        }
        if (module.settings == null) {
            tally.passOver(module, module.reason);
            return null;
        }
        try {
            Result result = guard.check(Requests.of(module.settings)
                    .module(module.name)
                    .closures(closures)
                    .build());
            // Many parents have an output folder, for a licence file.
            if (result.classesRead() == 0 && ClosureGuard.lines(result).size() == 1) {
                tally.passOver(module, Goals.NO_CLASSES);
                return null;
            }
            return result;
        } catch (InvalidInputException e) {
            return Results.refused(module, String.valueOf(e.getMessage()));
        }
    }

    private void write(List<Result> results, Format format, Path file) {
        ClosureGuard.write(results, format, file);
        Log.wrote(host, file);
    }

    private static Outcome outcome(Repairs repairs) {
        boolean tolerated = !repairs.result().request().failOnError();
        return repairs.outcome() == Outcome.FAILED && tolerated ? Outcome.PASSED : repairs.outcome();
    }

    /** Maven prefixes each line of its log, so {@code git apply} needs a file. It has the bytes of each source. */
    private void show(List<Repairs> all, Path file) {
        StringBuilder bytes = new StringBuilder();
        for (Repairs repairs : all) {
            for (Repairs.ChangedFile changed : repairs.files()) {
                Log.text(host, changed.diff());
                bytes.append(new String(
                        changed.diff().getBytes(repairs.result().request().sourceEncoding()), ISO_8859_1));
            }
        }
        OutputFile.replace(file, ISO_8859_1, out -> out.append(bytes));
        Log.wrote(host, file);
    }

    private static Repairs joined(List<Repairs> all) {
        return new Repairs(
                all.getFirst().result(),
                all.stream().flatMap(one -> one.repairs().stream()).toList(),
                all.stream().flatMap(one -> one.files().stream()).toList());
    }
}
