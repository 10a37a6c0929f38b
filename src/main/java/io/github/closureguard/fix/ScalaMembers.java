package io.github.closureguard.fix;

import io.github.closureguard.api.Edit;
import io.github.closureguard.classes.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scala.meta.Defn;
import scala.meta.Import;
import scala.meta.Member;
import scala.meta.Mod;
import scala.meta.Name;
import scala.meta.Stat;
import scala.meta.Term;
import scala.meta.Tree;
import scala.meta.Type;

/** Moves members that need no instance from their class to an object. */
final class ScalaMembers {
    private static final Set<String> PREDEFINED_TYPES = Set.of(
            ("Any AnyRef AnyVal Nothing Unit Boolean Byte Short Char Int Long Float Double BigInt BigDecimal String Array "
                            + "Seq IndexedSeq List Vector Set Map Option Either Iterable Iterator Exception Throwable")
                    .split(" "));

    private record Move(Stat member, Edit.MakeStatic edit) {}

    private final ScalaSource source;
    private final TextChanges changes;
    private final Locals locals;
    private final Map<Stat.WithTemplate, List<Move>> moves = new LinkedHashMap<>();

    ScalaMembers(ScalaSource source, TextChanges changes, Locals locals) {
        this.source = source;
        this.changes = changes;
        this.locals = locals;
    }

