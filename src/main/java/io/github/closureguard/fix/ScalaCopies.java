package io.github.closureguard.fix;

import io.github.closureguard.api.Edit;
import io.github.closureguard.classes.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import scala.meta.Defn;
import scala.meta.Importer;
import scala.meta.Init;
import scala.meta.Mod;
import scala.meta.Name;
import scala.meta.Pat;
import scala.meta.Template;
import scala.meta.Term;
import scala.meta.Tree;
import scala.meta.Type;

/**
 * Gives a Scala closure local copies of what it reads. Many closures have no literal, so the reads are found by their
 * lines. A read on the driver that shares such a line takes the copy too, which holds the same.
 */
final class ScalaCopies {
    private static final Pattern PLACEHOLDER = Pattern.compile("(?<=[\\[, ])[*?](?=[\\],])");

    private final ScalaSource source;
    private final TextChanges changes;
    private final Locals locals;
    private final ScalaDeclarations declarations;
    private final Edit.Closure closure;
    private final List<Edit.Copy> copies;

    ScalaCopies(
            ScalaSource source, TextChanges changes, Locals locals, ScalaDeclarations declarations, Edit.Detach edit) {
        this.source = source;
        this.changes = changes;
        this.locals = locals;
        this.declarations = declarations;
        closure = edit.closure();
        copies = edit.copies();
    }

    void apply() throws Refusal {
        List<Tree> allReads =
                copies.stream().flatMap(copy -> readsOf(copy).stream()).toList();
        for (Edit.Copy copy : copies) {
            if (copy.path().getFirst().way() == Edit.Way.CONTEXT_BOUND) {
                copyContextBound(copy);
            } else {
                copy(copy, allReads);
            }
        }
    }

    private void copy(Edit.Copy copy, List<Tree> allReads) throws Refusal {
        String name = copy.path().getFirst().name();
        List<Tree> reads = readsOf(copy);
        Tree place = reads.isEmpty() ? lastOnLine(copy.lines().getFirst()) : reads.getFirst();
        Name binder = ScalaTrees.binderAt(place, name, each -> (ScalaTrees.ownerOf(each) != null) == copy.ofInstance());
        boolean isImplicit = binder != null
                && copy.path().size() == 1
                && copy.wrapper() == null
                && isImplicit(binder)
                && reads.size() < copy.lines().size();
        boolean allFound =
                copy.lines().stream().allMatch(line -> reads.stream().anyMatch(read -> source.covers(read, line)));
        if (!allFound && !isImplicit) {
            throw Refusal.notFound("a read of `" + name + "`");
        }
        if (reads.size() < copy.lines().size() && isImportedFrom(name, place)) {
            throw new Refusal("the closure reads `" + name + "` through an import");
        }
        for (Tree start : startsOf(copy)) {
            if (allReads.stream().noneMatch(read -> ScalaTrees.isWithin(start, read)) || isCopiedAlready(start, copy)) {
                throw new Refusal("line " + source.firstLine(start) + " uses `" + name + "` in another way too");
            }
        }
        Tree anchor = anchorFor(copy, isImplicit ? placesOfImplicit(copy) : reads, copy.ofInstance() ? null : binder);
        if (isImplicit) {
            requireAround(anchor, placesOfImplicit(copy), name);
        }
        String local = isImplicit ? declareImplicit(copy, name, anchor) : declare(copy, reads, anchor, binder);
        Edit.Wrapper wrapper = copy.wrapper();
        for (Tree read : reads) {
            source.replaceName(read, wrapper == null ? local : local + "." + wrapper.getter(), changes);
        }
    }

    private static boolean isImportedFrom(String name, Tree place) {
        return ScalaTrees.around(place).stream()
                .flatMap(outer -> ScalaTrees.list(outer.children()).stream())
                .anyMatch(statement -> name.equals(ScalaTrees.importedFrom(statement)));
    }

