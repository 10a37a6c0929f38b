package io.github.closureguard.rules;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.cleaning.Shipment;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.flow.Body;
import io.github.closureguard.flow.Op;
import io.github.closureguard.flow.Site;
import io.github.closureguard.flow.Use;
import io.github.closureguard.graph.Node;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The reason why a closure holds its enclosing instance: a member of it that the closure's own code uses.
 */
public record Need(String name, Kind kind, Site site) {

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
    public static @Nullable Need first(Shipment shipment, Node instance) {
        Need field = null;
        for (Need need : all(shipment, instance)) {
            if (need.kind != Kind.FIELD && need.kind != Kind.GETTER) {
                return need;
            }
            field = field == null ? need : field;
        }
        return field;
    }

    static Set<String> fields(Shipment shipment, Node instance) {
        Set<String> fields = new LinkedHashSet<>();
        for (Need need : all(shipment, instance)) {
            if (need.kind == Kind.FIELD || need.kind == Kind.GETTER) {
                fields.add(need.name);
            }
        }
        return fields;
    }

    private static List<Need> all(Shipment shipment, Node instance) {
        List<Need> needs = new ArrayList<>();
        for (Use use : shipment.worker().uses(instance)) {
            if (!use.frame().isChecked()) {
                continue;
            }
            Op op = use.op();
            boolean access = use.kind() == Use.Kind.READ || use.kind() == Use.Kind.WRITE;
            boolean call = use.isOnReceiver()
                    && !op.name().equals(MethodInfo.CONSTRUCTOR)
                    && !isLifted(use)
                    && !op.name().equals("getClass");
            if ((access || call) && use.frame().isClosureCode() && !Synthetics.isOuterReference(op.name())) {
                Body callee = use.runs().isEmpty() ? null : use.runs().get(0).body;
                boolean accessor =
                        callee != null ? callee.isAccessor() || isLazyVal(callee.method) : isValueOfTrait(shipment, op);
                String name =
                        callee != null && callee.isAccessor() && Language.of(callee.method.owner) == Language.KOTLIN
                                ? accessedField(callee, op.name())
                                : op.name();
                needs.add(new Need(
                        SourceNames.member(name),
                        access ? Kind.FIELD : accessor ? Kind.GETTER : Kind.METHOD,
                        Fault.siteOf(use)));
            } else if (op.name().equals(MethodInfo.CONSTRUCTOR)
                    && use.operand() == 1
                    && use.frame().isClosureCode()
                    && isInnerClass(shipment, op.owner())) {
                needs.add(new Need(
                        shipment.program.names.simpleType(op.owner()),
                        Kind.INNER_CLASS,
                        new Site(use.frame().body, op)));
            }
        }
        return needs;
    }

    private static boolean isLifted(Use call) {
        return !call.runs().isEmpty() && Synthetics.isLifted(call.runs().get(0).method());
    }

    private static boolean isLazyVal(MethodInfo method) {
        for (Reference reference : method.references()) {
            if (reference.name().startsWith(method.name + "$lzy")) {
                return true;
            }
        }
        return false;
    }

    /** An abstract Scala member without parameters is copied like a field. */
    private static boolean isValueOfTrait(Shipment shipment, Op call) {
        MethodInfo method = call.descriptor().startsWith("()") ? shipment.program.named(call) : null;
        return method != null && !method.hasCode() && Language.of(method.owner) == Language.SCALA;
    }

    private static boolean isInnerClass(Shipment shipment, String name) {
        ClassInfo type = shipment.program.hierarchy.find(name);
        Shape shape = type == null ? null : Shape.of(type);
        return type != null && type.declarations().enclosingClass() != null && (shape == null || !shape.isLiteral());
    }

    private static String accessedField(Body accessor, String otherwise) {
        for (Op op : accessor.ops) {
            if (op.kind == Op.Kind.GET_FIELD || op.kind == Op.Kind.PUT_FIELD) {
                return op.name();
            }
        }
        return otherwise;
    }
}
