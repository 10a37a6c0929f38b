package io.github.closureguard.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Reader;
import java.lang.classfile.ClassFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.plugin.descriptor.PluginDescriptorBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PluginDescriptorTest {
    private List<MojoDescriptor> goals;

    @BeforeEach
    void readTheDescriptor() throws Exception {
        try (Reader descriptor = Files.newBufferedReader(Path.of("target/classes/META-INF/maven/plugin.xml"))) {
            goals = new PluginDescriptorBuilder().build(descriptor).getMojos();
        }
    }

    @Test
    void everyGoalMayRunInAParallelBuild() {
        assertThat(goals).isNotEmpty().allMatch(MojoDescriptor::isThreadSafe);
    }

    @Test
    void mavenOnJava8CanLoadTheGoalsAndTheirLink() throws Exception {
        assertThat(Path.of("target/classes/META-INF/maven/plugin.xml"))
                .content()
                .contains("<requiredJavaVersion>1.8</requiredJavaVersion>");
        for (String folder : List.of("maven", "maven/link")) {
            try (Stream<Path> files = Files.list(Path.of("target/classes/io/github/closureguard", folder))) {
                assertThat(files.filter(Files::isRegularFile))
                        .isNotEmpty()
                        .allSatisfy(
                                file -> assertThat(ClassFile.of().parse(file).majorVersion())
                                        .as(file.toString())
                                        .isEqualTo(ClassFile.JAVA_8_VERSION));
            }
        }
    }

    @Test
    void theManualHasARowForEveryGoalAndParameter() throws Exception {
        List<String> manual = Files.readAllLines(Path.of("docs/configuration.md"));
        for (MojoDescriptor goal : goals) {
            assertThat(manual).as(goal.getGoal()).anyMatch(row -> row.startsWith("| `" + goal.getGoal() + "` |"));
            for (Parameter parameter : goal.getParameters()) {
                if (parameter.isEditable() && !goal.getGoal().equals("help")) {
                    String expression = goal.getMojoConfiguration()
                            .getChild(parameter.getName())
                            .getValue("");
                    String property = expression.isEmpty() ? "" : "`" + expression.replaceAll("[${}]", "") + "` ";
                    assertThat(manual)
                            .as(parameter.getName())
                            .anyMatch(row -> row.startsWith("| `" + parameter.getName() + "` | " + property + "|"));
                    assertThat(parameter.getDescription())
                            .as(parameter.getName())
                            .isNotBlank();
                }
            }
        }
    }
}
