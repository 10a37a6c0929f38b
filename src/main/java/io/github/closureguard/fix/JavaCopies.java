package io.github.closureguard.fix;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithTypeParameters;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.type.Type;
import io.github.closureguard.api.Edit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives a Java closure local copies of what it reads, and frees the anonymous classes in it of the instance. */
final class JavaCopies {
    private static final Pattern QUALIFIED_NAME = Pattern.compile("[^<>, \\[\\]]+");

    private final JavaDraft draft;
    private final JavaSource source;
    private final Edit.Detach edit;
    private final JavaMembers members;

    JavaCopies(JavaDraft draft, Edit.Detach edit, JavaMembers members) {
        this.draft = draft;
        this.edit = edit;
        this.members = members;
        source = draft.source;
    }

    void apply() throws Refusal {
        List<Expression> fitting = source.candidatesFor(edit.closure()).stream()
                .filter(closure -> edit.copies().stream().allMatch(copy -> fits(closure, copy)))
                .toList();
        // Closures on the same lines cannot be told apart, and a copy does as well for each.
        List<Expression> outermost = fitting.stream()
                .filter(closure -> fitting.stream().noneMatch(closure::isDescendantOf))
                .toList();
        boolean alike = edit.closure().form() == Edit.Form.FUNCTION
                || outermost.stream()
                        .allMatch(closure ->
                                closure.findFirst(BodyDeclaration.class).isEmpty());
        if (outermost.isEmpty() || (outermost.size() > 1 && !alike)) {
            throw Refusal.notFound(
                    edit.copies().isEmpty()
                            ? "the closure"
                            : "a read of `"
                                    + edit.copies().getFirst().path().getFirst().name() + "`");
        }
        for (Expression closure : outermost) {
            detach(closure);
        }
    }

    /** More reads than the class file has would mean that some are of a namesake. */
    private boolean fits(Expression closure, Edit.Copy copy) {
        int reads = readsIn(closure, copy).size();
        return reads > 0 && reads <= copy.lines().size();
    }

    private void detach(Expression closure) throws Refusal {
        List<JavaAnonymousClass> classes = new ArrayList<>();
        for (Edit.Closure anonymous : edit.anonymousClasses()) {
            for (Expression candidate : source.candidatesFor(anonymous)) {
                if (JavaScope.isWithin(candidate, closure)) {
                    classes.add(new JavaAnonymousClass(draft, candidate.asObjectCreationExpr(), anonymous.form()));
                }
            }
        }
        List<Expression> reads = edit.copies().stream()
                .flatMap(copy -> readsIn(closure, copy).stream())
                .toList();
        if (edit.copies().stream().allMatch(Edit.Copy::ofInstance)) {
            members.requireNoInstance(closure, reads);
        }
        Statement statement = statementAround(closure);
        boolean passedIn = JavaScope.isAnonymousClass(closure)
                && !classes.isEmpty()
                && (statement == null || !classes.getFirst().canBeLambda());
        for (Edit.Copy copy : edit.copies()) {
            List<Expression> ofCopy = readsIn(closure, copy);
            requireNoOtherUse(closure, copy, reads);
            String type = typeOf(copy, ofCopy.getFirst());
            String value = valueOf(copy, ofCopy.getFirst());
            String name = passedIn
                    ? draft.locals.declare(Locals.usualName(copy), new Object(), source.span(closure))
                    : declare(copy, type, value, closure, statement);
            Edit.Wrapper wrapper = copy.wrapper();
            for (Expression read : ofCopy) {
                draft.changes.replace(source.span(read), wrapper == null ? name : name + "." + wrapper.getter() + "()");
            }
            for (JavaAnonymousClass anonymous : classes) {
                anonymous.pass(ofCopy, type, name, passedIn ? value : name);
            }
        }
        for (JavaAnonymousClass anonymous : classes) {
            anonymous.rewrite(!passedIn);
        }
    }

