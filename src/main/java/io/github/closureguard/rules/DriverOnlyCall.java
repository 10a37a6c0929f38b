package io.github.closureguard.rules;

import io.github.closureguard.api.Rule;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Engine;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.Use;
import io.github.closureguard.worker.DriverOnlyCalls;
import io.github.closureguard.worker.Shipment;
import java.util.List;
import java.util.Objects;

/** Worker code calls a method that works only on the driver. */
final class DriverOnlyCall {
    private DriverOnlyCall() {}

    /** The first such call: in a chain of them, the rest follow from it. */
    static List<Fault> check(Shipment shipment) {
        for (Node node : shipment.graph.nodes()) {
            if (node.judgement() != Judgement.SAFE || !shipment.graph.isCertain(node)) {
                continue;
            }
            for (Use use : shipment.worker().uses(node)) {
                if (use.isOnReceiver()
                        && !use.context().isGuessed()
                        && shipment.program.linker.model(use.instruction()).driverOnlyIn() != null
                        && !shipment.program.libraries.isLibrary(use.context().method().owner)
                        && shipment.canRunOnCopy(use.at())) {
                    return faults(shipment, shipment.graph.pathTo(node), use.at());
                }
            }
        }
        ProgramPoint call = DriverOnlyCalls.first(shipment);
        return call == null ? List.of() : faults(shipment, List.of(), call);
    }

    private static List<Fault> faults(Shipment shipment, List<Edge> path, ProgramPoint call) {
        Engine engine = Objects.requireNonNull(
                shipment.program.linker.model(call.instruction()).driverOnlyIn());
        return SideTests.mayGuard(shipment.program, call)
                ? List.of()
                : List.of(fault(shipment, path, call.site(), engine));
    }

    private static Fault fault(Shipment shipment, List<Edge> path, Site call, Engine engine) {
        Instruction called = call.instruction();
        String method = shipment.program.names.method(called.owner(), called.name());
        return new Fault(
                Rule.DRIVER_ONLY_CALL,
                path,
                "calls " + method + " on a worker, but it works only on the driver",
                method,
                Doubts.NONE,
                call,
                Objects.requireNonNullElse(
                        engine.fix(
                                Rule.DRIVER_ONLY_CALL,
                                shipment.program.hierarchy.supertypes(called.owner()),
                                called.name(),
                                called.descriptor()),
                        "Make the call on the driver, and capture its result."));
    }
}
