package io.github.closureguard.classes;

import io.github.closureguard.api.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Finds classes by name: among the checked ones, then in the JDK, then in the dependencies. */
public final class ClassPath implements AutoCloseable {
    private static final int KEPT_IN_MEMORY = 20_000;

    private final Problems problems;
    private final Inputs inputs;
    private final List<ClassSource> sources = new ArrayList<>();
    private final List<Skim> checked = new ArrayList<>();
    private final Map<String, Optional<ClassInfo>> found = new ConcurrentHashMap<>();
    private final Set<String> inSmallModules = ConcurrentHashMap.newKeySet();

    /**
     * @param javaHome the JDK's folder, or null for the running one
     * @param release the Java version that picks the entries of multi-release jars
     */
    public ClassPath(
            List<Path> checkedPaths,
            List<Path> dependencies,
            @Nullable Path javaHome,
            int release,
            Archives archives,
            Problems problems) {
        this.problems = problems;
        sources.add(archives.jdk(javaHome, release));
        inputs = new Inputs(checkedPaths, release, problems);
        sources.addAll(inputs.nestedJars);
        for (Path dependency : dependencies) {
            ClassSource source = archives.entry(dependency, release);
            if (source != null) {
                sources.add(source);
            }
        }
    }

    public int checkedFiles() {
        return inputs.files.size();
    }

    /** Reads the checked classes. Of two with one name the first counts, as on a class path. */
    public List<Skim> skimChecked(int threads, Runnable onFileRead) {
        List<Optional<Skim>> skims = Parallel.map(inputs.files.size(), threads, index -> {
            Optional<Skim> skim = skim(inputs.files.get(index));
            if (inputs.files.size() > KEPT_IN_MEMORY && skim.isPresent()) {
                skim.get().type.compact();
            }
            onFileRead.run();
            return skim;
        });
        for (Optional<Skim> skim : skims) {
            if (skim.isPresent() && found.putIfAbsent(skim.get().type.name, Optional.of(skim.get().type)) == null) {
                checked.add(skim.get());
            }
        }
        return checked;
    }

    private Optional<Skim> skim(ClassFile file) {
        try {
            byte[] bytes = file.read();
            ClassReader reader = new ClassReader(bytes);
            Skim.requireWhole(reader, bytes.length);
            return Optional.of(new Skim(new ClassInfo(file, reader, true, problems), reader));
        } catch (IOException e) {
            problems.unreadable(true, file.origin(), e);
        } catch (RuntimeException e) {
            problems.add(Problem.Kind.UNREADABLE_INPUT, file.origin(), "the class file is truncated or damaged");
        }
        return Optional.empty();
    }

    List<Skim> checked() {
        return checked;
    }

    /** The class, or null. Its absence is not reported. */
    public @Nullable ClassInfo find(String name) {
        Optional<ClassInfo> known = found.get(name);
        if (known == null) {
            Optional<ClassInfo> read = Optional.ofNullable(read(name));
            known = Objects.requireNonNullElse(found.putIfAbsent(name, read), read);
        }
        return known.orElse(null);
    }

    /** The class, which a verdict depends on; null, and reported, if it is missing. */
    public @Nullable ClassInfo require(String name) {
        ClassInfo type = find(name);
        if (type == null) {
            problems.add(Problem.Kind.MISSING_CLASS, name.replace('/', '.'), "it is not on the class path");
        }
        return type;
    }

    /** Whether a dependency's class comes from a folder or a small jar, as those of a sibling module do. */
    public boolean isInSmallModule(ClassInfo type) {
        return inSmallModules.contains(type.name);
    }

    private @Nullable ClassInfo read(String name) {
        String path = name + ClassFile.SUFFIX;
        for (ClassSource source : sources) {
            ClassFile file = null;
            try {
                file = source.find(path);
                if (file != null) {
                    if (source.isSmall()) {
                        inSmallModules.add(name);
                    }
                    ClassInfo type = new ClassInfo(file, new ClassReader(file.read()), false, problems);
                    return type.name.equals(name) ? type : null;
                }
            } catch (IOException | RuntimeException e) {
                problems.unreadable(false, file == null ? source.origin() : file.origin(), e);
            }
        }
        return null;
    }

    @Override
    public void close() {
        try {
            inputs.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
