package io.github.closureguard.remedies;

import io.github.closureguard.api.Edit;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.GenericType;
import io.github.closureguard.classes.Lists;
import io.github.closureguard.classes.Member;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.pointsto.AbstractObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Works out the values that a closure can be given in place of one of its captures. */
final class Copies {
    /** A type variable, a wildcard, an array or a member of a generic class, none of which a {@link GenericType} keeps. */
    private static final Pattern INEXACT_SIGNATURE = Pattern.compile("(?:^|[<;])T|^<|[*+\\-.\\[]");

    /** What sets one copy apart from another. */
    private record Read(List<Edit.Access> path, String type, Edit.@Nullable Wrapper wrapper) {}

    private final Program program;
    private final Cargo cargo;
    private final StableValues stable;
    private final Edge capture;
    private final Site creation;
    private final Map<Read, List<Integer>> lines = new LinkedHashMap<>();

    Copies(Cargo cargo, Edge capture, Site creation) {
        this.cargo = cargo;
        this.capture = capture;
        this.creation = creation;
        program = cargo.program;
        stable = new StableValues(program);
    }

    List<Edit.Copy> all() {
        List<Edit.Copy> copies = new ArrayList<>();
        lines.forEach((read, at) ->
                copies.add(new Edit.Copy(capture.isOuter(), read.path, read.type, List.copyOf(at), read.wrapper)));
        return copies;
    }

    /** Takes on a use of the captured object, unless that is a call which computes something. */
    boolean add(ValueUses.MemberUse use) throws Obstacle {
        List<Edit.Access> start =
                capture.isOuter() ? List.of() : List.of(new Edit.Access(capture.slot.sourceName(), Edit.Way.FIELD));
        return add(use, start, cargo.holdersOf(capture.to, use.access().owner()), use.site());
    }

    /** Takes on a captured variable that cannot be shipped as it is, if a class is known that can carry it, and no test expects null. */
    boolean addWrapped(ValueUses uses) throws Obstacle {
        Edit.Wrapper wrapper = capture.isOuter() ? null : wrapperOf(capture.slot.type());
        if (wrapper == null
                || uses.wholes.stream().anyMatch(use -> use.instruction().isBranch())) {
            return false;
        }
        List<Edit.Access> path = List.of(new Edit.Access(capture.slot.sourceName(), Edit.Way.FIELD));
        Read read = new Read(path, program.names.type(capture.slot.type()), wrapper);
        for (Site user : uses.wholes) {
            note(read, user);
        }
        for (ValueUses.MemberUse user : uses.members) {
            note(read, user.site());
        }
        return true;
    }

    private boolean add(ValueUses.MemberUse use, List<Edit.Access> before, List<AbstractObject> holders, Site first)
            throws Obstacle {
        Instruction access = use.access();
        List<FieldInfo> fields = stable.fieldsBehind(access);
        // A call whose result is dropped is a statement, for which a variable cannot stand.
        if (fields == null
                || (access.kind == Instruction.Kind.CALL
                        && use.site().instruction().users().isEmpty())) {
            return false;
        }
        List<AbstractObject> values = new ArrayList<>();
        for (FieldInfo field : fields) {
            stable.requireStable(field, access.owner());
            if (before.isEmpty()) {
                stable.requireSetBefore(field, creation);
            }
            values.addAll(cargo.valuesOf(holders, field));
        }
        List<Edit.Access> path = new ArrayList<>(before);
        path.add(describe(use, fields));
        if (path.size() > 1 && (!isReadEveryTime(use.site()) || holders.stream().anyMatch(AbstractObject::isDefault))) {
            return false;
        }
        // A wrapper cannot carry null.
        boolean mayBeNull = values.stream().anyMatch(AbstractObject::isDefault)
                || use.site().instruction().users().stream().anyMatch(Instruction::isBranch);
        Edit.Wrapper wrapper = mayBeNull ? null : wrapperOf(access.type());
        if (wrapper != null || cargo.canShipWithout(values, capture.to)) {
            note(new Read(path, typeOf(access), wrapper), first);
            return true;
        }
        ValueUses further = new ValueUses(program);
        further.add(use.site());
        boolean copied = further.wholes.isEmpty() && further.innerClasses.isEmpty() && !further.members.isEmpty();
        for (ValueUses.MemberUse next : further.members) {
            copied = copied && add(next, path, values, first);
        }
        if (!copied) {
            throw new Obstacle(Obstacle.Kind.UNSHIPPABLE, use.name());
        }
        return true;
    }

