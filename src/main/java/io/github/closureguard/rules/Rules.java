package io.github.closureguard.rules;

import io.github.closureguard.api.Finding;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.Budget;
import io.github.closureguard.sinks.SinkSite;
import io.github.closureguard.worker.Shipment;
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
        SinkSite.Way way = shipment.sinkSite.way();
        if (hasError(faults) || way == SinkSite.Way.KEPT || way == SinkSite.Way.PASSED_ON) {
            return faults;
        }
        faults.addAll(NotDeserializable.check(shipment));
        boolean arrives = !hasError(faults);
        faults.addAll(WholeInstanceCapture.check(shipment));
        shipment.solver.budget.allow(Budget.WORKER_CODE);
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
            for (Site site : program.bodies.sites(method)) {
                Instruction instruction = site.instruction();
                if (instruction.kind == Instruction.Kind.CALL
                        && program.models.isEngineClass(instruction.owner())
                        && program.linker.model(instruction).is(Keyword.TESTS)) {
                    for (Instruction user : instruction.users()) {
                        if (user.kind == Instruction.Kind.TEST
                                || (user.kind == Instruction.Kind.CALL
                                        && program.linker.model(user).is(Keyword.TESTS))) {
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
