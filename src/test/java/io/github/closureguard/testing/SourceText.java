package io.github.closureguard.testing;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A source file without its comments, for tests that ask what a line holds. Lines count from 1. */
final class SourceText {
    private static final Pattern LITERAL_OR_COMMENT =
            Pattern.compile("\"(?:\\\\.|[^\"\\\\\\n])*+\"|'(?:\\\\.|[^'\\\\\\n])'|//.*|(?s:/\\*.*?\\*/)");

    private final boolean isJava;
    private final List<String> lines;

    SourceText(Path file) {
        isJava = file.toString().endsWith(".java");
        lines = LITERAL_OR_COMMENT
                .matcher(Sources.read(file))
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group().startsWith("/") ? found.group().replaceAll(".", "") : found.group()))
                .lines()
                .toList();
    }

    boolean hasCodeAt(int line) {
        return line >= 1 && line <= lines.size() && !lines.get(line - 1).isBlank();
    }

    /**
     * What a citation of this line can stand for. That is the line alone, but for Java: javac numbers only statements
     * and calls, so all else in a statement of several lines has the number of a neighbour.
     */
    String citedBy(int line) {
        int first = line - 1;
        int last = line - 1;
        while (isJava && last + 1 < lines.size() && !endsStatement(last)) {
            last++;
        }
        for (int depth = depthChange(first); isJava && first > 0 && (depth < 0 || !endsStatement(first - 1)); ) {
            depth += depthChange(--first);
        }
        return String.join("\n", lines.subList(first, last + 1));
    }

    private boolean endsStatement(int index) {
        return lines.get(index).matches("\\s*|.*[;{}]\\s*");
    }

    private int depthChange(int index) {
        return lines.get(index)
                .chars()
                .map(c -> c == '(' ? 1 : c == ')' ? -1 : 0)
                .sum();
    }

    /** The text from the start of the file to the end of this line. */
    String upTo(int line) {
        return String.join("\n", lines.subList(0, line));
    }

    String all() {
        return upTo(lines.size());
    }
}
