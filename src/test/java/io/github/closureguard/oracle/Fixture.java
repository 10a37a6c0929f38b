package io.github.closureguard.oracle;

import io.github.closureguard.api.Location;
import io.github.closureguard.api.Rule;
import io.github.closureguard.testing.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A source file, and what its comments expect in one suite. {@code src/test/fixtures/README.md} gives the notation.
 *
 * @param statedOutcome the outcome of the run, where the expected findings do not imply it
 */
record Fixture(Path source, List<Verdict> expected, Optional<Outcome> statedOutcome, boolean skipped) {
    private static final Pattern COMMENT =
            Pattern.compile("// (?:skip|(?<kind>error|warning|note|allowed|outcome): (?<name>[a-z-]+))"
                    + "(?: (?<mode>on|except) (?<tags>[\\w. ]+))?\\s*(?=//|$)");

    static Fixture read(Path source, List<String> suiteTags) {
        List<String> lines = Sources.read(source).lines().toList();
        List<Verdict> expected = new ArrayList<>();
        Optional<Outcome> outcome = Optional.empty();
        boolean skipped = false;
        for (int line = 1; line <= lines.size(); line++) {
            Matcher comment = COMMENT.matcher(lines.get(line - 1));
            while (comment.find()) {
                String kind = comment.group("kind");
                if (!applies(comment, suiteTags)) {
                    continue;
                }
                if (kind == null) {
                    skipped = true;
                } else if (kind.equals("outcome")) {
                    outcome = Optional.of(constant(Outcome.class, comment.group("name")));
                } else {
                    expected.add(new Verdict(
                            line, constant(Verdict.Level.class, kind), constant(Rule.class, comment.group("name"))));
                }
            }
        }
        return new Fixture(source, expected, outcome, skipped);
    }

    /** The name of its main class. */
    String name() {
        return fileName().substring(0, fileName().indexOf('.'));
    }

    String sourcePath() {
        return name().toLowerCase(Locale.ROOT) + "/" + fileName();
    }

    boolean contains(Location location) {
        return location.sourcePath().equals(sourcePath());
    }

    private String fileName() {
        return source.getFileName().toString();
    }

    private static boolean applies(Matcher comment, List<String> suiteTags) {
        if (comment.group("mode") == null) {
            return true;
        }
        boolean named = Stream.of(comment.group("tags").strip().split(" "))
                .anyMatch(prefix -> suiteTags.stream().anyMatch(tag -> tag.startsWith(prefix)));
        return named == comment.group("mode").equals("on");
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String name) {
        return Enum.valueOf(type, name.toUpperCase(Locale.ROOT).replace('-', '_'));
    }
}
