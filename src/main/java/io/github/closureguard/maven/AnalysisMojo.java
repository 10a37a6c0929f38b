package io.github.closureguard.maven;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.SparkSerializer;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.configuration.PlexusConfiguration;
import org.jspecify.annotations.Nullable;

/** The parameters that all goals share, and the request that they make for a module. */
public abstract class AnalysisMojo extends AbstractMojo {
    /** Skips the goal. */
    @Parameter(property = "closureguard.skip", defaultValue = "false")
    private boolean skip;

    /** Treats every serializable closure as shipped, whether or not it is seen to reach an engine. */
    @Parameter(property = "closureguard.checkAll", defaultValue = "false")
    private boolean checkAll;

    /**
     * The bytes from which the unread fields of a captured instance are an error. With 0, every unread field is one.
     */
    @Parameter(property = "closureguard.maxUnreadBytes", defaultValue = "" + Request.DEFAULT_MAX_UNREAD_BYTES)
    private long maxUnreadBytes = Request.DEFAULT_MAX_UNREAD_BYTES;

    /**
     * What <code>spark.serializer</code> is on the cluster: <code>java</code> or <code>kryo</code>. Without it, data that
     * only Java serialization rejects is a warning, unless the checked code switches Kryo on.
     */
    @Parameter(property = "closureguard.sparkSerializer")
    private @Nullable String sparkSerializer;

    /**
     * A jar to read in place of the main classes, such as the one that the Shade plugin has made. Bind the goal to a phase
     * after that plugin's. All classes in the jar are checked.
     */
    @Parameter(property = "closureguard.jar")
    private @Nullable File jar;

    /**
     * Ant-style patterns over class files, such as <code>com/acme/jobs/**</code>. Findings are reported only in classes
     * that match; by default in all. Every class is still read.
     */
    @Parameter(property = "closureguard.includes")
    private List<@Nullable String> includes = List.of();

    /** Ant-style patterns over class files in which no findings are reported. Every class is still read. */
    @Parameter(property = "closureguard.excludes")
    private List<@Nullable String> excludes = List.of();

    /**
     * A severity for each rule that should not keep its own: <code>error</code>, <code>warning</code>, <code>note</code>
     * or <code>off</code>, as in <code>&lt;lost-update&gt;warning&lt;/lost-update&gt;</code>.
     */
    @Parameter
    private Map<String, @Nullable String> severities = Map.of();

    /**
     * Findings that are meant to be. Each <code>allowedCapture</code> has at least one of <code>in</code> (a class, or
     * <code>Class#method</code>), <code>type</code> (a type on the capture path) and <code>rule</code>, and may have a
     * <code>reason</code>. It hides the findings that match all that it gives.
     */
    @Parameter
    private @Nullable PlexusConfiguration allowedCaptures;

    /**
     * The file of accepted findings for main classes. By default <code>closureguard-baseline.json</code> beside the
     * POM, which need not exist.
     */
    @Parameter(property = "closureguard.baseline")
    private @Nullable File baseline;

    /**
     * The file of accepted findings for test classes. By default <code>closureguard-test-baseline.json</code> beside
     * the POM, which need not exist.
     */
    @Parameter(property = "closureguard.testBaseline")
    private @Nullable File testBaseline;

    /** Model files that describe further engines, in-house APIs and types. They are read after the shipped ones. */
    @Parameter(property = "closureguard.models")
    private List<@Nullable File> models = List.of();

    /** Further folders in which to look for source files, beside Maven's and the usual Scala and Kotlin ones. */
    @Parameter
    private List<@Nullable File> sourceRoots = List.of();

    /** The folder for reports. */
    @Parameter(defaultValue = "${project.build.directory}/closureguard")
    private File outputDirectory;

    /**
     * The JDK whose classes the code runs against, as requirements on a toolchain, such as
     * <code>&lt;version&gt;11&lt;/version&gt;</code>. By default the build's toolchain, or else the JDK that runs Maven.
     */
    @Parameter
    private Map<String, @Nullable String> jdkToolchain = Map.of();

    /**
     * The Java version that picks the entries of multi-release jars. By default <code>maven.compiler.release</code>,
     * then <code>maven.compiler.target</code>, then the version that runs Maven.
     */
    @Parameter(property = "closureguard.release", defaultValue = "${maven.compiler.release}")
    private @Nullable String release;

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    private MavenProject project;

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private MavenSession session;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    private MojoExecution execution;

    @Inject
    private ToolchainManager toolchains;

    /** Runs the goal on a module that has classes. */
    abstract void run(Request.Builder request) throws MojoExecutionException, MojoFailureException;

    ClassSet classSet() {
        return ClassSet.MAIN;
    }

    boolean isSkipped() {
        return skip || isInTheWayOfATypedGoal();
    }

