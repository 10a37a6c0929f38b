package io.github.closureguard.maven;

import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/**
 * Checks the closures of the test classes, logs the findings, writes <code>test-report.sarif</code>, and fails the
 * build on errors.
 */
@Mojo(
        name = "test-check",
        defaultPhase = LifecyclePhase.PROCESS_TEST_CLASSES,
        requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
public final class TestCheckMojo extends CheckMojo {
    /** Maven does not compile the tests then, so any test classes are left over from an earlier build. */
    @Parameter(defaultValue = "${maven.test.skip}", readonly = true)
    private boolean testsNotCompiled;

    @Override
    ClassSet classSet() {
        return ClassSet.TEST;
    }

    @Override
    boolean isSkipped() {
        return testsNotCompiled || super.isSkipped();
    }
}
