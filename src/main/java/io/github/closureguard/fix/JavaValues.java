package io.github.closureguard.fix;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import io.github.closureguard.api.Edit;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Makes the value of one Java expression serializable: a view by a copy, a lambda by a cast. */
final class JavaValues {
    private static final Set<String> COLLECTION_INTERFACES = Set.of("Set", "List", "Collection", "Iterable", "Object");

    private final JavaDraft draft;
    private final JavaSource source;

    JavaValues(JavaDraft draft) {
        this.draft = draft;
        source = draft.source;
    }

    void copy(Edit.CopyView view) throws Refusal {
        List<MethodCallExpr> calls = source.unit.findAll(
                MethodCallExpr.class,
                call -> call.getNameAsString().equals(view.method())
                        && JavaSource.firstLine(call.getName()) == view.line());
        if (calls.size() != 1) {
            throw Refusal.notFound("the one call of `" + view.method() + "`");
        }
        MethodCallExpr call = calls.getFirst();
        Node user = JavaScope.parent(call);
        ClassOrInterfaceType target = JavaScope.targetType(call);
        boolean isCopied = user instanceof ObjectCreationExpr creation
                && view.collection().endsWith("." + creation.getType().getNameAsString());
        boolean isOfLibrarysType = call.getArguments().size() > 1
                && (JavaScope.isTypeRelevant(call)
                        || (target != null && !COLLECTION_INTERFACES.contains(target.getNameAsString())));
        if (isCopied || isOfLibrarysType) {
            throw new Refusal("the code relies on the type of the view from `" + view.method() + "`");
        }
        Span span = source.span(call);
        draft.changes.replace(
                span,
                List.of(
                        draft.changes.text("new " + draft.nameOf(view.collection()) + "<>("),
                        draft.changes.kept(span),
                        draft.changes.text(")")));
    }

    void cast(Edit.Closure closure) throws Refusal {
        List<Expression> lambdas = source.candidatesFor(closure).stream()
                .filter(lambda -> Stream.ofNullable(JavaScope.targetType(lambda))
                        .anyMatch(type -> type.getNameAsString().equals(closure.type())))
                .toList();
        if (lambdas.size() != 1) {
            throw new Refusal("the source does not spell out the type of the lambda");
        }
        Expression lambda = lambdas.getFirst();
        String type = source.textOf(Objects.requireNonNull(JavaScope.targetType(lambda)));
        draft.changes.insert(
                source.span(lambda).start(), "(" + type + " & " + draft.nameOf("java.io.Serializable") + ") ");
    }
}
