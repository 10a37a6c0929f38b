package io.github.closureguard.classes;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The classes of a toolchain's JDK, 9 or later, private members included. */
final class JdkImage implements ClassSource, Closeable {
    private final FileSystem image;
    private final Map<String, List<Path>> modulesByPackage = new ConcurrentHashMap<>();

    JdkImage(Path home) throws IOException {
        image = FileSystems.newFileSystem(URI.create("jrt:/"), Map.of("java.home", home.toString()));
    }

    @Override
    public @Nullable ClassFile find(String path) throws IOException {
        int slash = path.lastIndexOf('/');
        if (slash < 0) {
            return null;
        }
        for (Path module : modulesOf(path.substring(0, slash).replace('/', '.'))) {
            Path file = module.resolve(path);
            if (Files.exists(file)) {
                return ClassFile.of(file.toString(), Files.readAllBytes(file));
            }
        }
        return null;
    }

    private List<Path> modulesOf(String packageName) throws IOException {
        List<Path> modules = modulesByPackage.get(packageName);
        if (modules == null) {
            modules = new ArrayList<>();
            Path links = image.getPath("/packages", packageName);
            if (Files.isDirectory(links)) {
                try (var entries = Files.newDirectoryStream(links)) {
                    for (Path link : entries) {
                        modules.add(image.getPath("/modules", link.getFileName().toString()));
                    }
                }
            }
            modulesByPackage.put(packageName, modules);
        }
        return modules;
    }

    @Override
    public String origin() {
        return "the JDK";
    }

    @Override
    public void close() throws IOException {
        image.close();
    }
}
