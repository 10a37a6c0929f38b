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
import io.github.closureguard.remedies.Obstacle;
import io.github.closureguard.remedies.ValueUses;
import io.github.closureguard.worker.Shipment;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The reason why a closure holds its enclosing instance: something that its own code does with it. The compiler goes by
 * what is written, and so does this, whether or not that code runs on a worker.
 *
 * @param deed what the line does, such as "reads `rate`"
 * @param onlyReads whether a copy of the value would do
 */
record CaptureReason(Site site, String deed, boolean onlyReads) {

    /** The first use other than a read, since copying fields does not help then; else the first read. Null if none. */
    static @Nullable CaptureReason of(Shipment shipment, Edge outer) throws Obstacle {
        Program program = shipment.program;
        ValueUses uses = usesOf(program, outer);
        Stream<CaptureReason> reasons = Stream.of(
                        uses.members.stream().map(use -> ofMember(program, outer.to, use.site(), use.access())),
                        uses.innerCreations.stream()
                                .filter(creation -> !handsOn(creation))
                                .map(creation -> ofCreation(program, creation)),
                        uses.wholes.stream().filter(use -> !isPlumbing(use)).map(use -> ofWhole(program, use)))
                .flatMap(Function.identity());
        String innermost = innermost(shipment, outer).type();
        return reasons.min(Comparator.comparing((CaptureReason reason) ->
                                !reason.site.body().method.owner.name.equals(innermost))
                        .thenComparing(CaptureReason::onlyReads))
                .orElse(null);
    }

    private static ValueUses usesOf(Program program, Edge outer) throws Obstacle {
        ValueUses uses = new ValueUses(program);
        FieldInfo field = outer.slot.field();
        ClassInfo type = program.hierarchy.find(outer.from.type());
        if (field == null) {
            uses.addCapture(Objects.requireNonNull(outer.from.value.origin).site(), outer.slot.capture());
        } else if (type == null || !Synthetics.isBoundReceiver(type, field)) {
            uses.addField(field);
        } else {
            // All of Kotlin's references inherit this one field.
            for (MethodInfo method : type.methods()) {
                for (Site read : program.bodies.find(method, Instruction.Kind.GET_FIELD, field.name)) {
                    uses.add(read);
                }
            }
        }
        return uses;
    }

    /** Where closures lie one inside another, the code of those around the shipped one says less. */
    private static Node innermost(Shipment shipment, Edge outer) {
        Edge inner = shipment.graph.edgeTo(outer.from);
        return inner != null && inner.isOuter() ? innermost(shipment, inner) : outer.from;
    }

    /** A constructor's call of its superclass and a case class's copy only hand the reference on. */
    private static boolean handsOn(Site construction) {
        Instruction call = construction.instruction();
        return call.maker(0).kind != Instruction.Kind.NEW || call.owner().equals(construction.body().method.owner.name);
    }

    /** scalac gives an outer reference an accessor, and compares it in the {@code equals} of a case class. */
    private static boolean isPlumbing(Site use) {
        String method = use.body().method.name;
        return Synthetics.isOuterReference(method) || (use.instruction().isBranch() && method.equals("equals"));
    }

    private static CaptureReason ofCreation(Program program, Site construction) {
        Instruction call = construction.instruction();
        return new CaptureReason(
                new Site(construction.body(), call.maker(0)),
                "creates an inner `" + program.names.simpleType(call.owner()) + "`",
                false);
    }

    private static CaptureReason ofWhole(Program program, Site use) {
        Instruction user = use.instruction();
        MethodInfo callee = user.kind == Instruction.Kind.CALL ? program.linker.named(user) : null;
        if (callee == null || program.libraries.isLibrary(callee.owner) || Synthetics.isAccessBridge(callee)) {
            return new CaptureReason(use, "uses `this`", false);
        }
        if (callee.isConstructor() && Shape.of(callee.owner) != null && !handsOn(use)) {
            return ofCreation(program, use);
        }
        String name = callee.isConstructor() ? program.names.simpleType(user.owner()) : SourceNames.member(callee.name);
        return new CaptureReason(
                use, (Synthetics.isTraitMethod(callee) ? "calls `" : "passes it to `") + name + "`", false);
    }

    private static CaptureReason ofMember(Program program, Node instance, Site site, Instruction access) {
        if (access.kind != Instruction.Kind.CALL) {
            return ofField(program, site, access);
        }
        MethodInfo override = access.dispatches()
                ? program.hierarchy.method(instance.type(), access.name(), access.descriptor())
                : null;
        MethodInfo callee = override != null ? override : program.linker.named(access);
        Body body = callee == null ? null : program.bodies.of(callee);
        String name = SourceNames.member(access.name());
        if (callee != null && Synthetics.isVariableSetter(callee)) {
            return new CaptureReason(site, "sets `" + name.substring(0, name.length() - "_=".length()) + "`", false);
        }
        Instruction behind = body == null ? null : propertyBehind(body);
        if (behind != null) {
            return ofField(program, site, behind);
        }
        // An abstract Scala member without parameters is copied like a field.
        boolean isScala = callee != null && Language.of(callee.owner) == Language.SCALA;
        boolean getter = access.operandCount() == 1
                && (body == null ? isScala : body.isAccessor() || Synthetics.isLazyGetter(body.method));
        return new CaptureReason(site, (getter && isScala ? "reads `" : "calls `") + name + "`", getter);
    }

    /** The field access for which a compiler has written this method. Kotlin's may also test, or ask a delegate. */
    private static @Nullable Instruction propertyBehind(Body accessor) {
        Language language = Language.of(accessor.method.owner);
        return accessor.instructions.stream()
                .filter(inside ->
                        inside.kind == Instruction.Kind.GET_FIELD || inside.kind == Instruction.Kind.PUT_FIELD)
                .filter(inside -> switch (language) {
                    case JAVA -> false;
                    case SCALA ->
                        accessor.isAccessor() && Synthetics.isPropertyAccessor(accessor.method, inside.name());
                    case KOTLIN -> Synthetics.isPropertyAccessor(accessor.method, SourceNames.member(inside.name()));
                })
                .findFirst()
                .orElse(null);
    }

    private static CaptureReason ofField(Program program, Site site, Instruction access) {
        FieldInfo field = program.linker.field(access);
        String name = field == null ? SourceNames.member(access.name()) : SourceNames.field(field);
        boolean reads = access.kind == Instruction.Kind.GET_FIELD;
        return new CaptureReason(site, (reads ? "reads `" : "sets `") + name + "`", reads);
    }
}
