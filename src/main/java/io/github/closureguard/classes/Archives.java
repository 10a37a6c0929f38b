package io.github.closureguard.classes;

import io.github.closureguard.api.InvalidInputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The jars and JDKs that are open, shared by all analyses of a build. */
public final class Archives implements AutoCloseable {
    private final Map<String, ClassSource> open = new HashMap<>();
    private @Nullable RunningJdk runningJdk;

    /** The source for a class path entry; null if there is nothing to read classes from. */
    synchronized @Nullable ClassSource entry(Path entry, int release) {
        BasicFileAttributes attributes;
        try {
            attributes = Files.readAttributes(entry, BasicFileAttributes.class);
        } catch (IOException absent) {
            return null;
        }
        if (attributes.isDirectory()) {
            return ClassSource.folder(entry);
        }
        if (entry.toString().endsWith(".pom")) {
            return null;
        }
        String key = entry + "\n" + attributes.size() + "\n"
                + attributes.lastModifiedTime().toMillis() + "\n" + release;
        ClassSource jar = open.get(key);
        if (jar == null) {
            jar = new Jar(entry.toFile(), entry.toString(), release);
            open.put(key, jar);
        }
        return jar;
    }

    synchronized ClassSource jdk(@Nullable Path home, int release) {
        if (home == null) {
            runningJdk = runningJdk == null ? new RunningJdk() : runningJdk;
            return runningJdk;
        }
        for (String runtime : List.of("jre/lib/rt.jar", "lib/rt.jar")) {
            ClassSource java8 = entry(home.resolve(runtime), release);
            if (java8 != null) {
                return java8;
            }
        }
        String key = "jdk " + home;
        ClassSource image = open.get(key);
        if (image == null) {
            try {
                image = new JdkImage(home);
            } catch (IOException e) {
                throw new InvalidInputException(home + ": it is not a JDK (" + e.getMessage() + ")", e);
            }
            open.put(key, image);
        }
        return image;
    }

    @Override
    public synchronized void close() {
        try {
            for (ClassSource source : open.values()) {
                ((Closeable) source).close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            open.clear();
        }
    }
}
