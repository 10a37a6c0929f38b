package io.github.closureguard.analysis;

import java.util.List;

/** Runs jobs, from any number of threads. Jars stay open between jobs, so that a reactor opens each only once. */
public final class Analyzer implements AutoCloseable {
    public Analysis analyze(Job job) {
        return new Analysis(0, 0, 0, List.of(), List.of(), List.of());
    }

    @Override
    public void close() {}
}
