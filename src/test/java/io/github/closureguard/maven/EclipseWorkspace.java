package io.github.closureguard.maven;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.testing.Jdk;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.FileEvent;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.services.LanguageServer;

/** A project open in jdtls: Eclipse's compiler and m2e without a window, as VS Code runs them. */
final class EclipseWorkspace implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 180;

    private final Map<Path, List<Diagnostic>> markers = new ConcurrentHashMap<>();
    private final CompletableFuture<Object> imported = new CompletableFuture<>();
    private final Process process;
    private final LanguageServer server;
    private final Path scratch;

    EclipseWorkspace(Path scratch) throws IOException {
        this.scratch = scratch;
        // With its own hosts file, the server can look up no name, and so fetch nothing.
        Path hosts = Files.writeString(scratch.resolve("hosts"), "127.0.0.1 localhost\n");
        ProcessBuilder jdtls = new ProcessBuilder(
                        "jdtls",
                        "--jvm-arg=-Djdk.net.hosts.file=" + hosts,
                        "--jvm-arg=-XX:TieredStopAtLevel=1",
                        // Its own Maven 3.9 cannot read where Maven 3.10 says that a file came from, and would fetch it
                        // again.
                        "--jvm-arg=-Daether.enhancedLocalRepository.trackingFilename=_ide.repositories",
                        "-configuration",
                        scratch.resolve("configuration").toString(),
                        "-data",
                        scratch.resolve("data").toString())
                .redirectError(scratch.resolve("errors.log").toFile());
        jdtls.environment().put("JAVA_HOME", Jdk.CURRENT.home().toString());
        process = jdtls.start();
        Launcher<LanguageServer> connection = Launcher.createLauncher(
                new Client(), LanguageServer.class, process.getInputStream(), process.getOutputStream());
        var _ = connection.startListening();
        server = connection.getRemoteProxy();
    }

    void open(Path project) throws Exception {
        Path settings = Files.writeString(
                scratch.resolve("settings.xml"),
                "<settings><localRepository>" + System.getProperty("localRepository")
                        + "</localRepository></settings>");
        Map<String, Object> java = Map.of(
                "import",
                        Map.of("gradle", Map.of("enabled", false), "maven", Map.of("offline", Map.of("enabled", true))),
                "telemetry", Map.of("enabled", false),
                "configuration", Map.of("maven", Map.of("userSettings", settings.toString())));
        InitializeParams start = new InitializeParams();
        start.setCapabilities(new ClientCapabilities());
        start.setInitializationOptions(
                Map.of("workspaceFolders", List.of(project.toUri().toString()), "settings", Map.of("java", java)));
        server.initialize(start).get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        server.initialized(new InitializedParams());
        imported.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    void save(Path file, String text) throws IOException {
        Files.writeString(file, text);
        server.getWorkspaceService()
                .didChangeWatchedFiles(new DidChangeWatchedFilesParams(
                        List.of(new FileEvent(file.toUri().toString(), FileChangeType.Changed))));
    }

    List<Diagnostic> markersOn(Path file) {
        return markers.getOrDefault(file, List.of());
    }

    /** Waits for the automatic build to leave this many markers on the file. */
    List<Diagnostic> awaitMarkers(Path file, int count) throws InterruptedException {
        for (int tenth = 0; tenth < PATIENCE_SECONDS * 10 && markersOn(file).size() != count; tenth++) {
            Thread.sleep(100);
        }
        assertThat(markersOn(file)).as("All markers: %s", markers).hasSize(count);
        return markersOn(file);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    /** What the server tells its editor. */
    public final class Client {
        @JsonNotification("textDocument/publishDiagnostics")
        public void publish(PublishDiagnosticsParams file) {
            markers.put(Path.of(URI.create(file.getUri())), file.getDiagnostics());
        }

        @JsonNotification("language/status")
        public void status(Map<String, String> status) {
            if ("ServiceReady".equals(status.get("type"))) {
                imported.complete(status);
            }
        }
    }
}
