package io.github.closureguard.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.SparkSerializer;
import io.github.closureguard.testing.Checks;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code OracleTest} shows that these fixtures fail under Java serialization. The setting says whether that is used. */
class SparkSerializerTest {
    private static List<String> dataFindings(SparkSerializer serializer) {
        return Checks.check(Suite.SPARK_JAVA.build().request().sparkSerializer(serializer)).findings().stream()
                .filter(finding -> finding.rule() == Rule.NON_SERIALIZABLE_DATA)
                .map(finding -> finding.location().className() + " " + finding.severity())
                .toList();
    }

    @Test
    void javaMakesEachAnError() {
        assertThat(dataFindings(SparkSerializer.JAVA))
                .containsExactly(
                        "elementofaccumulator.ElementOfAccumulator ERROR", "shuffledbeans.ShuffledBeans ERROR");
    }

    @Test
    void kryoLeavesWhatAlwaysUsesJavaSerialization() {
        assertThat(dataFindings(SparkSerializer.KRYO))
                .containsExactly("elementofaccumulator.ElementOfAccumulator ERROR");
    }

    @Test
    void theSettingIsReadAsUsersWriteIt() {
        assertThat(SparkSerializer.named(" Kryo ")).isEqualTo(SparkSerializer.KRYO);
        assertThat(SparkSerializer.named("org.apache.spark.serializer.JavaSerializer"))
                .isEqualTo(SparkSerializer.JAVA);
        assertThat(SparkSerializer.named("")).isEqualTo(SparkSerializer.UNKNOWN);
        assertThatThrownBy(() -> SparkSerializer.named("kyro"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("kyro");
    }
}
