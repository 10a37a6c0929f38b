package io.github.closureguard.oracle;

import static io.github.closureguard.testing.Toolchain.javac;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.testing.Engine;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Fixtures that switch Kryo on. The switch counts for all checked classes, so each way to throw it has a suite to
 * itself. {@code BroadcastOfHandle} is their twin without Kryo.
 */
class KryoOracleTest {
    @ParameterizedTest
    @ValueSource(strings = {"spark-kryo-named", "spark-kryo-registered"})
    void findingsAgreeWithSpark(String folder) {
        Suite suite = new Suite("spark4 java kryo", javac(), Engine.SPARK_4, folder);
        SuiteRun run = new SuiteRun(suite);

        assertThat(suite.fixtures()).isNotEmpty().allSatisfy(fixture -> {
            run.assertRanAsExpected(fixture);
            run.assertReportedAsExpected(fixture);
        });
        run.assertNothingIsLeftOut();
    }
}
