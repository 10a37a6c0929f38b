package io.github.closureguard.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.codehaus.plexus.util.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's example, outside the checkout and with the installed plugin. */
class ExampleIT {
    private static final Path EXAMPLE = Path.of("examples/spark-job");

    @Test
    void theExampleFailsUntilItIsFixedAsTheReadmeShows(@TempDir Path project) throws Exception {
        FileUtils.copyDirectoryStructure(
                EXAMPLE.resolve("src").toFile(), project.resolve("src").toFile());
        Files.copy(EXAMPLE.resolve("pom.xml"), project.resolve("pom.xml"));

        Build faulty = Build.maven(project, "verify");
        assertThat(faulty.log().errors())
                .as(faulty.log().text())
                .singleElement()
                .asString()
                .endsWith("non-serializable-capture");
        assertThat(faulty.log().text()).contains("Pricing.discounted", "java.io.PrintWriter", "rate");
        assertThat(faulty.status()).isOne();

        Path source = project.resolve("src/main/scala/shop/Pricing.scala");
        String before = Files.readString(source);
        String readme = Files.readString(Path.of("README.md"));
        assertThat(faulty.log().text())
                .contains(readme.lines().filter(line -> line.contains("Fix: ")).toList());

        Build fix = Build.maven(project, "compile", "closureguard:fix");
        assertThat(fix.status()).as(fix.log().text()).isZero();
        assertThat(source).hasContent(before.replace(diffWithout(readme, "+"), diffWithout(readme, "-")));
        Build fixed = Build.maven(project, "verify");
        assertThat(fixed.log().text()).contains("1 shipped, 0 errors, 0 warnings");
        assertThat(fixed.status()).isZero();
    }

    private static String diffWithout(String readme, String mark) {
        return readme.lines()
                .dropWhile(line -> !line.equals("```diff"))
                .skip(1)
                .takeWhile(line -> !line.equals("```"))
                .filter(line -> !line.startsWith(mark))
                .map(line -> line.substring(1))
                .collect(Collectors.joining("\n"));
    }
}
