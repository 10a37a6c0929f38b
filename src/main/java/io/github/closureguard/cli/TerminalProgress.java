package io.github.closureguard.cli;

import io.github.closureguard.api.Progress;
import io.github.closureguard.report.Words;
import java.io.Console;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One line on the terminal that shows how far a long run has come, and is wiped before the results are printed. */
final class TerminalProgress implements Progress, AutoCloseable {
    private static final long QUIET_NANOS = Duration.ofSeconds(2).toNanos();
    private static final long REDRAW_NANOS = Duration.ofMillis(100).toNanos();

    private final LongSupplier clock;
    private final Supplier<@Nullable PrintWriter> terminal;
    private volatile long nextDraw;
    private @Nullable PrintWriter out;
    private int width;

    /** The terminal is looked for only once there is something to show, since that takes time. */
    TerminalProgress(LongSupplier clock, Supplier<@Nullable PrintWriter> terminal) {
        this.clock = clock;
        this.terminal = terminal;
        nextDraw = clock.getAsLong() + QUIET_NANOS;
    }

    @SuppressWarnings("SystemConsoleNull") // It is null without a terminal on every JDK but 22 to 24.
    static @Nullable PrintWriter systemTerminal() {
        Console console = System.console();
        if (console == null) {
            return null;
        }
        try {
            // JDK 22 to 24 give a console even when the output is redirected.
            return Boolean.TRUE.equals(Console.class.getMethod("isTerminal").invoke(console)) ? console.writer() : null;
        } catch (ReflectiveOperationException olderThan22) {
            return console.writer();
        }
    }

    @Override
    public void advanced(String stage, int done, int total) {
        if (clock.getAsLong() - nextDraw >= 0) {
            draw(Words.printable(stage) + ": " + done + " of " + total);
        }
    }

    @Override
    public synchronized void close() {
        if (width > 0) {
            draw("");
        }
    }

    private synchronized void draw(String text) {
        nextDraw = clock.getAsLong() + REDRAW_NANOS;
        if (out == null) {
            out = terminal.get();
        }
        if (out != null) {
            out.print(text + " ".repeat(Math.max(width - text.length(), 0)) + '\r');
            out.flush();
            width = text.length();
        }
    }
}
