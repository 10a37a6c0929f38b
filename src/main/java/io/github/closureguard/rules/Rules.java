package io.github.closureguard.rules;

import io.github.closureguard.api.Finding;
import io.github.closureguard.cleaning.Shipment;
import io.github.closureguard.flow.Budget;
import io.github.closureguard.flow.HandOff;
import io.github.closureguard.models.Sink;
import java.util.ArrayList;
import java.util.List;

/** Applies the rules to a shipment, in the order that gives one finding for one cause. */
public final class Rules {
    private Rules() {}

    public static List<Finding> check(Shipment shipment) {
        List<Finding> findings = new ArrayList<>();
        Wording wording = new Wording(shipment);
        for (Fault fault : faults(shipment)) {
            findings.add(wording.finding(fault));
        }
        return findings;
    }

    private static List<Fault> faults(Shipment shipment) {
        if (shipment.sink().mechanism() == Sink.Mechanism.JAVA_OR_REFLECTIVE && shipment.graph.root.isBad()) {
            return NotDeserializable.checkReflectiveRoot(shipment);
        }
        List<Fault> faults = NonLocalReturn.check(shipment);
        if (faults.isEmpty()) {
            faults = NonSerializableCapture.check(shipment);
        }
        HandOff.Way way = shipment.handOff.way();
        if (hasError(faults) || way == HandOff.Way.KEPT || way == HandOff.Way.PASSED_ON) {
            return faults;
        }
        faults.addAll(NotDeserializable.check(shipment));
        boolean arrives = !hasError(faults);
        faults.addAll(WholeInstanceCapture.check(shipment));
        shipment.flow.budget.allow(Budget.WORKER_CODE);
        if (arrives && shipment.sink().runs() != Sink.Runs.NEVER) {
            List<Fault> calls = DriverOnlyCall.check(shipment);
            faults.addAll(calls);
            faults.addAll(LostState.check(shipment, !calls.isEmpty()));
            faults.addAll(DelayedInitialization.check(shipment));
            faults.addAll(LostUpdate.check(shipment));
        }
        return faults;
    }

    private static boolean hasError(List<Fault> faults) {
        for (Fault fault : faults) {
            if (fault.doubt().isEmpty()) {
                return true;
            }
        }
        return false;
    }
}
