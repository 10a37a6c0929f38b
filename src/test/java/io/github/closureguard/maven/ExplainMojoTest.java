package io.github.closureguard.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import org.apache.maven.api.plugin.testing.InjectMojo;
import org.apache.maven.api.plugin.testing.MojoParameter;
import org.apache.maven.api.plugin.testing.MojoTest;
import org.apache.maven.plugin.MojoFailureException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@MojoTest
class ExplainMojoTest extends ModuleFixture {
    @BeforeEach
    void compileAShippedAndALocalClosure() {
        compile(FAULTY, "package shop;\nclass Local { void loop() { java.util.List.of(1).forEach(x -> {}); } }");
    }

    @Test
    @InjectMojo(goal = "explain")
    void shippedClosuresAreExplainedInSourceTermsWithoutFailing(ExplainMojo explain) throws Exception {
        explain.execute();

        assertThat(takeLog().text())
                .contains("Sync.push", "java.net.Socket")
                .doesNotContain("Local.loop", "lambda$", "[ERROR]");
    }

    @Test
    @InjectMojo(goal = "explain")
    @MojoParameter(name = "verbose", value = "true")
    void verboseAddsLocalClosuresAndBytecodeNames(ExplainMojo explain) throws Exception {
        explain.execute();

        assertThat(takeLog().text()).contains("Local.loop", "lambda$push");
    }

    @Test
    @InjectMojo(goal = "explain")
    @MojoParameter(name = "format", value = "dot")
    void graphsGoToAFile(ExplainMojo explain) throws Exception {
        explain.execute();

        assertThat(basedir.resolve("target/closureguard/closures.dot"))
                .content()
                .contains("digraph", "Socket");
    }

    @Test
    @InjectMojo(goal = "explain")
    @MojoParameter(name = "format", value = "png")
    void anUnknownFormatIsRefused(ExplainMojo explain) {
        assertThatExceptionOfType(MojoFailureException.class)
                .isThrownBy(explain::execute)
                .withMessage("<format> must be text, heaviest or dot, but is png");
    }
}
