package io.github.closureguard.inputs;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;

/** Files in memory, on their way from a compiler to a folder or a jar. */
final class Entries {
    private final Map<String, byte[]> files = new TreeMap<>();

    static Entries of(Path folder) throws IOException {
        Entries entries = new Entries();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                entries.with(
                        folder.relativize(file).toString().replace(File.separatorChar, '/'), Files.readAllBytes(file));
            }
        }
        return entries;
    }

    Entries with(String name, byte[] content) {
        files.put(name, content);
        return this;
    }

    Entries with(String prefix, Entries others) {
        others.files.forEach((name, content) -> with(prefix + name, content));
        return this;
    }

    Entries startingWith(String prefix) {
        Entries chosen = new Entries().with("", this);
        chosen.files.keySet().removeIf(name -> !name.startsWith(prefix));
        return chosen;
    }

    byte[] get(String name) {
        return files.get(name).clone();
    }

    /** Each class after a change, filed under the name that it then has. */
    Entries rewritten(UnaryOperator<byte[]> change) {
        Entries changed = new Entries();
        files.values().stream()
                .map(change)
                .forEach(content -> changed.with(new ClassReader(content).getClassName() + ".class", content));
        return changed;
    }

    byte[] zipped() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }

    Path toJar(Path jar) throws IOException {
        return Files.write(jar, zipped());
    }

    Path toFolder(Path folder) throws IOException {
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Path target = folder.resolve(file.getKey());
            Files.createDirectories(target.getParent());
            Files.write(target, file.getValue());
        }
        return folder;
    }
}
