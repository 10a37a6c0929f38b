package io.github.closureguard.metamorphic;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Result;
import io.github.closureguard.testing.Build;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Compiled programs, and the verdicts that they get before any change. */
final class Subject {
    private record Verdict(String file, int line, String severity, String rule) {
        static Verdict of(Finding finding) {
            return new Verdict(
                    finding.location().sourcePath(),
                    finding.location().line(),
                    finding.severity().name(),
                    finding.rule().id());
        }
    }

    private record Change(String sign, Finding finding) {
        String file() {
            return finding.location().sourcePath();
        }

        String headline() {
            return "%s %s:%d %s %s (%s)"
                    .formatted(
                            sign,
                            file(),
                            finding.location().line(),
                            finding.severity(),
                            finding.rule().id(),
                            finding.culprit());
        }
    }

    private final ClosureGuard guard;
    private final Build build;
    private final UnaryOperator<String> sourceOfPath;
    private final List<Finding> original;

    Subject(ClosureGuard guard, Build build, UnaryOperator<String> sourceOfPath) {
        this.guard = guard;
        this.build = build;
        this.sourceOfPath = sourceOfPath;
        original = check(List.of(build.classes()));
        assertThat(original).as("findings that a change could disturb").isNotEmpty();
    }

    Build build() {
        return build;
    }

    void assertSameVerdicts(String change, List<Path> changedInputs) {
        List<Finding> changed = check(changedInputs);
        Map<String, List<Change>> byFile = Stream.concat(
                        without(original, changed).stream().map(finding -> new Change("lost", finding)),
                        without(changed, original).stream().map(finding -> new Change("gained", finding)))
                .collect(groupingBy(Change::file, TreeMap::new, toList()));
        assertThat(byFile)
                .withFailMessage(() -> "With " + change + ", " + describe(byFile))
                .isEmpty();
    }

    private List<Finding> check(List<Path> inputs) {
        Result result = guard.check(build.request().inputs(inputs).build());
        return Stream.concat(result.findings().stream(), result.allowed().stream())
                .toList();
    }

    /** Counts matter: each of {@code others} cancels one finding with the same verdict. */
    private static List<Finding> without(List<Finding> findings, List<Finding> others) {
        List<Verdict> unmatched =
                new ArrayList<>(others.stream().map(Verdict::of).toList());
        List<Finding> left = new ArrayList<>();
        for (Finding finding : findings) {
            if (!unmatched.remove(Verdict.of(finding))) {
                left.add(finding);
            }
        }
        return left;
    }

    private String describe(Map<String, List<Change>> byFile) {
        String shortest = byFile.keySet().stream()
                .min(Comparator.comparingInt(file -> sourceOfPath.apply(file).length()))
                .orElseThrow();
        return "verdicts changed in %d files:%n%s%nThe shortest is %s:%n%s%n%s"
                .formatted(
                        byFile.size(),
                        byFile.values().stream()
                                .flatMap(List::stream)
                                .map(change -> "  " + change.headline())
                                .collect(joining("\n")),
                        shortest,
                        byFile.get(shortest).stream()
                                .map(change -> change.sign() + ": " + ClosureGuard.describe(change.finding()))
                                .collect(joining("\n")),
                        sourceOfPath.apply(shortest));
    }
}
