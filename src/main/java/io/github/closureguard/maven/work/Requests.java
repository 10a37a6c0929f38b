package io.github.closureguard.maven.work;

import io.github.closureguard.api.Allowance;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.SparkSerializer;
import io.github.closureguard.maven.link.Settings;
import java.io.File;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one place where the settings of a goal become a request. */
final class Requests {
    private Requests() {}

    static Request.Builder of(Settings settings) {
        Request.Builder request = Request.builder()
                .inputs(List.of(settings.classes.toPath()))
                .requireClasses(false)
                .classpath(paths(settings.classpath))
                .sourceRoots(paths(settings.sourceRoots))
                .repositoryRoot(path(settings.repositoryRoot))
                .javaHome(path(settings.javaHome))
                .release(settings.release)
                .models(paths(settings.models))
                .checkAll(settings.checkAll)
                .sparkSerializer(SparkSerializer.named(settings.sparkSerializer))
                .includes(settings.includes)
                .excludes(settings.excludes)
                .severities(settings.severities)
                .allowances(allowances(settings.allowedCaptures))
                .baseline(path(settings.baseline))
                .failOnError(settings.failOnError)
                .failOnWarning(settings.failOnWarning)
                .failOnStaleBaseline(settings.failOnStaleBaseline)
                .failOnMissingClass(settings.failOnMissingClass);
        if (settings.maxUnreadBytes != null) {
            request.maxUnreadBytes(settings.maxUnreadBytes);
        }
        if (settings.encoding != null && !settings.encoding.isBlank()) {
            request.sourceEncoding(charset(settings.encoding.strip()));
        }
        return request;
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException("<encoding> must be a name such as ISO-8859-1, but is " + name, e);
        }
    }

    private static List<Allowance> allowances(List<Settings.AllowedCapture> entries) {
        List<Allowance> allowances = new ArrayList<>();
        for (Settings.AllowedCapture entry : entries) {
            Map<String, String> parts = entry.parts;
            allowances.add(new Allowance(
                    parts.get("in"), parts.get("type"), parts.get("rule"), parts.get("reason"), entry.inherited));
        }
        return allowances;
    }

    private static List<Path> paths(List<File> files) {
        List<Path> paths = new ArrayList<>();
        for (File file : files) {
            paths.add(file.toPath());
        }
        return paths;
    }

    private static @Nullable Path path(@Nullable File file) {
        return file == null ? null : file.toPath();
    }
}