    /** Nothing in the source marks the use of an implicit, so it may be in any function on its lines. */
    private List<Tree> placesOfImplicit(Edit.Copy copy) {
        List<Tree> places = new ArrayList<>();
        for (int line : copy.lines()) {
            List<Term.Name> inFunctions = ScalaTrees.all(source.root, Term.Name.class).stream()
                    .filter(name -> source.firstLine(name) == line
                            && ScalaTrees.around(name).stream().anyMatch(this::mayBeClosure))
                    .toList();
            places.addAll(inFunctions.isEmpty() ? List.of(lastOnLine(line)) : inFunctions);
        }
        return places;
    }

    private static void requireAround(Tree anchor, List<Tree> places, String name) throws Refusal {
        if (!places.stream().allMatch(place -> ScalaTrees.isWithin(place, anchor))) {
            throw new Refusal("more than one statement may take the implicit `" + name + "`");
        }
    }

    /** Classes that are older than an earlier run's edit may point at the copy itself. */
    private boolean isCopiedAlready(Tree read, Edit.Copy copy) {
        return ScalaTrees.around(read).stream()
                .filter(outer -> outer instanceof Defn.Val && source.firstLine(outer) == source.firstLine(read))
                .anyMatch(value -> source.textOf(value).startsWith("val " + Locals.usualName(copy) + " ="));
    }

    private String declare(Edit.Copy copy, List<Tree> reads, Tree anchor, @Nullable Name binder) {
        Object key = List.of(copy.path(), binder == null ? "" : source.span(binder));
        String known = locals.find(key, source.span(anchor));
        if (known != null) {
            return known;
        }
        String local = locals.declare(Locals.usualName(copy), key, declarations.scopeFrom(anchor));
        Edit.Wrapper wrapper = copy.wrapper();
        String value = source.textOf(reads.getFirst()).replaceAll("\\s*\\R\\s*", "");
        declarations.addBefore(
                anchor,
                "val " + local + (hasTypeMembers(copy, reads.getFirst()) ? ": " + value + ".type" : "") + " = "
                        + (wrapper == null ? value : "new " + wrapper.type() + "(" + value + ")"));
        return local;
    }

    /** Where the file has {@code codec.Token}, the copy must be known to be {@code codec}. */
    private boolean hasTypeMembers(Edit.Copy copy, Tree read) {
        return copy.wrapper() == null
                && ScalaTrees.all(source.root, Type.Select.class).stream()
                        .anyMatch(type -> source.textOf(read).equals(source.textOf(type.qual())));
    }

    /** The value's own singleton type makes the copy the more specific implicit, with no need to shadow the member. */
    private String declareImplicit(Edit.Copy copy, String value, Tree anchor) throws Refusal {
        if (Types.isPrimitive(copy.type()) || (anchor instanceof Defn && !(anchor instanceof Defn.Val))) {
            throw new Refusal("the implicit `" + value + "` cannot be copied where the closure is");
        }
        Object key = List.of(copy.path(), "implicit");
        String known = locals.find(key, source.span(anchor));
        if (known != null) {
            return known;
        }
        String local = locals.declare(Locals.usualName(copy), key, source.span(anchor));
        declarations.addAround(anchor, "implicit val " + local + ": " + value + ".type = " + value);
        return local;
    }

    private void copyContextBound(Edit.Copy copy) throws Refusal {
        Edit.Access access = copy.path().getFirst();
        Tree place = lastOnLine(copy.lines().getFirst());
        String bound = ScalaTrees.around(place).stream()
                .filter(Defn.Class.class::isInstance)
                .limit(1)
                .flatMap(owner ->
                        ScalaTrees.list(((Defn.Class) owner).tparamClause().values()).stream())
                .flatMap(parameter -> ScalaTrees.list(parameter.bounds().context()).stream()
                        .map(context -> applied(context, parameter.name().value())))
                .skip(access.bound())
                .findFirst()
                .filter(_ -> copy.path().size() == 1)
                .orElseThrow(() -> Refusal.notFound("the context bound for " + access.name()));
        Tree anchor = anchorFor(copy, placesOfImplicit(copy), null);
        requireAround(anchor, placesOfImplicit(copy), access.name());
        String evidence = locals.find(copy.path(), source.span(anchor));
        if (evidence == null) {
            String wanted = Locals.usualName(copy).replaceFirst("local", "bound");
            evidence = locals.declare(wanted, copy.path(), declarations.scopeFrom(anchor));
            declarations.addBefore(anchor, "val " + evidence + " = implicitly[" + bound + "]");
        }
        declareImplicit(copy, evidence, anchor);
    }

