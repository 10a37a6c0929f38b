package io.github.closureguard.maven.work;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.maven.link.GoalFailure;
import io.github.closureguard.maven.link.Goals;
import io.github.closureguard.maven.link.Host;
import io.github.closureguard.maven.link.ReactorModule;
import io.github.closureguard.maven.link.Settings;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URL;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Does the goals' work through the facade. One instance serves a whole build, which so opens each jar once. */
public final class Work implements Goals {
    private final ClosureGuard guard = new ClosureGuard();
    private final ParserLoader parsers;

    private interface Task {
        void run() throws IOException;
    }

    /** Called by {@link Goals#inThisJvm}. */
    public Work(Consumer<URL> classPath) {
        parsers = new ParserLoader(classPath);
    }

    @Override
    public void check(Host host, Settings settings, File sarif) {
        run(() -> {
            Result result = guard.check(Requests.of(settings).build());
            Log.lines(host, ClosureGuard.lines(result));
            ClosureGuard.write(result, Format.SARIF, sarif.toPath());
            enforce(result);
        });
    }

    @Override
    public void mark(Host host, Settings settings) {
        run(() -> new Markers(host, guard.check(Requests.of(settings).build())).show());
    }

    @Override
    public void baseline(Host host, Settings settings, File baseline) {
        run(() -> {
            Result result = guard.writeBaseline(
                    Requests.of(settings).baseline(baseline.toPath()).build());
            Log.lines(host, ClosureGuard.summaryLines(result));
            enforce(result);
            Log.wrote(host, baseline.toPath());
        });
    }

    @Override
    public void explain(
            Host host, Settings settings, @Nullable String closure, boolean verbose, String format, File dot) {
        run(() -> {
            Format chosen = switch (format) {
                case "text" -> verbose ? Format.EXPLAIN_VERBOSE : Format.EXPLAIN;
                case "heaviest" -> Format.HEAVIEST;
                case "dot" -> Format.DOT;
                default -> throw new GoalFailure("<format> must be text, heaviest or dot, but is " + format);
            };
            Result result = guard.check(Requests.of(settings)
                    .closures(verbose ? Request.Closures.ALL : Request.Closures.SHIPPED)
                    .closurePattern(closure)
                    .failOnMissingEngine(false)
                    .build());
            if (chosen == Format.DOT) {
                ClosureGuard.write(result, chosen, dot.toPath());
                Log.wrote(host, dot.toPath());
            } else {
                StringWriter text = new StringWriter();
                ClosureGuard.write(result, chosen, text);
                Log.text(host, text.toString());
            }
            Log.lines(host, ClosureGuard.summaryLines(result));
            enforce(result);
        });
    }

    @Override
    public void report(Host host, Settings settings, File html) {
        run(() -> {
            Result result = guard.check(Requests.of(settings)
                    .closures(Request.Closures.SHIPPED)
                    .failOnMissingEngine(false)
                    .build());
            Log.lines(host, ClosureGuard.summaryLines(result));
            ClosureGuard.write(parsers.forPage(List.of(result), host), Format.HTML, html.toPath());
            Log.wrote(host, html.toPath());
            enforce(result);
        });
    }

    @Override
    public void aggregate(Host host, List<ReactorModule> modules, File folder) {
        run(() -> new ReactorWork(guard, parsers, host, modules).aggregate(folder.toPath()));
    }

    @Override
    public void fix(Host host, List<ReactorModule> modules, @Nullable File diff) {
        run(() -> new ReactorWork(guard, parsers, host, modules).fix(diff == null ? null : diff.toPath()));
    }

    @Override
    public void close() {
        guard.close();
    }

    private static void run(Task task) {
        try {
            task.run();
        } catch (InvalidInputException e) {
            throw new GoalFailure(String.valueOf(e.getMessage()));
        } catch (GoalFailure e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw GoalFailure.unexpected(e);
        }
    }

    /** Fails the build unless the outcome is a pass. */
    private static void enforce(Result result) {
        if (result.outcome() == Outcome.INTERNAL_FAILURE) {
            throw GoalFailure.internal(ClosureGuard.failure(result));
        }
        if (result.outcome() != Outcome.PASSED) {
            throw new GoalFailure(ClosureGuard.failure(result));
        }
    }
}