    void add(Edit.MakeStatic edit) throws Refusal {
        Stat.WithTemplate owner = ScalaTrees.all(source.root, Stat.WithTemplate.class).stream()
                .filter(type -> type instanceof Member.Type named
                        && named.name().value().equals(edit.owner())
                        && source.covers(type, edit.line()))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound(edit.owner()));
        List<Stat> declarations = statementsOf(owner).stream()
                .filter(statement -> edit.name().equals(nameOf(statement)))
                .toList();
        if (declarations.size() != 1 || !source.covers(declarations.getFirst(), edit.line())) {
            throw Refusal.notFound("the one declaration of `" + edit.name() + "`");
        }
        Stat member = declarations.getFirst();
        if (Stream.of(Mod.Protected.class, Mod.Override.class, Mod.Implicit.class, Mod.Inline.class)
                .anyMatch(modifier -> ScalaTrees.hasModifier(member, modifier))) {
            throw new Refusal("the modifiers of `" + edit.name() + "` tie it to its class");
        }
        Lists.in(moves, owner).add(new Move(member, edit));
    }

    private static List<Stat> statementsOf(Stat.WithTemplate owner) {
        return ScalaTrees.list(owner.templ().body().stats());
    }

    private static @Nullable String nameOf(Tree statement) {
        return switch (statement) {
            case Member member -> member.name().value();
            case Defn.Val value
            when value.pats().size() == 1 -> nameOf(value.pats().head());
            default -> null;
        };
    }

    void write() throws Refusal {
        for (Map.Entry<Stat.WithTemplate, List<Move>> ofOwner : moves.entrySet()) {
            move(ofOwner.getKey(), ofOwner.getValue());
        }
    }

    private void move(Stat.WithTemplate owner, List<Move> moved) throws Refusal {
        String ownerName = moved.getFirst().edit.owner();
        Defn.Object companion = companionOf(owner, ownerName);
        // A case class's companion is a function, unless it is written out.
        boolean toCompanion =
                companion == null ? !ScalaTrees.hasModifier(owner, Mod.Case.class) : suits(companion, owner, moved);
        String target =
                toCompanion ? ownerName : locals.declare(ownerName + "Support", owner, source.span(source.root));
        boolean isNew = companion == null || !toCompanion;
        String unit = source.indentUnit(moved.getFirst().member);
        Tree last = companion != null && !isNew ? statementsOf(companion).getLast() : owner;
        String indent = isNew ? source.indentOf(owner) + unit : source.indentOf(last);
        List<TextChanges.Piece> pieces = new ArrayList<>();
        boolean isHidden = !toCompanion && moved.stream().noneMatch(move -> move.edit.kind() == Edit.Member.CLASS);
        if (isNew) {
            pieces.add(changes.text(
                    "\n\n" + source.indentOf(owner) + (isHidden ? "private " : "") + "object " + target + " {"));
        }
        for (Move move : moved) {
            requireSelfContained(move, owner, moved, toCompanion);
            qualifyUses(move, owner, moved, target);
            adapt(move, owner, toCompanion);
            Span whole = withComments(move.member);
            pieces.add(changes.text((isNew && move.equals(moved.getFirst()) ? "\n" : "\n\n") + indent));
            pieces.add(changes.moved(whole, source.indentOf(move.member), indent));
            leave(move, whole, target);
        }
        if (isNew) {
            pieces.add(changes.text("\n" + source.indentOf(owner) + "}"));
        }
        changes.replace(
                Span.at(source.text.afterComment(withEndMarker(last).pos().end())), pieces);
    }

    private static Defn.@Nullable Object companionOf(Tree owner, String name) {
        for (Tree sibling : ScalaTrees.list(ScalaTrees.parent(owner).children())) {
            if (sibling instanceof Defn.Object object && object.name().value().equals(name)) {
                return object;
            }
        }
        return null;
    }

    /** A worker that calls into an object runs its initializer, so that must be empty, or be run there already. */
    private boolean suits(Defn.Object companion, Stat.WithTemplate owner, List<Move> moved) {
        List<Stat> statements = statementsOf(companion);
        Set<String> names = statements.stream().map(ScalaMembers::nameOf).collect(Collectors.toSet());
        if (statements.isEmpty()
                || !source.text.beginsLine(statements.getLast().pos().start())
                || moved.stream().anyMatch(move -> names.contains(move.edit.name()))) {
            return false;
        }
        String name = companion.name().value();
        boolean isImported =
                statementsOf(owner).stream().anyMatch(statement -> name.equals(ScalaTrees.importedFrom(statement)));
        boolean usesNames = moved.stream()
                .flatMap(move -> ScalaTrees.all(move.member, Name.class).stream())
                .anyMatch(used -> ScalaTrees.isReference(used) && names.contains(used.value()));
        boolean isUsed = (isImported && usesNames)
                || moved.stream()
                        .flatMap(move -> ScalaTrees.named(move.member, name).stream())
                        .anyMatch(Term.Name.class::isInstance);
        boolean isInert = companion.templ().inits().isEmpty()
                && statements.stream()
                        .allMatch(statement -> statement instanceof Defn.Def || statement instanceof Stat.WithTemplate);
        boolean bringsImplicits = !isImported
                && statements.stream()
                        .anyMatch(statement -> ScalaTrees.hasModifier(statement, Mod.Implicit.class)
                                || statement instanceof Defn.Given
                                || statement instanceof Defn.GivenAlias
                                || statement instanceof Defn.ExtensionGroup
                                || statement instanceof Import);
        return !bringsImplicits && (isImported || !usesNames) && (isUsed || isInert);
    }

    /** Class files do not show the types, constants and imports that a member takes from its class. */
    private void requireSelfContained(Move move, Stat.WithTemplate owner, List<Move> moved, boolean toCompanion)
            throws Refusal {
        for (Name name : ScalaTrees.all(move.member, Name.class)) {
            Name binder = ScalaTrees.isReference(name) ? ScalaTrees.binderOf(name) : null;
            if (binder != null
                    && owner.equals(ScalaTrees.ownerOf(binder))
                    && moved.stream().noneMatch(other -> ScalaTrees.isWithin(binder, other.member))) {
                throw new Refusal("`" + move.edit.name() + "` uses `" + name.value() + "` of its class");
            }
            if (name instanceof Type.Name
                    && ScalaTrees.isReference(name)
                    && binder == null
                    && mayBeInherited(name, owner)) {
                throw new Refusal("`" + move.edit.name() + "` may inherit the type `" + name.value() + "`");
            }
        }
        for (Stat statement : statementsOf(owner)) {
            String root =
                    statement.pos().start() < move.member.pos().start() ? ScalaTrees.importedFrom(statement) : null;
            // What an import from a value gives is read from the instance, which the class file would show.
            boolean ofValue = root != null
                    && ScalaTrees.meansMemberOf(
                            ScalaTrees.named(statement, root).getFirst(), owner);
            if (root != null && !ofValue && !(toCompanion && root.equals(move.edit.owner()))) {
                throw new Refusal("`" + move.edit.name() + "` may depend on an import inside its class");
            }
        }
    }

    private boolean mayBeInherited(Name type, Stat.WithTemplate owner) {
        boolean inherits = owner.templ().body().selfOpt().isDefined()
                || ScalaTrees.list(owner.templ().inits()).stream()
                        .anyMatch(parent -> !source.textOf(parent).endsWith("Serializable"));
        boolean isImported = ScalaTrees.all(source.root, Import.class).stream()
                .anyMatch(
                        statement -> !ScalaTrees.named(statement, type.value()).isEmpty());
        return inherits && !isImported && !PREDEFINED_TYPES.contains(type.value());
    }

    private void qualifyUses(Move move, Stat.WithTemplate owner, List<Move> moved, String target) throws Refusal {
        String name = move.edit.name();
        for (Name use : ScalaTrees.named(source.root, name)) {
            boolean goesAlong = moved.stream().anyMatch(other -> ScalaTrees.isWithin(use, other.member));
            if (ScalaTrees.isReference(use) && ScalaTrees.meansMemberOf(use, owner)) {
                if (!goesAlong) {
                    source.replaceName(use, target + "." + source.textOf(use), changes);
                }
            } else if (ScalaTrees.parent(use) instanceof Term.Select selection
                    && selection.name().equals(use)
                    && ScalaTrees.isSelf(selection.qual())
                    && ScalaTrees.isWithin(use, owner)) {
                changes.replace(source.span(selection.qual()), target);
            } else if (!ScalaTrees.isBinder(use) && !leavesForwarder(move) && mayMeanMember(use, owner, move)) {
                throw new Refusal("line " + source.firstLine(use) + " may need `" + name + "` to stay as it is");
            }
        }
    }

    /** A selection from another object, or an inherited name. An argument's label and a local name are neither. */
    private static boolean mayMeanMember(Name use, Stat.WithTemplate owner, Move move) {
        if (ScalaTrees.isReference(use)) {
            return ScalaTrees.binderOf(use) == null && move.edit.kind() == Edit.Member.CLASS;
        }
        boolean canSeeIt = move.edit.kind() == Edit.Member.CLASS
                || ScalaTrees.around(use).stream()
                        .anyMatch(outer -> move.edit.owner().equals(nameOf(outer)));
        return canSeeIt
                && !(ScalaTrees.parent(use) instanceof Term.Assign)
                && !(ScalaTrees.parent(use) instanceof Term.EndMarker)
                && !isSelectedFromObject(use, owner);
    }

    /** Such as {@code math.max}, or {@code Logger.log}. */
    private static boolean isSelectedFromObject(Name use, Tree owner) {
        return ScalaTrees.parent(use) instanceof Term.Select selection
                && selection.qual() instanceof Term.Name from
                && ScalaTrees.binderOf(from) == null
                && ScalaTrees.isWithin(use, owner);
    }

    private static boolean leavesForwarder(Move move) {
        return move.edit.kind() != Edit.Member.CLASS && privateModifier(move.member) == null;
    }

    /** {@code private} or {@code private[this]}; null if other classes can see the member. */
    private static @Nullable Mod privateModifier(Stat member) {
        for (Tree child : ScalaTrees.list(member.children())) {
            if (child instanceof Mod.Private modifier
                    && !(modifier.within() instanceof Name scope
                            && !scope.value().isEmpty()
                            && !scope.value().equals("this"))) {
                return modifier;
            }
        }
        return null;
    }

    /** Lets the class still reach the member, and a logger keep its name. */
    private void adapt(Move move, Stat.WithTemplate owner, boolean toCompanion) throws Refusal {
        Mod modifier = privateModifier(move.member);
        if (modifier != null) {
            Span span = source.span(modifier);
            changes.replace(toCompanion ? span : new Span(span.start(), span.end() + 1), toCompanion ? "private" : "");
        }
        for (Name call :
                move.edit.kind() == Edit.Member.LOGGER ? ScalaTrees.named(move.member, "getClass") : List.<Name>of()) {
            if (owner instanceof Tree.WithTParamClause generic
                    && !generic.tparamClause().values().isEmpty()) {
                throw new Refusal("the logger takes its name from a generic class");
            }
            Tree whole = ScalaTrees.isReference(call) ? call : ScalaTrees.parent(call);
            whole = ScalaTrees.parent(whole) instanceof Term.Apply applied
                            && applied.fun().equals(whole)
                    ? applied
                    : whole;
            changes.replace(source.span(whole), "classOf[" + move.edit.owner() + "]");
        }
    }

    /** The forwarder is final, so that an override out of sight fails to compile, and is not silently passed over. */
    private void leave(Move move, Span whole, String target) throws Refusal {
        if (!leavesForwarder(move)) {
            changes.replace(withBlankLine(whole), "");
            return;
        }
        String name = move.edit.name();
        String header = "def " + name;
        StringBuilder call = new StringBuilder(target + "." + name);
        if (move.member instanceof Defn.Def method) {
            header = source.text
                    .of(new Span(method.pos().start(), method.body().pos().start()))
                    .strip();
            if (!header.endsWith("=")
                    || header.contains("@")
                    || !ScalaTrees.list(method.paramClauseGroups()).stream()
                            .allMatch(group -> group.tparamClause().values().isEmpty())) {
                throw new Refusal("other classes can call `" + name + "`, and no plain forwarder can take its place");
            }
            header = header.substring(0, header.length() - 1).strip();
            for (Member.ParamClauseGroup group : ScalaTrees.list(method.paramClauseGroups())) {
                ScalaTrees.list(group.paramClauses()).forEach(clause -> call.append(argumentsFor(clause)));
            }
        }
        boolean saysFinal = move.member instanceof Defn.Def && ScalaTrees.hasModifier(move.member, Mod.Final.class);
        changes.replace(whole, (saysFinal ? "" : "final ") + header + " = " + call);
    }

    private String argumentsFor(Term.ParamClause clause) {
        return clause.mod().isDefined()
                ? ""
                : ScalaTrees.list(clause.values()).stream()
                        .map(parameter -> source.textOf(parameter.name())
                                + (!parameter.decltpe().exists(Type.Repeated.class::isInstance)
                                        ? ""
                                        : source.isScala3 ? "*" : ": _*"))
                        .collect(Collectors.joining(", ", "(", ")"));
    }

    /** The member with the comments above and behind it. */
    private Span withComments(Stat member) {
        return new Span(
                source.text.beforeComments(member.pos().start()),
                source.text.afterComment(withEndMarker(member).pos().end()));
    }

    private static Tree withEndMarker(Tree definition) {
        List<Tree> siblings = ScalaTrees.list(ScalaTrees.parent(definition).children());
        int next = siblings.indexOf(definition) + 1;
        return next < siblings.size() && siblings.get(next) instanceof Term.EndMarker marker ? marker : definition;
    }

    /** The lines of a range that has them to itself, with the blank line that set it apart. */
    private Span withBlankLine(Span span) {
        SourceText text = source.text;
        int first = text.lineOf(span.start());
        int last = text.lineOf(span.end());
        if (!text.beginsLine(span.start()) || !text.restOfLine(span.end()).isBlank() || last == text.lineCount()) {
            return span;
        }
        boolean blankAbove = text.of(text.line(first - 1)).isBlank();
        boolean opensBody = text.indentAt(text.startOfLine(first - 1)).length()
                < text.indentAt(span.start()).length();
        String below = text.of(text.line(last + 1)).strip();
        int end = !blankAbove && opensBody && below.isEmpty() && last + 1 < text.lineCount() ? last + 2 : last + 1;
        return new Span(
                text.startOfLine(blankAbove && (below.isEmpty() || below.equals("}")) ? first - 1 : first),
                text.startOfLine(end));
    }
}
