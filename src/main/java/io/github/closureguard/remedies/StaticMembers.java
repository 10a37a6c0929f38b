package io.github.closureguard.remedies;

import io.github.closureguard.api.Edit;
import io.github.closureguard.calls.FieldAccesses;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Proves that methods, loggers and inner classes can do without an instance, and gathers the edits that say so. */
final class StaticMembers {
    final Set<Edit> edits = new LinkedHashSet<>();

    private final Program program;
    private final String sourcePath;
    private final Set<Object> proved = new HashSet<>();

    /** @param sourcePath the one file that may be edited */
    StaticMembers(Program program, String sourcePath) {
        this.program = program;
        this.sourcePath = sourcePath;
    }

    /** Takes on all that the code needs the instance for, which must be nothing but other such members. */
    private void addAll(ValueUses uses, Obstacle otherwise) throws Obstacle {
        uses.requireAllListed();
        if (!uses.wholes.isEmpty()) {
            throw otherwise;
        }
        for (ValueUses.MemberUse use : uses.members) {
            try {
                addMember(use.access());
            } catch (Obstacle _) {
                throw otherwise;
            }
        }
        for (ClassInfo inner : uses.innerClasses) {
            addClass(inner);
        }
    }

    /** Takes on the member that an instruction names. */
    void addMember(Instruction access) throws Obstacle {
        FieldInfo logger = loggerBehind(access);
        ClassInfo caseClass = caseClassBehind(access);
        MethodInfo method = access.kind == Instruction.Kind.CALL ? program.linker.named(access) : null;
        if (logger != null) {
            addLogger(logger);
        } else if (caseClass != null) {
            addClass(caseClass);
        } else if (method != null) {
            addMethod(method);
        } else {
            throw new Obstacle(Obstacle.Kind.NEEDS_INSTANCE, SourceNames.member(access.name()));
        }
    }

    boolean isUnshippableLogger(Instruction access) {
        return loggerBehind(access) != null && !program.types.isSettled(access.type());
    }

    /** The logger field that an instruction reads, itself or through Scala's accessor; null for any other. */
    private @Nullable FieldInfo loggerBehind(Instruction access) {
        boolean reads = access.kind == Instruction.Kind.GET_FIELD
                || (access.kind == Instruction.Kind.CALL && access.descriptor().startsWith("()"));
        return reads && program.models.about(access.type(), Keyword.LOGGER) != null
                ? program.hierarchy.field(access.owner(), access.name())
                : null;
    }

    /** {@code Click(page)} for an inner case class calls the getter of its companion. */
    @Nullable
    ClassInfo caseClassBehind(Instruction access) {
        boolean getsCompanion = access.kind == Instruction.Kind.CALL
                && access.type().equals(access.owner() + "$" + access.name() + "$");
        return getsCompanion ? program.hierarchy.find(access.owner() + "$" + access.name()) : null;
    }

    private void addMethod(MethodInfo method) throws Obstacle {
        String name = SourceNames.member(method.name);
        if (!proved.add(method)) {
            return;
        }
        requireInFile(method, name);
        if (!SourceNames.isWritten(method.name)) {
            throw new Obstacle(Obstacle.Kind.OUT_OF_SIGHT, name);
        }
        List<ClassInfo> heirs = program.hierarchy.checkedSubtypes(method.owner.name);
        if (!method.hasCode() || heirs.stream().anyMatch(heir -> overrides(heir, method))) {
            throw new Obstacle(Obstacle.Kind.DEPENDS_ON_SUBCLASS, name);
        }
        Body body = program.bodies.of(method);
        ValueUses uses = new ValueUses(program);
        uses.addParameter(body, 0);
        boolean computesValue = method.descriptor.startsWith("()") && !method.descriptor.endsWith("V");
        addAll(uses, new Obstacle(computesValue ? Obstacle.Kind.COMPUTED : Obstacle.Kind.NEEDS_INSTANCE, name));
        if (body == null || method.has(Opcodes.ACC_SYNCHRONIZED)) {
            throw new Obstacle(Obstacle.Kind.NEEDS_INSTANCE, name);
        }
        if (isPartOfContract(method)) {
            throw new Obstacle(Obstacle.Kind.USED_ELSEWHERE, name);
        }
        if (Language.of(method.owner) == Language.SCALA
                && method.owner.methods(method.name).size() > 1) {
            throw new Obstacle(Obstacle.Kind.AMBIGUOUS, name);
        }
        add(Edit.Member.METHOD, method.owner, name, new Site(body, body.instructions.getFirst()));
    }

