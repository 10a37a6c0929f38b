package io.github.closureguard.maven;

import io.github.closureguard.maven.link.GoalFailure;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactDescriptorRequest;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;

/** Fetches the source parsers: the dependencies that the plugin's own POM marks both provided and optional. */
final class Parsers {
    private static final String CONTEXT = "plugin";

    private final RepositorySystem system;
    private final MavenSession session;
    private final MavenProject project;
    private final MojoExecution execution;

    Parsers(RepositorySystem system, MavenSession session, MavenProject project, MojoExecution execution) {
        this.system = system;
        this.session = session;
        this.project = project;
        this.execution = execution;
    }

    // Artifact.getPath is not in Maven 3.9, which Eclipse and VS Code run.
    @SuppressWarnings("deprecation")
    List<File> resolve() {
        RepositorySystemSession resolver = session.getRepositorySession();
        List<RemoteRepository> repositories = project.getRemotePluginRepositories();
        Artifact plugin = RepositoryUtils.toArtifact(
                execution.getMojoDescriptor().getPluginDescriptor().getPluginArtifact());
        try {
            CollectRequest parsers = new CollectRequest().setRepositories(repositories);
            parsers.setRequestContext(CONTEXT);
            for (Dependency dependency : system.readArtifactDescriptor(
                            resolver, new ArtifactDescriptorRequest(plugin, repositories, CONTEXT))
                    .getDependencies()) {
                if (dependency.isOptional() && dependency.getScope().equals("provided")) {
                    parsers.addDependency(dependency.setOptional(false).setScope("runtime"));
                }
            }
            List<File> jars = new ArrayList<>();
            for (ArtifactResult result : system.resolveDependencies(resolver, new DependencyRequest(parsers, null))
                    .getArtifactResults()) {
                jars.add(result.getArtifact().getFile());
            }
            return jars;
        } catch (RepositoryException e) {
            throw new GoalFailure("The source parsers cannot be fetched: " + e.getMessage());
        }
    }
}
