package io.github.closureguard.metamorphic;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A folder of classes in memory. Stack map frames are kept as they are, so a rewrite must add no branch. */
final class Classes {
    private final Map<String, ClassNode> byName = new LinkedHashMap<>();

    Classes(Path folder) throws IOException {
        for (Path file : filesIn(folder)) {
            ClassNode type = new ClassNode();
            new ClassReader(Files.readAllBytes(file)).accept(type, 0);
            byName.put(type.name, type);
        }
    }

    static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(".class"))
                    .sorted()
                    .toList();
        }
    }

    List<ClassNode> all() {
        return List.copyOf(byName.values());
    }

    Optional<ClassNode> named(String internalName) {
        return Optional.ofNullable(byName.get(internalName));
    }

    /** Visits the methods that an author could edit, and not those that the action adds. */
    void forEachWrittenMethod(BiConsumer<ClassNode, MethodNode> action) {
        for (ClassNode type : all()) {
            for (MethodNode method : List.copyOf(type.methods)) {
                if (SourceCode.isWritten(method)) {
                    action.accept(type, method);
                }
            }
        }
    }

    List<byte[]> contents() {
        return all().stream().map(Classes::content).toList();
    }

    void writeTo(Path folder) throws IOException {
        for (ClassNode type : all()) {
            Path file = folder.resolve(type.name + ".class");
            Files.createDirectories(file.getParent());
            Files.write(file, content(type));
        }
    }

    /** Has the JVM verify each class in the folder. None is initialized, so none of their code runs. */
    static void verify(Path folder, List<Path> classpath) throws IOException, ClassNotFoundException {
        List<URL> urls = new ArrayList<>(List.of(folder.toUri().toURL()));
        for (Path entry : classpath) {
            urls.add(entry.toUri().toURL());
        }
        try (URLClassLoader loader =
                new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            for (Path file : filesIn(folder)) {
                String name = new ClassReader(Files.readAllBytes(file)).getClassName();
                // Reflection links the class, and linking verifies it.
                var _ = Class.forName(name.replace('/', '.'), false, loader).getDeclaredConstructors();
            }
        }
    }

    private static byte[] content(ClassNode type) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }
}
