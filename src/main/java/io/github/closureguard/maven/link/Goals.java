package io.github.closureguard.maven.link;

import java.io.File;
import java.net.URL;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The work of each goal. Every method may be called from many threads, and fails the build by throwing {@link
 * GoalFailure}. For {@link Link}, each has a name of its own, and takes the host and then only what is serializable.
 */
public interface Goals extends AutoCloseable {
    /** The oldest Java on which the analysis runs. */
    int REQUIRED_JAVA = 25;

    String HTML_REPORT = "report.html";
    String SARIF_REPORT = "report.sarif";
    String GITLAB_REPORT = "gl-code-quality-report.json";

    String LOG_PREFIX = "closureguard: ";
    String SKIPPED = "skipped";
    String NO_CLASSES = "no classes to check";

    void check(Host host, Settings settings, File sarif);

    /** A check whose findings become markers, and fail nothing. */
    void mark(Host host, Settings settings);

    void baseline(Host host, Settings settings, File baseline);

    void explain(Host host, Settings settings, @Nullable String closure, boolean verbose, String format, File dot);

    void report(Host host, Settings settings, File html);

    void aggregate(Host host, List<ReactorModule> modules, File folder);

    /** Edits the sources, unless there is a file to write the diff to. */
    void fix(Host host, List<ReactorModule> modules, @Nullable File diff);

    /** Lets go of the jars that are open. */
    @Override
    void close();

    /** The version of the running Java, such as 8 or 25. */
    static int runningJava() {
        return Integer.parseInt(System.getProperty("java.specification.version").replace("1.", ""));
    }

    /**
     * Does the work in this JVM, which must be new enough.
     *
     * @param classPath adds a jar to the loader of this class
     */
    static Goals inThisJvm(Consumer<URL> classPath) {
        try {
            // By name, since code for Java 8 cannot be compiled against it.
            return Class.forName("io.github.closureguard.maven.work.Work")
                    .asSubclass(Goals.class)
                    .getConstructor(Consumer.class)
                    .newInstance(classPath);
        } catch (ReflectiveOperationException e) {
            throw GoalFailure.unexpected(e);
        }
    }
}
