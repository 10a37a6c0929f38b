package io.github.closureguard.fix;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ClassExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.LiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.SingleMemberAnnotationExpr;
import com.github.javaparser.ast.expr.TypePatternExpr;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.nodeTypes.NodeWithType;
import com.github.javaparser.ast.nodeTypes.NodeWithTypeParameters;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import com.github.javaparser.ast.type.PrimitiveType;
import com.github.javaparser.ast.type.Type;
import com.github.javaparser.ast.type.TypeParameter;
import io.github.closureguard.api.Edit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Frees an anonymous class of its enclosing instance: it becomes a lambda, or is created in a static method. */
final class JavaAnonymousClass {
    private static final int PRIVATE_IN_INTERFACE_RELEASE = 9;

    private record Argument(String type, String value) {}

    private final JavaDraft draft;
    private final JavaSource source;
    private final ObjectCreationExpr creation;
    private final Edit.Form form;
    private final Map<String, Argument> arguments = new LinkedHashMap<>();
    private final List<Expression> replaced = new ArrayList<>();

    JavaAnonymousClass(JavaDraft draft, ObjectCreationExpr creation, Edit.Form form) {
        this.draft = draft;
        this.creation = creation;
        this.form = form;
        source = draft.source;
    }

    /** Notes a copy that takes the place of these reads, some of which may be in this class. */
    void pass(List<Expression> reads, String type, String name, String value) {
        if (reads.stream().anyMatch(read -> read.isDescendantOf(creation))) {
            arguments.put(name, new Argument(type, value));
            replaced.addAll(reads);
        }
    }

    void rewrite(boolean copiesAreLocals) throws Refusal {
        if (!draft.rewritten.add(creation)) {
            return;
        }
        if (copiesAreLocals && canBeLambda()) {
            writeLambda();
        } else {
            extract();
        }
    }

    boolean canBeLambda() {
        List<MethodDeclaration> methods = methods();
        if (form != Edit.Form.FUNCTIONAL_CLASS
                || methods.size() != 1
                || typeText() == null
                || JavaScope.isTypeRelevant(creation)
                || isCalledAsItself()) {
            return false;
        }
        MethodDeclaration method = methods.getFirst();
        Span whole = source.span(creation);
        Span body = source.span(method.getBody().orElseThrow());
        String frame = source.text.of(new Span(whole.start(), body.start()))
                + source.text.of(new Span(body.end(), whole.end()));
        boolean namesClash = method.stream()
                .anyMatch(node -> (node instanceof Parameter
                                || node instanceof VariableDeclarator
                                || node instanceof TypePatternExpr)
                        && JavaScope.isLocal(
                                JavaScope.declarationOf(((NodeWithSimpleName<?>) node).getNameAsString(), creation)));
        return !namesClash
                && !hasComment(frame)
                && !method.isSynchronized()
                && method.getAnnotations().stream()
                        .allMatch(annotation -> annotation.getNameAsString().equals("Override"))
                && creation.getAnonymousClassBody().orElseThrow().stream()
                        .allMatch(member -> member.isMethodDeclaration() || isSerialVersion(member))
                && method.findFirst(Node.class, JavaScope::isAnonymousClass).isEmpty()
                && !(JavaScope.memberAround(creation) instanceof FieldDeclaration);
    }

    private static boolean hasComment(String code) {
        return code.contains("//") || code.contains("/*");
    }

    private static boolean isSerialVersion(BodyDeclaration<?> member) {
        return member instanceof FieldDeclaration field
                && field.getVariable(0).getNameAsString().equals("serialVersionUID");
    }

    private List<MethodDeclaration> methods() {
        return creation.getAnonymousClassBody().orElseThrow().stream()
                .filter(BodyDeclaration::isMethodDeclaration)
                .map(BodyDeclaration::asMethodDeclaration)
                .toList();
    }

    /** The class's supertype with its type arguments; null if the source leaves those to inference. */
    private @Nullable String typeText() {
        ClassOrInterfaceType written = creation.getType().isUsingDiamondOperator() ? sameTarget() : creation.getType();
        return written == null ? null : source.textOf(written);
    }

    private @Nullable ClassOrInterfaceType sameTarget() {
        ClassOrInterfaceType target = JavaScope.targetType(creation);
        return target != null && target.getName().equals(creation.getType().getName()) ? target : null;
    }

