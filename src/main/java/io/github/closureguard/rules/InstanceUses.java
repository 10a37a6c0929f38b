package io.github.closureguard.rules;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.rules.CaptureReason.Kind;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists what the code of a closure does with its enclosing instance. */
final class InstanceUses {
    private final Program program;
    private final Edge outer;
    private final List<CaptureReason> reasons = new ArrayList<>();
    private final Set<Instruction> followed = new HashSet<>();

    private InstanceUses(Program program, Edge outer) {
        this.program = program;
        this.outer = outer;
    }

    /** Where closures lie one inside another, the uses of the innermost that has any. */
    static List<CaptureReason> of(Shipment shipment, Edge outer) {
        Deque<Node> closures = new ArrayDeque<>();
        for (Edge edge = outer; edge != null && edge.isOuter(); edge = shipment.graph.edgeTo(edge.from)) {
            closures.addFirst(edge.from);
        }
        InstanceUses uses = new InstanceUses(shipment.program, outer);
        while (uses.reasons.isEmpty() && !closures.isEmpty()) {
            uses.search(closures.remove());
        }
        return uses.reasons;
    }

    private void search(Node closure) {
        List<Body> code = ClosureCode.of(program, closure);
        if (closure == outer.from && outer.slot.capture() >= 0 && !code.isEmpty()) {
            follow(code.getFirst(), code.getFirst().parameters.get(outer.slot.capture()));
        }
        for (Body body : code) {
            Stream.concat(body.parameters.stream(), body.instructions.stream())
                    .filter(value -> isInstance(body, value))
                    .forEach(value -> follow(body, value));
        }
    }

    private boolean isInstance(Body body, Instruction value) {
        FieldInfo field = outer.slot.field();
        if (field != null && value.kind == Instruction.Kind.GET_FIELD && program.linker.field(value) == field) {
            return true;
        }
        // An inner class's constructor has the instance as a parameter, and need not go through the field.
        return value.type().equals(outer.slot.type())
                && (body.isEnclosingInstance(value) || (body.method.isConstructor() && value.isParameter(1)));
    }

    private void follow(Body body, Instruction value) {
        for (Instruction user : followed.add(value) ? value.users() : List.<Instruction>of()) {
            Site site = new Site(body, user);
            int operand = 0;
            while (!user.takes(value, operand)) {
                operand++;
            }
            if (user.kind == Instruction.Kind.CAST || (Synthetics.isOuterReference(user.name()) && operand == 0)) {
                follow(body, user);
            } else if (user.lambda() != null) {
                followInto(program.bodies.ofLambda(body.method, user), operand);
            } else if (!isPlumbing(site)) {
                use(site, user, operand);
            }
        }
    }

    private void followInto(@Nullable Body callee, int parameter) {
        if (callee != null && parameter < callee.parameters.size()) {
            follow(callee, callee.parameters.get(parameter));
        }
    }

    /** Compilers store an outer reference, test it for null, and compare it in the {@code equals} of a case class. */
    private boolean isPlumbing(Site use) {
        Instruction user = use.instruction();
        MethodInfo method = use.body().method;
        return Synthetics.isOuterReference(user.name())
                || (Synthetics.isNullCheck(user.name())
                        && user.users().isEmpty()
                        && !use.body().isStandIn())
                || (user.isBranch() && (method.isConstructor() || method.name.equals("equals")));
    }

    /** @param user the instruction at the site, or the one inside the bridge that is called there */
    private void use(Site site, Instruction user, int operand) {
        boolean access = user.kind == Instruction.Kind.GET_FIELD || user.kind == Instruction.Kind.PUT_FIELD;
        if (access && operand == 0) {
            addAccess(site, user, Kind.FIELD);
        } else if (user.kind != Instruction.Kind.CALL) {
            add(site, "", Kind.ITSELF);
        } else if (user.name().equals(MethodInfo.CONSTRUCTOR)) {
            construct(site, user, operand);
        } else {
            call(site, user, operand);
        }
    }

