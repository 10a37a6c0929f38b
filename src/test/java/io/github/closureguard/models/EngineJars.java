package io.github.closureguard.models;

import io.github.closureguard.classes.Archives;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.ClassPath;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Problems;
import io.github.closureguard.classes.Types;
import io.github.closureguard.published.PublishedJar;
import io.github.closureguard.testing.Artifacts;
import io.github.closureguard.testing.Jdk;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.Opcodes;

/** The classes of one version of an engine or a library, and those of the JDK's base module. */
final class EngineJars implements AutoCloseable {
    static final List<String> FLINK_2 = flink(
            "2.3.0",
            "streaming-java",
            "clients",
            "cep",
            "table-api-java-bridge",
            "table-runtime",
            "table-planner-loader");
    static final List<String> FLINK_1 =
            flink("1.20.0", "streaming-java", "clients", "table-api-java-bridge", "streaming-scala_2.12");

    final Hierarchy hierarchy;
    private final Archives archives = new Archives();
    private final ClassPath classPath;
    private final NavigableSet<String> names = new TreeSet<>();
    private final Map<String, List<ClassInfo>> families = new HashMap<>();

    EngineJars(List<Path> jars) throws IOException {
        classPath = new ClassPath(List.of(), jars, Jdk.CURRENT.home(), Jdk.CURRENT.version(), archives, new Problems());
        classPath.skimChecked(1, () -> {});
        hierarchy = new Hierarchy(classPath);
        Path base = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
        try (Stream<Path> files = Files.walk(base)) {
            addClasses(files.map(file -> base.relativize(file).toString()));
        }
        for (Path jar :
                jars.stream().filter(path -> path.toString().endsWith(".jar")).toList()) {
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                addClasses(zip.stream().map(ZipEntry::getName));
            }
        }
    }

    private void addClasses(Stream<String> files) {
        files.filter(name -> name.endsWith(".class"))
                .forEach(name -> names.add(name.substring(0, name.lastIndexOf('.'))));
    }

    /** Without the Google Cloud connectors, which no test runs. */
    static List<Path> beamConnectors() {
        return Stream.of(
                        PublishedJar.named("beam-sdks-java-io-jdbc").classpath(),
                        PublishedJar.named("beam-sdks-java-io-kafka").classpath(),
                        Artifacts.classpath("org.apache.beam:beam-runners-direct-java:2.69.0"))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    private static List<String> flink(String version, String... modules) {
        return Stream.of(modules)
                .map(module -> "org.apache.flink:flink-" + module + ":" + version)
                .toList();
    }

    /** Whether there is a class of this name, which may end in a wildcard. */
    boolean has(String type) {
        return type.endsWith("*")
                ? !startingWith(type.substring(0, type.length() - 1)).isEmpty()
                : hierarchy.find(type) != null;
    }

    /** A type, its Scala companion, and the public, named subtypes in its package. */
    List<ClassInfo> family(String type) {
        return families.computeIfAbsent(
                type,
                _ -> Stream.concat(Stream.of(type, type + "$"), subtypesBeside(type))
                        .distinct()
                        .map(hierarchy::find)
                        .filter(Objects::nonNull)
                        .toList());
    }

    /** What the class declares or inherits. */
    Stream<MethodInfo> methodsOf(ClassInfo type) {
        return hierarchy.supertypes(type.name).stream()
                .map(hierarchy::find)
                .filter(Objects::nonNull)
                .flatMap(declarer -> declarer.methods().stream())
                .filter(method -> !method.isPrivate());
    }

    /** The public, named subtypes anywhere below the type's top-level package. */
    Stream<ClassInfo> descendants(String type) {
        return subtypesAmong(startingWith(type.substring(0, type.indexOf('/') + 1)).stream(), type)
                .map(hierarchy::find);
    }

    private Stream<String> subtypesBeside(String type) {
        String folder = Types.packageOf(type);
        return subtypesAmong(
                startingWith(folder).stream()
                        .filter(name -> Types.packageOf(name).equals(folder)),
                type);
    }

    private Stream<String> subtypesAmong(Stream<String> candidates, String type) {
        return candidates
                .filter(name -> !name.matches(".*(\\$\\d|\\$anon|AutoValue_).*"))
                .filter(name -> hierarchy.isSubtype(name, type)
                        && Objects.requireNonNull(hierarchy.find(name)).has(Opcodes.ACC_PUBLIC));
    }

    private NavigableSet<String> startingWith(String prefix) {
        return names.subSet(prefix, true, prefix + Character.MAX_VALUE, false);
    }

    @Override
    public void close() {
        classPath.close();
        archives.close();
    }
}
