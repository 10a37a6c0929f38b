package io.github.closureguard.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.closureguard.api.Location;
import io.github.closureguard.api.SourceFiles;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks for a source file in its package's folder, and then by name and package clause anywhere under the roots. */
public final class SourceRoots implements SourceFiles {
    private final List<Path> roots = new ArrayList<>();
    private final Map<String, Optional<Path>> found = new HashMap<>();
    private @Nullable Map<String, Set<Path>> filesByName;

    public SourceRoots(List<Path> roots) {
        for (Path root : roots) {
            this.roots.add(root.toAbsolutePath().normalize());
        }
    }

    @Override
    public synchronized Optional<Path> find(Location location) {
        if (roots.isEmpty()) {
            return Optional.empty();
        }
        String key = location.sourcePath() + ' ' + location.className();
        Optional<Path> file = found.get(key);
        if (file == null) {
            file = inPackageFolder(location.sourcePath());
            if (file.isEmpty()) {
                file = elsewhere(location);
            }
            found.put(key, file);
        }
        return file;
    }

    @Override
    public synchronized boolean isGone(Location location) {
        String path = location.sourcePath();
        String extension = path.substring(Math.max(0, path.lastIndexOf('.')));
        return find(location).isEmpty() && filesByName().keySet().stream().anyMatch(name -> name.endsWith(extension));
    }

    private Optional<Path> inPackageFolder(String sourcePath) {
        try {
            for (Path root : roots) {
                Path file = root.resolve(sourcePath).normalize();
                // The name comes from a class file, and may point anywhere.
                if (file.startsWith(root) && Files.isRegularFile(file)) {
                    return Optional.of(file);
                }
            }
            return Optional.empty();
        } catch (InvalidPathException noFileHasSuchAName) {
            return Optional.empty();
        }
    }

    /** Scala and Kotlin let a file lie in any folder. Of several in one package, the one that declares the class wins. */
    private Optional<Path> elsewhere(Location location) {
        String path = location.sourcePath();
        int slash = path.lastIndexOf('/');
        String simpleName = location.className().substring(location.className().lastIndexOf('.') + 1);
        Pattern declaration = Pattern.compile(
                "\\b(?:class|object|trait|interface|enum|record)\\s+" + Pattern.quote(simpleName) + "\\b");
        Optional<Path> first = Optional.empty();
        for (Path file : filesByName().getOrDefault(path.substring(slash + 1), Set.of())) {
            String text;
            try {
                text = new String(Files.readAllBytes(file), UTF_8);
            } catch (IOException unreadableCountsAsAbsent) {
                continue;
            }
            if (declaresPackage(text, path.substring(0, slash + 1))) {
                if (declaration.matcher(text).find()) {
                    return Optional.of(file);
                }
                first = first.isPresent() ? first : Optional.of(file);
            }
        }
        return first;
    }

    /** Scala's clauses add up, and a file may go on to open other packages, so those that do not fit are passed over. */
    private static boolean declaresPackage(String text, String folders) {
        Matcher clause = Pattern.compile("(?m)(?:^\\uFEFF?|[{;])[ \\t]*package\\s+(?!object\\b)([^\\s;{:/]+)")
                .matcher(text);
        String declared = "";
        boolean any = false;
        while (clause.find()) {
            any = true;
            String longer = declared + clause.group(1).replace("`", "").replace('.', '/') + '/';
            if (folders.startsWith(longer)) {
                declared = longer;
            }
        }
        if (folders.isEmpty()) {
            return !any;
        }
        String rest = folders.substring(declared.length());
        return rest.isEmpty() || text.contains("package object " + rest.substring(0, rest.length() - 1));
    }

    private Map<String, Set<Path>> filesByName() {
        if (filesByName == null) {
            Index index = new Index();
            for (Path root : roots) {
                index.add(root);
            }
            filesByName = index.files;
        }
        return filesByName;
    }

    private static final class Index extends SimpleFileVisitor<Path> {
        final Map<String, Set<Path>> files = new HashMap<>();

        void add(Path root) {
            try {
                Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, this);
            } catch (IOException ignored) {
                // Findings in what was not listed are shown by their package's path.
            }
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()) {
                files.computeIfAbsent(file.getFileName().toString(), _ -> new TreeSet<>())
                        .add(file);
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) {
            return FileVisitResult.CONTINUE;
        }
    }
}
