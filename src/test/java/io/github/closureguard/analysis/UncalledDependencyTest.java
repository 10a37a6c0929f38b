package io.github.closureguard.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Engine;
import io.github.closureguard.testing.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A faulty method of a dependency counts where checked code calls it, and not where its object is merely made. */
class UncalledDependencyTest {
    private static final String LIBRARY = """
            package rates;

            public class Pricing {
              public int rate() { return 2; }

              public void ship(org.apache.spark.api.java.JavaRDD<Integer> prices) {
                prices.map(price -> price * rate());
              }
            }
            """;

    @TempDir
    Path folder;

    private List<String> verdicts(String use) {
        List<Path> classpath = new ArrayList<>(Engine.SPARK_4.classpath());
        classpath.add(Sources.compileJava(folder.resolve("library"), classpath, LIBRARY));
        Path classes = Sources.compileJava(folder.resolve("job"), classpath, """
                package shop;

                class Job {
                  void run(org.apache.spark.api.java.JavaRDD<Integer> prices) {
                    rates.Pricing pricing = new rates.Pricing();
                    %s
                  }
                }
                """.formatted(use));
        return Checks.verdicts(Checks.check(Checks.of(classes).classpath(classpath)));
    }

    @Test
    void aCallGivesAnError() {
        assertThat(verdicts("pricing.ship(prices);")).containsExactly("shop/Job.java:6 ERROR non-serializable-capture");
    }

    @Test
    void makingTheObjectGivesNone() {
        assertThat(verdicts("int rate = pricing.rate(); prices.map(price -> rate);"))
                .isEmpty();
    }
}
