package io.github.closureguard.metamorphic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.generated.GeneratedPrograms;
import io.github.closureguard.oracle.Suite;
import io.github.closureguard.testing.Build;
import io.github.closureguard.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InsnNode;

/**
 * A change that leaves what a program ships as it was leaves every verdict as it was: the file, the line, the severity
 * and the rule. Class files are rewritten, so that one change serves every language. {@code -Dgenerated.seed=N
 * -Dgenerated.count=1} repeats one generated program.
 */
class MetamorphicTest {
    private static final String ANOTHER_CALLER = "another harmless caller";

    @AutoClose
    private final ClosureGuard guard = new ClosureGuard();

    @TempDir
    Path folder;

    @TestFactory
    List<DynamicTest> generatedPrograms() {
        GeneratedPrograms programs =
                new GeneratedPrograms(Long.getLong("generated.seed", 1), Integer.getInteger("generated.count", 120));
        Build build = new Build(programs.classes(), List.of(), Jdk.CURRENT);
        return changesOf(new Subject(guard, build, path -> GeneratedPrograms.source(GeneratedPrograms.seedOf(path))));
    }

    @TestFactory
    List<DynamicTest> plainJavaFixtures() {
        return changesOf(Suite.PLAIN_JAVA);
    }

    @TestFactory
    List<DynamicTest> sparkJavaFixtures() {
        return changesOf(Suite.SPARK_JAVA);
    }

    @TestFactory
    List<DynamicTest> scalaFixtures() {
        return changesOf(Suite.SCALA);
    }

    @Tag("wide")
    @TestFactory
    List<DynamicTest> kotlinFixtures() {
        return changesOf(Suite.KOTLIN);
    }

    @Tag("wide")
    @TestFactory
    List<DynamicTest> flinkFixtures() {
        return changesOf(Suite.FLINK);
    }

    @Tag("wide")
    @TestFactory
    List<DynamicTest> beamFixtures() {
        // These fixtures call no static method of their own, so there is none to give another caller.
        return changesOf(Suite.BEAM).stream()
                .filter(test -> !test.getDisplayName().equals(ANOTHER_CALLER))
                .toList();
    }

    @Test
    void aRewriteThatBreaksTheCodeDoesNotVerify() throws IOException {
        Classes classes = new Classes(GeneratedPrograms.first(1).classes());
        classes.forEachWrittenMethod((type, method) -> method.instructions.insert(new InsnNode(Opcodes.ATHROW)));
        classes.writeTo(folder);

        assertThatThrownBy(() -> Classes.verify(folder, List.of())).isInstanceOf(VerifyError.class);
    }

    private List<DynamicTest> changesOf(Suite fixtures) {
        return changesOf(new Subject(guard, fixtures.build(), fixtures::source));
    }

    private List<DynamicTest> changesOf(Subject subject) {
        return List.of(
                rewrite("a log line in every method", subject, LogLines::add),
                rewrite("values copied to locals", subject, Operands::copyToLocals),
                rewrite("values passed through a helper", subject, Operands::passThroughHelpers),
                rewrite("field stores moved to helpers", subject, FieldStores::extract),
                rewrite(ANOTHER_CALLER, subject, HarmlessCallers::add),
                rewrite("methods in reverse order", subject, MetamorphicTest::reverseMethods),
                dynamicTest("classes in reverse order", () -> {
                    List<Path> files =
                            new ArrayList<>(Classes.filesIn(subject.build().classes()));
                    Collections.reverse(files);
                    subject.assertSameVerdicts("classes in reverse order", files);
                }));
    }

    private DynamicTest rewrite(String name, Subject subject, Consumer<Classes> change) {
        return dynamicTest(name, () -> {
            Classes classes = new Classes(subject.build().classes());
            Object[] before = classes.contents().toArray();
            change.accept(classes);
            assertThat(Arrays.deepEquals(classes.contents().toArray(), before))
                    .as("nothing was rewritten")
                    .isFalse();
            Path rewritten = Files.createTempDirectory(folder, "classes");
            classes.writeTo(rewritten);
            Classes.verify(rewritten, subject.build().classpath());

            subject.assertSameVerdicts(name, List.of(rewritten));
        });
    }

    private static void reverseMethods(Classes classes) {
        classes.all().forEach(type -> Collections.reverse(type.methods));
    }
}
