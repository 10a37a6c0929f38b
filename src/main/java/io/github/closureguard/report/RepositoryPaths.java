package io.github.closureguard.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.closureguard.api.Location;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Names a module's files as code hosts want them: relative to the repository, with forward slashes. */
final class RepositoryPaths {
    /**
     * A line of a file.
     *
     * @param path absolute if the file is outside the repository; the package's path if the file was not found
     * @param uri the same, escaped
     * @param line from 1, since hosts need one even where the class has none
     * @param source the file that has the line, if both are known
     */
    record Place(
            String path, String uri, int line, @Nullable Path source) {}

    private final Result result;

    RepositoryPaths(Result result) {
        this.result = result;
    }

    Place of(Location location) {
        int line = Math.max(location.line(), 1);
        Optional<Path> found = result.sources().find(location);
        if (found.isEmpty()) {
            return new Place(location.sourcePath(), escaped(location.sourcePath()), line, null);
        }
        return place(found.get(), line, location.line() > 0 ? found.get() : null);
    }

    String nameOf(Path file) {
        return place(file, 1, null).path();
    }

    /** Stands for the whole module: its first source folder, or else its first input. */
    Place ofModule() {
        return place(moduleFolder(), 1, null);
    }

    /** The text with the repository's own path left out of the paths in it. */
    String withoutRoot(String text) {
        return text.replace(repositoryOf(moduleFolder()) + File.separator, "");
    }

    private Path moduleFolder() {
        Request request = result.request();
        return request.sourceRoots().stream()
                .filter(Files::isDirectory)
                .findFirst()
                .orElse(request.inputs().getFirst())
                .toAbsolutePath()
                .normalize();
    }

    private Place place(Path file, int line, @Nullable Path source) {
        Path inside = inRepository(file);
        String path = inside.toString().isEmpty() ? "." : inside.toString().replace(File.separatorChar, '/');
        return new Place(path, inside.isAbsolute() ? file.toUri().toASCIIString() : escaped(path), line, source);
    }

    private Path inRepository(Path file) {
        Path root = repositoryOf(file);
        // GitHub shows no alert in a file that is named through a link.
        Path realRoot = real(root);
        Path realFile = real(file);
        if (realFile.startsWith(realRoot)) {
            return realRoot.relativize(realFile);
        }
        return file.startsWith(root) ? root.relativize(file) : file;
    }

    private Path repositoryOf(Path file) {
        Path given = result.request().repositoryRoot();
        if (given != null) {
            return given.toAbsolutePath().normalize();
        }
        for (Path folder = file; folder != null; folder = folder.getParent()) {
            if (Files.exists(folder.resolve(".git"))) {
                return folder;
            }
        }
        return Path.of("").toAbsolutePath();
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException absent) {
            return path;
        }
    }

    private static String escaped(String path) {
        StringJoiner uri = new StringJoiner("/");
        for (String segment : path.split("/", -1)) {
            if (!segment.isEmpty()) {
                uri.add(URLEncoder.encode(segment, UTF_8).replace("+", "%20"));
            }
        }
        return uri.toString();
    }
}
