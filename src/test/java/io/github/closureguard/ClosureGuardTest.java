package io.github.closureguard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClosureGuardTest {
    @TempDir
    Path folder;

    @Test
    void aRequestGivesFindingsClosuresAndGraphs() {
        Request request = Request.builder()
                .inputs(List.of(SampleJob.compile(folder)))
                .sourceRoots(List.of(folder.resolve("src")))
                .closures(Request.Closures.SHIPPED)
                .closurePattern("Pricing.java:6")
                .build();

        try (ClosureGuard guard = new ClosureGuard()) {
            Result result = guard.check(request);

            assertThat(result.outcome()).isEqualTo(Outcome.FAILED);
            assertThat(result.findings()).singleElement().satisfies(finding -> {
                assertThat(finding.culprit()).isEqualTo("java.net.Socket");
                assertThat(result.sources().find(finding.location())).contains(folder.resolve("src/shop/Pricing.java"));
            });
            assertThat(result.closures())
                    .singleElement()
                    .satisfies(closure -> assertThat(
                                    closure.shipments().getFirst().graph().edges())
                            .anyMatch(edge -> edge.name().equals("socket") && edge.failing()));
        }
    }

    @Test
    void oneInstanceServesManyThreadsAlike() {
        Request.Builder request = Request.builder().inputs(List.of(SampleJob.compile(folder)));
        Request serial = request.threads(1).build();
        Request parallel = request.threads(4).build();

        try (ClosureGuard guard = new ClosureGuard()) {
            List<List<LogLine>> logs = IntStream.range(0, 16)
                    .parallel()
                    .mapToObj(i -> ClosureGuard.lines(guard.check(parallel)))
                    .toList();

            assertThat(logs).containsOnly(ClosureGuard.lines(guard.check(serial)));
            assertThat(logs.getFirst()).anyMatch(line -> line.level() == LogLine.Level.ERROR);
        }
    }

    @Test
    void aBaselineIsNotWrittenFromASelection() {
        Path file = folder.resolve("baseline.json");
        Request request = Request.builder()
                .inputs(List.of(folder))
                .baseline(file)
                .closurePattern("Pricing")
                .build();

        try (ClosureGuard guard = new ClosureGuard()) {
            assertThatThrownBy(() -> guard.writeBaseline(request))
                    .hasMessageContaining("leave out the closure pattern");
        }
        assertThat(file).doesNotExist();
    }
}
