package io.github.closureguard.rules;

import io.github.closureguard.api.Severity;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.Doubt;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.pointsto.Limit;
import io.github.closureguard.sinks.SinkSite;
import io.github.closureguard.worker.Shipment;
import io.github.closureguard.worker.Witness;
import java.util.ArrayList;
import java.util.List;

/** Applies the rules to a shipment, in the order that gives one finding for one cause. */
public final class Rules {
    private Rules() {}

    /** Unread state is bulky from {@code maxUnreadBytes} on. */
    public static List<Diagnosis> check(Shipment shipment, long maxUnreadBytes) {
        List<Diagnosis> diagnoses = new ArrayList<>();
        Wording wording = new Wording(shipment);
        for (Fault fault : faults(shipment, maxUnreadBytes)) {
            Severity severity = fault.doubts().severity();
            if (severity != null) {
                diagnoses.add(wording.diagnosis(fault, severity));
            }
        }
        return diagnoses;
    }

    private static List<Fault> faults(Shipment shipment, long maxUnreadBytes) {
        if (shipment.sink().mechanism() == Sink.Mechanism.JAVA_OR_REFLECTIVE && shipment.graph.root.isBad()) {
            return witnessed(shipment, NotDeserializable.checkReflectiveRoot(shipment));
        }
        if (shipment.sink().carriesData()) {
            return faultsOfData(shipment, maxUnreadBytes);
        }
        List<Fault> faults = witnessed(shipment, NonLocalReturn.check(shipment));
        if (faults.isEmpty()) {
            faults.addAll(NonSerializableCapture.check(shipment));
        }
        SinkSite.Way way = shipment.sinkSite.way();
        if (failsForSure(shipment, faults) || way == SinkSite.Way.KEPT || way == SinkSite.Way.PASSED_ON) {
            return faults;
        }
        faults.addAll(witnessed(shipment, NotDeserializable.check(shipment)));
        boolean arrives = !failsForSure(shipment, faults);
        List<Fault> onWorker = new ArrayList<>(WholeInstanceCapture.check(shipment, maxUnreadBytes));
        if (arrives && shipment.sink().runs() != Sink.Runs.NEVER) {
            shipment.worker();
            shipment.solver.nextQuestion(Limit.WORKER_STEPS);
            List<Fault> calls = DriverOnlyCall.check(shipment);
            onWorker.addAll(calls);
            List<Fault> lost = LostState.check(shipment, !calls.isEmpty());
            // In half a graph, what rebuilds or guards a field is too easily missed. The spent budget is reported.
            onWorker.addAll(shipment.solver.budget.reached() == null ? lost : List.of());

            onWorker.addAll(DelayedInitialization.check(shipment));
            onWorker.addAll(StaticState.check(shipment));
            onWorker.addAll(LostUpdate.check(shipment));
        }
        // These rules go by what worker code does not do, which a graph or a search that was cut short cannot show.
        Doubts partial = onWorker.isEmpty() || shipment.solver.budget.reached() == null
                ? Doubts.NONE
                : Doubts.of(Doubt.Kind.CUT_SHORT);
        for (Fault fault : witnessed(shipment, onWorker)) {
            faults.add(fault.doubted(partial).doubted(Ownership.of(shipment, fault)));
        }
        return faults;
    }

    private static List<Fault> faultsOfData(Shipment shipment, long maxUnreadBytes) {
        List<Fault> failures = NonSerializableCapture.check(shipment);
        if (!failsForSure(shipment, failures)) {
            failures.addAll(witnessed(shipment, NotDeserializable.check(shipment)));
        }
        NonSerializableData data = new NonSerializableData(shipment);
        List<Fault> faults = data.check(failures);
        // Nobody knows what is read of a record, and Kryo leaves out an outer reference.
        if (faults.isEmpty()
                && !shipment.sinkSite.writesRecords()
                && !shipment.sink().mechanism().copiesFields()) {
            for (Fault fault : witnessed(shipment, WholeInstanceCapture.check(shipment, maxUnreadBytes))) {
                faults.add(fault.doubted(data.aboutSerializer()).doubted(Ownership.of(shipment, fault)));
            }
        }
        return faults;
    }

    private static List<Fault> witnessed(Shipment shipment, List<Fault> faults) {
        List<Fault> witnessed = new ArrayList<>();
        for (Fault fault : faults) {
            witnessed.add(fault.doubted(new Witness(shipment).along(fault.path())));
        }
        return witnessed;
    }

    /** Whether one of the faults stops the trip, if the object is serialized at all. */
    private static boolean failsForSure(Shipment shipment, List<Fault> faults) {
        for (Fault fault : faults) {
            if (!shipment.doubts().areFewerThan(fault.doubts())) {
                return true;
            }
        }
        return false;
    }
}
