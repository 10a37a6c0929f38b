package io.github.closureguard.maven;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.testing.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's Gradle recipe as it is printed there. Needs {@code gradle} on the path. */
@Tag("wide")
class GradleRecipeIT {
    @Test
    void theRecipeFailsTheBuildUntilTheClosureIsFixed(@TempDir Path project) throws Exception {
        String recipe = Files.readString(Path.of("docs/ide-and-ci.md"))
                .split("```groovy", -1)[1]
                .split("```", -1)[0];
        Files.writeString(project.resolve("build.gradle"), "plugins { id 'java' }\n" + recipe);
        Files.writeString(project.resolve("settings.gradle"), "rootProject.name = 'shop'\n");
        Files.copy(
                Path.of("target/closureguard-cli.jar"),
                Files.createDirectory(project.resolve("tools")).resolve("closureguard-cli.jar"));
        Path sources = project.resolve("src/main/java");

        Sources.write(sources, "java", ModuleFixture.FAULTY);
        Build faulty = Build.gradle(project, "check", "--configuration-cache");
        assertThat(faulty.log().errors()).as(faulty.log().text()).containsExactly(ModuleFixture.PUSH);
        assertThat(faulty.status()).isOne();
        assertThat(project.resolve("build/closureguard/report.sarif")).content().contains("java.net.Socket");

        Sources.write(sources, "java", ModuleFixture.FIXED);
        Build fixed = Build.gradle(project, "check", "--configuration-cache");
        assertThat(fixed.log().text()).contains("1 shipped, 0 errors");
        assertThat(fixed.status()).isZero();
    }
}