    /** A bound such as {@code Component[*, Layout]} is a type lambda, with a placeholder for the parameter. */
    private String applied(Type bound, String parameter) {
        String written = source.textOf(bound);
        Matcher placeholder = PLACEHOLDER.matcher(written);
        return placeholder.find()
                ? placeholder.replaceFirst(Matcher.quoteReplacement(parameter))
                : written + "[" + parameter + "]";
    }

    /** The last name on a line, which lies as deep in the closure as any; the file if there is none. */
    private Tree lastOnLine(int line) {
        return ScalaTrees.all(source.root, Term.Name.class).stream()
                .filter(name -> source.firstLine(name) == line)
                .<Tree>map(name -> name)
                .reduce((_, later) -> later)
                .orElse(source.root);
    }

    private static boolean isImplicit(Name binder) {
        Tree definition = ScalaTrees.parent(binder) instanceof Pat.Var variable
                ? ScalaTrees.parent(variable)
                : ScalaTrees.parent(binder);
        return ScalaTrees.hasModifier(definition, Mod.Implicit.class)
                || (ScalaTrees.parent(definition) instanceof Term.ParamClause clause
                        && clause.mod().isDefined());
    }

    /** The expressions on the copy's lines that spell its whole path. */
    private List<Tree> readsOf(Edit.Copy copy) {
        List<Tree> reads = new ArrayList<>();
        for (Tree start : startsOf(copy)) {
            Tree read = withParentheses(start, copy.path().getFirst());
            for (Edit.Access access : copy.path().subList(1, copy.path().size())) {
                read = read != null
                                && ScalaTrees.parent(read) instanceof Term.Select next
                                && next.name().value().equals(access.name())
                        ? withParentheses(next, access)
                        : null;
            }
            if (read != null) {
                reads.add(read);
            }
        }
        return reads;
    }

    private static Tree withParentheses(Tree read, Edit.Access access) {
        return access.way() == Edit.Way.GETTER
                        && ScalaTrees.parent(read) instanceof Term.Apply call
                        && call.fun().equals(read)
                        && call.argClause().values().isEmpty()
                ? call
                : read;
    }

    private List<Tree> startsOf(Edit.Copy copy) {
        List<Tree> starts = new ArrayList<>();
        for (Name name : ScalaTrees.named(source.root, copy.path().getFirst().name())) {
            if (!(name instanceof Term.Name) || !copy.lines().contains(source.firstLine(name)) || isInType(name)) {
                continue;
            }
            if (ScalaTrees.isReference(name) && isMeant(copy, ScalaTrees.binderOf(name))) {
                starts.add(name);
            } else if (copy.ofInstance()
                    && ScalaTrees.parent(name) instanceof Term.Select selection
                    && selection.name().equals(name)
                    && ScalaTrees.isSelf(selection.qual())
                    && !(selection.qual() instanceof Term.This self
                            && self.qual().value().isEmpty()
                            && isInAnonymousClosure(self))) {
                starts.add(selection);
            }
        }
        return starts;
    }

    private static boolean isInType(Name name) {
        return ScalaTrees.parent(name) instanceof Type || ScalaTrees.parent(name) instanceof Importer;
    }

    /** An inherited member has no binder in this file. */
    private boolean isMeant(Edit.Copy copy, @Nullable Name binder) {
        if (binder == null) {
            return copy.ofInstance();
        }
        Tree scope = ScalaTrees.scopeOf(binder);
        boolean ofClosure = ScalaTrees.isFunction(scope) && source.firstLine(scope) >= closure.line();
        return (ScalaTrees.ownerOf(binder) != null) == copy.ofInstance() && !isInAnonymousClosure(binder) && !ofClosure;
    }

