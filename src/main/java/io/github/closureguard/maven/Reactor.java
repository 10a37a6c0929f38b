package io.github.closureguard.maven;

import io.github.closureguard.maven.link.GoalFailure;
import io.github.closureguard.maven.link.Goals;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.execution.MavenSession;

/**
 * What the modules of one build share. Maven tells a plugin nothing when a build ends, so the open jars are let go
 * with the session that holds this.
 */
final class Reactor {
    private final boolean forks;
    private final Map<List<String>, Goals> goalsByCommand = new ConcurrentHashMap<>();
    private final Map<Path, File> classesByBaseline = new ConcurrentHashMap<>();

    Reactor(int mavensJava) {
        forks = mavensJava < Goals.REQUIRED_JAVA;
    }

    static Reactor of(MavenSession session) {
        // With the class as the key, modules that load other versions of the plugin get an instance of their own.
        return (Reactor) session.getRepositorySession()
                .getData()
                .computeIfAbsent(Reactor.class, () -> new Reactor(Goals.runningJava()));
    }

    /** Whether Maven's own JVM is too old for the analysis. */
    boolean forks() {
        return forks;
    }

    Goals goals(AnalysisJvm jvm) {
        return goalsByCommand.computeIfAbsent(jvm.command(), command -> jvm.open());
    }

    /** Refuses a baseline file that this build has written for other classes, whose entries would be lost. */
    void claimBaseline(File file, File classes) {
        File earlier =
                classesByBaseline.putIfAbsent(file.toPath().toAbsolutePath().normalize(), classes);
        if (earlier != null && !earlier.equals(classes)) {
            throw new GoalFailure(file + " is already the baseline of " + earlier
                    + ". Give each module its own file, as with <baseline>closureguard-baseline.json</baseline>");
        }
    }
}
