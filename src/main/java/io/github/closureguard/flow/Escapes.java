package io.github.closureguard.flow;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Synthetics;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** Follows a closure that is declared serializable, to see whether it leaves the checked code. */
public final class Escapes {
    private static final int MAX_ROUTES = 200;

    /** How a closure leaves, and under which calls. */
    public record Escape(HandOff handOff, Route route) {}

    private final Flow flow;
    private final Site closure;
    private final List<Escape> found = new ArrayList<>();
    private boolean modelled;

    private Escapes(Flow flow, Site closure) {
        this.flow = flow;
        this.closure = closure;
    }

    /** The ways out; one {@link HandOff.Way#KEPT} if there is none, and none if a modelled call takes the closure. */
    public static List<Escape> of(Flow flow, Site closure) {
        return new Escapes(flow, closure).search();
    }

    private List<Escape> search() {
        MethodInfo maker = closure.body().method;
        List<Route> routes = new ArrayList<>(List.of(Route.of(closure.body())));
        for (int i = 0; i < routes.size() && i < MAX_ROUTES; i++) {
            flow.startRoute();
            for (Frame frame : routes.get(i).frames(flow)) {
                for (Value value : flow.resolve(frame, closure.op())) {
                    for (Use use : List.copyOf(flow.uses(value))) {
                        classify(use, routes.get(i), routes);
                    }
                }
            }
        }
        if (routes.size() > MAX_ROUTES) {
            flow.budget.exceed();
        }
        if (Language.of(maker.owner) == Language.SCALA) {
            found.removeIf(escape -> escape.handOff.way() != HandOff.Way.RETURNED);
        } else if (found.isEmpty() && !modelled) {
            add(HandOff.Way.KEPT, flow.program.places.describe(maker), routes.get(0));
        }
        return found;
    }

    private void classify(Use use, Route route, List<Route> routes) {
        Program program = flow.program;
        Op op = use.op();
        if (!use.frame().isChecked()) {
            return;
        }
        switch (use.kind()) {
            case HAND_OFF -> modelled = true;
            case RETURN -> {
                MethodInfo method = use.frame().method();
                List<Route> callers = use.frame().body == route.body ? new Callers(program).direct(route) : List.of();
                routes.addAll(callers);
                if (callers.isEmpty()
                        && use.frame().body == route.body
                        && !method.isPrivate()
                        && !Synthetics.isLifted(method)) {
                    add(HandOff.Way.RETURNED, program.names.method(method.owner.name, method.name), route);
                }
            }
            case STORE -> {
                FieldInfo field = op.kind == Op.Kind.STORE_ELEMENT ? null : program.field(op);
                if (field != null
                        && !field.isPrivate()
                        && !field.owner.declarations().isPrivate()
                        && !field.has(Opcodes.ACC_SYNTHETIC)
                        && !Synthetics.isCapture(field)
                        && !program.isLibrary(field.owner)) {
                    add(HandOff.Way.STORED, program.names.method(field.owner.name, field.name), route);
                }
            }
            case CALL, ENTER -> {
                MethodInfo callee = use.isOnReceiver() ? null : flow.program.named(op);
                if (callee != null
                        && !callee.owner.checked
                        && !program.isOpaque(callee.owner)
                        && program.model(op).isEmpty()) {
                    add(HandOff.Way.PASSED_ON, program.names.method(op.owner, op.name), route);
                }
            }
            default -> {}
        }
    }

    private void add(HandOff.Way way, String via, Route route) {
        found.add(new Escape(HandOff.ofClosure(closure, way, via), route));
    }
}
