package io.github.closureguard.classes;

import io.github.closureguard.api.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds classes by name: among the checked ones, then in the JDK, then in the dependencies. */
public final class ClassPath implements AutoCloseable {
    private static final int KEPT_IN_MEMORY = 20_000;

    private final Problems problems;
    private final Inputs inputs;
    private final List<ClassSource> sources = new ArrayList<>();
    private final Deque<Jar> borrowed = new ArrayDeque<>();
    private final List<Skim> checked = new ArrayList<>();
    private final Map<String, ClassInfo> checkedByName = new HashMap<>();
    private final Memo<String, Optional<ClassInfo>> dependencies = new Memo<>(this::read);

    /**
     * @param javaHome the JDK's folder, or null for the running one
     * @param release the Java version that picks the entries of multi-release jars
     */
    public ClassPath(
            List<Path> checkedPaths,
            List<Path> entries,
            @Nullable Path javaHome,
            int release,
            Archives archives,
            Problems problems) {
        this.problems = problems;
        borrow(archives.jdk(javaHome, release));
        inputs = new Inputs(checkedPaths, release, problems);
        sources.addAll(inputs.nestedJars);
        for (Path entry : entries) {
            add(entry, release, archives);
        }
    }

    private void add(Path entry, int release, Archives archives) {
        try {
            ClassSource source = archives.entry(entry, release);
            borrow(source == null ? List.of() : List.of(source));
            String mistake = source instanceof Folder ? Mistakes.folderEntry(entry) : null;
            if (mistake != null) {
                problems.add(Problem.Kind.BAD_CLASS_PATH_ENTRY, entry.toString(), mistake);
            }
        } catch (AccessDeniedException e) {
            problems.unreadable(false, entry.toString(), e);
        } catch (IOException absent) {
            problems.add(Problem.Kind.BAD_CLASS_PATH_ENTRY, entry.toString(), Mistakes.absentEntry(entry));
        }
    }

    private void borrow(List<ClassSource> shared) {
        sources.addAll(shared);
        for (ClassSource source : shared) {
            if (source instanceof Jar jar) {
                borrowed.add(jar);
            }
        }
    }

    public int checkedFiles() {
        return inputs.files.size();
    }

    /** Reads the checked classes. Of two with one name the first counts, as on a class path. */
    public List<Skim> skimChecked(int threads, Runnable onFileRead) {
        List<Optional<Skim>> skims = Parallel.map(inputs.files, threads, file -> {
            Optional<Skim> skim = skim(file);
            if (inputs.files.size() > KEPT_IN_MEMORY && skim.isPresent()) {
                skim.get().type.compact();
            }
            onFileRead.run();
            return skim;
        });
        for (Optional<Skim> skim : skims) {
            if (skim.isPresent() && checkedByName.putIfAbsent(skim.get().type.name, skim.get().type) == null) {
                checked.add(skim.get());
            }
        }
        return checked;
    }

    private Optional<Skim> skim(ClassFile file) {
        try {
            ClassBytes reader = new ClassBytes(file.read());
            reader.requireWhole();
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
        ClassInfo type = checkedByName.get(name);
        return type != null ? type : dependencies.get(name).orElse(null);
    }

    /** The checked class of this name, if there is one. No dependency is searched. */
    public @Nullable ClassInfo findChecked(String name) {
        return checkedByName.get(name);
    }

    /** The class, which a verdict depends on; null, and reported, if it is missing. */
    public @Nullable ClassInfo require(String name) {
        ClassInfo type = find(name);
        if (type == null) {
            problems.add(Problem.Kind.MISSING_CLASS, name.replace('/', '.'), "it is not on the class path");
        }
        return type;
    }

    private Optional<ClassInfo> read(String name) {
        String path = name + ClassFile.SUFFIX;
        for (ClassSource source : sources) {
            ClassFile file = null;
            try {
                file = source.find(path);
                if (file != null) {
                    ClassInfo type = new ClassInfo(file, new ClassBytes(file.read()), false, problems);
                    return type.name.equals(name) ? Optional.of(type) : Optional.empty();
                }
            } catch (IOException | RuntimeException e) {
                problems.unreadable(false, file == null ? source.origin() : file.origin(), e);
            }
        }
        return Optional.empty();
    }

    @Override
    public void close() {
        try {
            inputs.close();
            while (!borrowed.isEmpty()) {
                borrowed.pop().close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