    /** A captured variable that is also used in another way, as through an alias, would still go along. */
    private void requireNoOtherUse(Expression closure, Edit.Copy copy, List<Expression> reads) throws Refusal {
        for (Expression start : startsIn(closure, copy)) {
            if (reads.stream().noneMatch(read -> JavaScope.isWithin(start, read))) {
                throw new Refusal("the closure uses `" + copy.path().getFirst().name() + "` in another way too");
            }
        }
    }

    private String declare(Edit.Copy copy, String type, String value, Expression closure, @Nullable Statement statement)
            throws Refusal {
        if (statement == null) {
            throw new Refusal("the closure is in a field's initializer, which has no place for a local variable");
        }
        requireSafeAbove(copy, closure, statement);
        Expression start = startsIn(closure, copy).getFirst();
        Node variable = copy.ofInstance()
                ? JavaScope.classAround(closure)
                : JavaScope.declarationOf(copy.path().getFirst().name(), start);
        Object key = List.of(copy.path(), source.span(Objects.requireNonNull(variable)));
        String known = draft.locals.find(key, source.span(closure));
        if (known != null) {
            return known;
        }
        if (type.isEmpty() && source.release < JavaSource.VAR_RELEASE) {
            throw new Refusal("this file does not spell out the type of `"
                    + copy.path().getLast().name() + "`");
        }
        int offset = source.text.beforeComments(source.span(statement).start());
        Node block = JavaScope.parent(statement);
        Span scope = new Span(offset, source.span(block).end());
        Span taken = block instanceof SwitchEntry ? source.span(JavaScope.parent(block)) : scope;
        String name = draft.locals.declare(Locals.usualName(copy), key, scope, taken);
        String gap = source.text.beginsLine(offset) ? "\n" + source.indentOf(statement) : " ";
        draft.changes.insert(offset, (type.isEmpty() ? "var" : type) + " " + name + " = " + value + ";" + gap);
        return name;
    }

    /** The statement of a block before which the copies go; null if the closure is in none. */
    private static @Nullable Statement statementAround(Expression closure) {
        for (Node outer : JavaScope.around(closure)) {
            if (outer instanceof BodyDeclaration || outer instanceof ExplicitConstructorInvocationStmt) {
                return null;
            }
            if (outer instanceof Statement statement
                    && (JavaScope.parent(statement) instanceof BlockStmt
                            || (JavaScope.parent(statement) instanceof SwitchEntry entry
                                    && entry.getType() == SwitchEntry.Type.STATEMENT_GROUP))) {
                return statement;
            }
        }
        return null;
    }

    /** Reading a copy before the statement must not pass a test that guards it, nor its variable's declaration. */
    private void requireSafeAbove(Edit.Copy copy, Expression closure, Statement statement) throws Refusal {
        Node variable = JavaScope.declarationOf(copy.path().getFirst().name(), closure);
        boolean guarded = JavaScope.around(closure).stream()
                .filter(outer -> JavaScope.isWithin(outer, statement))
                .anyMatch(outer -> !(outer instanceof MethodCallExpr
                        || outer instanceof ObjectCreationExpr
                        || outer instanceof CastExpr
                        || outer instanceof EnclosedExpr
                        || outer instanceof AssignExpr
                        || outer instanceof VariableDeclarator
                        || outer instanceof VariableDeclarationExpr
                        || outer instanceof ExpressionStmt
                        || outer instanceof ReturnStmt));
        if ((copy.canThrow() && guarded)
                || (!copy.ofInstance() && variable != null && variable.isDescendantOf(statement))) {
            throw new Refusal("the statement around the closure has no place for a copy of `"
                    + copy.path().getLast().name() + "`");
        }
    }

    /** Empty if neither this file nor the class file spells it out. */
    private String typeOf(Edit.Copy copy, Expression read) {
        Edit.Wrapper wrapper = copy.wrapper();
        if (wrapper != null) {
            return draft.nameOf(wrapper.type());
        }
        String name = copy.path().getLast().name();
        for (Node outer : copy.path().size() == 1 ? JavaScope.around(read) : List.<Node>of()) {
            for (Node member : outer instanceof TypeDeclaration ? outer.getChildNodes() : List.<Node>of()) {
                Type type = declaredType(member, name, read.isMethodCallExpr());
                if (type != null) {
                    return isHidden(type, read, outer) ? "" : type.asString().replace(",", ", ");
                }
            }
        }
        return QUALIFIED_NAME
                .matcher(copy.type())
                .replaceAll(type -> Matcher.quoteReplacement(draft.nameOf(type.group())));
    }

