package io.github.closureguard.maven;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonMap;

import io.github.closureguard.maven.link.Fork;
import io.github.closureguard.maven.link.GoalFailure;
import io.github.closureguard.maven.link.Goals;
import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.apache.maven.toolchain.ToolchainPrivate;
import org.codehaus.plexus.classworlds.realm.ClassRealm;
import org.jspecify.annotations.Nullable;

/** The JVM that the analysis runs in: Maven's own, or a newer one that is forked. */
final class AnalysisJvm {
    static final AnalysisJvm MAVENS_OWN = new AnalysisJvm(emptyList(), emptyList());

    /** Long enough for most modules to compile, so that the next finds the JVM warm and its jars open. */
    private static final Duration IDLE_LIMIT = Duration.ofMinutes(2);

    private final List<String> command;
    private final List<File> pluginJars;

    private AnalysisJvm(List<String> command, List<File> pluginJars) {
        this.command = command;
        this.pluginJars = pluginJars;
    }

    /** The configured executable, or else that of a toolchain which is new enough. */
    static AnalysisJvm forked(
            @Nullable String java,
            List<String> options,
            ToolchainManager toolchains,
            MavenSession session,
            MojoExecution execution) {
        List<String> command = new ArrayList<>();
        command.add(
                java != null && !java.trim().isEmpty() ? executable(java.trim()) : fromToolchain(toolchains, session));
        for (String option : options) {
            // As in Surefire's argLine, one text may hold several.
            command.addAll(Arrays.asList(option.split("\\s+(?=-)")));
        }
        List<File> jars = new ArrayList<>();
        for (Artifact artifact :
                execution.getMojoDescriptor().getPluginDescriptor().getArtifacts()) {
            jars.add(artifact.getFile());
        }
        return new AnalysisJvm(command, jars);
    }

    /** A JDK's folder stands for the {@code java} in it. */
    private static String executable(String given) {
        return new File(given).isDirectory() ? new File(new File(given, "bin"), "java").getPath() : given;
    }

    private static String fromToolchain(ToolchainManager toolchains, MavenSession session) {
        Map<String, String> newEnough = singletonMap("version", "[" + Goals.REQUIRED_JAVA + ",)");
        // The toolchains plugin can discover a JDK that no file lists.
        Toolchain selected = toolchains.getToolchainFromBuildContext("jdk", session);
        if (selected instanceof ToolchainPrivate && ((ToolchainPrivate) selected).matchesRequirements(newEnough)) {
            return TargetJava.executable(selected);
        }
        List<Toolchain> listed = toolchains.getToolchains(session, "jdk", newEnough);
        if (listed.isEmpty()) {
            throw new GoalFailure("Maven runs on Java " + Goals.runningJava() + ", and closureguard needs a JDK "
                    + Goals.REQUIRED_JAVA + " or later beside it: set -Dclosureguard.jvm to its java executable,"
                    + " or list it in toolchains.xml");
        }
        return TargetJava.executable(listed.get(0));
    }

    /** What tells this JVM from others. */
    List<String> command() {
        return command;
    }

    Goals open() {
        return command.isEmpty()
                ? Goals.inThisJvm(jar -> ((ClassRealm) Goals.class.getClassLoader()).addURL(jar))
                : Fork.goals(command, pluginJars, IDLE_LIMIT);
    }
}
