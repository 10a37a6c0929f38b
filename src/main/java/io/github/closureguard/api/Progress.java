package io.github.closureguard.api;

/** Told, from any thread, how far a stage of the analysis has come. */
@FunctionalInterface
public interface Progress {
    void advanced(String stage, int done, int total);
}
