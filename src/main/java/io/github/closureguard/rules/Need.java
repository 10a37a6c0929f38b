package io.github.closureguard.rules;

import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.cleaning.Shipment;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.flow.Body;
import io.github.closureguard.flow.Frame;
import io.github.closureguard.flow.Op;
import io.github.closureguard.flow.Site;
import io.github.closureguard.flow.Use;
import io.github.closureguard.graph.Node;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * The reason why a closure holds its enclosing instance: a member of it that the closure's own code uses.
 *
 * @param isField whether it reads a field, directly or through its accessor, and does not call a method
 */
public record Need(String name, boolean isField, Site site) {

    /** The first method that is called, since copying fields does not help then; else the first field. */
    public static @Nullable Need first(Shipment shipment, Node instance) {
        Need field = null;
        for (Need need : all(shipment, instance)) {
            if (!need.isField) {
                return need;
            }
            field = field == null ? need : field;
        }
        return field;
    }

    static Set<String> fields(Shipment shipment, Node instance) {
        Set<String> fields = new LinkedHashSet<>();
        for (Need need : all(shipment, instance)) {
            if (need.isField) {
                fields.add(need.name);
            }
        }
        return fields;
    }

    private static List<Need> all(Shipment shipment, Node instance) {
        List<Need> needs = new ArrayList<>();
        for (Use use : shipment.worker().uses(instance)) {
            Op op = use.op();
            boolean access = use.kind() == Use.Kind.READ || use.kind() == Use.Kind.WRITE;
            boolean call = use.isOnReceiver()
                    && !Lambda.isBody(op.name())
                    && !op.name().equals("getClass");
            if ((access || call) && isClosureCode(use.frame()) && !Synthetics.isOuterReference(op.name())) {
                boolean accessor =
                        !use.runs().isEmpty() && use.runs().get(0).body.isAccessor();
                String name = accessor ? accessedField(use.runs().get(0).body, op.name()) : op.name();
                needs.add(new Need(SourceNames.member(name), access || accessor, new Site(use.frame().body, op)));
            }
        }
        return needs;
    }

    private static String accessedField(Body accessor, String otherwise) {
        for (Op op : accessor.ops) {
            if (op.kind == Op.Kind.GET_FIELD || op.kind == Op.Kind.PUT_FIELD) {
                return op.name();
            }
        }
        return otherwise;
    }

    /** Whether the frame runs what is written in the closure, and not a method that it calls. */
    private static boolean isClosureCode(Frame frame) {
        MethodInfo method = frame.method();
        return frame.entry == Frame.Entry.WORKER
                || frame.body.isStandIn()
                || Lambda.isBody(method.name)
                || method.name.startsWith("access$")
                || Shape.of(method.owner) != null
                || (frame.parent != null && frame.parent.method().has(Opcodes.ACC_BRIDGE));
    }
}
