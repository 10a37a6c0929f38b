package io.github.closureguard.recipes;

import static io.github.closureguard.recipes.Shop.BILLING_ERROR;
import static io.github.closureguard.recipes.Shop.EXPORT_ERROR;
import static io.github.closureguard.recipes.Shop.assertFails;
import static io.github.closureguard.recipes.Shop.assertPasses;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.maven.Build;
import io.github.closureguard.maven.BuildLog;
import io.github.closureguard.testing.Artifacts;
import io.github.closureguard.testing.Cache;
import io.github.closureguard.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.codehaus.plexus.util.cli.CommandLineException;
import org.codehaus.plexus.util.cli.Commandline;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's sbt recipe as it is printed there, with an sbt that knows only Maven Central. */
@Tag("wide")
class SbtRecipeIT {
    private static final String VERSION = "1.12.15";
    private static final String LAUNCHER = "org.scala-sbt:sbt-launch:1.13.1";

    /** The root aggregates only one of the faulty projects. Scala is sbt's own, whose compiler it has at hand. */
    private static final String BUILD = """
            lazy val root = project.in(file(".")).aggregate(common, billing)
            lazy val common = project
            lazy val billing = project.dependsOn(common % Provided)
            lazy val exporter = project.in(file("jobs/export"))
            """;

    @TempDir
    Path folder;

    /** One story, since each start of sbt is slow. */
    @Test
    void everyProjectIsCheckedAgainstItsOwnJdk() throws Exception {
        Shop shop = Shop.in(folder);
        shop.write("billing/src/main/scala/shop/Billing.scala", """
                package shop

                object Billing {
                  def push(out: java.io.ObjectOutputStream): Unit = {
                    val client = new Client
                    out.writeObject(() => client.call()) // billing
                  }
                }
                """);
        shop.write("project/build.properties", "sbt.version=" + VERSION);
        shop.write("project/ClosureGuard.scala", Manual.block("gradle-and-sbt.md", "AutoPlugin"));
        shop.write("build.sbt", BUILD + """
                exporter / javaHome := Some(file(sys.env("JDK8_HOME")))
                common / javaHome := (exporter / javaHome).value
                """);

        assertFails(sbt(shop, Jdk.CURRENT, "closureguard"), BILLING_ERROR, EXPORT_ERROR);
        assertThat(shop.reported("target/closureguard/billing.sarif"))
                .containsExactly("billing/src/main/scala/shop/Billing.scala");

        shop.write("build.sbt", BUILD);
        Build accepted = sbt(shop, new Jdk(8), "closureguardBaseline", "closureguard");
        assertPasses(accepted);
        assertThat(accepted.log().linesWith("1 in the baseline")).hasSize(4);
        Path baseline = shop.root().resolve("jobs/export/closureguard-baseline.json");
        assertThat(baseline).content().contains("javax.activation.FileDataSource");

        Files.delete(baseline);
        Files.delete(shop.root().resolve("billing/closureguard-baseline.json"));
        shop.java("common", Shop.FIXED_CLIENT);
        shop.write("jobs/export/closureguard.json", "{\"severities\": {\"non-serializable-capture\": \"warning\"}}");
        Build lenient = sbt(shop, new Jdk(8), "closureguard");
        assertPasses(lenient);
        assertThat(lenient.log().warnings()).containsExactly(EXPORT_ERROR);
        assertThat(shop.reported("target/closureguard/billing.sarif")).isEmpty();
    }

    private static Build sbt(Shop shop, Jdk jdk, String... tasks) throws CommandLineException {
        Path home = Cache.folder(
                "sbt",
                List.of(VERSION),
                empty -> Files.writeString(empty.resolve("repositories"), "[repositories]\nmaven-central\n"));
        Commandline command = Build.command(
                jdk.home().resolve("bin/java").toString(),
                shop.root(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xss4m",
                "-Dsbt.ci=true",
                "-Dsbt.color=false",
                "-Dsbt.server.autostart=false",
                "-Dsbt.io.virtual=false",
                "-Dsbt.override.build.repos=true",
                "-Dsbt.repository.config=" + home.resolve("repositories"),
                "-Dsbt.global.base=" + home,
                "-Dsbt.ivy.home=" + home.resolve("ivy"),
                "-jar",
                Artifacts.jarAlone(LAUNCHER).toString());
        command.addArguments(tasks);
        command.addEnvironment("COURSIER_CACHE", home.resolve("coursier").toString());
        command.addEnvironment("JAVA_HOME", jdk.home().toString());
        if (!jdk.equals(Jdk.CURRENT)) {
            command.addEnvironment("JDK25_HOME", Jdk.CURRENT.home().toString());
        }
        Build build = Build.run(command);
        return new Build(build.status(), new BuildLog(build.log().text().replaceAll("(?m)^\\[(info|error)] ", "")));
    }
}