    /** A read behind a test or in a {@code try} may be guarded against null, and its copy would not be. */
    private boolean isReadEveryTime(Site read) {
        Instruction made = creation.instruction();
        Body own = made.lambda() == null ? null : program.bodies.ofLambda(creation.body().method, made);
        boolean inClosureItself = own == null
                ? read.body().method.owner.name.equals(made.type()) && !Synthetics.isLifted(read.body().method)
                : own == read.body()
                        || (own.method.name.contains("$adapted")
                                && own.method.uses(read.body().method.name, read.body().method.descriptor));
        return inClosureItself
                && read.body().guardsOf(read.instruction()).isEmpty()
                && !read.body().isInTry(read.instruction());
    }

    private void note(Read read, Site site) throws Obstacle {
        int line = site.locate(program.places).line();
        if (line == 0) {
            throw new Obstacle(Obstacle.Kind.OUT_OF_SIGHT, read.path.getFirst().name());
        }
        Lists.in(lines, read).add(line);
    }

    private Edit.Access describe(ValueUses.MemberUse use, List<FieldInfo> fields) throws Obstacle {
        Instruction access = use.access();
        if (Synthetics.isContextBound(access.name())) {
            return contextBound(fields, use.name());
        }
        Language language = Language.of(creation.body().method.owner);
        if (!SourceNames.isWritten(access.name())) {
            throw new Obstacle(Obstacle.Kind.OUT_OF_SIGHT, use.name());
        }
        if (language == Language.SCALA
                && access.kind == Instruction.Kind.GET_FIELD
                && access.type().equals("scala/Function0")) {
            throw new Obstacle(Obstacle.Kind.BY_NAME, use.name());
        }
        if (language == Language.SCALA && isOverloaded(access)) {
            throw new Obstacle(Obstacle.Kind.AMBIGUOUS, use.name());
        }
        if (access.kind == Instruction.Kind.GET_FIELD) {
            return new Edit.Access(use.name(), Edit.Way.FIELD);
        }
        boolean applies = program.hierarchy.foundSupertypes(access.type()).stream()
                .flatMap(type -> type.methods("apply").stream())
                .anyMatch(apply -> apply.descriptor.startsWith("()"));
        return new Edit.Access(use.name(), applies ? Edit.Way.GETTER_OF_FUNCTION : Edit.Way.GETTER);
    }

    /** In Scala, {@code rate(x)} may apply the value or call its namesake. */
    private boolean isOverloaded(Instruction access) {
        return program.hierarchy.foundSupertypes(access.owner()).stream()
                .flatMap(type -> type.methods(access.name()).stream())
                .anyMatch(method -> !method.isStatic() && !method.descriptor.startsWith("()"));
    }

    /** The bounds of a class are its constructor's parameters {@code evidence$1}, {@code evidence$2} and so on. */
    private Edit.Access contextBound(List<FieldInfo> fields, String name) throws Obstacle {
        List<Site> writes = fields.size() == 1 ? program.accesses.writes(fields.getFirst()) : List.of();
        Instruction parameter =
                writes.size() == 1 ? writes.getFirst().instruction().onlyMaker(1) : null;
        List<Instruction> bounds = parameter == null
                ? List.of()
                : writes.getFirst().body().parameters.stream()
                        .filter(each -> Synthetics.isContextBound(String.valueOf(each.variable())))
                        .toList();
        if (parameter == null || !bounds.contains(parameter)) {
            throw new Obstacle(Obstacle.Kind.OUT_OF_SIGHT, name);
        }
        String type = SourceNames.lastPart(program.names.type(parameter.type()));
        return new Edit.Access(type, Edit.Way.CONTEXT_BOUND, bounds.indexOf(parameter));
    }

    private String typeOf(Instruction access) {
        Member member =
                access.kind == Instruction.Kind.CALL ? program.linker.named(access) : program.linker.field(access);
        if (member == null || member.signature == null) {
            return member == null ? "" : program.names.type(access.type());
        }
        String signature = member.signature.replaceFirst("^\\(\\)", "");
        return INEXACT_SIGNATURE.matcher(signature).find() ? "" : spell(GenericType.of(access.type(), signature));
    }

    private String spell(GenericType type) {
        String name = program.names.type(type.type());
        return type.arguments().isEmpty()
                ? name
                : type.arguments().stream().map(this::spell).collect(Collectors.joining(", ", name + "<", ">"));
    }

    private Edit.@Nullable Wrapper wrapperOf(String type) {
        for (String name : program.models.types(Keyword.WRAPPER)) {
            ClassInfo wrapper = program.hierarchy.find(name);
            if (wrapper == null
                    || program.models.about(name, Keyword.WRAPPER) == null
                    || wrapper.method(MethodInfo.CONSTRUCTOR, "(L" + type + ";)V") == null) {
                continue;
            }
            for (MethodInfo getter : wrapper.methods()) {
                if (getter.has(Opcodes.ACC_PUBLIC) && getter.descriptor.equals("()L" + type + ";")) {
                    return new Edit.Wrapper(program.names.type(name), getter.name);
                }
            }
        }
        return null;
    }
}
