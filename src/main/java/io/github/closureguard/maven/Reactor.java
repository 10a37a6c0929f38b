package io.github.closureguard.maven;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.InvalidInputException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.execution.MavenSession;
import org.eclipse.aether.SessionData;

/**
 * What the modules of one build share. Maven tells a plugin nothing when a build ends, so the open jars are let go
 * with the session that holds this.
 */
final class Reactor {
    private final ClosureGuard guard = new ClosureGuard();
    private final Map<Path, Path> classesByBaseline = new ConcurrentHashMap<>();

    private Reactor() {}

    static Reactor of(MavenSession session) {
        // With the class as the key, modules that load other versions of the plugin get an instance of their own.
        SessionData data = session.getRepositorySession().getData();
        synchronized (Reactor.class) {
            if (data.get(Reactor.class) instanceof Reactor shared) {
                return shared;
            }
            Reactor reactor = new Reactor();
            data.set(Reactor.class, reactor);
            return reactor;
        }
    }

    ClosureGuard guard() {
        return guard;
    }

    /** Refuses a baseline file that this build has written for other classes, whose entries would be lost. */
    void claimBaseline(Path file, Path classes) {
        Path earlier = classesByBaseline.putIfAbsent(file.toAbsolutePath().normalize(), classes);
        if (earlier != null && !earlier.equals(classes)) {
            throw new InvalidInputException(file + " is already the baseline of " + earlier
                    + ". Give each module its own file, as with <baseline>closureguard-baseline.json</baseline>");
        }
    }
}
