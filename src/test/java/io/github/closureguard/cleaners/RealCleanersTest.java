package io.github.closureguard.cleaners;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.ClosureReport.Name;
import io.github.closureguard.api.ClosureReport.Shipment;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import io.github.closureguard.testing.Build;
import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Engine;
import io.github.closureguard.testing.Jdk;
import io.github.closureguard.testing.Sources;
import io.github.closureguard.testing.Toolchain;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/**
 * Holds our account of each closure against the engine's own cleaner. A probe beside the fixtures runs the real one,
 * and writes a row for each closure class and aspect.
 */
class RealCleanersTest {

    @Tag("wide")
    @TestFactory
    Stream<DynamicTest> weFindWhatSparksCleanerFinds() {
        return compare(
                Build.of(Sources.fixtures("spark-cleaner"), Toolchain.scala("2.11.12"), Engine.SPARK_2, new Jdk(8)),
                20);
    }

    @TestFactory
    Stream<DynamicTest> weNullWhatFlinksCleanerNulls() {
        return compareWithFlink(Engine.FLINK_2, Jdk.CURRENT);
    }

    @Tag("wide")
    @TestFactory
    Stream<DynamicTest> weNullWhatTheCleanerOfFlink1Nulls() {
        return compareWithFlink(Engine.FLINK_1, new Jdk(17));
    }

    private static Stream<DynamicTest> compareWithFlink(Engine flink, Jdk jdk) {
        return compare(Build.of(Sources.fixtures("flink-cleaner"), Toolchain.javac(jdk), flink, jdk), 14);
    }

    private static Stream<DynamicTest> compare(Build build, int closureCount) {
        Map<String, Map<String, String>> real = build.run("cases.Cases", List.of()).stream()
                .map(row -> row.split("\t", -1))
                .collect(groupingBy(cells -> cells[0], TreeMap::new, toMap(cells -> cells[1], cells -> cells[2])));
        assertThat(real).hasSize(closureCount);
        List<ClosureReport> reports =
                Checks.check(build.request().closures(Request.Closures.SHIPPED)).closures();
        return real.entrySet().stream()
                .map(closure -> dynamicTest(
                        closure.getKey(),
                        () -> assertThat(aspects(reportOf(closure.getKey(), reports)))
                                .as(closure.getKey())
                                .containsAllEntriesOf(closure.getValue())));
    }

    private static ClosureReport reportOf(String className, List<ClosureReport> reports) {
        return reports.stream()
                .filter(report -> report.bytecodeName().replace('/', '.').equals(className))
                .findFirst()
                .orElseThrow(() -> new AssertionError(className + " is not among the shipped closures"));
    }

    private static Map<String, String> aspects(ClosureReport report) {
        ClosureReport.Anatomy anatomy = report.anatomy();
        Shipment shipment = report.shipments().getFirst();
        Stream<String> accessed = anatomy.accessedFields().entrySet().stream()
                .flatMap(outer -> names(outer.getValue()).map(field -> name(outer.getKey()) + "." + field));
        return Map.of(
                "outer", names(anatomy.outerClasses()).collect(joining(" ")),
                "inner", sorted(names(anatomy.innerClosures())),
                "accessed", sorted(accessed),
                "copied", sorted(names(shipment.copied())),
                "nulled", sorted(names(shipment.nulled())),
                "ships", String.valueOf(serializes(shipment)));
    }

    private static boolean serializes(Shipment shipment) {
        return shipment.findings().stream()
                .noneMatch(finding ->
                        finding.rule() == Rule.NON_SERIALIZABLE_CAPTURE && finding.severity() == Severity.ERROR);
    }

    private static Stream<String> names(List<Name> names) {
        return names.stream().map(RealCleanersTest::name);
    }

    private static String name(Name name) {
        return name.bytecode().replace('/', '.');
    }

    private static String sorted(Stream<String> names) {
        return names.sorted().collect(joining(" "));
    }
}
