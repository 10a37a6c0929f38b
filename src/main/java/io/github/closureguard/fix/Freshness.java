package io.github.closureguard.fix;

import io.github.closureguard.api.Location;
import io.github.closureguard.api.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Tells whether a source file is the one that its classes were compiled from. The proofs hold only for that one. */
final class Freshness {
    /** The time that copying or checking out a source tree may take. */
    private static final Duration ONE_COPY = Duration.ofSeconds(2);

    private final Request request;
    private final Set<Path> sources = new HashSet<>();
    private final TreeSet<Instant> times = new TreeSet<>();

    Freshness(Request request) {
        this.request = request;
    }

    void require(Path file, SourceText source, Location compiled) throws Refusal, IOException {
        for (Path input : request.inputs()) {
            Path classFile = Files.isDirectory(input) ? input.resolve(compiled.classFile()) : input;
            if (!Files.isRegularFile(classFile)) {
                continue;
            }
            Instant built = Files.getLastModifiedTime(classFile).toInstant();
            if (Files.getLastModifiedTime(file).toInstant().isAfter(built)
                    && !(isTreeCopiedAfter(built) && fits(source, classFile, compiled.classFile()))) {
                throw new Refusal(file + " is newer than its classes; compile it first");
            }
        }
    }

    /** Whether several sources were all created at once after a build, and not changed since. Their times tell nothing. */
    private boolean isTreeCopiedAfter(Instant built) throws IOException {
        if (sources.isEmpty()) {
            readTimes();
        }
        return sources.size() > 1
                && !times.isEmpty()
                && times.first().isAfter(built)
                && times.first().plus(ONE_COPY).isAfter(times.last());
    }

    private void readTimes() throws IOException {
        for (Path root : request.sourceRoots()) {
            try (Stream<Path> all = Files.isDirectory(root) ? Files.walk(root) : Stream.empty()) {
                all.filter(Freshness::isSource).forEach(sources::add);
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        }
        for (Path file : sources) {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            times.add(attributes.creationTime().toInstant());
            times.add(attributes.lastModifiedTime().toInstant());
        }
    }

    private static boolean isSource(Path file) {
        return (file.toString().endsWith(".java") || file.toString().endsWith(".scala")) && Files.isRegularFile(file);
    }

    private static boolean fits(SourceText source, Path input, String classFile) throws IOException {
        if (input.toString().endsWith(".class")) {
            return fits(source, Files.readAllBytes(input));
        }
        try (FileSystem jar = FileSystems.newFileSystem(input)) {
            return !Files.exists(jar.getPath(classFile)) || fits(source, Files.readAllBytes(jar.getPath(classFile)));
        }
    }

    /** Whether each line that the class has code for has code in the source. */
    private static boolean fits(SourceText source, byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, ClassReader.SKIP_FRAMES);
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                // Inlined code is numbered from the end of the file on.
                if (instruction instanceof LineNumberNode number
                        && number.line > 0
                        && (number.line > source.lineCount()
                                ? type.sourceDebug == null
                                : source.of(source.line(number.line)).isBlank() || isComment(source, number.line))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isComment(SourceText source, int line) {
        return source.of(source.line(line)).strip().startsWith("//");
    }
}
