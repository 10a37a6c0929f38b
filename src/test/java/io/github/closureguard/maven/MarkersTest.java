package io.github.closureguard.maven;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.Findings;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Problem;
import io.github.closureguard.maven.work.Markers;
import io.github.closureguard.policy.Baseline;
import java.io.File;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.api.di.Provides;
import org.apache.maven.api.plugin.testing.InjectMojo;
import org.apache.maven.api.plugin.testing.MojoTest;
import org.codehaus.plexus.util.FileUtils;
import org.junit.jupiter.api.Test;
import org.sonatype.plexus.build.incremental.BuildContext;
import org.sonatype.plexus.build.incremental.DefaultBuildContext;

/** The goal as m2e runs it. {@link EclipseIT} runs the real one. */
@MojoTest
class MarkersTest extends ModuleFixture {
    private static final String IN_ECLIPSE = POM + "<m2eVersion>2.7.0</m2eVersion>" + END;

    private final Map<String, List<String>> markers = new HashMap<>();

    @Provides
    BuildContext workspace() {
        return new DefaultBuildContext() {
            @Override
            public void addMessage(File file, int line, int column, String message, int severity, Throwable cause) {
                markers.computeIfAbsent(file.getName(), _ -> new ArrayList<>())
                        .add((severity == SEVERITY_ERROR ? "error" : "warning") + " at " + line + ": " + message);
            }

            @Override
            public void removeMessages(File file) {
                markers.remove(file.getName());
            }
        };
    }

    @Test
    @InjectMojo(goal = "check", pom = IN_ECLIPSE)
    void aFindingIsOneMarkerInsteadOfALogLineOrAFailure(CheckMojo check) throws Exception {
        compile(FAULTY);
        check.execute();
        check.execute();

        assertThat(markers).containsOnlyKeys("Sync.java");
        assertThat(markers.get("Sync.java"))
                .singleElement()
                .asString()
                .startsWith("error at 8: ")
                .contains("java.net.Socket", "Fix: ");
        assertThat(takeLog().text()).isEmpty();
    }

    @Test
    @InjectMojo(goal = "check", pom = IN_ECLIPSE)
    void aClosurePastItsBudgetIsMarkedAtItsLine(CheckMojo check) {
        compile(FIXED);
        Location line = new Location("shop/Sync.java", 8, "shop.Sync", "push", "shop/Sync.class");
        Problem spent = new Problem(Problem.Kind.BUDGET_SPENT, "closure in Sync.push", "", line);
        var request = Findings.request().sourceRoots(List.of(basedir.resolve("src/main/java")));

        new Markers(check.host(), Findings.result(request, new Baseline(), List.of(spent))).show();

        assertThat(markers)
                .isEqualTo(Map.of("Sync.java", List.of("warning at 8: Followed only in part: closure in Sync.push")));
    }

    @Test
    @InjectMojo(goal = "check", pom = IN_ECLIPSE)
    void anIdeOnAnOlderJavaGetsTheSameMarkers(CheckMojo check) throws Exception {
        compile(FAULTY);
        Files.createFile(basedir.resolve("target/classes/Empty.class"));
        check.execute();
        Map<String, List<String>> inProcess = Map.copyOf(markers);
        markers.clear();
        runMavenOnAnOlderJava(check);
        check.execute();

        assertThat(markers).containsOnlyKeys("Sync.java", "pom.xml").isEqualTo(inProcess);
    }

    @Test
    @InjectMojo(goal = "check", pom = IN_ECLIPSE)
    void markersGoWhenTheProjectIsCleaned(CheckMojo check) throws Exception {
        compile(FAULTY);
        check.execute();
        assertThat(markers).isNotEmpty();
        FileUtils.deleteDirectory(basedir.resolve("target").toFile());
        check.execute();

        assertThat(markers).isEmpty();
    }

    @Test
    @InjectMojo(goal = "check", pom = IN_ECLIPSE)
    void whatHasNoSourceFileIsMarkedOnThePom(CheckMojo check) throws Exception {
        compile("unknown", "target/classes", List.of(FAULTY));
        Files.createFile(basedir.resolve("target/classes/Empty.class"));
        check.execute();

        assertThat(markers).containsOnlyKeys("pom.xml");
        assertThat(markers.get("pom.xml"))
                .satisfiesExactly(
                        marker -> assertThat(marker).contains("Sync.push"),
                        marker -> assertThat(marker).startsWith("error").contains("Empty.class"));
    }
}
