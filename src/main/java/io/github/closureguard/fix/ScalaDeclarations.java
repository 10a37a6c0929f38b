package io.github.closureguard.fix;

import io.github.closureguard.classes.Lists;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import scala.meta.Defn;
import scala.meta.Term;
import scala.meta.Tree;

/** Puts local values before statements, or into a block around an expression that has none. */
final class ScalaDeclarations {
    /** @param isInner whether the block lies inside the one that holds the expression's other declarations */
    private record Place(Tree expression, boolean isInner) {}

    private final ScalaSource source;
    private final TextChanges changes;
    private final Map<Place, List<String>> blocks = new LinkedHashMap<>();

    ScalaDeclarations(ScalaSource source, TextChanges changes) {
        this.source = source;
        this.changes = changes;
    }

    /** The range in which a declaration before this statement or expression is visible. */
    Span scopeFrom(Tree anchor) {
        Tree holder = ScalaTrees.parent(anchor);
        return new Span(
                anchor.pos().start(),
                (holder instanceof Term.Block ? holder : anchor).pos().end());
    }

    void addBefore(Tree anchor, String declaration) {
        if (ScalaTrees.parent(anchor) instanceof Term.Block || isIndentedBody(anchor)) {
            int offset = anchor.pos().start();
            // A brace on the next line would be taken for an argument.
            boolean needsSemicolon =
                    !source.text.beginsLine(offset) || source.textOf(anchor).startsWith("{");
            String gap = source.text.beginsLine(offset) ? "\n" + source.indentOf(anchor) : " ";
            changes.insert(source.text.beforeComments(offset), declaration + (needsSemicolon ? ";" : "") + gap);
        } else {
            Lists.in(blocks, new Place(anchor, false)).add(declaration);
        }
    }

    /** For an implicit value, which the statements around it must not see. */
    void addAround(Tree anchor, String declaration) {
        Lists.in(blocks, new Place(anchor instanceof Defn.Val value ? value.rhs() : anchor, true))
                .add(declaration);
    }

    /** Scala 3 needs no braces around a body on lines of its own. */
    private boolean isIndentedBody(Tree body) {
        Tree holder = ScalaTrees.parent(body);
        return source.isScala3
                && holder instanceof Defn
                && source.text.beginsLine(body.pos().start())
                && source.indentOf(body).length() > source.indentOf(holder).length();
    }

    /** Inner blocks come first, since each takes along the changes that are made by then. */
    void write() {
        blocks.entrySet().stream()
                .sorted(Comparator.comparing(block -> !block.getKey().isInner))
                .forEach(block -> wrap(block.getKey(), block.getValue()));
    }

    private void wrap(Place place, List<String> declarations) {
        Tree expression = place.expression;
        Tree holder = ScalaTrees.parent(expression);
        boolean inAnother = place.isInner && blocks.containsKey(new Place(expression, false));
        boolean isStatement = inAnother || holder instanceof Tree.Block || isIndentedBody(expression);
        Span code = new Span(expression.pos().start(), endWithComment(expression));
        int opening = isStatement ? code.start() : endOfCodeBefore(code.start());
        String indent = source.text.indentAt(
                isStatement || !(holder instanceof Defn)
                        ? opening
                        : holder.pos().start());
        String inner = indent + source.indentUnit(holder instanceof Defn ? holder : expression);
        StringBuilder head = new StringBuilder(isStatement ? "locally {" : opening < code.start() ? " {" : "{");
        declarations.forEach(declaration -> head.append('\n').append(inner).append(declaration));
        changes.replace(
                new Span(opening, code.end()),
                List.of(
                        changes.text(head + "\n" + inner),
                        changes.moved(code, source.indentOf(expression), inner),
                        changes.text("\n" + indent + "}")));
    }

    private int endWithComment(Tree expression) {
        return source.text.afterComment(expression.pos().end());
    }

    /** The end of the {@code =} or arrow before an expression, unless a comment comes between. */
    private int endOfCodeBefore(int offset) {
        int end = offset;
        while (Character.isWhitespace(source.text.text.charAt(end - 1))) {
            end--;
        }
        String line = source.text.text.substring(source.text.startOfLine(source.text.lineOf(end)), end);
        return line.contains("//") ? offset : end;
    }
}
