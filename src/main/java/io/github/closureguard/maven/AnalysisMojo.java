package io.github.closureguard.maven;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptyMap;

import io.github.closureguard.maven.link.GoalFailure;
import io.github.closureguard.maven.link.Goals;
import io.github.closureguard.maven.link.Host;
import io.github.closureguard.maven.link.Settings;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.configuration.PlexusConfiguration;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;
import org.sonatype.plexus.build.incremental.BuildContext;

/** The parameters that all goals share, and the settings that they make for a module. */
public abstract class AnalysisMojo extends GoalMojo {
    /** Skips the goal. */
    @Parameter(property = "closureguard.skip", defaultValue = "false")
    private boolean skip;

    /** Treats every serializable closure as shipped, whether or not it is seen to reach an engine. */
    @Parameter(property = "closureguard.checkAll", defaultValue = "false")
    private boolean checkAll;

    /**
     * The bytes from which the unread fields of a captured instance are an error; by default 64 KiB. With 0, every unread
     * field is one.
     */
    @Parameter(property = "closureguard.maxUnreadBytes")
    private @Nullable Long maxUnreadBytes;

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
    private List<@Nullable String> includes = emptyList();

    /** Ant-style patterns over class files in which no findings are reported. Every class is still read. */
    @Parameter(property = "closureguard.excludes")
    private List<@Nullable String> excludes = emptyList();

    /**
     * A severity for each rule that should not keep its own: <code>error</code>, <code>warning</code>, <code>note</code>
     * or <code>off</code>, as in <code>&lt;lost-update&gt;warning&lt;/lost-update&gt;</code>.
     */
    @Parameter
    private Map<String, @Nullable String> severities = emptyMap();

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
    private List<@Nullable File> models = emptyList();

    /** Further folders in which to look for source files, beside Maven's and the usual Scala and Kotlin ones. */
    @Parameter
    private List<@Nullable File> sourceRoots = emptyList();

    /** The encoding in which source files are edited, and compared for a diff. Without one, UTF-8. */
    @Parameter(property = "closureguard.encoding", defaultValue = "${project.build.sourceEncoding}")
    private @Nullable String encoding;

    /** The folder for reports. */
    @Parameter(defaultValue = "${project.build.directory}/closureguard")
    private File outputDirectory;

    /**
     * The JDK whose classes the code runs against, as requirements on a toolchain, such as
     * <code>&lt;version&gt;11&lt;/version&gt;</code>. By default the build's toolchain, or else the JDK that runs Maven.
     */
    @Parameter
    private Map<String, @Nullable String> jdkToolchain = emptyMap();

    /**
     * The Java version that picks the entries of multi-release jars. By default <code>maven.compiler.release</code>,
     * then <code>maven.compiler.target</code>, then the version that runs Maven.
     */
    @Parameter(property = "closureguard.release", defaultValue = "${maven.compiler.release}")
    private @Nullable String release;

    /**
     * The <code>java</code> executable of a JDK 25 or later, for the analysis, if Maven runs on an older one. By default
     * that of a toolchain.
     */
    @Parameter(property = "closureguard.jvm")
    private @Nullable String jvm;

    /** Options for that JVM, such as <code>-Xmx2g</code>. */
    @Parameter(property = "closureguard.jvmArgs")
    private List<@Nullable String> jvmArgs = emptyList();

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    private MavenProject project;

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private MavenSession session;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    private MojoExecution execution;

    @Inject
    private ToolchainManager toolchains;

    @Inject
    private RepositorySystem repositories;

    @Inject
    private BuildContext buildContext;

    /** Runs the goal on a module that has classes. */
    abstract void run(Settings settings);

    ClassSet classSet() {
        return ClassSet.MAIN;
    }

    boolean isSkipped() {
        if (skip) {
            return true;
        }
        TypedTasks typed = new TypedTasks(session.getGoals());
        return execution.getSource() == MojoExecution.Source.LIFECYCLE
                && (typed.onlyCompileForAGoal(classSet()) || (typed.endInAVerdict() && isTheMainCheck()));
    }

    private boolean isTheMainCheck() {
        return CheckExecutions.GOAL.equals(execution.getGoal())
                && new CheckExecutions(project, execution).mainId().equals(execution.getExecutionId());
    }

