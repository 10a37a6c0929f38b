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
                        found.group().startsWith("/") ? found.group().replaceAll("[^\\r\\n]", "") : found.group()))
                .lines()
                .toList();
    }

    boolean hasCodeAt(int line) {
        return line >= 1 && line <= lines.size() && !lines.get(line - 1).isBlank();
    }

    /**
     * What a citation of this line can stand for. That is the line alone, but for Java: javac numbers only statements
     * and calls, so there it is the rest of the statement, from this line on.
     */
    String citedBy(int line) {
        int last = line - 1;
        while (isJava && last + 1 < lines.size() && !endsStatement(last)) {
            last++;
        }
        return String.join("\n", lines.subList(line - 1, last + 1));
    }

    private boolean endsStatement(int index) {
        return lines.get(index).matches("\\s*|.*[;{}]\\s*");
    }

    /** The text from the start of the file to the end of this line. */
    String upTo(int line) {
        return String.join("\n", lines.subList(0, line));
    }

    String all() {
        return upTo(lines.size());
    }
}
