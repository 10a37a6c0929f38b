package io.github.closureguard.fix;

import java.util.Arrays;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The text of a source file, with its lines and its habits of layout. */
final class SourceText {
    private static final Pattern LINE_END = Pattern.compile("\\r\\n|\\n|\\r");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]+");

    final String text;
    final String newline;
    private final int[] lineStarts;
    private final Set<String> words;

    SourceText(String text) {
        this.text = text;
        newline = LINE_END.matcher(text)
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElse("\n");
        lineStarts = IntStream.concat(
                        IntStream.of(0), LINE_END.matcher(text).results().mapToInt(MatchResult::end))
                .toArray();
        words = WORD.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
    }

    /** The text as parsers want it: a byte order mark gives way to a space, so that offsets stay. */
    static String forParser(String text) {
        return text.startsWith("\uFEFF") ? " " + text.substring(1) : text;
    }

    String of(Span span) {
        return text.substring(span.start(), span.end());
    }

    /** Whether the file has this word anywhere, so that a new name which it lacks can shadow nothing in it. */
    boolean hasWord(String word) {
        return words.contains(word);
    }

    int lineCount() {
        return lineStarts.length;
    }

    /** Lines count from 1. */
    int startOfLine(int line) {
        return lineStarts[line - 1];
    }

    int lineOf(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found + 1 : -found - 1;
    }

    /** A line without its line end. */
    Span line(int line) {
        int end = line < lineCount() ? startOfLine(line + 1) : text.length();
        while (end > startOfLine(line) && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
            end--;
        }
        return new Span(startOfLine(line), end);
    }

    /** The indentation of the line that an offset is on. */
    String indentAt(int offset) {
        String line = of(line(lineOf(offset)));
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    boolean beginsLine(int offset) {
        return text.substring(startOfLine(lineOf(offset)), offset).isBlank();
    }

    /** What follows an offset on its line. */
    String restOfLine(int offset) {
        return text.substring(offset, Math.max(offset, line(lineOf(offset)).end()));
    }

    /** The offset behind the line comment that follows; the same offset if none does. */
    int afterComment(int offset) {
        String rest = restOfLine(offset);
        return rest.stripLeading().startsWith("//") ? offset + rest.length() : offset;
    }

    /** One level of indentation, as between two nested places if they differ in it. */
    String indentUnit(int outer, int inner, String otherwise) {
        String less = indentAt(outer);
        String more = indentAt(inner);
        return more.length() > less.length() && more.startsWith(less) ? more.substring(less.length()) : otherwise;
    }

    /** The start of the comments on the lines right above an offset that begins its line; else that offset. */
    int beforeComments(int offset) {
        int line = lineOf(offset);
        while (beginsLine(offset) && line > 1 && isCommentLine(line - 1)) {
            line--;
        }
        int start = startOfLine(line) + indentAt(startOfLine(line)).length();
        // The top line may be the end of a comment that began further up.
        return line == lineOf(offset) || text.charAt(start) == '*' ? offset : start;
    }

    private boolean isCommentLine(int line) {
        String content = of(line(line)).strip();
        return content.startsWith("//")
                || (content.startsWith("/*") && (content.endsWith("*/") || !content.contains("*/")))
                || content.startsWith("* ")
                || content.equals("*")
                || content.equals("*/");
    }
}
