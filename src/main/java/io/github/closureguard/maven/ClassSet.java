package io.github.closureguard.maven;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.DirectoryScanner;

/** A module's main classes or its test classes, and where Maven keeps what belongs to them. */
enum ClassSet {
    MAIN("main", "", "compile"),
    TEST("test", "test-", "test-compile");

    private static final List<String> LANGUAGES = List.of("java", "scala", "kotlin");

    private final String sourceFolder;
    private final String filePrefix;
    private final String compilePhase;

    ClassSet(String sourceFolder, String filePrefix, String compilePhase) {
        this.sourceFolder = sourceFolder;
        this.filePrefix = filePrefix;
        this.compilePhase = compilePhase;
    }

    String compilePhase() {
        return compilePhase;
    }

    String baselineName() {
        return "closureguard-" + filePrefix + "baseline.json";
    }

    String sarifName() {
        return filePrefix + "report.sarif";
    }

    Path classes(MavenProject project) {
        return Path.of(
                this == MAIN
                        ? project.getBuild().getOutputDirectory()
                        : project.getBuild().getTestOutputDirectory());
    }

    /** The artifacts are those of the goal's resolution scope. Maven's own class path lists lack a scope each. */
    List<Path> classpath(MavenProject project) {
        List<Path> classpath = new ArrayList<>();
        if (this == TEST) {
            classpath.add(MAIN.classes(project));
        }
        for (Artifact artifact : project.getArtifacts()) {
            File file = artifact.getFile();
            if (file != null && artifact.getArtifactHandler().isAddedToClasspath()) {
                classpath.add(file.toPath());
            }
        }
        // A module without sources has no output folder, and that is nobody's mistake.
        classpath.removeIf(Files::notExists);
        return classpath;
    }

    /** The Scala and Kotlin plugins compile their usual folders without telling Maven about them. */
    List<Path> sourceRoots(MavenProject project) {
        Path basedir = project.getBasedir().toPath();
        Set<Path> roots = new LinkedHashSet<>();
        for (String root : this == MAIN ? project.getCompileSourceRoots() : project.getTestCompileSourceRoots()) {
            roots.add(basedir.resolve(root));
        }
        for (String language : LANGUAGES) {
            roots.add(basedir.resolve("src").resolve(sourceFolder).resolve(language));
        }
        return new ArrayList<>(roots);
    }

    /** Every file under those of the roots that exist. */
    static List<Path> filesUnder(List<Path> roots) {
        List<Path> files = new ArrayList<>();
        for (Path root : roots) {
            if (Files.isDirectory(root)) {
                DirectoryScanner scanner = new DirectoryScanner();
                scanner.setBasedir(root.toFile());
                scanner.scan();
                for (String file : scanner.getIncludedFiles()) {
                    files.add(root.resolve(file));
                }
            }
        }
        return files;
    }
}
