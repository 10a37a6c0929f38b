package io.github.closureguard.remedies;

import io.github.closureguard.calls.FieldAccesses;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Proves that a member yields the same value whenever a closure reads it, here or on a worker. */
final class StableValues {
    private final Program program;
    private final StreamRules stream;

    StableValues(Program program) {
        this.program = program;
        stream = new StreamRules(program);
    }

    /** The fields that a read may yield, none if it yields constants; null for a call that computes something. */
    @Nullable
    List<FieldInfo> fieldsBehind(Instruction access) throws Obstacle {
        if (access.kind != Instruction.Kind.CALL) {
            return access.kind == Instruction.Kind.GET_FIELD ? List.of(fieldOf(access)) : null;
        }
        List<MethodInfo> targets =
                program.resolver.targets(access.owner(), false, access).methods();
        List<FieldInfo> fields = new ArrayList<>();
        for (MethodInfo target : targets) {
            if (!addFieldOf(target, fields)) {
                return null;
            }
        }
        return targets.isEmpty() ? null : fields;
    }

    private boolean addFieldOf(MethodInfo method, List<FieldInfo> fields) throws Obstacle {
        if (Synthetics.isLazyGetter(method)) {
            throw new Obstacle(Obstacle.Kind.LAZY, SourceNames.member(method.name));
        }
        Body body = program.bodies.of(method);
        if (body == null || body.instructions.size() != 2 || method.has(Opcodes.ACC_SYNCHRONIZED)) {
            return false;
        }
        Instruction first = body.instructions.getFirst();

        Instruction last = body.instructions.getLast();
        if (!method.descriptor.startsWith("()")
                || last.kind != Instruction.Kind.RETURN
                || last.operandCount() == 0
                || !last.takes(first, 0)) {
            return false;
        }
        if (first.kind == Instruction.Kind.GET_FIELD) {
            return fields.add(fieldOf(first));
        }
        return first.kind == Instruction.Kind.CONSTANT;
    }

    private FieldInfo fieldOf(Instruction access) throws Obstacle {
        FieldInfo field = program.linker.field(access);
        if (field == null) {
            throw new Obstacle(Obstacle.Kind.OUT_OF_SIGHT, SourceNames.member(access.name()));
        }
        return field;
    }

    /** Holds that the field is set once, and that the copy of an object of this type arrives with that value. */
    void requireStable(FieldInfo field, String holder) throws Obstacle {
        String name = SourceNames.member(field.name);
        boolean setOnce = field.isFinal()
                || (field.isPrivate()
                        && program.accesses.isSetOnlyInConstruction(field)
                        && !program.accesses.writers(field).isEmpty()
                        && !program.models.isAnnotated(field, Keyword.INJECTED));
        if (!setOnce) {
            throw new Obstacle(Obstacle.Kind.CHANGES, name);
        }
        List<String> holders = new ArrayList<>(List.of(holder, field.owner.name));
        program.hierarchy.checkedSubtypes(holder).forEach(subtype -> holders.add(subtype.name));
        for (String type : holders) {
            if (program.hierarchy.isSubtype(type, field.owner.name) && mayDifferOnArrival(field, type)) {
                throw new Obstacle(Obstacle.Kind.DIFFERS_ON_ARRIVAL, name);
            }
        }
    }

    private boolean mayDifferOnArrival(FieldInfo field, String holder) {
        if (!program.types.isSerializable(holder)) {
            return false;
        }
        boolean readHookMatters = !field.isFinal() || !program.types.isLeaf(field.type());
        return field.isTransient()
                || !program.types.isSerializable(field.owner.name)
                || stream.isExternalizable(holder)
                || stream.writeReplace(holder) != null
                || stream.readResolve(holder) != null
                || (readHookMatters && StreamRules.readObject(field.owner) != null);
    }

    /** Holds that no construction of the field's object gets to the site before it has set the field. */
    void requireSetBefore(FieldInfo field, Site site) throws Obstacle {
        if (!isSetBefore(field, site, new HashSet<>())) {
            throw new Obstacle(Obstacle.Kind.NOT_SET_YET, SourceNames.member(field.name));
        }
    }

    private boolean isSetBefore(FieldInfo field, Site site, Set<MethodInfo> seen) {
        Body body = site.body();
        BitSet setting = new BitSet();
        for (Instruction instruction : initializes(body.method) ? body.instructions : List.<Instruction>of()) {
            setting.set(instruction.index, sets(instruction, field, new HashSet<>()));
        }
        if (!setting.isEmpty() && !setting.get(site.instruction().index)) {
            return !body.controlFlow.reaches(Instruction.ENTRY, site.instruction().index, setting);
        }
        for (Site entry : setting.isEmpty() && seen.add(body.method) ? waysInto(body.method) : List.<Site>of()) {
            if (sharesInstance(entry.body().method.owner, field.owner) && !isSetBefore(field, entry, seen)) {
                return false;
            }
        }
        return true;
    }

    private static boolean initializes(MethodInfo method) {
        return FieldAccesses.initializes(method) || Synthetics.isTraitInitializer(method.name);
    }

    /** Whether it writes the field, or runs a part of the construction that does. */
    private boolean sets(Instruction instruction, FieldInfo field, Set<MethodInfo> seen) {
        if (instruction.kind == Instruction.Kind.PUT_FIELD) {
            return program.linker.field(instruction) == field;
        }
        if (instruction.kind != Instruction.Kind.CALL || instruction.operandCount() == 0) {
            return false;
        }
        MethodInfo callee = program.linker.named(instruction);
        Instruction receiver = instruction.onlyMaker(0);
        if (callee == null || receiver == null || !receiver.isParameter(0) || !initializes(callee)) {
            return false;
        }
        return Synthetics.isTraitSetterOf(callee.name, field)
                || (seen.add(callee)
                        && program.bodies.sites(callee).stream()
                                .anyMatch(inside -> sets(inside.instruction(), field, seen)));
    }

    /** The calls of the method, the lambdas that run it, and the creations of the closure class that it is in. */
    private List<Site> waysInto(MethodInfo method) {
        List<Site> ways = new ArrayList<>();
        if (Shape.of(method.owner) != null) {
            ways.addAll(program.callers.allocations(method.owner));
        }
        for (MethodInfo caller : program.callers.callingMethods(method)) {
            for (Site site : program.bodies.sites(caller)) {
                Instruction user = site.instruction();
                Lambda lambda = user.lambda();
                String named =
                        lambda == null ? user.name() : lambda.implementation().getName();
                if (named.equals(method.name) && (lambda != null || user.kind == Instruction.Kind.CALL)) {
                    ways.add(site);
                }
            }
        }
        return ways;
    }

    /** Whether code of this class can run on an object of the other while that is under construction. */
    private boolean sharesInstance(ClassInfo type, ClassInfo constructed) {
        String around = type.declarations().enclosingClass();
        return program.hierarchy.isSubtype(type.name, constructed.name)
                || program.hierarchy.isSubtype(constructed.name, type.name)
                || type.name.endsWith("$class")
                || (around != null && program.hierarchy.isSubtype(around, constructed.name))
                || Shape.of(type) != null;
    }
}
