package io.github.closureguard.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Repairs;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Severity;
import io.github.closureguard.testing.Build;
import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A copy of a suite's fixtures after {@code fix}: compiled again, run on the engine, and checked again. */
final class RepairRun {
    private static final Pattern COMMENT = Pattern.compile("// (fixed|left: .*)$");

    private final Suite suite;
    private final Repairs repairs;
    private final Repairs secondRun;
    private final List<Fixture> edited = new ArrayList<>();
    private final List<Observation> observations;
    private final Result after;

    RepairRun(Suite suite, Path folder) throws IOException {
        this.suite = suite;
        Build build = suite.build();
        Files.createDirectories(folder);
        for (Fixture fixture : suite.fixtures()) {
            // The classes may come from the cache, and so be older than any copy.
            Files.setLastModifiedTime(Files.copy(fixture.source(), copyOf(fixture, folder)), FileTime.fromMillis(0));
        }
        Request.Builder request = build.request().sourceRoots(List.of(folder));
        repairs = ClosureGuard.planRepairs(Checks.check(request));
        ClosureGuard.apply(repairs);
        secondRun = ClosureGuard.planRepairs(Checks.check(request));
        for (Fixture fixture : suite.fixtures()) {
            if (Files.mismatch(fixture.source(), copyOf(fixture, folder)) >= 0) {
                edited.add(fixture);
            }
        }
        List<Path> sources =
                edited.stream().map(fixture -> copyOf(fixture, folder)).toList();
        Build again = new Build(suite.toolchain().compile(sources, build.classpath()), build.classpath(), suite.jdk());
        observations = again
                .run("support.Runner", edited.stream().map(Fixture::name).toList())
                .stream()
                .map(Observation::parse)
                .toList();
        after = Checks.check(again.request());
    }

    private static Path copyOf(Fixture fixture, Path folder) {
        return folder.resolve(fixture.source().getFileName());
    }

    /** Each fixed finding is gone, none is new, and a run fails only where an error is left. */
    void assertEditsWork() {
        assertThat(edited).as("%s: edited fixtures", suite.name()).isNotEmpty();
        assertThat(secondRun.files())
                .as("%s: a second run's changes", suite.name())
                .isEmpty();
        assertThat(edited).allSatisfy(fixture -> {
            List<Finding> left = repairsIn(fixture)
                    .filter(repair -> !repair.isMade())
                    .map(Repairs.Repair::finding)
                    .toList();
            assertThat(after.findings())
                    .as("%s: findings in %s after its edits", suite.name(), fixture.name())
                    .filteredOn(finding -> fixture.contains(finding.location()) && finding.severity() != Severity.NOTE)
                    .map(Finding::culprit)
                    .containsExactlyInAnyOrderElementsOf(
                            left.stream().map(Finding::culprit).toList());
            long mayFail = left.stream()
                            .filter(finding -> finding.severity() == Severity.ERROR)
                            .count()
                    + fixture.expected().stream()
                            .filter(verdict -> verdict.level() == Verdict.Level.ALLOWED)
                            .count()
                    + (fixture.statedOutcome().isPresent() && !left.isEmpty() ? 1 : 0);
            assertThat(failures(fixture))
                    .as("%s: failures of %s after its edits", suite.name(), fixture.name())
                    .hasSizeLessThanOrEqualTo((int) mayFail);
        });
    }

    /** For fixtures that say {@code // fixed} or {@code // left: REASON} at each finding, and run what is fixed. */
    void assertCommentsHold() {
        assertEditsWork();
        for (Fixture fixture : suite.fixtures()) {
            assertThat(failures(fixture))
                    .as("%s: the run of %s", suite.name(), fixture.name())
                    .isEmpty();
            assertThat(outcomesIn(fixture))
                    .as("%s: what became of the findings in %s", suite.name(), fixture.name())
                    .containsExactlyInAnyOrderElementsOf(commentsIn(fixture).entrySet().stream()
                            .map(comment -> comment.getKey() + " " + comment.getValue())
                            .toList());
        }
    }

    private static Map<Integer, String> commentsIn(Fixture fixture) {
        Map<Integer, String> comments = new TreeMap<>();
        List<String> lines = Sources.read(fixture.source()).lines().toList();
        for (int line = 1; line <= lines.size(); line++) {
            Matcher comment = COMMENT.matcher(lines.get(line - 1));
            if (comment.find()) {
                comments.put(line, comment.group(1));
            }
        }
        return comments;
    }

    /** In the words of the line's comment, where the reason holds those. */
    private List<String> outcomesIn(Fixture fixture) {
        Map<Integer, String> comments = commentsIn(fixture);
        return repairsIn(fixture)
                .map(repair -> {
                    int line = repair.finding().location().line();
                    String expected = comments.getOrDefault(line, "fixed").replace("left: ", "");
                    String reason = repair.refusal().contains(expected) ? expected : repair.refusal();
                    return line + " " + (repair.isMade() ? "fixed" : "left: " + reason);
                })
                .distinct()
                .toList();
    }

    private Stream<Repairs.Repair> repairsIn(Fixture fixture) {
        return repairs.repairs().stream()
                .filter(repair -> fixture.contains(repair.finding().location()));
    }

    private List<Observation> failures(Fixture fixture) {
        return observations.stream()
                .filter(seen -> seen.fixture().equals(fixture.name()) && seen.outcome() != Outcome.OK)
                .toList();
    }
}
