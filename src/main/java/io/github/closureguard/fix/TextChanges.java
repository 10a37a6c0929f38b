package io.github.closureguard.fix;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Changes to ranges of a text. A range can be moved elsewhere, and takes the changes inside it along. */
final class TextChanges {
    /** A part of what a range is replaced by. */
    sealed interface Piece {}

    private record Text(String text) implements Piece {}

    /** @param changesBefore of the changes to this very range, only those made earlier go along */
    private record Moved(Span span, String oldIndent, String newIndent, int changesBefore) implements Piece {}

    private record Change(Span span, List<Piece> pieces) {}

    private final SourceText source;
    private final List<Change> changes = new ArrayList<>();

    TextChanges(SourceText source) {
        this.source = source;
    }

    /** New text, in which {@code \n} stands for the file's line end. */
    Piece text(String text) {
        return new Text(text.replace("\r\n", "\n").replace("\n", source.newline));
    }

    Piece kept(Span span) {
        return moved(span, "", "");
    }

    /** A range whose further lines get another indentation. */
    Piece moved(Span span, String oldIndent, String newIndent) {
        return new Moved(span, oldIndent, newIndent, changes.size());
    }

    void insert(int offset, String text) {
        replace(Span.at(offset), text);
    }

    void replace(Span span, String text) {
        replace(span, List.of(text(text)));
    }

    void replace(Span span, List<Piece> pieces) {
        Change change = new Change(span, pieces);
        if (!changes.contains(change)) {
            changes.add(change);
        }
    }

    String result() throws Refusal {
        Set<Change> made = new HashSet<>();
        String result = render(new Span(-1, source.text.length() + 1), changes.size(), made);
        if (made.size() < changes.size()) {
            throw new Refusal("its edits overlap others in the same code");
        }
        return result;
    }

    private String render(Span span, int changesBefore, Set<Change> made) {
        List<Change> inside = new ArrayList<>();
        for (int i = 0; i < changes.size(); i++) {
            Span changed = changes.get(i).span;
            if (span.contains(changed) && (i < changesBefore || !changed.equals(span))) {
                inside.add(changed.isEmpty() ? inside.size() : 0, changes.get(i));
            }
        }
        // The sort is stable: insertions keep their order, and of two changes to one range the later is the outer.
        inside.sort(Comparator.comparingInt((Change change) -> change.span.start())
                .thenComparingInt(change -> change.span.isEmpty() ? Integer.MIN_VALUE : -change.span.end()));
        StringBuilder text = new StringBuilder();
        int done = Math.max(span.start(), 0);
        for (Change change : inside) {
            if (change.span.start() >= done) {
                made.add(change);
                text.append(source.text, done, change.span.start());
                change.pieces.forEach(piece -> text.append(render(piece, made)));
                done = change.span.end();
            }
        }
        return text.append(source.text, done, Math.min(span.end(), source.text.length()))
                .toString();
    }

    private String render(Piece piece, Set<Change> made) {
        return switch (piece) {
            case Text(String text) -> text;
            case Moved(Span span, String oldIndent, String newIndent, int changesBefore) -> {
                String text = render(span, changesBefore, made);
                // In a string of several lines, indentation is content.
                yield text.contains("\"\"\"")
                        ? text
                        : text.replaceAll(
                                "(?<=[\\r\\n])" + Pattern.quote(oldIndent) + "(?=[^\\r\\n])",
                                Matcher.quoteReplacement(newIndent));
            }
        };
    }
}
