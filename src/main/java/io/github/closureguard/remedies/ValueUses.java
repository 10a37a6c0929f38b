package io.github.closureguard.remedies;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Declarations;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything that some code does with one value: a closure with a capture, or a member with its instance. It follows the
 * value into the lambdas, local functions and anonymous classes that are written inside that code, and nowhere else.
 */
public final class ValueUses {
    /**
     * A read, write or call on the value.
     *
     * @param site where the source has it
     * @param access the field access or call; it lies in a bridge if the compiler needs one
     */
    public record MemberUse(Site site, Instruction access) {
        String name() {
            return SourceNames.member(access.name());
        }
    }

    public final List<MemberUse> members = new ArrayList<>();

    /** The named inner classes that it creates objects of, with the value as their enclosing instance. */
    final Set<ClassInfo> innerClasses = new LinkedHashSet<>();

    /** The creations of anonymous classes that get the value as their enclosing instance. */
    final List<Site> anonymousClasses = new ArrayList<>();

    /** The constructor calls for those of both kinds. */
    public final List<Site> innerCreations = new ArrayList<>();

    /** The instructions that use it as a whole: an argument, a result, a comparison. */
    public final List<Site> wholes = new ArrayList<>();

    private final Program program;
    private final Set<Object> followed = new HashSet<>();
    private Obstacle.@Nullable Kind unnamed;

    public ValueUses(Program program) {
        this.program = program;
    }

    /** Holds that the code needs the value for nothing but the uses that are listed. */
    void requireAllListed() throws Obstacle {
        if (unnamed != null) {
            throw new Obstacle(unnamed, "this");
        }
    }

    /** Follows one of a lambda's captures. */
    public void addCapture(Site lambda, int capture) throws Obstacle {
        addParameter(program.bodies.ofLambda(lambda.body().method, lambda.instruction()), capture);
    }

    /** Follows what a field of an inner class holds, from the constructor's parameter on. */
    public void addField(FieldInfo field) throws Obstacle {
        if (!followed.add(field)) {
            return;
        }
        for (Site write : program.accesses.writes(field)) {
            followed.add(write.instruction());
            for (Instruction stored : write.instruction().lastOperand()) {
                add(new Site(write.body(), stored));
            }
        }
        for (Site read : program.accesses.reads(field)) {
            add(read);
        }
    }

    void addParameter(@Nullable Body body, int position) throws Obstacle {
        if (body == null || position >= body.parameters.size()) {
            throw new Obstacle(Obstacle.Kind.OUT_OF_SIGHT, "this");
        }
        add(new Site(body, body.parameters.get(position)));
    }

    public void add(Site value) throws Obstacle {
        Instruction maker = value.instruction();
        for (Instruction user : followed.add(maker) ? maker.users() : List.<Instruction>of()) {
            for (int position = 0; position < user.operandCount(); position++) {
                if (user.takes(maker, position)) {
                    addUse(new Site(value.body(), user), position);
                }
            }
        }
    }

    private void addUse(Site site, int position) throws Obstacle {
        Instruction user = site.instruction();
        if (user.operand(position).size() > 1) {
            wholes.add(site);
            return;
        }
        switch (user.kind) {
            case CAST -> add(site);
            case LAMBDA -> addCapture(site, position);
            case GET_FIELD -> addMember(site, user);
            case PUT_FIELD -> addStore(site, position);
            case CALL -> addCall(site, position);
            case RETURN -> addReturn(site);
            default -> {
                // scalac tests an outer reference for null before it stores it.
                if (user.kind != Instruction.Kind.TEST || !site.body().method.isConstructor()) {
                    wholes.add(site);
                }
            }
        }
    }

    private void addMember(Site site, Instruction access) throws Obstacle {
        if (Synthetics.isOuterReference(access.name())) {
            add(site);
        } else {
            members.add(new MemberUse(site, access));
        }
    }

