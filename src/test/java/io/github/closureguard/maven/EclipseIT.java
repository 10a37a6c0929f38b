package io.github.closureguard.maven;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.testing.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Markers through the real m2e. Needs {@code jdtls} on the path. */
@Tag("wide")
class EclipseIT {
    private static final String LINK = "package shop;\npublic class Link { public void getPort() {} }\n";

    @Test
    void aMarkerComesAndGoesAsAnotherFileIsBrokenAndFixed(@TempDir Path project, @TempDir Path scratch)
            throws Exception {
        List<Path> files = Sources.write(
                project.resolve("src/main/java"),
                "java",
                ModuleFixture.FAULTY.replace("java.net.Socket", "Link"),
                LINK);
        Path job = files.getFirst();
        Path link = files.get(1);
        Path pom = project.resolve("pom.xml");
        String version = System.getProperty("plugin.version");
        Files.writeString(
                pom,
                Files.readString(Path.of("src/it/parent/pom.xml"))
                        .replace("@project.version@", version)
                        .replace("<packaging>pom</packaging>", ""));
        // The server works offline, so this fetches the plugins that it needs.
        Build fetching = Build.maven(project, "verify", "-Dclosureguard.skip");
        assertThat(fetching.status()).as(fetching.log().text()).isZero();

        try (EclipseWorkspace workspace = new EclipseWorkspace(scratch)) {
            workspace.open(project);
            Diagnostic marker = workspace.awaitMarkers(job, 1).getFirst();
            assertThat(marker.getMessage().getLeft()).contains("shop.Link", "non-serializable-capture");
            assertThat(marker.getSeverity()).isEqualTo(DiagnosticSeverity.Error);
            assertThat(Files.readAllLines(job).get(marker.getRange().getStart().getLine()))
                    .endsWith("// push");

            workspace.save(link, LINK.replace("Link", "Link implements java.io.Serializable"));
            workspace.awaitMarkers(job, 0);

            workspace.save(link, LINK);
            workspace.awaitMarkers(job, 1);
            assertThat(workspace.markersOn(pom)).isEmpty();
        }
    }
}