    @Override
    void run() {
        if (isSkipped()) {
            getLog().info(Goals.LOG_PREFIX + Goals.SKIPPED);
        } else if (hasClasses(execution.getGoal())) {
            run(settings());
        } else {
            getLog().info(Goals.LOG_PREFIX + Goals.NO_CLASSES);
        }
    }

    /** Fails where the classes are missing by mistake, and then tells how to call the goal of this name. */
    final boolean hasClasses(String goal) {
        // Resources alone make the folder, too.
        boolean notCompiled = isCalledBeforeCompiling() && !ClassSet.holdsClasses(classes());
        if (classes().exists() && (readsJar() || !notCompiled)) {
            return true;
        }
        if (readsJar() && !"pom".equals(project.getPackaging())) {
            throw new GoalFailure(
                    classes()
                            + " does not exist. With <jar>, the goal must run after the jar is made: bind it to the phase verify");
        }
        if (notCompiled) {
            throw new GoalFailure("There are no classes in " + classes() + ". Compile first: mvn "
                    + classSet().compilePhase() + " closureguard:" + goal);
        }
        return false;
    }

    private boolean isCalledBeforeCompiling() {
        return execution.getSource() == MojoExecution.Source.CLI
                && !"pom".equals(project.getPackaging())
                && !project.hasLifecyclePhase(classSet().compilePhase())
                && !sourceFiles().isEmpty();
    }

    Settings settings() {
        Settings settings = new Settings(classes());
        settings.classpath.addAll(classSet().classpath(project));
        settings.sourceRoots.addAll(allSourceRoots());
        settings.javaHome = TargetJava.home(
                toolchains, session, withBlanks(jdkToolchain), reactor().forks());
        settings.release = TargetJava.release(release, project.getProperties());
        settings.encoding = encoding;
        settings.models.addAll(given(models));
        settings.checkAll = checkAll;
        settings.maxUnreadBytes = maxUnreadBytes;
        settings.sparkSerializer = sparkSerializer;
        settings.includes.addAll(given(includes));
        settings.excludes.addAll(given(excludes));
        settings.severities.putAll(withBlanks(severities));
        settings.allowedCaptures.addAll(AllowedCaptures.read(allowedCaptures, project, classSet()));
        settings.baseline = configuredBaseline() != null || baselineFile().exists() ? baselineFile() : null;
        return settings;
    }

    private File classes() {
        return readsJar() ? Objects.requireNonNull(jar) : classSet().classes(project);
    }

    private boolean readsJar() {
        return jar != null && classSet() == ClassSet.MAIN;
    }

    final File baselineFile() {
        File configured = configuredBaseline();
        return configured != null
                ? configured
                : new File(project.getBasedir(), classSet().baselineName());
    }

    private @Nullable File configuredBaseline() {
        return classSet() == ClassSet.MAIN ? baseline : testBaseline;
    }

    final File outputDirectory() {
        return outputDirectory;
    }

    final File outputFile(String name) {
        return new File(outputDirectory, name);
    }

    private List<File> sourceFiles() {
        return ClassSet.filesUnder(allSourceRoots());
    }

    private List<File> allSourceRoots() {
        List<File> roots = classSet().sourceRoots(project);
        roots.addAll(given(sourceRoots));
        return roots;
    }

    /** Takes all of a module's files, not just the changed ones: a finding's fix is often in another file. */
    final void clearMarkers() {
        buildContext.removeMessages(project.getFile());
        sourceFiles().forEach(buildContext::removeMessages);
    }

    final MojoExecution execution() {
        return execution;
    }

    final Reactor reactor() {
        return Reactor.of(session);
    }

    /** The goals that the modules of this build share. */
    final Goals goals() {
        return reactor().goals(jvm());
    }

    final AnalysisJvm jvm() {
        return reactor().forks()
                ? AnalysisJvm.forked(jvm, given(jvmArgs), toolchains, session, execution)
                : AnalysisJvm.MAVENS_OWN;
    }

    final Host host() {
        return new MavenHost(getLog(), buildContext, project, new Parsers(repositories, session, project, execution));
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
            texts.put(element.getKey(), Objects.toString(element.getValue(), ""));
        }
        return texts;
    }
}
