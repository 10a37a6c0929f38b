package io.github.closureguard.maven;

import static org.mockito.Mockito.when;

import io.github.closureguard.testing.Sources;
import io.github.closureguard.testing.Toolchain;
import java.nio.file.Path;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.api.di.Provides;
import org.apache.maven.execution.MavenSession;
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

    private final StringBuilder logged = new StringBuilder();

    @TempDir
    Path basedir;

    @Inject
    MavenSession session;

    @BeforeEach
    void startTheBuild() {
        when(session.getRepositorySession()).thenReturn(new DefaultRepositorySystemSession(_ -> false));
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
