package io.github.closureguard.maven;

import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/**
 * Accepts today's findings in the test classes into <code>closureguard-test-baseline.json</code>, which
 * <code>test-check</code> then honours. Run it as
 * <code>mvn test-compile closureguard:test-baseline</code>.
 */
@Mojo(name = "test-baseline", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
public final class TestBaselineMojo extends BaselineMojo {
    @Override
    ClassSet classSet() {
        return ClassSet.TEST;
    }
}
