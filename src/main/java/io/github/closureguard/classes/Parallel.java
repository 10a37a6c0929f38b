package io.github.closureguard.classes;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;

/** Runs numbered tasks on a few threads, whose stacks are deep enough for the analysis' bounded recursion. */
public final class Parallel {
    private static final long STACK_BYTES = 64L << 20;

    private Parallel() {}

    /** The result of each task, in the tasks' order. */
    public static <T> List<T> map(int tasks, int threads, IntFunction<T> task) {
        AtomicReferenceArray<T> results = new AtomicReferenceArray<>(tasks);
        AtomicInteger next = new AtomicInteger();
        List<FutureTask<Boolean>> workers = new ArrayList<>();
        for (int i = 0; i < Math.min(tasks, Math.max(1, threads)); i++) {
            workers.add(start(() -> {
                for (int index = next.getAndIncrement(); index < tasks; index = next.getAndIncrement()) {
                    results.set(index, task.apply(index));
                }
                return true;
            }));
        }
        try {
            for (FutureTask<Boolean> worker : workers) {
                await(worker);
            }
        } finally {
            next.set(tasks);
        }
        List<T> ordered = new ArrayList<>(tasks);
        for (int i = 0; i < tasks; i++) {
            ordered.add(results.get(i));
        }
        return ordered;
    }

    /** Starts one task in the background. */
    public static <T> FutureTask<T> start(Callable<T> task) {
        FutureTask<T> future = new FutureTask<>(task);
        Thread thread = new Thread(null, future, "closureguard", STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
        return future;
    }

    /** The task's result; what it threw is thrown here. */
    public static <T> T await(FutureTask<T> task) {
        try {
            return task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The analysis was interrupted", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }
}
