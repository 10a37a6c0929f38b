package io.github.closureguard.rules;

import io.github.closureguard.api.Rule;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Engine;
import io.github.closureguard.pointsto.Use;
import io.github.closureguard.worker.Shipment;
import java.util.List;
import java.util.Objects;

/** Worker code calls a method that works only on the driver. */
final class DriverOnlyCall {
    private DriverOnlyCall() {}

    /** The first such call: in a chain of them, the rest follow from it. */
    static List<Fault> check(Shipment shipment) {
        for (Node node : shipment.graph.nodes()) {
            for (Use use :
                    node.judgement() == Judgement.SAFE ? shipment.worker().uses(node) : List.<Use>of()) {
                Engine engine = use.isOnReceiver() && !use.context().isGuessed()
                        ? shipment.program.linker.model(use.instruction()).driverOnlyIn()
                        : null;
                if (engine != null
                        && !shipment.program.libraries.isLibrary(use.context().method().owner)
                        && shipment.graph.isCertain(node)) {
                    return List.of(fault(
                            shipment,
                            shipment.graph.pathTo(node),
                            new Site(use.context().body, use.instruction()),
                            engine));
                }
            }
        }
        for (MethodInfo method : shipment.workerMethods()) {
            Site call = shipment.program.callGraph.driverOnlyCall(method);
            Engine engine = call == null
                    ? null
                    : shipment.program.linker.model(call.instruction()).driverOnlyIn();
            if (call != null && engine != null) {
                return List.of(fault(shipment, List.of(), call, engine));
            }
        }
        return List.of();
    }

    private static Fault fault(Shipment shipment, List<Edge> path, Site call, Engine engine) {
        String method = shipment.program.names.method(
                call.instruction().owner(), call.instruction().name());
        return new Fault(
                Rule.DRIVER_ONLY_CALL,
                path,
                "calls " + method + " on a worker, but it works only on the driver",
                method,
                "",
                call,
                Objects.requireNonNullElse(
                        engine.fix(Rule.DRIVER_ONLY_CALL), "Make the call on the driver, and capture its result."));
    }
}
