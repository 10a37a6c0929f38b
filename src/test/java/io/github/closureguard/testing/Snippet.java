package io.github.closureguard.testing;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.Archives;
import io.github.closureguard.classes.ClassPath;
import io.github.closureguard.classes.Problems;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.ModelFile;
import java.nio.file.Path;
import java.util.List;

/** A Java class named {@code Snippet}, compiled and opened for tests that ask one stage of the analysis directly. */
public final class Snippet implements AutoCloseable {
    private final Archives archives = new Archives();
    private final ClassPath classPath;
    private final Program program;

    public Snippet(Path folder, String source) {
        List<Path> classes = List.of(Sources.compileJava(folder, source));
        classPath = new ClassPath(classes, List.of(), null, Jdk.CURRENT.version(), archives, new Problems());
        program = new Program(classPath, classPath.skimChecked(1, () -> {}), ModelFile.shipped(), 1);
    }

    public Program program() {
        return program;
    }

    public Body body(String method) {
        return requireNonNull(program.bodies.of(
                requireNonNull(classPath.find("Snippet")).methods(method).getFirst()));
    }

    /** The one call of a method of this name. */
    public static Instruction call(Body body, String callee) {
        List<Instruction> calls = body.find(Instruction.Kind.CALL, callee);
        assertThat(calls).as("calls of %s in %s", callee, body.method.name).hasSize(1);
        return calls.getFirst();
    }

    @Override
    public void close() {
        classPath.close();
        archives.close();
    }
}
