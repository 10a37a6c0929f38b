package io.github.closureguard.rules;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.pointsto.Use;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The reason why a closure holds its enclosing instance: a member of it that the closure's own code uses.
 */
public record CaptureReason(String name, Kind kind, Site site) {

    enum Kind {
        FIELD("reads"),
        GETTER("reads"),
        METHOD("calls"),
        INNER_CLASS("creates an inner");

        final String verb;

        Kind(String verb) {
            this.verb = verb;
        }
    }

    /** The first method that is called, since copying fields does not help then; else the first field. */
    public static @Nullable CaptureReason first(Shipment shipment, Node instance) {
        CaptureReason field = null;
        for (CaptureReason reason : all(shipment, instance)) {
            if (reason.kind != Kind.FIELD && reason.kind != Kind.GETTER) {
                return reason;
            }
            field = field == null ? reason : field;
        }
        return field;
    }

    static Set<String> fields(Shipment shipment, Node instance) {
        Set<String> fields = new LinkedHashSet<>();
        for (CaptureReason reason : all(shipment, instance)) {
            if (reason.kind == Kind.FIELD || reason.kind == Kind.GETTER) {
                fields.add(reason.name);
            }
        }
        return fields;
    }

    private static List<CaptureReason> all(Shipment shipment, Node instance) {
        List<CaptureReason> needs = new ArrayList<>();
        for (Use use : shipment.worker().uses(instance)) {
            if (!use.context().isChecked()) {
                continue;
            }
            Instruction instruction = use.instruction();
            boolean access = use.kind() == Use.Kind.READ || use.kind() == Use.Kind.WRITE;
            boolean call = use.isOnReceiver()
                    && !instruction.name().equals(MethodInfo.CONSTRUCTOR)
                    && !isLifted(use)
                    && !instruction.name().equals("getClass");
            if ((access || call) && use.context().isClosureCode() && !Synthetics.isOuterReference(instruction.name())) {
                Body callee = use.runs().isEmpty() ? null : use.runs().getFirst().body;
                boolean accessor = callee != null
                        ? callee.isAccessor() || Synthetics.isLazyGetter(callee.method)
                        : isValueOfTrait(shipment, instruction);
                String name =
                        callee != null && callee.isAccessor() && Language.of(callee.method.owner) == Language.KOTLIN
                                ? accessedField(callee, instruction.name())
                                : instruction.name();
                needs.add(new CaptureReason(
                        SourceNames.member(name),
                        access ? Kind.FIELD : accessor ? Kind.GETTER : Kind.METHOD,
                        Fault.siteOf(use)));
            } else if (instruction.name().equals(MethodInfo.CONSTRUCTOR)
                    && use.operand() == 1
                    && use.context().isClosureCode()
                    && isInnerClass(shipment, instruction.owner())) {
                needs.add(new CaptureReason(
                        shipment.program.names.simpleType(instruction.owner()),
                        Kind.INNER_CLASS,
                        new Site(use.context().body, instruction)));
            }
        }
        return needs;
    }

    private static boolean isLifted(Use call) {
        return !call.runs().isEmpty()
                && Synthetics.isLifted(call.runs().getFirst().method());
    }

    /** An abstract Scala member without parameters is copied like a field. */
    private static boolean isValueOfTrait(Shipment shipment, Instruction call) {
        MethodInfo method = call.descriptor().startsWith("()") ? shipment.program.linker.named(call) : null;
        return method != null && !method.hasCode() && Language.of(method.owner) == Language.SCALA;
    }

    private static boolean isInnerClass(Shipment shipment, String name) {
        ClassInfo type = shipment.program.hierarchy.find(name);
        Shape shape = type == null ? null : Shape.of(type);
        return type != null && type.declarations().enclosingClass() != null && (shape == null || !shape.isLiteral());
    }

    private static String accessedField(Body accessor, String otherwise) {
        for (Instruction instruction : accessor.instructions) {
            if (instruction.kind == Instruction.Kind.GET_FIELD || instruction.kind == Instruction.Kind.PUT_FIELD) {
                return instruction.name();
            }
        }
        return otherwise;
    }
}
