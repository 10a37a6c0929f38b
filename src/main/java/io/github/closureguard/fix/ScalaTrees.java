package io.github.closureguard.fix;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;
import scala.meta.Case;
import scala.meta.Ctor;
import scala.meta.Decl;
import scala.meta.Defn;
import scala.meta.Import;
import scala.meta.Member;
import scala.meta.Mod;
import scala.meta.Name;
import scala.meta.Self;
import scala.meta.Stat;
import scala.meta.Template;
import scala.meta.Term;
import scala.meta.Tree;
import scala.meta.Type;

/** Walks Scala syntax trees, and tells what names mean as far as the file itself does. */
final class ScalaTrees {
    private ScalaTrees() {}

    static <T> List<T> list(scala.collection.Seq<T> elements) {
        return CollectionConverters.asJava(elements);
    }

    static Tree parent(Tree tree) {
        return tree.parent().get();
    }

    /** The trees around one, the innermost first. */
    static List<Tree> around(Tree tree) {
        List<Tree> around = new ArrayList<>();
        for (Tree inner = tree; inner.parent().isDefined(); inner = parent(inner)) {
            around.add(parent(inner));
        }
        return around;
    }

    static boolean isWithin(Tree tree, Tree outer) {
        return tree.equals(outer) || around(tree).contains(outer);
    }

    /** The trees of one kind in a tree, in the order of the text. */
    static <T> List<T> all(Tree root, Class<T> kind) {
        List<T> found = new ArrayList<>();
        Deque<Tree> open = new ArrayDeque<>(List.of(root));
        for (Tree tree = open.poll(); tree != null; tree = open.poll()) {
            if (kind.isInstance(tree)) {
                found.add(kind.cast(tree));
            }
            list(tree.children()).reversed().forEach(open::addFirst);
        }
        return found;
    }

    static List<Name> named(Tree root, String name) {
        return all(root, Name.class).stream()
                .filter(each -> each.value().equals(name))
                .toList();
    }

    static boolean hasModifier(Tree definition, Class<? extends Mod> kind) {
        return list(definition.children()).stream().anyMatch(kind::isInstance);
    }

    /** Whether the name is the one that a definition, a parameter or a pattern introduces. */
    static boolean isBinder(Name name) {
        return parent(name) instanceof Member member && member.name().equals(name);
    }

    /** Whether the name stands for something in scope: it is not selected, introduced, or an argument's label. */
    static boolean isReference(Name name) {
        return !isBinder(name)
                && switch (parent(name)) {
                    case Term.SelectLike selection -> !selection.name().equals(name);
                    case Term.EndMarker _ -> false;
                    case Type.Select selection -> !selection.name().equals(name);
                    case Term.ApplyInfix infix -> !infix.op().equals(name);
                    case Term.Assign assignment ->
                        !assignment.lhs().equals(name) || !(parent(assignment) instanceof Term.ArgClause);
                    case Term.Interpolate interpolation ->
                        !interpolation.prefix().equals(name);
                    default -> name instanceof Term.Name || name instanceof Type.Name;
                };
    }

    /** The innermost binder in scope that a reference can mean; null if the file has none. */
    static @Nullable Name binderOf(Name reference) {
        return binderAt(reference, reference.value(), _ -> true);
    }

    /** Of the binders of a name that are in scope at a place, the innermost that passes a test. */
    static @Nullable Name binderAt(Tree place, String value, Predicate<Name> test) {
        List<Tree> around = around(place);
        return named(around.isEmpty() ? place : around.getLast(), value).stream()
                .filter(name -> isBinder(name) && around.contains(scopeOf(name)) && test.test(name))
                .min(Comparator.comparingInt(name -> around.indexOf(scopeOf(name))))
                .orElse(null);
    }

    /** The name that an import begins with; null for any other tree. */
    static @Nullable String importedFrom(Tree statement) {
        return statement instanceof Import
                ? all(statement, Name.class).getFirst().value()
                : null;
    }

    /** The tree throughout which a binder is visible. */
    static Tree scopeOf(Name binder) {
        Tree introduced = parent(binder);
        for (Tree outer : around(introduced)) {
            boolean takesParameters = introduced instanceof Member.Param
                    && (outer instanceof Defn
                            || outer instanceof Member.Function
                            || outer instanceof Ctor.Secondary
                            || outer instanceof Decl);
            if (takesParameters
                    || outer instanceof Case
                    || outer instanceof Term.ForClause
                    || outer instanceof Tree.Block) {
                return outer instanceof Term.EnumeratorsBlock ? parent(outer) : outer;
            }
        }
        return introduced;
    }

    /** Whether a reference means a member or a parameter of this class. */
    static boolean meansMemberOf(Name reference, Tree owner) {
        Name binder = binderOf(reference);
        return binder != null && owner.equals(ownerOf(binder));
    }

    /** The class, trait or object of which a binder is a member or a parameter; null for a local one. */
    static @Nullable Tree ownerOf(Name binder) {
        Tree scope = scopeOf(binder);
        return scope instanceof Template.Body
                ? parent(parent(scope))
                : scope instanceof Stat.WithTemplate ? scope : null;
    }

    /** Whether the tree is {@code this}, {@code Owner.this} or the alias of either. */
    static boolean isSelf(Tree tree) {
        Name binder = tree instanceof Term.Name name ? binderOf(name) : null;
        return tree instanceof Term.This || (binder != null && parent(binder) instanceof Self);
    }

    static boolean isFunction(Tree tree) {
        return tree instanceof Term.FunctionLike
                || tree instanceof Term.AnonymousFunction
                || tree instanceof Term.PartialFunction
                || tree instanceof Term.NewAnonymous;
    }
}