    private static boolean overrides(ClassInfo heir, MethodInfo method) {
        return !method.isPrivate()
                && heir.methods(method.name).stream().anyMatch(other -> Synthetics.forwardedTrait(other) == null);
    }

    /** Whether a supertype, a framework, a subclass out of sight or a method reference may need it as it is. */
    private boolean isPartOfContract(MethodInfo method) {
        ClassInfo owner = method.owner;
        // Scala makes a private method public, under a longer name, if a closure's class calls it.
        if (method.isPrivate() || (Language.of(owner) == Language.SCALA && method.name.contains("$$"))) {
            return owner.isInterface() && Language.of(owner) == Language.JAVA;
        }
        boolean madeToBeExtended = method.isOverridable()
                && (method.has(Opcodes.ACC_PROTECTED)
                        || program.callers.allocations(owner).isEmpty());
        boolean inherited = program.hierarchy.foundSupertypes(owner.name).stream()
                .anyMatch(parent ->
                        parent != owner && !parent.methods(method.name).isEmpty());
        boolean implementsForHeir = program.hierarchy.checkedSubtypes(owner.name).stream()
                .anyMatch(heir -> program.hierarchy.declarers(heir.name, method).size() > 0);
        boolean referredToElsewhere = program.callers.callingMethods(method).stream()
                .anyMatch(caller -> !isInFile(caller)
                        && caller.references().stream()
                                .anyMatch(use -> use.isLambda() && use.names(method.name, method.descriptor)));
        return madeToBeExtended
                || inherited
                || implementsForHeir
                || referredToElsewhere
                || (Language.of(owner) != Language.KOTLIN
                        && !method.annotations().isEmpty());
    }

    /** A logger can be shared if every instance asks the same factory for the same name. */
    void addLogger(FieldInfo field) throws Obstacle {
        String name = SourceNames.member(field.name);
        List<Site> writes = program.accesses.writes(field);
        if (writes.size() != 1 || !FieldAccesses.initializes(writes.getFirst().body().method)) {
            throw new Obstacle(Obstacle.Kind.CHANGES, name);
        }
        if (Synthetics.isTraitSetter(writes.getFirst().body().method)) {
            throw new Obstacle(Obstacle.Kind.NEEDS_INSTANCE, name);
        }
        if (runsOwnCodeWhenLoaded(field.owner)) {
            throw new Obstacle(Obstacle.Kind.NOT_SET_YET, name);
        }
        Site write = writes.getFirst();
        requireInFile(write.body().method, name);
        Instruction made = write.instruction().onlyMaker(1);
        if (made == null || made.kind != Instruction.Kind.CALL || !isSameForAll(made, field.owner)) {
            throw new Obstacle(Obstacle.Kind.NEEDS_INSTANCE, name);
        }
        if (!field.annotations().isEmpty() && Language.of(field.owner) != Language.KOTLIN) {
            throw new Obstacle(Obstacle.Kind.USED_ELSEWHERE, name);
        }
        add(Edit.Member.LOGGER, field.owner, name, write);
    }

    /** As in {@code static final Job INSTANCE = new Job()}, which may come before a static logger. */
    private static boolean runsOwnCodeWhenLoaded(ClassInfo type) {
        return type.methods(MethodInfo.STATIC_INITIALIZER).stream()
                .flatMap(initializer -> initializer.references().stream())
                .anyMatch(reference -> reference.isCall() && reference.owner().startsWith(type.name));
    }

