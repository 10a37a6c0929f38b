package io.github.closureguard.classes;

import io.github.closureguard.api.InvalidInputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The jars and JDKs that are open, shared by all analyses of a build. Whoever is given a {@link Jar} closes it. */
public final class Archives implements AutoCloseable {
    private final Map<Path, Edition> jars = new HashMap<>();
    private final Map<Path, JdkImage> images = new HashMap<>();
    private @Nullable RunningJdk runningJdk;

    /** A jar as it was when its file had this stamp. */
    private record Edition(String stamp, Map<Integer, Jar> byRelease) {}

    /** The source for a class path entry; null if it is a POM. */
    synchronized @Nullable ClassSource entry(Path entry, int release) throws IOException {
        BasicFileAttributes attributes;
        try {
            attributes = Files.readAttributes(entry, BasicFileAttributes.class);
        } catch (IOException gone) {
            forget(entry);
            throw gone;
        }
        if (attributes.isDirectory()) {
            return new Folder(entry, release);
        }
        return entry.toString().endsWith(".pom") ? null : jar(entry, attributes, release);
    }

    private Jar jar(Path file, BasicFileAttributes attributes, int release) throws IOException {
        String stamp = attributes.size() + " " + attributes.lastModifiedTime().toMillis() + " " + attributes.fileKey();
        Edition edition = jars.get(file);
        if (edition == null || !edition.stamp.equals(stamp)) {
            forget(file);
            edition = new Edition(stamp, new HashMap<>());
            jars.put(file, edition);
        }
        Jar jar = edition.byRelease.get(release);
        if (jar == null) {
            jar = new Jar(file.toFile(), file.toString(), release);
            edition.byRelease.put(release, jar);
        }
        return jar.share();
    }

    /** An analysis that still reads the old jar keeps it open until it ends. */
    private void forget(Path file) throws IOException {
        Edition old = jars.remove(file);
        if (old != null) {
            closeAll(old.byRelease.values());
        }
    }

    synchronized List<ClassSource> jdk(@Nullable Path home, int release) {
        if (home == null) {
            runningJdk = runningJdk == null ? new RunningJdk() : runningJdk;
            return List.of(runningJdk);
        }
        try {
            for (String folder : List.of("jre/lib", "lib")) {
                if (Files.exists(home.resolve(folder).resolve("rt.jar"))) {
                    return java8(home.resolve(folder), release);
                }
            }
            JdkImage image = images.get(home);
            if (image == null) {
                image = new JdkImage(home);
                images.put(home, image);
            }
            return List.of(image);
        } catch (IOException e) {
            throw new InvalidInputException(home + ": it is not a JDK (" + e.getMessage() + ")", e);
        }
    }

    /** Cryptography, TLS and more lie beside {@code rt.jar}, or among the extensions. */
    private List<ClassSource> java8(Path lib, int release) throws IOException {
        Set<Path> files = new LinkedHashSet<>(List.of(lib.resolve("rt.jar")));
        files.addAll(jarsIn(lib));
        files.addAll(jarsIn(lib.resolve("ext")));
        List<ClassSource> sources = new ArrayList<>();
        for (Path file : files) {
            // Distributions link to jars of packages that need not be installed.
            if (Files.isRegularFile(file)) {
                sources.add(jar(file, Files.readAttributes(file, BasicFileAttributes.class), release));
            }
        }
        return sources;
    }

    private static Set<Path> jarsIn(Path folder) throws IOException {
        Set<Path> sorted = new TreeSet<>();
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.jar")) {
                files.forEach(sorted::add);
            }
        }
        return sorted;
    }

    @Override
    public synchronized void close() {
        try {
            for (Path file : List.copyOf(jars.keySet())) {
                forget(file);
            }
            closeAll(images.values());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            images.clear();
        }
    }

    private static void closeAll(Iterable<? extends Closeable> archives) throws IOException {
        for (Closeable archive : archives) {
            archive.close();
        }
    }
}
