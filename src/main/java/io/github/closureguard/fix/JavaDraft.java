package io.github.closureguard.fix;

import com.github.javaparser.ast.ImportDeclaration;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.PackageDeclaration;
import io.github.closureguard.closures.SourceNames;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The changes to one Java file so far. */
final class JavaDraft {
    final JavaSource source;
    final TextChanges changes;
    final Locals locals;

    /** The anonymous classes that are rewritten already. Nodes are equal if they read alike, so identity counts. */
    final Set<Node> rewritten = Collections.newSetFromMap(new IdentityHashMap<>());

    JavaDraft(JavaSource source) {
        this.source = source;
        changes = new TextChanges(source.text);
        locals = new Locals(source.text);
    }

    /** How to write a class in this file. It is imported, unless its simple name is in use for another. */
    String nameOf(String type) {
        String simpleName = SourceNames.lastPart(type);
        String container = type.substring(0, Math.max(0, type.lastIndexOf('.')));
        List<ImportDeclaration> imports = source.unit.getImports().stream()
                .filter(each -> !each.isStatic())
                .toList();
        if (container.isEmpty()
                || imports.stream().anyMatch(each -> each.getNameAsString().equals(type))) {
            return simpleName;
        }
        String ownPackage = source.unit
                .getPackageDeclaration()
                .map(PackageDeclaration::getNameAsString)
                .orElse("");
        boolean takenByAnother = JavaScope.types(source.unit).stream()
                        .anyMatch(each -> each.getNameAsString().equals(simpleName))
                || imports.stream()
                        .anyMatch(each -> each.getName().getIdentifier().equals(simpleName));
        if (takenByAnother) {
            return type.startsWith(ownPackage + ".") ? type.substring(ownPackage.length() + 1) : type;
        }
        if (container.equals("java.lang")
                || container.equals(ownPackage)
                || imports.stream()
                        .anyMatch(each ->
                                each.isAsterisk() && each.getNameAsString().equals(container))) {
            return simpleName;
        }
        if (source.text.hasWord(simpleName) || imports.isEmpty()) {
            return type;
        }
        addImport(type, imports);
        return simpleName;
    }

    /** Beside the import that shares most of its name, in alphabetical order. */
    private void addImport(String type, List<ImportDeclaration> imports) {
        ImportDeclaration nearest = imports.getFirst();
        for (ImportDeclaration each : imports) {
            int closer = shared(each, type) - shared(nearest, type);
            if (closer > 0 || (closer == 0 && each.getNameAsString().compareTo(type) < 0)) {
                nearest = each;
            }
        }
        Span beside = source.span(nearest);
        if (nearest.getNameAsString().compareTo(type) > 0) {
            changes.insert(beside.start(), "import " + type + ";\n");
        } else {
            changes.insert(source.text.afterComment(beside.end()), "\nimport " + type + ";");
        }
    }

    private static int shared(ImportDeclaration other, String type) {
        return Arrays.mismatch(other.getNameAsString().split("\\."), type.split("\\."));
    }
}
