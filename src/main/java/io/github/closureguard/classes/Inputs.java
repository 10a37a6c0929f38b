package io.github.closureguard.classes;

import io.github.closureguard.api.Problem;
import java.io.Closeable;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The class files to check, and the jars that a fat jar brings along as its class path. */
final class Inputs implements Closeable {
    static final String VERSIONS = "META-INF/versions/";
    private static final long MAX_NESTED_JAR_BYTES = 1L << 30;

    final List<ClassFile> files = new ArrayList<>();
    final List<ClassSource> nestedJars = new ArrayList<>();
    private final Deque<Closeable> resources = new ArrayDeque<>();
    private final int release;
    private final Problems problems;

    Inputs(List<Path> paths, int release, Problems problems) {
        this.release = release;
        this.problems = problems;
        Map<Path, List<String>> otherFiles = new HashMap<>();
        for (Path path : paths) {
            try {
                otherFiles.put(path, add(path));
            } catch (IOException e) {
                problems.unreadable(true, path.toString(), e);
            }
        }
        if (files.isEmpty()) {
            otherFiles.forEach((path, names) ->
                    problems.add(Problem.Kind.NO_CLASSES, path.toString(), Mistakes.emptyInput(path, names)));
        }
    }

    /** Returns the names of the files in it that are not checked. */
    private List<String> add(Path path) throws IOException {
        Map<String, ClassFile> byPath = new TreeMap<>();
        List<String> others = new ArrayList<>();
        if (Files.isDirectory(path)) {
            listFolder(path, byPath, others);
        } else if (!Files.isRegularFile(path)) {
            throw new IOException("there is no such file or folder");
        } else if (path.toString().endsWith(ClassFile.SUFFIX)) {
            files.add(ClassFile.of(path, Files.size(path)));
        } else if (Mistakes.isSource(path)) {
            throw new IOException(Mistakes.emptyInput(path, List.of(path.toString())));
        } else {
            listJar(path, byPath, others);
        }
        // Of two files for one class the first is used, so the newest version that applies goes first.
        Map<Integer, List<ClassFile>> byVersion = new TreeMap<>(Collections.reverseOrder());
        for (Map.Entry<String, ClassFile> file : byPath.entrySet()) {
            int version = versionOf(file.getKey());
            if (version <= release) {
                Lists.in(byVersion, version).add(file.getValue());
            } else {
                others.add(file.getKey());
            }
        }
        for (List<ClassFile> group : byVersion.values()) {
            files.addAll(group);
        }
        return others;
    }

    private static int versionOf(String path) {
        int end = path.indexOf('/', VERSIONS.length());
        if (!path.startsWith(VERSIONS) || end < 0) {
            return 0;
        }
        try {
            return Integer.parseInt(path, VERSIONS.length(), end, 10);
        } catch (NumberFormatException _) {
            return Integer.MAX_VALUE;
        }
    }

    /** macOS leaves a {@code ._Name.class} beside each file that it archives. */
    private static boolean isClass(String path) {
        int name = path.lastIndexOf('/') + 1;
        return path.endsWith(ClassFile.SUFFIX)
                && !path.startsWith("module-info.", name)
                && !path.startsWith("._", name);
    }

    private void listFolder(Path folder, Map<String, ClassFile> byPath, List<String> others) throws IOException {
        int prefix = folder.resolve("x").toString().length() - 1;
        Set<Object> seen = new HashSet<>();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                boolean again = attributes.fileKey() != null && !seen.add(attributes.fileKey());
                return again ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                String path = file.toString().substring(prefix).replace(File.separatorChar, '/');
                if (isClass(path) && attributes.isRegularFile()) {
                    byPath.put(path, ClassFile.of(file, attributes.size()));
                } else if (isClass(path)) {
                    problems.add(Problem.Kind.UNREADABLE_INPUT, file.toString(), "it does not lead to a regular file");
                } else {
                    others.add(path);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                if (!(failure instanceof FileSystemLoopException)) {
                    problems.add(Problem.Kind.UNREADABLE_INPUT, file.toString(), "it cannot be read (" + failure + ")");
                }
                return FileVisitResult.CONTINUE;
            }
        });
    }

    private void listJar(Path path, Map<String, ClassFile> byPath, List<String> others) throws IOException {
        try {
            ZipFile jar = new ZipFile(path.toFile());
            resources.push(jar);
            for (ZipEntry entry : Collections.list(jar.entries())) {
                String name = entry.getName();
                if (isClass(name)) {
                    byPath.putIfAbsent(name, ClassFile.of(jar, path.toString(), entry));
                } else if (name.endsWith(".jar") && (name.contains("-INF/lib") || name.startsWith("lib/"))) {
                    unpack(jar, entry, path + "!/" + name);
                } else {
                    others.add(name);
                }
            }
        } catch (ZipException | IllegalArgumentException e) {
            throw new IOException("it is not a readable jar (" + e.getMessage() + ")", e);
        }
    }

    /** A zip file needs random access, which a compressed entry does not give. */
    private void unpack(ZipFile jar, ZipEntry entry, String origin) throws IOException {
        TemporaryFile temporary = new TemporaryFile();
        resources.push(temporary);
        Path copy = temporary.create(() -> Files.createTempFile("closureguard", ".jar"));
        try (InputStream in = jar.getInputStream(entry);
                OutputStream out = Files.newOutputStream(copy, StandardOpenOption.WRITE)) {
            byte[] buffer = new byte[1 << 16];
            long total = 0;
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                total += count;
                if (Math.max(total, entry.getSize()) > MAX_NESTED_JAR_BYTES) {
                    throw new ZipException("the nested jar is larger than the limit of 1 GiB");
                }
                out.write(buffer, 0, count);
            }
            Jar nested = new Jar(copy.toFile(), origin, release);
            resources.push(nested);
            nestedJars.add(nested);
        } catch (ZipException | EOFException damage) {
            problems.unreadable(false, origin, damage);
        } catch (IOException e) {
            problems.add(Problem.Kind.UNREADABLE_INPUT, origin, "it cannot be unpacked: " + e.getMessage());
        }
    }

    @Override
    public void close() throws IOException {
        for (Closeable resource : resources) {
            resource.close();
        }
    }
}
