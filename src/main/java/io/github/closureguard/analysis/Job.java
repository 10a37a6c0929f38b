package io.github.closureguard.analysis;

import io.github.closureguard.api.Location;
import io.github.closureguard.api.SparkSerializer;
import io.github.closureguard.pointsto.Limit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What to analyse.
 *
 * @param inputs the checked folders, jars and class files
 * @param classpath folders and jars; entries that do not exist are skipped, as the JVM skips them
 * @param models the user's model files
 * @param javaHome the JDK whose classes the code runs against; null for the running one
 * @param release the Java version that picks the entries of multi-release jars
 * @param maxUnreadBytes the weight from which the unread state of a captured instance is bulky
 * @param reported chooses the closures that get a report, by where they are made
 * @param focus if only the reported closures are of interest, passes each method that may make one; else null
 * @param limits those that do not have their standard value
 */
public record Job(
        List<Path> inputs,
        List<Path> classpath,
        List<Path> models,
        @Nullable Path javaHome,
        int release,
        boolean checkAll,
        long maxUnreadBytes,
        SparkSerializer sparkSerializer,
        Reports reports,
        Predicate<Location> reported,
        @Nullable Predicate<Location> focus,
        int threads,
        Progress progress,
        Map<Limit, Integer> limits) {

    /** Which closures get a {@code ClosureReport}. Findings are the same in every case. */
    public enum Reports {
        NONE,
        SHIPPED,
        ALL
    }

    /** Told, from any thread, how far a stage has come. */
    public interface Progress {
        void advanced(String stage, int done, int total);
    }
}