    /**
     * Maven 4 counts {@code process-classes} as part of {@code compile}. A bound check would then stop {@code mvn
     * compile closureguard:baseline} before that goal, just when it is needed.
     */
    private boolean isInTheWayOfATypedGoal() {
        List<String> otherTasks = new ArrayList<>(session.getGoals());
        boolean typed = otherTasks.removeIf(task -> task.matches("(.+:)?closureguard(-maven-plugin)?:.+"));
        return typed
                && execution.getSource() == MojoExecution.Source.LIFECYCLE
                && List.of("clean", classSet().compilePhase()).containsAll(otherTasks);
    }

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        try {
            if (isSkipped()) {
                getLog().info("closureguard: skipped");
            } else if (Files.exists(classes())) {
                run(request());
            } else if (readsJar() && !"pom".equals(project.getPackaging())) {
                throw new InvalidInputException(
                        classes()
                                + " does not exist. With <jar>, the goal must run after the jar is made: bind it to the phase verify");
            } else if (isCalledBeforeCompiling()) {
                throw new InvalidInputException(classes() + " does not exist. Compile first: mvn "
                        + classSet().compilePhase() + " closureguard:" + execution.getGoal());
            } else {
                getLog().info("closureguard: no classes to check");
            }
        } catch (InvalidInputException e) {
            throw new MojoFailureException(e.getMessage());
        }
    }

    private boolean isCalledBeforeCompiling() {
        return execution.getSource() == MojoExecution.Source.CLI
                && !"pom".equals(project.getPackaging())
                && !project.hasLifecyclePhase(classSet().compilePhase())
                && !sourceFiles().isEmpty();
    }

    private Request.Builder request() {
        Path baselineFile = baselineFile();
        return Request.builder()
                .inputs(List.of(classes()))
                .requireClasses(false)
                .classpath(classSet().classpath(project))
                .sourceRoots(allSourceRoots())
                .javaHome(TargetJava.home(toolchains, session, withBlanks(jdkToolchain)))
                .release(TargetJava.release(release, project.getProperties()))
                .models(paths(models))
                .checkAll(checkAll)
                .maxUnreadBytes(maxUnreadBytes)
                .sparkSerializer(SparkSerializer.named(sparkSerializer))
                .includes(given(includes))
                .excludes(given(excludes))
                .severities(withBlanks(severities))
                .allowances(AllowedCaptures.read(allowedCaptures, project, classSet()))
                .baseline(configuredBaseline() != null || Files.exists(baselineFile) ? baselineFile : null);
    }

    final Path classes() {
        return readsJar() ? Objects.requireNonNull(jar).toPath() : classSet().classes(project);
    }

    private boolean readsJar() {
        return jar != null && classSet() == ClassSet.MAIN;
    }

    final Path baselineFile() {
        File configured = configuredBaseline();
        return configured != null
                ? configured.toPath()
                : project.getBasedir().toPath().resolve(classSet().baselineName());
    }

    private @Nullable File configuredBaseline() {
        return classSet() == ClassSet.MAIN ? baseline : testBaseline;
    }

    final Path outputFile(String name) {
        return outputDirectory.toPath().resolve(name);
    }

    final File pom() {
        return project.getFile();
    }

    final List<Path> sourceFiles() {
        return ClassSet.filesUnder(allSourceRoots());
    }

    private List<Path> allSourceRoots() {
        List<Path> roots = classSet().sourceRoots(project);
        roots.addAll(paths(sourceRoots));
        return roots;
    }

    final Reactor reactor() {
        return Reactor.of(session);
    }

    /** Logs the lines as one block, so that those of modules built in parallel do not mingle. */
    final void log(List<LogLine> lines) {
        synchronized (AnalysisMojo.class) {
            for (LogLine line : lines) {
                switch (line.level()) {
                    case ERROR -> getLog().error(line.text());
                    case WARNING -> getLog().warn(line.text());
                    case INFO -> getLog().info(line.text());
                }
            }
        }
    }

    /** Fails the build unless the outcome is a pass. */
    static void enforce(Result result) throws MojoExecutionException, MojoFailureException {
        if (result.outcome() == Outcome.INTERNAL_FAILURE) {
            throw new MojoExecutionException(ClosureGuard.failure(result));
        }
        if (result.outcome() != Outcome.PASSED) {
            throw new MojoFailureException(ClosureGuard.failure(result));
        }
    }

    private static List<Path> paths(List<@Nullable File> files) {
        List<Path> paths = new ArrayList<>();
        for (File file : given(files)) {
            paths.add(file.toPath());
        }
        return paths;
    }

    /** Maven gives null for an empty element, as when it holds a property that is blank. */
    private static <T> List<T> given(List<@Nullable T> elements) {
        List<T> given = new ArrayList<>();
        for (T element : elements) {
            if (element != null) {
                given.add(element);
            }
        }
        return given;
    }

    private static Map<String, String> withBlanks(Map<String, @Nullable String> elements) {
        Map<String, String> texts = new HashMap<>();
        for (Map.Entry<String, @Nullable String> element : elements.entrySet()) {
            texts.put(element.getKey(), Objects.requireNonNullElse(element.getValue(), ""));
        }
        return texts;
    }
}
