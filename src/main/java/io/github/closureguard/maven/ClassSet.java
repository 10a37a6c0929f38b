package io.github.closureguard.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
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

    private static final List<String> LANGUAGES = Arrays.asList("java", "scala", "kotlin");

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

    File classes(MavenProject project) {
        return new File(
                this == MAIN
                        ? project.getBuild().getOutputDirectory()
                        : project.getBuild().getTestOutputDirectory());
    }

    /** The artifacts are those of the goal's resolution scope. Maven's own class path lists lack a scope each. */
    List<File> classpath(MavenProject project) {
        List<File> classpath = new ArrayList<>();
        if (this == TEST) {
            classpath.add(MAIN.classes(project));
        }
        for (Artifact artifact : project.getArtifacts()) {
            File file = artifact.getFile();
            if (file != null && artifact.getArtifactHandler().isAddedToClasspath()) {
                classpath.add(file);
            }
        }
        // A module without sources has no output folder, and that is nobody's mistake.
        classpath.removeIf(entry -> !entry.exists());
        return classpath;
    }

    /** The Scala and Kotlin plugins compile their usual folders without telling Maven about them. */
    List<File> sourceRoots(MavenProject project) {
        File basedir = project.getBasedir();
        Set<File> roots = new LinkedHashSet<>();
        for (String root : this == MAIN ? project.getCompileSourceRoots() : project.getTestCompileSourceRoots()) {
            roots.add(basedir.toPath().resolve(root).toFile());
        }
        for (String language : LANGUAGES) {
            roots.add(new File(basedir, "src/" + sourceFolder + "/" + language));
        }
        return new ArrayList<>(roots);
    }

    static boolean holdsClasses(File folder) {
        return filesUnder(Collections.singletonList(folder)).stream()
                .anyMatch(file -> file.getName().endsWith(".class"));
    }

    /** Every file under those of the roots that exist. */
    static List<File> filesUnder(List<File> roots) {
        List<File> files = new ArrayList<>();
        for (File root : roots) {
            if (root.isDirectory()) {
                DirectoryScanner scanner = new DirectoryScanner();
                scanner.setBasedir(root);
                scanner.scan();
                for (String file : scanner.getIncludedFiles()) {
                    files.add(new File(root, file));
                }
            }
        }
        return files;
    }
}
