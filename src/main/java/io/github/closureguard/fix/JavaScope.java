package io.github.closureguard.fix;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.Name;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.SuperExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.expr.TypePatternExpr;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.nodeTypes.NodeWithTraversableScope;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import com.github.javaparser.ast.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What names mean in a Java file, as far as the file itself tells. */
final class JavaScope {
    private JavaScope() {}

    /** The nodes around one, the innermost first. */
    static List<Node> around(Node node) {
        return node.stream(Node.TreeTraversal.PARENTS).toList();
    }

    static Node parent(Node node) {
        return node.getParentNode().orElseThrow();
    }

    static boolean isWithin(Node part, Node whole) {
        return part.isDescendantOf(whole) || isSame(part, whole);
    }

    /** Nodes are equal if they read alike, wherever they are. */
    @SuppressWarnings("ReferenceEquality")
    static boolean isSame(@Nullable Node first, @Nullable Node second) {
        return first == second;
    }

    static List<TypeDeclaration<?>> types(Node root) {
        List<TypeDeclaration<?>> types = new ArrayList<>();
        root.walk(node -> {
            if (node instanceof TypeDeclaration<?> type) {
                types.add(type);
            }
        });
        return types;
    }

    static boolean isAnonymousClass(Node node) {
        return node instanceof ObjectCreationExpr creation
                && creation.getAnonymousClassBody().isPresent();
    }

    /** Whether objects of the class have an enclosing instance. */
    static boolean isInner(TypeDeclaration<?> type) {
        return type instanceof ClassOrInterfaceDeclaration declared
                && !declared.isInterface()
                && !type.isStatic()
                && !type.isTopLevelType()
                && !(parent(type) instanceof ClassOrInterfaceDeclaration outer && outer.isInterface());
    }

    /** The field, method, constructor or initializer that a node is written in. */
    static BodyDeclaration<?> memberAround(Node node) {
        for (Node outer : around(node)) {
            if (outer instanceof BodyDeclaration<?> member) {
                return member;
            }
        }
        throw new IllegalArgumentException("No member holds " + node);
    }

    /** The named or anonymous class that {@code this} stands for at a node. */
    static Node classAround(Node node) {
        return parent(memberAround(node));
    }

    static Node classOf(ThisExpr self) {
        String named = self.getTypeName().map(Name::getIdentifier).orElse(null);
        return around(self).stream()
                .filter(outer -> outer instanceof TypeDeclaration<?> type
                        && type.getNameAsString().equals(named))
                .findFirst()
                .orElseGet(() -> classAround(self));
    }

    /** The variable, parameter or field that a name means at a node; null if the file does not declare it. */
    static @Nullable Node declarationOf(String name, Node use) {
        Node inner = use;
        for (Node outer : around(use)) {
            for (Node variable : variablesOf(outer, inner)) {
                if (((NodeWithSimpleName<?>) variable).getNameAsString().equals(name)) {
                    return variable;
                }
            }
            inner = outer;
        }
        return null;
    }

    /** The variables that a node declares for one of its children. */
    private static List<Node> variablesOf(Node node, Node child) {
        List<Node> variables = new ArrayList<>();
        for (Node sibling : node.getChildNodes()) {
            boolean earlier = sibling.getBegin().isPresent()
                    && sibling.getBegin().get().isBefore(child.getBegin().orElseThrow());
            if (sibling instanceof Parameter
                    || (sibling instanceof VariableDeclarator && (earlier || isSame(sibling, child)))) {
                variables.add(sibling);
            } else if (sibling instanceof FieldDeclaration field && child instanceof BodyDeclaration) {
                variables.addAll(field.getVariables());
            } else if (earlier && !(node instanceof ForEachStmt loop && isSame(loop.getIterable(), child))) {
                addDeclaredBy(sibling, variables);
            }
        }
        return variables;
    }

    private static void addDeclaredBy(Node earlier, List<Node> variables) {
        switch (earlier) {
            case VariableDeclarationExpr declaration -> variables.addAll(declaration.getVariables());
            case ExpressionStmt statement
            when statement.getExpression().isVariableDeclarationExpr() ->
                addDeclaredBy(statement.getExpression(), variables);
            case SwitchEntry entry -> entry.getStatements().forEach(statement -> addDeclaredBy(statement, variables));
            case IfStmt test when test.getCondition().isUnaryExpr() -> addDeclaredBy(test.getCondition(), variables);
            case Expression test -> variables.addAll(test.findAll(TypePatternExpr.class));
            default -> {}
        }
    }

    static boolean isLocal(@Nullable Node variable) {
        return variable != null
                && !(parent(variable) instanceof FieldDeclaration || parent(variable) instanceof RecordDeclaration);
    }

    /** Whether a node has a name of these types in it. */
    static boolean mentions(Node node, String type) {
        return node.findFirst(
                        ClassOrInterfaceType.class,
                        each -> each.getNameAsString().equals(type))
                .isPresent();
    }

    /**
     * The expressions in a node that need an instance around it. Class files do not show those in dead code, nor reads
     * of constant fields.
     */
    static List<Expression> usesOfInstance(Node node) {
        return node.findAll(Expression.class, expression -> switch (expression) {
            case ThisExpr self -> !isWithin(classOf(self), node);
            case SuperExpr inherited -> !isWithin(classAround(inherited), node);
            case NameExpr name ->
                declarationOf(name.getNameAsString(), name) instanceof VariableDeclarator variable
                        && parent(variable) instanceof FieldDeclaration field
                        && !field.isStatic()
                        && !isWithin(field, node);
            case MethodCallExpr call -> call.getScope().isEmpty() && isOfInstanceAround(call, node);
            default -> false;
        });
    }

    private static boolean isOfInstanceAround(MethodCallExpr call, Node node) {
        for (Node outer : around(call)) {
            List<MethodDeclaration> methods = methodsOf(outer, call.getNameAsString());
            if (!methods.isEmpty()) {
                return !isWithin(outer, node) && methods.stream().noneMatch(MethodDeclaration::isStatic);
            }
        }
        return false;
    }

    static List<MethodDeclaration> methodsOf(Node type, String name) {
        return type.getChildNodes().stream()
                .filter(MethodDeclaration.class::isInstance)
                .map(MethodDeclaration.class::cast)
                .filter(method -> method.getNameAsString().equals(name))
                .toList();
    }

    /** The type that the place of an expression asks for, if a declaration spells it out. */
    static @Nullable ClassOrInterfaceType targetType(Expression value) {
        Type type = null;
        if (parent(value) instanceof VariableDeclarator variable) {
            type = variable.getType();
        } else if (parent(value) instanceof ReturnStmt exit
                && memberAround(exit) instanceof MethodDeclaration method
                && around(exit).stream().noneMatch(outer -> outer instanceof LambdaExpr && isWithin(outer, method))) {
            type = method.getType();
        }
        return type instanceof ClassOrInterfaceType named
                        && !named.getNameAsString().equals("var")
                ? named
                : null;
    }

    /** Whether a member is selected from the expression, or a {@code var} takes its type. */
    static boolean isTypeRelevant(Expression value) {
        Node user = parent(value);
        if (user instanceof EnclosedExpr enclosed) {
            return isTypeRelevant(enclosed);
        }
        return (user instanceof NodeWithTraversableScope selection
                        && isSame(selection.traverseScope().orElse(null), value))
                || user instanceof MethodReferenceExpr
                || (user instanceof VariableDeclarator && targetType(value) == null);
    }
}
