package io.github.closureguard.fix;

import io.github.closureguard.api.Edit;
import io.github.closureguard.api.Remedy;
import java.util.List;
import scala.meta.Case;
import scala.meta.Defn;
import scala.meta.Dialect;
import scala.meta.Pat;
import scala.meta.Term;
import scala.meta.Tree;
import scala.meta.dialects.package$;
import scala.meta.inputs.Input;
import scala.meta.parsers.Parse;
import scala.meta.parsers.Parsed;

/** A Scala file's syntax tree, and where its nodes lie in the text. */
final class ScalaSource implements ParsedSource {
    final SourceText text;
    final Tree root;
    final boolean isScala3;

    private ScalaSource(SourceText text, Tree root, boolean isScala3) {
        this.text = text;
        this.root = root;
        this.isScala3 = isScala3;
    }

    static ParsedSource parse(SourceText text, int version) throws Refusal {
        boolean isScala3 = version >= 3;
        Dialect dialect = isScala3 ? package$.MODULE$.Scala3() : package$.MODULE$.Scala213Source3();
        Parsed<?> parsed = Parse.parseSource().apply(new Input.String(SourceText.forParser(text.text)), dialect);
        if (parsed instanceof Parsed.Error mistake) {
            throw new Refusal("line " + text.lineOf(mistake.pos().start()) + ": " + mistake.message());
        }
        return new ScalaSource(text, (Tree) parsed.get(), isScala3);
    }

    @Override
    public String edit(List<Remedy> remedies) throws Refusal {
        TextChanges changes = new TextChanges(text);
        Locals locals = new Locals(text);
        ScalaDeclarations declarations = new ScalaDeclarations(this, changes);
        ScalaMembers members = new ScalaMembers(this, changes, locals);
        List<Edit> edits = remedies.stream()
                .flatMap(remedy -> remedy.edits().stream())
                .distinct()
                .toList();
        for (Edit edit : edits) {
            switch (edit) {
                case Edit.Detach detach -> new ScalaCopies(this, changes, locals, declarations, detach).apply();
                case Edit.MakeStatic member -> members.add(member);
                case Edit.CopyView view -> copy(view, changes);
                case Edit.CastToSerializable _ ->
                    throw new Refusal("Scala has no cast that makes a function serializable");
            }
        }
        declarations.write();
        members.write();
        return changes.result();
    }

    private void copy(Edit.CopyView view, TextChanges changes) throws Refusal {
        List<Term.Select> calls = ScalaTrees.all(root, Term.Select.class).stream()
                .filter(call -> call.name().value().equals(view.method()) && firstLine(call.name()) == view.line())
                .toList();
        if (calls.size() != 1) {
            throw Refusal.notFound("the one call of `" + view.method() + "`");
        }
        Tree call = calls.getFirst();
        call = ScalaTrees.parent(call) instanceof Term.Apply applied
                        && applied.fun().equals(call)
                ? applied
                : call;
        Span span = span(call);
        Tree user = ScalaTrees.parent(call);
        boolean isCopied = text.restOfLine(span.end()).startsWith(view.isMapView() ? ".toMap" : ".map(identity)")
                || (!view.collection().isEmpty()
                        && text.text.startsWith(
                                view.collection(),
                                span.start() - view.collection().length() - 1));
        boolean typeMatters = view.isMapView()
                && !(user instanceof Defn.Val value && value.decltpe().isEmpty());
        if (isCopied || typeMatters) {
            throw new Refusal("the code relies on the type of the view from `" + view.method() + "`");
        }
        String before = view.collection().isEmpty() ? "" : "new " + view.collection() + "(";
        String after = !view.collection().isEmpty() ? ")" : view.isMapView() ? ".toMap" : ".map(identity)";
        changes.replace(span, List.of(changes.text(before), changes.kept(span), changes.text(after)));
    }

    /** Puts another expression in the place of a name, wherever Scala lets a name stand. */
    void replaceName(Tree name, String expression, TextChanges changes) {
        Tree user = ScalaTrees.parent(name);
        boolean isPlain = !expression.contains(".");
        boolean isPattern = (user instanceof Case match && match.pat().equals(name))
                || user instanceof Pat.ArgClause
                || (user instanceof Pat && !(user instanceof Term) && !(user instanceof Pat.Extract));
        String written = expression;
        if (user instanceof Term.Interpolate && !isPlain) {
            written = "{" + expression + "}";
        } else if (isPattern && isPlain) {
            // In a pattern, a name in lower case would bind a new variable.
            written = "`" + expression + "`";
        }
        changes.replace(span(name), written);
    }

    Span span(Tree tree) {
        return new Span(tree.pos().start(), tree.pos().end());
    }

    String textOf(Tree tree) {
        return text.of(span(tree));
    }

    String indentOf(Tree tree) {
        return text.indentAt(tree.pos().start());
    }

    int firstLine(Tree tree) {
        return text.lineOf(tree.pos().start());
    }

    boolean covers(Tree tree, int line) {
        return firstLine(tree) <= line && line <= text.lineOf(tree.pos().end());
    }

    /** One level of indentation, as the definitions around a tree have it. */
    String indentUnit(Tree tree) {
        for (Tree outer : ScalaTrees.around(tree)) {
            String unit = text.indentUnit(outer.pos().start(), tree.pos().start(), "");
            if (outer instanceof Defn && !unit.isEmpty()) {
                return unit;
            }
        }
        return "  ";
    }
}