    /** Whether a type parameter on the way from a class to a use hides one that the type has. */
    private static boolean isHidden(Type type, Expression use, Node owner) {
        return JavaScope.around(use).stream()
                .filter(outer -> outer.isDescendantOf(owner) && outer instanceof NodeWithTypeParameters)
                .flatMap(outer -> ((NodeWithTypeParameters<?>) outer).getTypeParameters().stream())
                .anyMatch(parameter -> JavaScope.mentions(type, parameter.getNameAsString()));
    }

    private static @Nullable Type declaredType(Node member, String name, boolean isCalled) {
        return switch (member) {
            case FieldDeclaration field
            when !isCalled ->
                field.getVariables().stream()
                        .filter(variable -> variable.getNameAsString().equals(name))
                        .map(VariableDeclarator::getType)
                        .findFirst()
                        .orElse(null);
            case MethodDeclaration getter
            when isCalled && getter.getParameters().isEmpty() && !getter.isGeneric() ->
                getter.getNameAsString().equals(name) ? getter.getType() : null;
            case Parameter component
            when !component.isVarArgs() -> component.getNameAsString().equals(name) ? component.getType() : null;
            default -> null;
        };
    }

    private String valueOf(Edit.Copy copy, Expression read) {
        Edit.Wrapper wrapper = copy.wrapper();
        String value = source.textOf(read).replaceAll("\\s*\\R\\s*", "");
        return wrapper == null ? value : "new " + draft.nameOf(wrapper.type()) + "(" + value + ")";
    }

    /** The expressions in a closure that spell a copy's whole path. */
    private static List<Expression> readsIn(Expression closure, Edit.Copy copy) {
        List<Expression> reads = new ArrayList<>();
        for (Expression start : startsIn(closure, copy)) {
            Expression read = start;
            for (Edit.Access access : copy.path().subList(1, copy.path().size())) {
                Node selection = read == null ? null : JavaScope.parent(read);
                read = selection instanceof Expression next && JavaScope.isSame(scopeOf(next, access), read)
                        ? next
                        : null;
            }
            if (read != null) {
                reads.add(read);
            }
        }
        return reads;
    }

    private static List<Expression> startsIn(Expression closure, Edit.Copy copy) {
        Edit.Access first = copy.path().getFirst();
        return closure.findAll(Expression.class, node -> {
            if (node instanceof NameExpr name
                    && first.way() == Edit.Way.FIELD
                    && name.getNameAsString().equals(first.name())) {
                Node variable = JavaScope.declarationOf(first.name(), name);
                return JavaScope.isLocal(variable) != copy.ofInstance()
                        && (variable == null || !variable.isDescendantOf(closure));
            }
            boolean unqualified =
                    isCallOf(node, first) && node.asMethodCallExpr().getScope().isEmpty();
            return copy.ofInstance()
                    && (unqualified
                            || (scopeOf(node, first) instanceof ThisExpr self
                                    && !JavaScope.isWithin(JavaScope.classOf(self), closure)));
        });
    }

    /** What an expression selects this member from; null if it is no such selection. */
    private static @Nullable Expression scopeOf(Expression node, Edit.Access access) {
        if (node instanceof FieldAccessExpr field) {
            return access.way() == Edit.Way.FIELD && field.getNameAsString().equals(access.name())
                    ? field.getScope()
                    : null;
        }
        return isCallOf(node, access) ? node.asMethodCallExpr().getScope().orElse(null) : null;
    }

    private static boolean isCallOf(Expression node, Edit.Access access) {
        return access.way() != Edit.Way.FIELD
                && node instanceof MethodCallExpr call
                && call.getArguments().isEmpty()
                && call.getNameAsString().equals(access.name());
    }
}
