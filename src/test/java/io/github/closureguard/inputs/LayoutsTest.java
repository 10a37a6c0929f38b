package io.github.closureguard.inputs;

import static io.github.closureguard.testing.Checks.check;
import static io.github.closureguard.testing.Checks.verdicts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.closureguard.api.Result;
import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Sources;
import io.github.closureguard.testing.Toolchain;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same classes, laid out in the many ways that builds produce. */
class LayoutsTest {
    private static Entries all;
    private static Entries job;
    private static Entries client;
    private static Entries serializableClient;

    @TempDir
    Path folder;

    @BeforeAll
    static void compile(@TempDir Path first, @TempDir Path second) throws IOException {
        all = Entries.of(Job.compile(first));
        job = all.startingWith("shop/");
        client = all.startingWith("lib/");
        serializableClient = Entries.of(Sources.compileJava(second, Job.SERIALIZABLE_CLIENT));
    }

    @Test
    void aSpringBootJarIsCheckedAgainstTheJarsInsideIt() throws IOException {
        Path jar = new Entries()
                .with("BOOT-INF/classes/", job)
                .with("BOOT-INF/lib/client.jar", client.zipped())
                .toJar(folder.resolve("boot.jar"));

        Result result = check(jar);

        assertThat(verdicts(result)).isEqualTo(Job.ERRORS);
        assertThat(result.problems()).isEmpty();
    }

    @Test
    void aFatJarMayHoldModuleDescriptorsAndResources() throws IOException {
        Path descriptor = Files.writeString(folder.resolve("module-info.java"), "module shop {}");
        Path module = Toolchain.javac().compile(List.of(descriptor), List.of(), folder.resolve("module"));
        Path jar = Entries.of(module)
                .with("META-INF/versions/9/", Entries.of(module))
                .with("", all)
                .with("shop/prices.csv", "tea,2".getBytes(UTF_8))
                .with("folder.class/", new byte[0])
                .toJar(folder.resolve("fat.jar"));

        Result result = check(jar);

        assertThat(verdicts(result)).isEqualTo(Job.ERRORS);
        assertThat(result.problems()).isEmpty();
    }

    @Test
    void theReleasePicksTheEntriesOfAMultiReleaseDependency() throws IOException {
        Path dependency = multiRelease(serializableClient, client).toJar(folder.resolve("client.jar"));
        var request = Checks.of(job.toFolder(folder.resolve("job"))).classpath(List.of(dependency));

        assertThat(verdicts(check(request.release(8)))).containsExactly(Job.OWNER_ERROR);
        assertThat(verdicts(check(request.release(17)))).isEqualTo(Job.ERRORS);
    }

    @Test
    void aClassMayExistOnlyUnderAVersionOfAJarOrFolder() throws IOException {
        Entries dependency = multiRelease(new Entries(), client);
        var request = Checks.of(job.toFolder(folder.resolve("job")));

        for (Path entry :
                List.of(dependency.toJar(folder.resolve("c.jar")), dependency.toFolder(folder.resolve("c")))) {
            request.classpath(List.of(entry));
            assertThat(verdicts(check(request.release(17)))).isEqualTo(Job.ERRORS);
            assertThat(verdicts(check(request.release(8)))).containsExactly(Job.OWNER_ERROR);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"jre/lib/jce.jar", "jre/lib/ext/provider.jar"})
    void everyJarOfAJava8IsRead(String jar) throws IOException {
        Entries runtime = new Entries();
        for (String type : List.of("java/lang/Object", "java/io/ObjectOutput", "java/io/ObjectOutputStream")) {
            runtime.with(type + ".class", Files.readAllBytes(Path.of(URI.create("jrt:/java.base/" + type + ".class"))));
        }
        Path home = new Entries()
                .with("jre/lib/rt.jar", runtime.zipped())
                .with(jar, client.zipped())
                .toFolder(folder.resolve("jdk"));

        assertThat(verdicts(check(Checks.of(job.toFolder(folder.resolve("job"))).javaHome(home))))
                .contains(Job.CLIENT_ERROR);
    }

    @Test
    void aClassWithSeveralVersionsInACheckedJarIsReportedOnce() throws IOException {
        Entries base = new Entries().with("", job).with("", serializableClient);
        Path jar = multiRelease(base, all).toJar(folder.resolve("job.jar"));

        assertThat(verdicts(check(Checks.of(jar).release(8)))).containsExactly(Job.OWNER_ERROR);
        assertThat(verdicts(check(Checks.of(jar).release(17)))).isEqualTo(Job.ERRORS);
    }

    @Test
    void classesThatAreGivenTwiceAreReportedOnce() throws IOException {
        Path classes = all.toFolder(folder.resolve("classes"));
        Path jar = all.toJar(folder.resolve("job.jar"));

        assertThat(verdicts(check(Checks.of(classes, jar, classes).classpath(List.of(jar)))))
                .isEqualTo(Job.ERRORS);
    }

    @Test
    void ofTwoClassesWithOneNameTheFirstCounts() throws IOException {
        Path plain = client.toJar(folder.resolve("plain.jar"));
        Path serializable = serializableClient.toJar(folder.resolve("serializable.jar"));
        var request = Checks.of(job.toFolder(folder.resolve("job")));

        assertThat(verdicts(check(request.classpath(List.of(plain, serializable)))))
                .isEqualTo(Job.ERRORS);
        assertThat(verdicts(check(request.classpath(List.of(serializable, plain)))))
                .containsExactly(Job.OWNER_ERROR);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linksToFoldersAndJarsAreFollowed() throws IOException {
        Path classes = Files.createDirectory(folder.resolve("classes"));
        Files.createSymbolicLink(
                classes.resolve("shop"), job.toFolder(folder.resolve("real")).resolve("shop"));
        Path input = Files.createSymbolicLink(folder.resolve("link"), classes);
        Path dependency = Files.createSymbolicLink(folder.resolve("link.jar"), client.toJar(folder.resolve("c.jar")));

        assertThat(verdicts(check(Checks.of(input).classpath(List.of(dependency)))))
                .isEqualTo(Job.ERRORS);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aCycleOfLinksIsWalkedOnce() throws IOException {
        Path classes = all.toFolder(folder.resolve("classes"));
        Files.createSymbolicLink(classes.resolve("shop/up"), classes);
        Files.createSymbolicLink(classes.resolve("lib/up"), classes);

        Result result = check(classes);

        assertThat(verdicts(result)).isEqualTo(Job.ERRORS);
        assertThat(result.problems()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"my job (1)", "100% #1 a+b!", "задание 作业 وظيفة"})
    void pathsMayHoldSpacesSignsAndOtherScripts(String name) throws IOException {
        assumeTrue(
                Charset.forName(System.getProperty("sun.jnu.encoding"))
                        .newEncoder()
                        .canEncode(name),
                "this locale has no such file names");
        Path input = job.toFolder(folder.resolve(name));
        Path dependency = client.toJar(folder.resolve(name + ".jar"));

        assertThat(verdicts(check(Checks.of(input).classpath(List.of(dependency)))))
                .isEqualTo(Job.ERRORS);
    }

    private static Entries multiRelease(Entries base, Entries fromJava11) {
        return new Entries()
                .with("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nMulti-Release: true\n".getBytes(UTF_8))
                .with("", base)
                .with("META-INF/versions/11/", fromJava11);
    }
}