    /** Whether the value is made of constants, the class and the factory's calls alone. */
    private boolean isSameForAll(Instruction value, ClassInfo owner) {
        if (value.kind == Instruction.Kind.CALL && value.name().equals("getClass")) {
            return value.maker(0).isParameter(0) && isExact(owner);
        }
        boolean ofFactory = value.kind == Instruction.Kind.CALL
                && value.users().size() == 1
                && program.libraries.isLibrary(value.owner())
                && (value.owner().equals("java/lang/Class")
                        || program.models.about(value.type(), Keyword.LOGGER) != null);
        for (int position = 0; ofFactory && position < value.operandCount(); position++) {
            Instruction operand = value.onlyMaker(position);
            ofFactory = operand != null && operand.index < value.index && isSameForAll(operand, owner);
        }
        return ofFactory
                || value.kind == Instruction.Kind.CONSTANT
                || (value.kind == Instruction.Kind.GET_STATIC
                        && Synthetics.isSingletonField(value.owner(), value.name(), value.type()));
    }

    private boolean isExact(ClassInfo type) {
        return type.isConcrete() && program.hierarchy.checkedSubtypes(type.name).isEmpty();
    }

    void addClass(ClassInfo inner) throws Obstacle {
        if (!proved.add(inner)) {
            return;
        }
        String name = simpleName(inner);
        ClassInfo outer =
                program.hierarchy.find(String.valueOf(inner.declarations().enclosingClass()));
        List<MethodInfo> constructors = inner.methods(MethodInfo.CONSTRUCTOR);
        Body constructor = constructors.isEmpty() ? null : program.bodies.of(constructors.getFirst());
        Obstacle tied = new Obstacle(Obstacle.Kind.INNER_CLASS, name);
        if (outer == null || constructor == null || Shape.of(inner) != null || !isInFile(constructor.method)) {
            throw tied;
        }
        ValueUses uses = new ValueUses(program);
        for (MethodInfo each : constructors) {
            uses.addParameter(program.bodies.of(each), 1);
        }
        // This includes the test of the outer reference in the patterns and the equals of a Scala case class.
        addAll(uses, tied);
        boolean usedElsewhere = !program.hierarchy.checkedSubtypes(inner.name).isEmpty()
                || program.callers.allocations(inner).stream().anyMatch(made -> !isInFile(made.body().method))
                || (Language.of(inner) == Language.SCALA && isNamedElsewhere(inner));
        if (usedElsewhere) {
            throw tied;
        }
        add(Edit.Member.CLASS, outer, name, new Site(constructor, constructor.instructions.getLast()));
    }

    /** A Scala class changes its name when it moves to an object. */
    private boolean isNamedElsewhere(ClassInfo inner) {
        return program.skims.stream()
                .map(skim -> skim.type)
                .anyMatch(type -> type.namesAny(Set.of(inner.name))
                        && !type.methods().isEmpty()
                        && !isInFile(type.methods().getFirst()));
    }

    private void requireInFile(MethodInfo method, String name) throws Obstacle {
        if (!method.owner.checked || !isInFile(method)) {
            throw new Obstacle(Obstacle.Kind.DECLARED_ELSEWHERE, name);
        }
    }

    private boolean isInFile(MethodInfo method) {
        return program.places.locate(method, 0).sourcePath().equals(sourcePath);
    }

    private void add(Edit.Member kind, ClassInfo owner, String name, Site code) throws Obstacle {
        boolean ownerIsInner = Shape.of(owner) != null
                || owner.fields().stream().anyMatch(field -> Synthetics.isOuterReference(field.name));
        if (ownerIsInner || Synthetics.isObjectClass(owner.name)) {
            throw new Obstacle(
                    ownerIsInner ? Obstacle.Kind.IN_INNER_CLASS : Obstacle.Kind.KEPT, ownerIsInner ? name : "this");
        }
        edits.add(new Edit.MakeStatic(
                kind, simpleName(owner), name, code.locate(program.places).line(), isExact(owner)));
    }

    private String simpleName(ClassInfo type) {
        return SourceNames.lastPart(program.names.type(type.name));
    }
}