    private void writeLambda() {
        MethodDeclaration method = methods().getFirst();
        BlockStmt block = method.getBody().orElseThrow();
        String names =
                method.getParameters().stream().map(Parameter::getNameAsString).collect(Collectors.joining(", "));
        ClassOrInterfaceType target = sameTarget();
        // The cast picks the overload that the class did.
        String cast = target != null && source.textOf(target).equals(typeText()) ? "" : "(" + typeText() + ") ";
        Node body = block;
        if (block.getStatements().size() == 1
                && block.getStatement(0) instanceof ReturnStmt exit
                && !hasComment(source.textOf(block))) {
            body = exit.getExpression().map(Node.class::cast).orElse(block);
        }
        draft.changes.replace(
                source.span(creation),
                List.of(
                        draft.changes.text(
                                cast + (method.getParameters().size() == 1 ? names : "(" + names + ")") + " -> "),
                        draft.changes.moved(
                                source.span(body),
                                source.indentOf(body instanceof BlockStmt ? method : body),
                                source.indentOf(creation))));
    }

    private void extract() throws Refusal {
        BodyDeclaration<?> member = JavaScope.memberAround(creation);
        String type = typeText();
        if (!(JavaScope.parent(member) instanceof TypeDeclaration<?> owner)
                || JavaScope.parent(owner) instanceof Statement
                || !source.allowsStaticMembers(owner)) {
            throw new Refusal("the class around the anonymous class cannot have a static method");
        }
        if (type == null
                || creation.getScope().isPresent()
                || (JavaScope.isTypeRelevant(creation) && addsMembers())
                || isCalledAsItself()) {
            throw new Refusal("the source does not spell out the type of the anonymous class");
        }
        addCapturedVariables(member);
        List<TypeParameter> typeParameters = typeParameters(type);
        String name = draft.locals.declare(
                "create" + creation.getType().getNameAsString(), new Object(), source.span(source.unit));
        String indent = source.indentOf(member);
        String inner = indent
                + source.text.indentUnit(
                        source.span(owner).start(), source.span(member).start(), "    ");
        boolean canBePrivate = source.release >= PRIVATE_IN_INTERFACE_RELEASE
                || !(owner instanceof ClassOrInterfaceDeclaration declared && declared.isInterface());
        String header = (canBePrivate ? "private " : "") + "static " + angled(typeParameters, source::textOf, " ")
                + type + " " + name + listed(entry -> entry.getValue().type + " " + entry.getKey());
        Span span = source.span(creation);
        draft.changes.replace(
                Span.at(source.text.afterComment(source.span(member).end())),
                List.of(
                        draft.changes.text("\n\n" + indent + header + " {\n" + inner + "return "),
                        draft.changes.moved(span, source.text.indentAt(span.end() - 1), inner),
                        draft.changes.text(";\n" + indent + "}")));
        String qualifier = typeParameters.isEmpty()
                ? ""
                : owner.getNameAsString() + "." + angled(typeParameters, TypeParameter::getNameAsString, "");
        draft.changes.replace(span, qualifier + name + listed(entry -> entry.getValue().value));
    }

    /** In {@code same(new F() {...}).apply(x)}, a generic method passes on the class's own, narrower result type. */
    private boolean isCalledAsItself() {
        return JavaScope.parent(creation) instanceof MethodCallExpr passed
                && JavaScope.parent(passed) instanceof MethodCallExpr call
                && JavaScope.isTypeRelevant(passed)
                && JavaScope.isTypeRelevant(call)
                && !JavaScope.methodsOf(creation, call.getNameAsString()).isEmpty();
    }

    /** Whether code could use a member that only the anonymous class has. */
    private boolean addsMembers() {
        return creation.getAnonymousClassBody().orElseThrow().stream()
                .anyMatch(member -> !member.isInitializerDeclaration()
                        && !isSerialVersion(member)
                        && member.getAnnotations().isEmpty());
    }

    private String listed(Function<Map.Entry<String, Argument>, String> spelling) {
        return arguments.entrySet().stream().map(spelling).collect(Collectors.joining(", ", "(", ")"));
    }

    private static String angled(
            List<TypeParameter> parameters, Function<TypeParameter, String> spelling, String after) {
        return parameters.isEmpty()
                ? ""
                : parameters.stream().map(spelling).collect(Collectors.joining(", ", "<", ">" + after));
    }

