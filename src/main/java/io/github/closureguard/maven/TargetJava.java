package io.github.closureguard.maven;

import io.github.closureguard.maven.link.GoalFailure;
import io.github.closureguard.maven.link.Goals;
import java.io.File;
import java.nio.file.Paths;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.jspecify.annotations.Nullable;

/** The Java that a module is built for, chosen as the compiler plugin chooses it. */
final class TargetJava {
    private TargetJava() {}

    /** The home of the toolchain's JDK, or else of the one that runs Maven; null if the analysis runs on that too. */
    static @Nullable File home(
            ToolchainManager toolchains, MavenSession session, Map<String, String> requirements, boolean forked) {
        Toolchain toolchain;
        if (requirements.isEmpty()) {
            toolchain = toolchains.getToolchainFromBuildContext("jdk", session);
        } else {
            List<Toolchain> matching = toolchains.getToolchains(session, "jdk", requirements);
            if (matching.isEmpty()) {
                throw new GoalFailure("No JDK in toolchains.xml matches <jdkToolchain> " + requirements);
            }
            toolchain = matching.get(0);
        }
        if (toolchain == null) {
            return forked ? new File(System.getProperty("java.home")) : null;
        }
        return Paths.get(executable(toolchain)).resolve("../..").normalize().toFile();
    }

    static String executable(Toolchain toolchain) {
        String java = toolchain.findTool("java");
        if (java == null) {
            throw new GoalFailure("The toolchain " + toolchain + " has no bin/java");
        }
        return java;
    }

    /** The configured release, or else the compiler's, or else that of the JDK that runs Maven. */
    static int release(@Nullable String configured, Properties project) {
        String number = (configured != null ? configured : project.getProperty("maven.compiler.target", "")).trim();
        if (number.isEmpty()) {
            return Goals.runningJava();
        }
        try {
            return Integer.parseInt(number.startsWith("1.") ? number.substring(2) : number);
        } catch (NumberFormatException e) {
            throw new GoalFailure("<release> must be a Java version such as 25, but is " + number);
        }
    }
}
