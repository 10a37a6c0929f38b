package io.github.closureguard.maven;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The phases and goals on the command line. A bound check must not stop the build before a goal that is typed there. */
final class TypedTasks {
    private static final String THIS_PLUGIN = "(.+:)?closureguard(-maven-plugin)?:(.+:)?";

    /** Those that are commonly typed, and publish nothing. */
    private static final List<String> LOCAL_PHASES =
            Arrays.asList("clean", "compile", "process-classes", "test-compile", "test", "package", "verify");

    private final List<String> tasks;

    TypedTasks(List<String> tasks) {
        this.tasks = tasks;
    }

    /** Maven 4 counts {@code process-classes} as part of {@code compile}, so a check would run even then. */
    boolean onlyCompileForAGoal(ClassSet classSet) {
        List<String> others = new ArrayList<>(tasks);
        return others.removeIf(task -> task.matches(THIS_PLUGIN + ".+"))
                && Arrays.asList("clean", classSet.compilePhase()).containsAll(others);
    }

    /**
     * Whether the last task deals with the findings of the main classes, and nothing is published before it. Modules that
     * use a sibling's test jar or shaded jar cannot be built by {@code compile} alone.
     */
    boolean endInAVerdict() {
        int last = tasks.size() - 1;
        return last > 0
                && tasks.get(last).matches(THIS_PLUGIN + "(aggregate|baseline|fix)")
                && LOCAL_PHASES.containsAll(tasks.subList(0, last));
    }
}
