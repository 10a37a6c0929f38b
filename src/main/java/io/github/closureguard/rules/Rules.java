package io.github.closureguard.rules;

import io.github.closureguard.api.Finding;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.cleaning.Shipment;
import io.github.closureguard.flow.Budget;
import io.github.closureguard.flow.HandOff;
import io.github.closureguard.flow.Op;
import io.github.closureguard.flow.Program;
import io.github.closureguard.flow.Site;
import io.github.closureguard.models.Keyword;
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
            List<Fault> stranded = new ArrayList<>(calls);
            stranded.addAll(LostState.check(shipment, !calls.isEmpty()));
            if (!stranded.isEmpty() && !asksWhereItRuns(shipment)) {
                faults.addAll(stranded);
            }
            faults.addAll(DelayedInitialization.check(shipment));
            faults.addAll(LostUpdate.check(shipment));
        }
        return faults;
    }

    /** Code that tests for a task's context has a branch for each side. */
    private static boolean asksWhereItRuns(Shipment shipment) {
        Program program = shipment.program;
        for (MethodInfo method : shipment.workerMethods()) {
            for (Site site : program.sites(method)) {
                Op op = site.op();
                if (op.kind == Op.Kind.CALL
                        && program.models.isEngineClass(op.owner())
                        && program.model(op).is(Keyword.TESTS)) {
                    for (Op user : op.users()) {
                        if (user.kind == Op.Kind.TEST
                                || (user.kind == Op.Kind.CALL
                                        && program.model(user).is(Keyword.TESTS))) {
                            return true;
                        }
                    }
                }
            }
        }
        return false;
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
