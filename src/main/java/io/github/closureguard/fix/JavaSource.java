package io.github.closureguard.fix;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.Problem;
import com.github.javaparser.Range;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.Expression;
import io.github.closureguard.api.Edit;
import io.github.closureguard.api.Remedy;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A Java file's syntax tree, and where its nodes lie in the text. */
final class JavaSource implements ParsedSource {
    static final int VAR_RELEASE = 10;
    private static final int STATIC_IN_INNER_CLASS_RELEASE = 16;

    final SourceText text;
    final CompilationUnit unit;
    final int release;

    private JavaSource(SourceText text, CompilationUnit unit, int release) {
        this.text = text;
        this.unit = unit;
        this.release = release;
    }

    static ParsedSource parse(SourceText text, int release) throws Refusal {
        // The compiler has accepted the file, so only its syntax matters.
        ParserConfiguration configuration = new ParserConfiguration()
                .setLanguageLevel(
                        release <= 8
                                ? ParserConfiguration.LanguageLevel.JAVA_8
                                : ParserConfiguration.LanguageLevel.BLEEDING_EDGE)
                .setAttributeComments(false);
        ParseResult<CompilationUnit> parsed = new JavaParser(configuration).parse(SourceText.forParser(text.text));
        if (!parsed.isSuccessful()) {
            Problem first = parsed.getProblem(0);
            int line = first.getLocation()
                    .flatMap(place -> place.getBegin().getRange())
                    .map(range -> range.begin.line)
                    .orElse(1);
            throw new Refusal("line " + line + ": " + first.getMessage().replaceFirst("(?s), expected .*", ""));
        }
        return new JavaSource(text, parsed.getResult().orElseThrow(), release);
    }

    @Override
    public String edit(List<Remedy> remedies) throws Refusal {
        JavaDraft draft = new JavaDraft(this);
        Set<Edit> done = new HashSet<>();
        for (Remedy remedy : remedies) {
            JavaMembers members = new JavaMembers(draft, remedy);
            for (Edit edit : remedy.edits()) {
                if (!done.add(edit)) {
                    continue;
                }
                switch (edit) {
                    case Edit.Detach detach -> new JavaCopies(draft, detach, members).apply();
                    case Edit.MakeStatic member -> members.makeStatic(member);
                    case Edit.CopyView view -> new JavaValues(draft).copy(view);
                    case Edit.CastToSerializable cast -> new JavaValues(draft).cast(cast.lambda());
                }
            }
        }
        return draft.changes.result();
    }

    Span span(Node node) {
        Range range = node.getRange().orElseThrow();
        return new Span(
                text.startOfLine(range.begin.line) + range.begin.column - 1,
                text.startOfLine(range.end.line) + range.end.column);
    }

    String textOf(Node node) {
        return text.of(span(node));
    }

    String indentOf(Node node) {
        return text.indentAt(span(node).start());
    }

    static int firstLine(Node node) {
        return node.getBegin().orElseThrow().line;
    }

    static int lastLine(Node node) {
        return node.getEnd().orElseThrow().line;
    }

    static boolean covers(Node node, int line) {
        return firstLine(node) <= line && line <= lastLine(node);
    }

    /** The lambdas and anonymous classes that lie where a closure's code does. */
    List<Expression> candidatesFor(Edit.Closure closure) {
        return unit.findAll(Expression.class, node -> {
            boolean fits = closure.form() == Edit.Form.FUNCTION
                    ? node.isLambdaExpr() || node.isMethodReferenceExpr()
                    : JavaScope.isAnonymousClass(node)
                            && node.asObjectCreationExpr()
                                    .getType()
                                    .getNameAsString()
                                    .equals(closure.type());
            return fits && covers(node, closure.firstLine()) && covers(node, closure.lastLine());
        });
    }

    boolean allowsStaticMembers(TypeDeclaration<?> type) {
        return release >= STATIC_IN_INNER_CLASS_RELEASE || !JavaScope.isInner(type);
    }
}
