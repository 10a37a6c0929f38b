package io.github.closureguard.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.closureguard.api.Location;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import java.io.File;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** Names a module's files as code hosts want them: relative to the repository, with forward slashes. */
final class RepositoryPaths {
    private final Result result;
    private final Map<Path, Path> relative = new HashMap<>();

    RepositoryPaths(Result result) {
        this.result = result;
    }

    String path(Location location) {
        Optional<Path> found = result.sources().find(location);
        return found.isEmpty() ? location.sourcePath() : slashed(inRepository(found.get()));
    }

    String uri(Location location) {
        Optional<Path> found = result.sources().find(location);
        return found.isPresent() && inRepository(found.get()).isAbsolute()
                ? found.get().toUri().toASCIIString()
                : escaped(path(location));
    }

    /** Stands for the whole module: its first source folder, or else its first input. */
    String module() {
        Request request = result.request();
        Path folder = request.sourceRoots().stream()
                .filter(Files::isDirectory)
                .findFirst()
                .orElse(request.inputs().getFirst());
        String path = slashed(inRepository(folder.toAbsolutePath().normalize()));
        return path.isEmpty() ? "." : path;
    }

    /** A file outside the repository stays absolute. */
    private Path inRepository(Path file) {
        Path known = relative.get(file);
        if (known == null) {
            Path root = repositoryOf(file);
            known = file.startsWith(root) ? root.relativize(file) : file;
            relative.put(file, known);
        }
        return known;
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

    private static String slashed(Path path) {
        return path.toString().replace(File.separatorChar, '/');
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
