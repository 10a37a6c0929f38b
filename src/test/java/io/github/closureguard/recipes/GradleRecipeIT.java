package io.github.closureguard.recipes;

import static io.github.closureguard.recipes.Shop.BILLING_ERROR;
import static io.github.closureguard.recipes.Shop.EXPORT_ERROR;
import static io.github.closureguard.recipes.Shop.assertFails;
import static io.github.closureguard.recipes.Shop.assertPasses;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.maven.Build;
import io.github.closureguard.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import org.codehaus.plexus.util.cli.CommandLineException;
import org.codehaus.plexus.util.cli.Commandline;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's Gradle recipe as it is printed there. Needs {@code gradle} on the path. */
@Tag("wide")
class GradleRecipeIT {
    private static final String PAGE = "gradle-and-sbt.md";
    private static final String ON_JDK_8 = """
            plugins { id 'java-library' }
            java.toolchain.languageVersion = JavaLanguageVersion.of(8)
            """;

    @TempDir
    Path folder;

    /** One story, since each start of Gradle is slow. */
    @Test
    void everyProjectIsCheckedAgainWheneverItsVerdictMayChange() throws Exception {
        Shop shop = Shop.in(folder);
        shop.java("billing", Shop.BILLING);
        shop.write("gradle/closureguard.gradle.kts", Manual.block(PAGE, "allprojects"));
        shop.write("build.gradle.kts", Manual.block(PAGE, "apply(from ="));
        shop.write("settings.gradle", "include 'common', 'billing', 'jobs:export', 'descriptor'");
        shop.write("common/build.gradle", ON_JDK_8);
        shop.write("billing/build.gradle", ON_JDK_8 + "dependencies { compileOnly project(':common') }");
        shop.write("jobs/export/build.gradle", ON_JDK_8);
        shop.write("descriptor/build.gradle", "plugins { id 'java' }");
        shop.write("descriptor/src/main/java/module-info.java", "module descriptor {}");

        assertFails(gradle(shop, "check"), BILLING_ERROR, EXPORT_ERROR);
        assertThat(shop.reported("build/closureguard/jobs.export.sarif"))
                .containsExactly("jobs/export/src/main/java/shop/Export.java");

        shop.java("common", Shop.FIXED_CLIENT);
        assertPasses(gradle(shop, "closureguardBaseline", "check"));
        Path baseline = shop.root().resolve("jobs/export/closureguard-baseline.json");
        assertThat(baseline).content().contains("javax.activation.FileDataSource");

        // Neither change makes Gradle compile a class of the project that it breaks.
        shop.java("common", Shop.FAULTY_CLIENT);
        Files.delete(baseline);
        assertFails(gradle(shop, "check"), BILLING_ERROR, EXPORT_ERROR);

        Files.delete(shop.root().resolve("build.gradle.kts"));
        shop.write("build.gradle", Manual.block(PAGE, "apply from:"));
        shop.java("common", Shop.FIXED_CLIENT);
        shop.write("jobs/export/closureguard.json", "{\"severities\": {\"non-serializable-capture\": \"warning\"}}");
        Build lenient = gradle(shop, "check");
        assertPasses(lenient);
        assertThat(lenient.log().warnings()).containsExactly(EXPORT_ERROR);

        shop.write("jobs/export/closureguard.json", "{}");
        Build strict = gradle(shop, "check");
        assertFails(strict, EXPORT_ERROR);
        assertThat(strict.log().text())
                .contains(":billing:closureguard UP-TO-DATE", "Configuration cache entry reused");
    }

    /** Gradle runs on JDK 17, so that neither the check's JDK nor the project's is its own. */
    private Build gradle(Shop shop, String... tasks) throws CommandLineException {
        Commandline command = Build.command("gradle", shop.root(), tasks);
        command.addArguments(new String[] {
            "--continue",
            "--configuration-cache",
            "--warning-mode=fail",
            "--offline",
            "--no-daemon",
            "--console=plain",
            "-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
            "-Dorg.gradle.java.installations.auto-download=false",
            "-Dorg.gradle.java.installations.paths=" + new Jdk(8).home() + "," + Jdk.CURRENT.home()
        });
        command.addEnvironment("JAVA_HOME", new Jdk(17).home().toString());
        command.addEnvironment("GRADLE_USER_HOME", folder.resolve("gradle-home").toString());
        command.addEnvironment("GRADLE_DAEMON_BIND_ADDRESS", "127.0.0.1");
        return Build.run(command);
    }
}