    private void addStore(Site site, int position) throws Obstacle {
        FieldInfo field = program.linker.field(site.instruction());
        if (position == 0) {
            members.add(new MemberUse(site, site.instruction()));
        } else if (field != null && (Synthetics.isOuterReference(field.name) || Synthetics.isCapture(field))) {
            addField(field);
        } else {
            wholes.add(site);
        }
    }

    /** Other classes reach a Scala class's outer reference through an accessor, which a trait may need too. */
    private void addReturn(Site site) throws Obstacle {
        MethodInfo accessor = site.body().method;
        if (!Synthetics.isOuterReference(accessor.name)
                || !program.hierarchy.declarers(accessor.owner.name, accessor).isEmpty()) {
            wholes.add(site);
            return;
        }
        Set<MethodInfo> callers = new LinkedHashSet<>(accessor.owner.methodsUsing(accessor.name, accessor.descriptor));
        callers.addAll(program.index.methodsCalling(Set.of(accessor.owner.name), accessor.name, accessor.descriptor));
        for (MethodInfo caller : callers) {
            for (Site call : program.bodies.find(caller, Instruction.Kind.CALL, accessor.name)) {
                add(call);
            }
        }
    }

    private void addCall(Site site, int position) throws Obstacle {
        Instruction call = site.instruction();
        MethodInfo callee = program.linker.named(call);
        if (isNullCheck(call)) {
            // For `this.limit`, where that is a constant, javac writes only this check and the constant's value.
            if (!site.body().method.isConstructor() && site.body().isEnclosingInstance(call.maker(0))) {
                unnamed = Obstacle.Kind.READS_CONSTANT;
            }
            return;
        }
        if (callee != null && callee.isConstructor()) {
            addCreation(site, callee, position);
        } else if (callee != null && Synthetics.isAccessBridge(callee)) {
            addBridged(site, callee, position);
        } else if (callee != null && Synthetics.isLifted(callee) && !Synthetics.isContextBound(callee.name)) {
            if (position == 0 && call.hasReceiver() && isScala211Function(site.body().method.owner)) {
                unnamed = Obstacle.Kind.KEPT;
            }
            addParameter(program.bodies.of(callee), position);
        } else if (position == 0 && call.hasReceiver()) {
            addMember(site, call);
        } else {
            wholes.add(site);
        }
    }

    /** Up to Scala 2.11, a local method belongs to the instance even if it uses none. */
    private static boolean isScala211Function(ClassInfo type) {
        return Shape.of(type) == Shape.SCALA_FUNCTION
                && !String.valueOf(type.superName).contains("Partial");
    }

    /** Compilers write one for a bound method reference, and in an inner class's constructor. */
    static boolean isNullCheck(Instruction call) {
        return call.users().isEmpty() && Synthetics.isNullCheck(call.name());
    }

    private void addCreation(Site site, MethodInfo constructor, int position) throws Obstacle {
        Shape shape = Shape.of(constructor.owner);
        boolean asOuter = position == 1 && isInner(constructor);
        if (shape != null && shape != Shape.LOCAL_CLASS) {
            if (asOuter && Language.of(constructor.owner) == Language.JAVA) {
                anonymousClasses.add(site);
                innerCreations.add(site);
            }
            addParameter(program.bodies.of(constructor), position);
        } else if (asOuter && shape == null) {
            innerClasses.add(constructor.owner);
            innerCreations.add(site);
        } else {
            wholes.add(site);
        }
    }

    private static boolean isInner(MethodInfo constructor) {
        Declarations declared = constructor.owner.declarations();
        return (!declared.isStatic() || Shape.of(constructor.owner) != null)
                && constructor.descriptor.startsWith("(L" + declared.enclosingClass() + ";");
    }

    private void addBridged(Site call, MethodInfo bridge, int position) throws Obstacle {
        ValueUses inside = new ValueUses(program);
        inside.addParameter(program.bodies.of(bridge), position);
        if (inside.members.isEmpty() || !inside.wholes.isEmpty()) {
            wholes.add(call);
        }
        for (MemberUse use : inside.members) {
            members.add(new MemberUse(call, use.access()));
        }
    }
}
