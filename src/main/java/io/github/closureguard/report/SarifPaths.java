package io.github.closureguard.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.closureguard.api.Location;
import io.github.closureguard.api.Result;
import java.io.File;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** The URI of a source file, as code scanning services want it: relative to the repository, and escaped. */
final class SarifPaths {
    private final Result result;
    private final Map<Path, String> uris = new HashMap<>();

    SarifPaths(Result result) {
        this.result = result;
    }

    String uri(Location location) {
        Optional<Path> found = result.sources().find(location);
        if (found.isEmpty()) {
            return escaped(location.sourcePath());
        }
        Path file = found.get();
        String uri = uris.get(file);
        if (uri == null) {
            Path root = repositoryOf(file);
            uri = file.startsWith(root)
                    ? escaped(root.relativize(file).toString().replace(File.separatorChar, '/'))
                    : file.toUri().toASCIIString();
            uris.put(file, uri);
        }
        return uri;
    }

    private Path repositoryOf(Path file) {
        Path given = result.request().repositoryRoot();
        if (given != null) {
            return given.toAbsolutePath().normalize();
        }
        for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            if (Files.exists(folder.resolve(".git"))) {
                return folder;
            }
        }
        return Path.of("").toAbsolutePath();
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
