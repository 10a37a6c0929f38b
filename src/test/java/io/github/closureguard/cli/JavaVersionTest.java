package io.github.closureguard.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JavaVersionTest {
    @Test
    void theRunningJdkHasItsOwnVersion() {
        assertThat(JavaVersion.of(Jdk.CURRENT.home())).isEqualTo(Jdk.CURRENT.version());
    }

    @Tag("wide")
    @ParameterizedTest
    @ValueSource(ints = {8, 17})
    void soHasAnOlderOne(int version) {
        assertThat(JavaVersion.of(new Jdk(version).home())).isEqualTo(version);
    }

    @Test
    void aJdkThatDoesNotSayIsAnError(@TempDir Path home) throws IOException {
        Files.createFile(Files.createDirectory(home.resolve("lib")).resolve("modules"));
        assertThatExceptionOfType(InvalidInputException.class)
                .isThrownBy(() -> JavaVersion.of(home))
                .withMessageContainingAll("release cannot be read", "--release");

        Files.writeString(home.resolve("release"), "IMPLEMENTOR=\"N/A\"\n");
        assertThatExceptionOfType(InvalidInputException.class)
                .isThrownBy(() -> JavaVersion.of(home))
                .withMessageContainingAll("has no JAVA_VERSION", "--release");
    }
}
