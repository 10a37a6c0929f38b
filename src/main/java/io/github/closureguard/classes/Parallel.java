package io.github.closureguard.classes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Runs tasks on a few threads, whose stacks are deep enough for the analysis' bounded recursion. */
public final class Parallel {
    private static final long STACK_BYTES = 64L << 20;

    private Parallel() {}

    /** The result for each item, in the items' order. */
    public static <I, T> List<T> map(List<I> items, int threads, Function<I, T> task) {
        Tasks<I, T> tasks = new Tasks<>(items, task);
        List<FutureTask<Boolean>> workers = new ArrayList<>();
        for (int i = 0; i < Math.min(items.size(), Math.max(1, threads)); i++) {
            workers.add(start(tasks));
        }
        try {
            for (FutureTask<Boolean> worker : workers) {
                await(worker);
            }
        } finally {
            tasks.next.set(items.size());
        }
        return tasks.results;
    }

    /** Each thread takes the next item, and puts its result in that item's place. */
    private static final class Tasks<I, T> implements Callable<Boolean> {
        final AtomicInteger next = new AtomicInteger();
        final List<T> results;
        private final List<I> items;
        private final Function<I, T> task;

        Tasks(List<I> items, Function<I, T> task) {
            this.items = items;
            this.task = task;
            results = new ArrayList<>(Collections.nCopies(items.size(), null));
        }

        @Override
        public Boolean call() {
            for (int index = next.getAndIncrement(); index < items.size(); index = next.getAndIncrement()) {
                results.set(index, task.apply(items.get(index)));
            }
            return true;
        }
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
