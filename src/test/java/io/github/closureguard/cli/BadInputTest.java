package io.github.closureguard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.Mutations;
import io.github.closureguard.SampleJob;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BadInputTest {
    private static final String FINDING = "socket: java.net.Socket";
    private static final int SEEDS = 300;

    @TempDir
    Path folder;

    private Path classes;

    @BeforeEach
    void compile() {
        classes = SampleJob.compile(folder);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.005, 0.3, 0.9, 0.999})
    void aTruncatedClassIsNamedAndTheRestIsStillChecked(double kept) throws IOException {
        truncate(classes.resolve("shop/Billing.class"), kept);

        assertThat(check(classes).exits(2).out()).contains("Billing.class", FINDING, "1 unreadable input");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.5})
    void aBrokenJarIsNamedAndTheRestIsStillChecked(double kept) throws IOException {
        assertThat(check(truncate(jar("broken.jar"), kept), classes).exits(2).out())
                .contains("broken.jar", FINDING);
    }

    @Test
    void aMissingPathIsNamedAndTheRestIsStillChecked() {
        assertThat(check(folder.resolve("absent"), classes).exits(2).out()).contains("absent", FINDING);
    }

    @Test
    void aSourceFileIsNoInput() {
        assertThat(check(folder.resolve("src/shop/Pricing.java")).exits(2).all())
                .contains("Pricing.java");
    }

    @Test
    void aBrokenDependencyIsNamedOnceAndFailsNothing() throws IOException {
        Path dependency = truncate(jar("broken.jar"), 0.5);

        assertThat(check(classes.resolve("shop/Billing.class"), "-cp", dependency + File.pathSeparator + classes)
                        .exits(0)
                        .out())
                .containsOnlyOnce("broken.jar");
    }

    @Test
    void aMissingModelOrJdkIsNamed() {
        assertThat(check(classes, "--model", folder.resolve("absent.model"))
                        .exits(2)
                        .all())
                .contains("absent.model");
        assertThat(check(classes, "--java-home", folder.resolve("absent-jdk"))
                        .exits(2)
                        .all())
                .contains("absent-jdk");
    }

    @Test
    void aJarWithSpacesInItsNameIsChecked() throws IOException {
        assertThat(check(jar("my job #1.jar")).exits(1).out()).contains(FINDING);
    }

    @Test
    void aMutatedClassNeverHidesAnotherFilesFinding() throws IOException {
        Path file = classes.resolve("shop/Billing.class");
        byte[] original = Files.readAllBytes(file);
        for (int seed = 0; seed < SEEDS; seed++) {
            Files.write(file, Mutations.mutate(original, seed));

            Terminal terminal = check(classes);

            // Bytecode that the JVM would refuse may also fail its own closure's analysis, which is then said.
            assertThat(terminal.status())
                    .as("seed %d: %s", seed, terminal.all())
                    .isBetween(1, 3);
            assertThat(terminal.out()).as("seed %d: %s", seed, terminal.err()).contains(FINDING);
            assertThat(terminal.err()).as("seed %d", seed).isEmpty();
        }
    }

    @Test
    void aMutatedJarNeverPasses() throws IOException {
        byte[] original = Files.readAllBytes(jar("job.jar"));
        for (int seed = 0; seed < SEEDS; seed++) {
            Terminal terminal = check(Files.write(folder.resolve("job.jar"), Mutations.mutate(original, seed)));

            assertThat(terminal.status())
                    .as("seed %d: %s", seed, terminal.all())
                    .isBetween(1, 3);
            assertThat(terminal.err()).as("seed %d", seed).isEmpty();
        }
    }

    @Test
    void aMutatedModelIsRefusedByNameOrChangesNothingElse() throws IOException {
        checkMutations("--model", "grid.model", """
                engine Acme Grid
                in com.acme.grid
                function .Task
                sink .Grid#submit,broadcast functions doubt="It depends."
                local .Grid#onCompletion/1 functions   # runs on the caller
                never .GridConnection
                fix lost-state "Set it on arrival."
                """);
    }

    @Test
    void aMutatedConfigurationIsRefusedByNameOrChangesNothingElse() throws IOException {
        checkMutations("--config", "closureguard.json", """
                {
                  "excludes": ["**/generated/*.class"],
                  "severities": {"lost-state": "off"},
                  "failOnError": true,
                  "threads": 1,
                  "allowedCaptures": [{"in": "shop.Billing#total", "type": "java.lang.Thread", "rule": "lost-update"}]
                }
                """);
    }

    /** The text says nothing about the faulty closure, so no damage to it may let that pass. */
    private void checkMutations(String option, String name, String text) throws IOException {
        check(classes, option, Files.writeString(folder.resolve(name), text)).exits(1);
        for (int seed = 0; seed < SEEDS; seed++) {
            Terminal terminal = check(
                    classes, option, Files.write(folder.resolve(name), Mutations.mutate(text.getBytes(UTF_8), seed)));

            assertThat(terminal.status())
                    .as("seed %d: %s", seed, terminal.all())
                    .isBetween(1, 2);
            assertThat(terminal.all()).as("seed %d", seed).contains(terminal.status() == 1 ? FINDING : name);
        }
    }

    private Path jar(String name) throws IOException {
        Path jar = folder.resolve(name);
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (String type : List.of("Billing", "Pricing", "Wire", "Wire$Task")) {
                ZipEntry entry = new ZipEntry("shop/" + type + ".class");
                entry.setTime(0);
                out.putNextEntry(entry);
                Files.copy(classes.resolve(entry.getName()), out);
            }
        }
        return jar;
    }

    private static Path truncate(Path file, double kept) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        return Files.write(file, Arrays.copyOf(bytes, (int) (bytes.length * kept)));
    }

    private Terminal check(Object... arguments) {
        return Terminal.run(
                folder, Stream.concat(Stream.of("check"), Stream.of(arguments)).toArray());
    }
}
