package io.github.closureguard.inputs;

import static io.github.closureguard.testing.Checks.check;
import static io.github.closureguard.testing.Checks.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Result;
import io.github.closureguard.testing.Sources;
import io.github.closureguard.testing.Toolchain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.OfflineInstrumentationAccessGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Class files that are not as javac leaves them by default. */
class RewrittenClassesTest {
    private static final int MAJOR_VERSION_OFFSET = 6;

    @TempDir
    Path folder;

    @Test
    void classFilesOfAFutureJavaAreStillChecked() throws IOException {
        Entries classes = Entries.of(Job.compile(folder));
        for (String name : List.of("shop/Job.class", "shop/Job$1.class", "lib/Client.class")) {
            ByteBuffer content = ByteBuffer.wrap(classes.get(name));
            classes.with(
                    name, content.putShort(MAJOR_VERSION_OFFSET, (short) 200).array());
        }

        Result result = check(classes.toFolder(folder.resolve("future")));

        assertThat(verdicts(result)).isEqualTo(Job.ERRORS);
        assertThat(result.problems()).isEmpty();
    }

    @Test
    void withoutDebugInformationFindingsNameTheClassAndMethod() {
        Result result = check(compile("-g:none"));

        assertThat(result.findings()).extracting(Finding::culprit).containsExactlyInAnyOrder("lib.Client", "shop.Job");
        assertThat(result.findings()).extracting(Finding::location).allSatisfy(location -> {
            assertThat(location.line()).isZero();
            assertThat(location.className()).isEqualTo("shop.Job");
            assertThat(location.method()).isEqualTo("send");
        });
    }

    /** JaCoCo keeps its probes in a static field up to Java 10, and in a dynamic constant after that. */
    @ParameterizedTest
    @ValueSource(strings = {"8", "17"})
    void coverageProbesChangeNoFinding(String release) throws IOException {
        Entries instrumented =
                Entries.of(compile("-g", "--release", release)).rewritten(RewrittenClassesTest::instrument);

        assertThat(verdicts(check(instrumented.toFolder(folder.resolve("instrumented")))))
                .isEqualTo(Job.ERRORS);
    }

    @Test
    void shadedClassesAreReportedUnderTheirNewNames() throws IOException {
        Remapper relocation = new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String name) {
                return name.startsWith("lib/") ? "shop/shaded/" + name : name;
            }
        };
        Entries shaded = Entries.of(Job.compile(folder)).rewritten(content -> remap(content, relocation, 0));

        Result result = check(shaded.toJar(folder.resolve("shaded.jar")));

        assertThat(verdicts(result)).isEqualTo(Job.ERRORS);
        assertThat(result.findings().getFirst().culprit()).isEqualTo("shop.shaded.lib.Client");
    }

    @Test
    void obfuscatedClassesGiveTheSameErrors() throws IOException {
        Obfuscator obfuscator = new Obfuscator();
        Entries obfuscated = Entries.of(Job.compile(folder))
                .rewritten(content -> remap(content, obfuscator, ClassReader.SKIP_DEBUG));

        Result result = check(obfuscated.toJar(folder.resolve("obfuscated.jar")));

        assertThat(result.findings())
                .extracting(Finding::culprit)
                .containsExactlyInAnyOrder(obfuscator.map("lib/Client"), obfuscator.map("shop/Job"));
        assertThat(result.problems()).isEmpty();
    }

    /** No compiler that runs on today's Java still writes a finally block as a subroutine. */
    @Test
    void aValueIsTracedPastASubroutineOfJava4() throws IOException {
        ClassWriter old = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        old.visit(Opcodes.V1_4, Opcodes.ACC_PUBLIC, "shop/Old", null, "java/lang/Object", null);
        MethodVisitor send = old.visitMethod(Opcodes.ACC_STATIC, "send", "(Ljava/io/ObjectOutputStream;)V", null, null);
        Label subroutine = new Label();
        send.visitTypeInsn(Opcodes.NEW, "lib/Client");
        send.visitInsn(Opcodes.DUP);
        send.visitMethodInsn(Opcodes.INVOKESPECIAL, "lib/Client", "<init>", "()V", false);
        send.visitVarInsn(Opcodes.ASTORE, 1);
        send.visitVarInsn(Opcodes.ALOAD, 0);
        send.visitJumpInsn(Opcodes.JSR, subroutine);
        send.visitVarInsn(Opcodes.ALOAD, 1);
        send.visitMethodInsn(
                Opcodes.INVOKEVIRTUAL, "java/io/ObjectOutputStream", "writeObject", "(Ljava/lang/Object;)V", false);
        send.visitInsn(Opcodes.RETURN);
        send.visitLabel(subroutine);
        send.visitVarInsn(Opcodes.ASTORE, 2);
        send.visitVarInsn(Opcodes.RET, 2);
        send.visitMaxs(0, 0);
        Entries classes = Entries.of(Sources.compileJava(folder, Job.CLIENT)).with("shop/Old.class", old.toByteArray());

        Result result = check(classes.toFolder(folder.resolve("old")));

        assertThat(result.findings()).extracting(Finding::culprit).containsExactly("lib.Client");
        assertThat(result.problems()).isEmpty();
    }

    private Path compile(String... options) {
        List<Path> sources = Sources.write(folder.resolve("src"), "java", Job.SOURCE, Job.CLIENT);
        return Toolchain.javac().withOptions(options).compile(sources, List.of(), folder.resolve("classes"));
    }

    private static byte[] instrument(byte[] content) {
        try {
            return new Instrumenter(new OfflineInstrumentationAccessGenerator()).instrument(content, "fixture");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] remap(byte[] content, Remapper remapper, int readerFlags) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(content).accept(new ClassRemapper(writer, remapper), readerFlags);
        return writer.toByteArray();
    }

    /** Takes away every name of the job's own, those of lambda bodies and outer references too. */
    private static final class Obfuscator extends Remapper {
        private final Map<String, String> names = new HashMap<>();

        Obfuscator() {
            super(Opcodes.ASM9);
        }

        @Override
        public String map(String name) {
            return rename(name, name);
        }

        @Override
        public String mapFieldName(String owner, String name, String descriptor) {
            return rename(owner, name);
        }

        @Override
        public String mapMethodName(String owner, String name, String descriptor) {
            boolean knownToTheJvm = name.equals("<init>") || name.equals("$deserializeLambda$");
            return knownToTheJvm || name.equals("run") ? name : rename(owner, name);
        }

        private String rename(String owner, String name) {
            return owner.startsWith("java/") ? name : names.computeIfAbsent(name, _ -> "o" + names.size());
        }
    }
}