    private void construct(Site site, Instruction call, int operand) {
        ClassInfo type = program.hierarchy.find(call.owner());
        Shape shape = type == null ? null : Shape.of(type);
        boolean inner = type != null
                && operand == 1
                && type.declarations().enclosingClass() != null
                && (shape != null || !type.declarations().isStatic());
        // A constructor's call of its superclass and a case class's copy only hand the reference on.
        boolean handsOn = call.maker(0).kind != Instruction.Kind.NEW || type == site.body().method.owner;
        if (!handsOn && (shape == null || (inner && !shape.isLiteral()))) {
            Site creation = call == site.instruction() ? new Site(site.body(), call.maker(0)) : site;
            add(creation, program.names.simpleType(call.owner()), inner ? Kind.INNER_CLASS : Kind.ITSELF);
        }
    }

    private void call(Site site, Instruction call, int operand) {
        Body local = ClosureCode.localFunction(program, call);
        MethodInfo named = program.linker.named(call);
        if (local != null) {
            followInto(local, operand);
        } else if (named != null && Synthetics.isAccessBridge(named) && call == site.instruction()) {
            throughBridge(site, named, operand);
        } else if (operand == 0 && (call.hasReceiver() || (named != null && Synthetics.isTraitMethod(named)))) {
            MethodInfo override = call.dispatches()
                    ? program.hierarchy.method(outer.to.type(), call.name(), call.descriptor())
                    : null;
            callMember(site, call, override == null ? named : override);
        } else {
            add(site, program.libraries.isLibrary(call.owner()) ? "" : SourceNames.member(call.name()), Kind.ITSELF);
        }
    }

    private void throughBridge(Site site, MethodInfo bridge, int operand) {
        Body body = program.bodies.of(bridge);
        if (body != null && operand < body.parameters.size()) {
            Instruction instance = body.parameters.get(operand);
            for (Instruction user : instance.users()) {
                use(site, user, user.takes(instance, 0) ? 0 : 1);
            }
        }
    }

    private void callMember(Site site, Instruction call, @Nullable MethodInfo callee) {
        String name = SourceNames.member(call.name());
        Body body = callee == null ? null : program.bodies.of(callee);
        Language language = callee == null ? Language.JAVA : Language.of(callee.owner);
        if (callee == null || language == Language.JAVA) {
            boolean getter = body != null && body.isAccessor() && call.operandCount() == 1;
            add(site, name, getter ? Kind.GETTER : Kind.METHOD);
        } else if (Synthetics.isVariableSetter(callee)) {
            add(site, name.substring(0, name.length() - "_=".length()), Kind.ASSIGNMENT);
        } else if (body == null) {
            // An abstract Scala member without parameters is copied like a field.
            boolean value = language == Language.SCALA && call.operandCount() == 1;
            add(site, name, value ? Kind.GETTER : Kind.METHOD);
        } else {
            Instruction access = body.instructions.stream()
                    .filter(inside ->
                            inside.kind == Instruction.Kind.GET_FIELD || inside.kind == Instruction.Kind.PUT_FIELD)
                    .findFirst()
                    .orElse(null);
            // Kotlin's accessors may do more: check for null, or ask a delegate.
            if (access != null
                    && (language == Language.KOTLIN
                            ? Synthetics.isPropertyAccessor(callee, SourceNames.member(access.name()))
                            : body.isAccessor() && Synthetics.isPropertyAccessor(callee, access.name()))) {
                addAccess(site, access, Kind.GETTER);
            } else {
                boolean getter = (body.isAccessor() && call.operandCount() == 1 && language == Language.SCALA)
                        || Synthetics.isLazyGetter(callee);
                add(site, name, getter ? Kind.GETTER : Kind.METHOD);
            }
        }
    }

    private void addAccess(Site site, Instruction access, Kind read) {
        FieldInfo field = program.linker.field(access);
        add(
                site,
                field == null ? SourceNames.member(access.name()) : SourceNames.field(field),
                access.kind == Instruction.Kind.GET_FIELD ? read : Kind.ASSIGNMENT);
    }

    private void add(Site site, String name, Kind kind) {
        reasons.add(new CaptureReason(name, kind, site));
    }
}
