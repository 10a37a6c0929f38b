package io.github.closureguard.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.codehaus.plexus.util.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's example, outside the checkout and with the installed plugin. */
class ExampleIT {
    private static final Path EXAMPLE = Path.of("examples/spark-job");

    @Test
    void theExampleFailsUntilItIsFixedAsTheFindingSays(@TempDir Path project) throws Exception {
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
        Files.writeString(source, Files.readString(source).replace("prices.map(", "val rate = this.rate\nprices.map("));
        Build fixed = Build.maven(project, "verify");
        assertThat(fixed.log().text()).contains("1 shipped, 0 errors, 0 warnings");
        assertThat(fixed.status()).isZero();
    }
}
