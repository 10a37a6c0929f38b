package io.github.closureguard.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.testing.Sources;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How {@code fix} treats files. What it writes into them is judged in {@code RepairOracleTest}. */
class FixCommandTest {
    private static final String JOB = """
            package shop;

            public class Pricing {
            \tinterface Task extends Runnable, java.io.Serializable {}

            \tprivate final int rate = hashCode();

            \tvoid ship(java.io.ObjectOutputStream out) throws Exception {
            \t\t// Größe
            \t\tout.writeObject((Task) () -> System.out.println(rate)); // stays
            \t}
            }""";
    private static final String FIXED = JOB.replace("\t\t// Größe", "\t\tint localRate = rate;\n\t\t// Größe")
            .replace("println(rate)", "println(localRate)");

    @TempDir
    Path folder;

    private Path classes;
    private Path source;

    @BeforeEach
    void compile() {
        classes = Sources.compileJava(folder, JOB);
        source = folder.resolve("src/shop/Pricing.java");
    }

    private Terminal fix(Object... options) {
        List<Object> arguments = new ArrayList<>(
                List.of("fix", classes, "--source-root", folder.resolve("src"), "--repository-root", folder));
        arguments.addAll(List.of(options));
        return Terminal.run(folder, arguments.toArray());
    }

    private void saveAsCompiled(String text, Charset encoding) throws IOException {
        Files.setLastModifiedTime(Files.writeString(source, text, encoding), FileTime.fromMillis(0));
    }

    @Test
    void editsOnlyWhatItMustAndASecondRunNothing() throws IOException {
        Files.setPosixFilePermissions(source, PosixFilePermissions.fromString("rw-r-----"));

        assertThat(fix().exits(0).out())
                .contains("Fixed the closure in Pricing.ship", "fixed 1 finding in 1 file; 0 remain");
        assertThat(source).hasContent(FIXED);
        assertThat(Files.getPosixFilePermissions(source)).isEqualTo(PosixFilePermissions.fromString("rw-r-----"));

        Files.setLastModifiedTime(classes.resolve("shop/Pricing.class"), FileTime.fromMillis(0));
        assertThat(fix().exits(1).out()).contains(source + " is newer than its classes", "1 remains (1 error)");
        assertThat(Files.readString(source)).isEqualTo(FIXED);
    }

    @Test
    void keepsLineEndsAndAByteOrderMark() throws IOException {
        saveAsCompiled("\uFEFF" + JOB.replace("\n", "\r\n"), UTF_8);

        fix().exits(0);

        assertThat(Files.readString(source)).isEqualTo("\uFEFF" + FIXED.replace("\n", "\r\n"));
    }

    @Test
    void keepsTheEncodingThatItIsToldAndRefusesAWrongOne() throws IOException {
        saveAsCompiled(JOB, ISO_8859_1);

        assertThat(fix().exits(1).out()).contains(source + " is not UTF-8 text");
        assertThat(fix("--encoding", "Klingon").exits(2).err()).contains("--encoding", "Klingon");
        fix("--encoding", "ISO-8859-1").exits(0);

        assertThat(source).hasBinaryContent(FIXED.getBytes(ISO_8859_1));
    }

    @Test
    void aDiffIsAllThatGoesToTheOutputAndNothingIsWritten() throws IOException {
        Terminal run = fix("--diff").exits(0);

        assertThat(run.out()).isEqualTo("""
                --- a/src/shop/Pricing.java
                +++ b/src/shop/Pricing.java
                @@ -6,7 +6,8 @@
                 \tprivate final int rate = hashCode();
                \s
                 \tvoid ship(java.io.ObjectOutputStream out) throws Exception {
                +\t\tint localRate = rate;
                 \t\t// Größe
                -\t\tout.writeObject((Task) () -> System.out.println(rate)); // stays
                +\t\tout.writeObject((Task) () -> System.out.println(localRate)); // stays
                 \t}
                 }
                \\ No newline at end of file
                """);
        assertThat(run.err()).contains("would fix 1 finding");
        assertThat(Files.readString(source)).isEqualTo(JOB);
    }

    @Test
    void namesASourceThatDoesNotParse() throws IOException {
        String broken = JOB.replace("void ship(", "void ship((");
        saveAsCompiled(broken, UTF_8);

        assertThat(fix().exits(1).out()).contains(source + " does not parse: line 8");
        assertThat(Files.readString(source)).isEqualTo(broken);
    }

    @Test
    void followsNoLinkOutOfTheSourceRoots() throws IOException {
        Path outside = Files.move(source, folder.resolve("Outside.java"));
        Files.createSymbolicLink(source, outside);

        assertThat(fix().exits(1).out()).contains("a link to a file outside the source roots");
        assertThat(Files.readString(outside)).isEqualTo(JOB);
    }

    @Test
    void aTreeThatWasCopiedAfterTheBuildIsJudgedByItsLines() throws IOException {
        Files.setLastModifiedTime(classes.resolve("shop/Pricing.class"), FileTime.fromMillis(0));
        copyTree(JOB.replace("\tvoid ship", "\n\n\n\tvoid ship"));
        assertThat(fix().exits(1).out()).contains("is newer than its classes");

        copyTree(JOB);
        fix().exits(0);
        assertThat(Files.readString(source)).isEqualTo(FIXED);
    }

    @Test
    void aFileThatIsChangedRightAfterTheBuildIsNewer() throws IOException {
        Path other = Files.writeString(source.resolveSibling("Other.java"), "package shop; class Other {}");
        Instant built = Files.getLastModifiedTime(other).toInstant().plusMillis(1);
        Files.setLastModifiedTime(classes.resolve("shop/Pricing.class"), FileTime.from(built));
        Files.setLastModifiedTime(source, FileTime.from(built.plusMillis(1)));

        assertThat(fix().exits(1).out()).contains("is newer than its classes");
    }

    private void copyTree(String pricing) throws IOException {
        Path other = source.resolveSibling("Other.java");
        Files.deleteIfExists(other);
        Files.delete(source);
        Files.writeString(other, "package shop; class Other {}");
        Files.writeString(source, pricing);
    }

    @Test
    void leavesAloneWhatTheSettingsHide() throws IOException {
        assertThat(fix("--exclude", "shop/**").out()).contains("fixed 0 findings");
        assertThat(Files.readString(source)).isEqualTo(JOB);
    }

    @Test
    void needsASourceRoot() {
        assertThat(Terminal.run(folder, "fix", classes).exits(2).err()).contains("--source-root");
    }
}