    private void addCapturedVariables(BodyDeclaration<?> member) throws Refusal {
        for (Expression argument : creation.getArguments()) {
            if (!argument.stream().allMatch(JavaAnonymousClass::isPlainValue)
                    || !JavaScope.usesOfInstance(argument).isEmpty()) {
                throw new Refusal("the arguments of the anonymous class are computed in place");
            }
        }
        for (TypeDeclaration<?> local : JavaScope.types(member)) {
            if (!local.isDescendantOf(creation) && JavaScope.mentions(creation, local.getNameAsString())) {
                throw new Refusal("the anonymous class uses the local class " + local.getNameAsString());
            }
        }
        for (NameExpr use : creation.findAll(NameExpr.class)) {
            String name = use.getNameAsString();
            Node variable = JavaScope.declarationOf(name, use);
            boolean copied = replaced.stream().anyMatch(read -> JavaScope.isWithin(use, read));
            if (variable != null && JavaScope.isLocal(variable) && !variable.isDescendantOf(creation) && !copied) {
                arguments.putIfAbsent(name, new Argument(typeOf(variable), name));
            }
        }
        // The parser takes `list` in `list::add` for a type.
        for (MethodReferenceExpr reference : creation.findAll(MethodReferenceExpr.class)) {
            String name = source.textOf(reference.getScope()).replaceFirst("\\..*", "");
            Node variable = JavaScope.declarationOf(name, reference);
            if (variable != null && JavaScope.isLocal(variable) && !variable.isDescendantOf(creation)) {
                arguments.putIfAbsent(name, new Argument(typeOf(variable), name));
            }
        }
        for (Map.Entry<String, Argument> argument : arguments.entrySet()) {
            if (argument.getValue().type.isEmpty()) {
                throw new Refusal(
                        "this file does not spell out a type with which to pass `" + argument.getValue().value + "`");
            }
        }
    }

    private static boolean isPlainValue(Node node) {
        return !(node instanceof Expression)
                || node instanceof LiteralExpr
                || node instanceof NameExpr
                || node instanceof FieldAccessExpr
                || node instanceof ClassExpr;
    }

    /** Empty if it is inferred, or if the variable is a constant, which a parameter cannot stand for. */
    private String typeOf(Node variable) {
        Type type = ((NodeWithType<?, ?>) variable).getType();
        boolean isConstant = variable instanceof VariableDeclarator declared
                && JavaScope.parent(declared) instanceof VariableDeclarationExpr declaration
                && declaration.isFinal()
                && declared.findFirst(MethodCallExpr.class).isEmpty()
                && (type.isPrimitiveType() || type.asString().equals("String"))
                && creation.findFirst(Node.class, JavaAnonymousClass::mayNeedConstant)
                        .isPresent();
        if (isConstant
                || type.isVarType()
                || type.isUnknownType()
                || type.isUnionType()
                || type.asString().equals("var")) {
            return "";
        }
        return type.asString().replace(",", ", ")
                + (variable instanceof Parameter parameter && parameter.isVarArgs() ? "[]" : "");
    }

    private static boolean mayNeedConstant(Node node) {
        return node instanceof SwitchEntry
                || node instanceof SingleMemberAnnotationExpr
                || (node instanceof PrimitiveType type
                        && Set.of("byte", "short", "char").contains(type.asString()));
    }

    /** Those of the method and the classes around it that the new method needs, with those that their bounds need. */
    private List<TypeParameter> typeParameters(String type) {
        Map<String, TypeParameter> inScope = new LinkedHashMap<>();
        for (Node outer : JavaScope.around(creation).reversed()) {
            if (outer instanceof NodeWithTypeParameters<?> generic) {
                generic.getTypeParameters().forEach(parameter -> inScope.put(parameter.getNameAsString(), parameter));
            }
        }
        StringBuilder written = new StringBuilder(type);
        creation.findAll(ClassOrInterfaceType.class)
                .forEach(each -> written.append(' ').append(each.getNameAsString()));
        arguments.values().forEach(argument -> written.append(' ').append(argument.type));
        List<TypeParameter> needed = List.of();
        for (int before = -1; before < needed.size(); ) {
            before = needed.size();
            SourceText words = new SourceText(written.toString());
            needed = inScope.values().stream()
                    .filter(parameter -> words.hasWord(parameter.getNameAsString()))
                    .toList();
            needed.forEach(parameter -> written.append(' ').append(source.textOf(parameter)));
        }
        return needed;
    }
}
