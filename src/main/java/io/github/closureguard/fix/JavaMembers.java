package io.github.closureguard.fix;

import com.github.javaparser.ast.Modifier;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithModifiers;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.nodeTypes.NodeWithTraversableScope;
import com.github.javaparser.ast.nodeTypes.NodeWithTypeParameters;
import io.github.closureguard.api.Edit;
import io.github.closureguard.api.Remedy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the methods, loggers and inner classes of one remedy static. */
final class JavaMembers {
    private final JavaDraft draft;
    private final JavaSource source;
    private final Set<String> becomingStatic = new HashSet<>();

    JavaMembers(JavaDraft draft, Remedy remedy) {
        this.draft = draft;
        source = draft.source;
        for (Edit edit : remedy.edits()) {
            if (edit instanceof Edit.MakeStatic member) {
                becomingStatic.add(member.name());
            }
        }
    }

    /** Holds that nothing in the node needs an instance, but for these expressions and the members that become static. */
    void requireNoInstance(Node node, List<Expression> replaced) throws Refusal {
        for (Expression use : JavaScope.usesOfInstance(node)) {
            Node member = use.isThisExpr() ? JavaScope.parent(use) : use;
            if (!becomingStatic.contains(nameOf(member))
                    && replaced.stream().noneMatch(read -> JavaScope.isWithin(use, read))) {
                throw new Refusal("line " + JavaSource.firstLine(use) + " needs the instance for `"
                        + (nameOf(member).isEmpty() ? "this" : nameOf(member)) + "`");
            }
        }
    }

    private static String nameOf(Node use) {
        return switch (use) {
            case MethodReferenceExpr reference -> reference.getIdentifier();
            case NodeWithSimpleName<?> named when use instanceof Expression -> named.getNameAsString();
            default -> "";
        };
    }

    void makeStatic(Edit.MakeStatic edit) throws Refusal {
        TypeDeclaration<?> owner = JavaScope.types(source.unit).stream()
                .filter(type -> type.getNameAsString().equals(edit.owner()) && JavaSource.covers(type, edit.line()))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound(edit.owner()));
        BodyDeclaration<?> member = owner.getMembers().stream()
                .filter(each -> isDeclaration(each, edit))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("the declaration of `" + edit.name() + "`"));
        NodeWithModifiers<?> modified = (NodeWithModifiers<?>) member;
        if (modified.hasModifier(Modifier.Keyword.STATIC) || !source.allowsStaticMembers(owner)) {
            throw new Refusal("`" + edit.name() + "` cannot be made static where it is");
        }
        requireNoTypeParameter(owner, member, edit.name());
        List<Expression> classCalls = new ArrayList<>(member.findAll(
                MethodCallExpr.class,
                call -> edit.kind() == Edit.Member.LOGGER
                        && call.getNameAsString().equals("getClass")));
        requireNoInstance(member, classCalls);
        classCalls.forEach(call -> draft.changes.replace(source.span(call), edit.owner() + ".class"));
        qualifyUses(owner, edit);
        draft.changes.insert(placeOfStatic(member, modified), "static ");
    }

    private static boolean isDeclaration(BodyDeclaration<?> member, Edit.MakeStatic edit) {
        return switch (member) {
            case MethodDeclaration method
            when edit.kind() == Edit.Member.METHOD ->
                method.getNameAsString().equals(edit.name()) && JavaSource.covers(method, edit.line());
            case FieldDeclaration field
            when edit.kind() == Edit.Member.LOGGER && field.getVariables().size() == 1 ->
                field.getVariable(0).getNameAsString().equals(edit.name())
                        && field.getVariable(0).getInitializer().isPresent();
            case ClassOrInterfaceDeclaration inner
            when edit.kind() == Edit.Member.CLASS -> inner.getNameAsString().equals(edit.name());
            default -> false;
        };
    }

    /** An inner class of a generic class has its type parameters too. */
    private static void requireNoTypeParameter(TypeDeclaration<?> owner, Node member, String name) throws Refusal {
        List<String> generic = new ArrayList<>();
        if (owner instanceof NodeWithTypeParameters<?> declared && declared.isGeneric()) {
            declared.getTypeParameters().forEach(parameter -> generic.add(parameter.getNameAsString()));
            JavaScope.types(owner).stream()
                    .filter(JavaScope::isInner)
                    .forEach(inner -> generic.add(inner.getNameAsString()));
        }
        if (generic.stream().anyMatch(type -> !type.equals(name) && JavaScope.mentions(member, type))) {
            throw new Refusal("`" + name + "` depends on a type parameter of " + owner.getNameAsString());
        }
    }

    /** {@code this.f(x)} and {@code this::f} would still capture the instance, and {@code other::f} would not compile. */
    private void qualifyUses(TypeDeclaration<?> owner, Edit.MakeStatic edit) throws Refusal {
        boolean overloaded = JavaScope.methodsOf(owner, edit.name()).size() > 1;
        for (Expression use : source.unit.findAll(Expression.class)) {
            Expression scope = qualifierOf(use, edit);
            boolean ofOwner = scope instanceof ThisExpr self && JavaScope.isSame(JavaScope.classOf(self), owner);
            boolean mayBind =
                    use.isObjectCreationExpr() || (use.isMethodReferenceExpr() && !(scope instanceof ThisExpr));
            if (scope != null && (mayBind || (ofOwner && overloaded))) {
                throw new Refusal(
                        "line " + JavaSource.firstLine(use) + " may need `" + edit.name() + "` to stay as it is");
            }
            if (scope != null && ofOwner) {
                draft.changes.replace(source.span(scope), edit.owner());
            }
        }
    }

    private static @Nullable Expression qualifierOf(Expression use, Edit.MakeStatic edit) {
        if (use instanceof ObjectCreationExpr creation) {
            return creation.getType().getNameAsString().equals(edit.name())
                    ? creation.getScope().orElse(null)
                    : null;
        }
        if (!nameOf(use).equals(edit.name()) || use.isFieldAccessExpr() != (edit.kind() == Edit.Member.LOGGER)) {
            return null;
        }
        return switch (use) {
            case MethodReferenceExpr reference -> reference.getScope();
            case NodeWithTraversableScope selection -> selection.traverseScope().orElse(null);
            default -> null;
        };
    }

    /** Behind the annotations and the access modifier. */
    private int placeOfStatic(BodyDeclaration<?> member, NodeWithModifiers<?> modified) {
        int place = source.span(member).start();
        List<Node> before = new ArrayList<>(member.getAnnotations());
        modified.getModifiers().stream()
                .filter(modifier -> Set.of(
                                Modifier.Keyword.PUBLIC, Modifier.Keyword.PROTECTED, Modifier.Keyword.PRIVATE)
                        .contains(modifier.getKeyword()))
                .forEach(before::add);
        for (Node node : before) {
            place = Math.max(place, source.span(node).end());
        }
        while (Character.isWhitespace(source.text.text.charAt(place))) {
            place++;
        }
        return place;
    }
}