    private boolean isInAnonymousClosure(Tree tree) {
        return ScalaTrees.around(tree).stream()
                .anyMatch(outer -> outer instanceof Term.NewAnonymous && source.firstLine(outer) >= closure.line());
    }

    /**
     * The nearest statement, or whole body, outside the closure that holds its reads. A block that begins on the
     * closure's line may be a part of the closure, and is passed over.
     *
     * @param variable the local variable that is copied, whose scope cannot be left
     */
    private Tree anchorFor(Edit.Copy copy, List<Tree> reads, @Nullable Name variable) throws Refusal {
        Tree start = reads.getFirst();
        Tree scope = variable == null ? null : ScalaTrees.scopeOf(variable);
        for (Tree outer : ScalaTrees.around(start)) {
            if (outer.equals(scope)) {
                break;
            }
            if (mayBeClosure(outer)) {
                start = outer;
            }
        }
        boolean hasLiteral = !start.equals(reads.getFirst());
        Tree child = start;
        for (Tree outer : ScalaTrees.around(start)) {
            boolean holdsAll = source.covers(outer, closure.line())
                    && reads.stream().allMatch(read -> ScalaTrees.isWithin(read, outer));
            if (holdsAll && takesDeclarations(outer, child, scope, hasLiteral)) {
                return requireNoForwardUse(child);
            }
            if (outer.equals(scope)
                    || (outer instanceof Template && holdsAll)
                    || (copy.canThrow() && isConditional(outer))) {
                break;
            }
            child = outer;
        }
        throw new Refusal("the code around the closure has no place for a copy of `"
                + copy.path().getLast().name() + "`");
    }

    /** A {@code for} stands for closures that begin before its body does. */
    private boolean mayBeClosure(Tree tree) {
        return tree instanceof Term.ForClause loop
                ? source.firstLine(loop.body()) >= closure.line()
                : ScalaTrees.isFunction(tree) && source.firstLine(tree) >= closure.line();
    }

    private boolean takesDeclarations(Tree outer, Tree child, @Nullable Tree scope, boolean hasLiteral) {
        if (outer instanceof Term.Block block) {
            Tree holder = ScalaTrees.parent(block);
            boolean mayBeClosure = source.firstLine(holder) >= closure.line()
                    || (holder instanceof Term.ArgClause
                            && (!hasLiteral || block.stats().size() == 1));
            return !mayBeClosure || holder instanceof Defn || holder.equals(scope) || block.equals(scope);
        }
        boolean isBody = outer instanceof Tree.WithBody holder && holder.body().equals(child);
        boolean isMemberOrLazy = outer instanceof Defn
                && (!(ScalaTrees.parent(outer) instanceof Term.Block)
                        || outer instanceof Defn.Def
                        || ScalaTrees.hasModifier(outer, Mod.Lazy.class));
        return (isBody && (isMemberOrLazy || outer.equals(scope)))
                || (outer instanceof Template.Body && child instanceof Term);
    }

    private static boolean isConditional(Tree tree) {
        return !(tree instanceof Term.Apply
                || tree instanceof Term.ArgClause
                || tree instanceof Term.Select
                || tree instanceof Term.ApplyType
                || tree instanceof Term.Block
                || tree instanceof Term.New
                || tree instanceof Init
                || tree instanceof Term.Assign
                || tree instanceof Term.Return
                || tree instanceof Defn.Val
                || tree instanceof Defn.Var);
    }

    /** A value cannot come between a local method and an earlier use of it. */
    private static Tree requireNoForwardUse(Tree anchor) throws Refusal {
        List<Tree> statements = ScalaTrees.parent(anchor) instanceof Term.Block block
                ? ScalaTrees.list(block.children())
                : List.of(anchor);
        int index = statements.indexOf(anchor);
        for (Tree later : statements.subList(index, statements.size())) {
            if (later instanceof Defn.Def method
                    && statements.subList(0, index).stream()
                            .anyMatch(earlier -> !ScalaTrees.named(
                                            earlier, method.name().value())
                                    .isEmpty())) {
                throw new Refusal(
                        "`" + method.name().value() + "` is used before its definition, so no value can go between");
            }
        }
        return anchor;
    }
}
