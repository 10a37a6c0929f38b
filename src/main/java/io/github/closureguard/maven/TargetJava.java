package io.github.closureguard.maven;

import io.github.closureguard.api.InvalidInputException;
import java.nio.file.Path;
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

    /** The home of the toolchain's JDK, or null for the JDK that runs Maven. */
    static @Nullable Path home(ToolchainManager toolchains, MavenSession session, Map<String, String> requirements) {
        Toolchain toolchain;
        if (requirements.isEmpty()) {
            toolchain = toolchains.getToolchainFromBuildContext("jdk", session);
        } else {
            List<Toolchain> matching = toolchains.getToolchains(session, "jdk", requirements);
            if (matching.isEmpty()) {
                throw new InvalidInputException("No JDK in toolchains.xml matches <jdkToolchain> " + requirements);
            }
            toolchain = matching.getFirst();
        }
        if (toolchain == null) {
            return null;
        }
        String java = toolchain.findTool("java");
        if (java == null) {
            throw new InvalidInputException("The toolchain " + toolchain + " has no bin/java");
        }
        return Path.of(java).resolve("../..").normalize();
    }

    /** The configured release, or else the compiler's, or else that of the JDK that runs Maven. */
    static int release(@Nullable String configured, Properties project) {
        String version = configured != null ? configured : project.getProperty("maven.compiler.target", "");
        if (version.isBlank()) {
            return Runtime.version().feature();
        }
        String number = version.strip();
        try {
            return Integer.parseInt(number.startsWith("1.") ? number.substring(2) : number);
        } catch (NumberFormatException e) {
            throw new InvalidInputException("<release> must be a Java version such as 25, but is " + number, e);
        }
    }
}
