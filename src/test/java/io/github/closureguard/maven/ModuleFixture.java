package io.github.closureguard.maven;

import static org.mockito.Mockito.when;

import io.github.closureguard.testing.Sources;
import io.github.closureguard.testing.Toolchain;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.api.di.Provides;
import org.apache.maven.api.plugin.testing.MojoExtension;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DefaultArtifact;
import org.apache.maven.artifact.handler.DefaultArtifactHandler;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.plugin.logging.SystemStreamLog;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A module in a temporary folder, for the goals that the testing harness configures. */
abstract class ModuleFixture {
    /** The harness takes a POM as a constant, so a test writes its configuration between these two. */
    static final String POM =
            "<project><build><plugins><plugin><artifactId>closureguard-maven-plugin</artifactId>" + "<configuration>";

    static final String END = "</configuration></plugin></plugins></build></project>";

    static final String FAULTY = """
            package shop;

            import java.io.*;

            class Sync {
                static void push(ObjectOutputStream out) throws IOException {
                    java.net.Socket socket = new java.net.Socket();
                    out.writeObject((Runnable & Serializable) () -> socket.getPort()); // push
                }
            }
            """;
    static final String FIXED = FAULTY.replace("socket.getPort()", "System.gc()");
    static final String PUSH = "push non-serializable-capture";

    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    static final List<File> CLASS_PATH = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !entry.isEmpty())
            .map(File::new)
            .toList();

    private final StringBuilder logged = new StringBuilder();

    @TempDir
    Path basedir;

    @Inject
    MavenSession session;

    @Inject
    MojoExecution execution;

    @BeforeEach
    void startTheBuild() {
        when(session.getRepositorySession()).thenReturn(new DefaultRepositorySystemSession(_ -> false));
    }

    /** From here on the goals fork, with this test's JDK and class path. The projects in src/it use real old JDKs. */
    void runMavenOnAnOlderJava(AnalysisMojo... goals) throws IllegalAccessException {
        session.getRepositorySession().getData().set(Reactor.class, new Reactor(17));
        PluginDescriptor plugin = new PluginDescriptor();
        plugin.setArtifacts(CLASS_PATH.stream().map(ModuleFixture::artifact).toList());
        MojoDescriptor descriptor = new MojoDescriptor();
        descriptor.setPluginDescriptor(plugin);
        when(execution.getMojoDescriptor()).thenReturn(descriptor);
        for (AnalysisMojo goal : goals) {
            MojoExtension.setVariableValueToObject(goal, "jvm", JAVA);
        }
    }

    private static Artifact artifact(File jar) {
        Artifact artifact = new DefaultArtifact(
                "it", jar.getName(), "1", "runtime", "jar", null, new DefaultArtifactHandler("jar"));
        artifact.setFile(jar);
        return artifact;
    }

    @Provides
    MavenProject project() {
        MavenProject project = new MavenProject();
        project.setFile(basedir.resolve("pom.xml").toFile());
        project.getBuild().setDirectory(basedir.resolve("target").toString());
        project.getBuild().setOutputDirectory(basedir.resolve("target/classes").toString());
        project.getBuild()
                .setTestOutputDirectory(basedir.resolve("target/test-classes").toString());
        return project;
    }

    @Provides
    Log recordingLog() {
        return new SystemStreamLog() {
            @Override
            public void info(CharSequence line) {
                logged.append("[INFO] ").append(line).append('\n');
            }

            @Override
            public void warn(CharSequence line) {
                logged.append("[WARNING] ").append(line).append('\n');
            }

            @Override
            public void error(CharSequence line) {
                logged.append("[ERROR] ").append(line).append('\n');
            }
        };
    }

    void compile(String... sources) {
        compile("src/main/java", "target/classes", List.of(sources));
    }

    void compile(String sourceRoot, String classes, List<String> sources) {
        List<Path> files = Sources.write(basedir.resolve(sourceRoot), "java", sources.toArray(String[]::new));
        Toolchain.javac().compile(files, List.of(), basedir.resolve(classes));
    }

    /** What has been logged since the last call. */
    BuildLog takeLog() {
        BuildLog log = new BuildLog(logged.toString());
        logged.setLength(0);
        return log;
    }
}
