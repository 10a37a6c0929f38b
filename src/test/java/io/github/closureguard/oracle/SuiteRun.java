package io.github.closureguard.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.testing.Build;
import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Citations;
import io.github.closureguard.testing.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a suite's fixtures did on their engine, what the analysis said of them, and the checks that tie the two. */
final class SuiteRun {
    private static final String COMPILER_NAME = "\\$anon|val\\$|this\\$|\\$outer|lambda\\$|\\$lambda|\\$adapted|\\$\\$"
            + "|colon\\.colon|\\$lzy|\\$delegate|\\$mc\\w+\\$sp|MODULE\\$|\\$\\d|<init>|<clinit>|L[a-z]+/[\\w/$]+;";

    private final String name;
    private final List<Fixture> fixtures;
    private final Build build;
    private final List<Observation> observations;
    private final Result result;
    private final Citations citations;

    SuiteRun(Suite suite) {
        name = suite.name();
        fixtures = suite.fixtures();
        build = suite.build();
        observations =
                build.run("support.Runner", fixtures.stream().map(Fixture::name).toList(), suite.isCluster()).stream()
                        .map(Observation::parse)
                        .toList();
        result = Checks.check(build.request().threads(4));
        citations = new Citations(Stream.concat(suite.folders().stream(), Stream.of("support"))
                .map(Sources.FIXTURES::resolve)
                .toList());
    }

    /** The comments are true: the engine, and not the analysis, is the judge of them. */
    void assertRanAsExpected(Fixture fixture) {
        List<Observation> seen = observations.stream()
                .filter(observation -> observation.fixture().equals(fixture.name()))
                .toList();
        List<Integer> observedLines = seen.stream().map(Observation::line).toList();
        assertThat(observedLines).contains(Observation.WHOLE_RUN);
        assertThat(seen)
                .as("%s: runs of %s that belie its comments", name, fixture.source())
                .filteredOn(observation ->
                        !outcomesAt(observation.line(), fixture, observedLines).contains(observation.outcome()))
                .isEmpty();
    }

    void assertReportedAsExpected(Fixture fixture) {
        List<Verdict> verdicts = Stream.concat(
                        within(fixture, result.findings()).map(Verdict::reported),
                        within(fixture, result.allowed()).map(Verdict::allowed))
                .toList();
        assertThat(verdicts)
                .as("%s: findings in %s", name, fixture.source())
                .containsExactlyInAnyOrderElementsOf(fixture.expected());
        within(fixture, result.findings()).forEach(this::assertSpeaksOfSource);
    }

    void assertNothingIsLeftOut() {
        assertThat(result.problems())
                .as("%s: what could not be analysed, optional dependencies of the engine aside", name)
                .filteredOn(problem -> problem.kind() != Problem.Kind.MISSING_CLASS)
                .isEmpty();
        assertThat(result.findings())
                .as("%s: findings in no fixture", name)
                .filteredOn(finding -> fixtures.stream().noneMatch(fixture -> fixture.contains(finding.location())))
                .isEmpty();
    }

    void assertEachFindingHasItsOwnGraph() {
        Result drawn = Checks.check(build.request().closures(Request.Closures.SHIPPED));

        assertThat(drawn.findings())
                .as("%s: findings when closures are asked for", name)
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("graph")
                .isEqualTo(result.findings());
        assertThat(result.findings()).allMatch(finding -> finding.graph() == null);
        List<Finding> explained = drawn.closures().stream()
                .flatMap(closure -> closure.shipments().stream())
                .flatMap(shipment -> shipment.findings().stream())
                .toList();
        assertThat(drawn.findings())
                .as("%s: findings that no shipped closure explains", name)
                .filteredOn(finding -> !finding.message().contains(" kept in "))
                .filteredOn(finding -> explained.stream()
                        .noneMatch(other -> other.location().equals(finding.location())
                                && Objects.equals(other.graph(), finding.graph())))
                .extracting(Finding::location, Finding::message)
                .isEmpty();
        assertThat(Stream.concat(drawn.findings().stream(), drawn.allowed().stream()))
                .allSatisfy(finding -> assertThat(markedPath(Objects.requireNonNull(finding.graph())))
                        .as("%s: the path in the graph of %s", name, finding.location())
                        .isEqualTo(finding.path().stream()
                                .map(step -> step.name() + ": " + step.type())
                                .toList()));
    }

    /** The failing edges, which must make one chain from the root. */
    private static List<String> markedPath(CaptureGraph graph) {
        List<CaptureGraph.Edge> left = new ArrayList<>(graph.edges());
        left.removeIf(edge -> !edge.failing());
        List<String> hops = new ArrayList<>();
        for (int at = 0; !left.isEmpty(); ) {
            int from = at;
            CaptureGraph.Edge next = left.stream()
                    .filter(edge -> edge.from() == from)
                    .findFirst()
                    .orElseThrow();
            left.remove(next);
            at = next.to();
            hops.add(next.name() + ": " + graph.nodes().get(at).type());
        }
        return hops;
    }

    void assertOneThreadGivesTheSame() {
        assertThat(Checks.check(build.request().threads(1)))
                .usingRecursiveComparison()
                .ignoringFields("request", "sources")
                .isEqualTo(result);
    }

    /** An error on a line where {@code Wire} was called answers for that call; any other, for the run as a whole. */
    private static Set<Outcome> outcomesAt(int line, Fixture fixture, List<Integer> observedLines) {
        if (line == Observation.WHOLE_RUN && fixture.statedOutcome().isPresent()) {
            return Set.of(fixture.statedOutcome().get());
        }
        Set<Outcome> proving = fixture.expected().stream()
                .filter(Verdict::isCertain)
                .filter(verdict ->
                        line == (observedLines.contains(verdict.line()) ? verdict.line() : Observation.WHOLE_RUN))
                .flatMap(verdict -> Outcome.proving(verdict.rule()).stream())
                .collect(Collectors.toSet());
        return proving.isEmpty() ? Set.of(Outcome.OK) : proving;
    }

    private static Stream<Finding> within(Fixture fixture, List<Finding> findings) {
        return findings.stream().filter(finding -> fixture.contains(finding.location()));
    }

    private void assertSpeaksOfSource(Finding finding) {
        assertThat(ClosureGuard.describe(finding)).doesNotContainPattern(COMPILER_NAME);
        assertThat(List.of(finding.message(), finding.subject(), finding.culprit(), finding.fix()))
                .allSatisfy(text -> assertThat(text).isNotBlank().doesNotContainPattern(COMPILER_NAME));
        assertThat(citations.untrue(finding))
                .as("%s: lines that do not hold what is said of them", name)
                .isEmpty();
    }
}
