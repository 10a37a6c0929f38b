package io.github.closureguard.report;

import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.ClosureReport.Anatomy;
import io.github.closureguard.api.ClosureReport.Name;
import io.github.closureguard.api.ClosureReport.Shipment;
import io.github.closureguard.api.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Puts a closure's analysis into labelled phrases, for the text and the HTML page alike. */
final class ClosureFacts {
    record Fact(String label, String text) {}

    private final ClosureReport closure;
    private final Spelling spelling;

    ClosureFacts(ClosureReport closure, Spelling spelling) {
        this.closure = closure;
        this.spelling = spelling;
    }

    /** What holds wherever the closure goes. */
    List<Fact> anatomy() {
        Anatomy anatomy = closure.anatomy();
        List<Fact> facts = new ArrayList<>();
        add(facts, "Bytecode", spelling == Spelling.FULL ? closure.bytecodeName() : "");
        add(facts, "Fields", spelling.names(anatomy.fields()));
        add(facts, "Methods", spelling.names(anatomy.methods()));
        add(facts, "Inner", spelling.names(anatomy.innerClosures()));
        for (Name outer : anatomy.outerClasses()) {
            List<Name> fields = accessedIn(outer);
            add(
                    facts,
                    "Outer",
                    spelling.name(outer.source(), outer.bytecode()) + ", where it reads "
                            + (fields.isEmpty() ? "no field" : spelling.names(fields)));
        }
        add(facts, "Local", closure.whyLocal());
        return facts;
    }

    /** The sink, and the calls that lead there. */
    String route(Shipment shipment) {
        List<String> calls = new ArrayList<>();
        for (Location call : shipment.calls()) {
            calls.add(call(call));
        }
        if (calls.isEmpty()) {
            return shipment.sink();
        }
        return shipment.sink() + (calls.size() == 1 ? " at " : ", through ") + String.join(" -> ", calls);
    }

    /** What the cleaner changes in this closure. */
    List<Fact> cleaning(Shipment shipment) {
        List<Fact> facts = new ArrayList<>();
        add(facts, "Copies", spelling.names(shipment.copied()));
        add(facts, "Nulls", spelling.names(shipment.nulled()));
        return facts;
    }

    List<Fact> weight(Shipment shipment) {
        List<Fact> facts = new ArrayList<>();
        add(facts, "Weighs", SizeText.of(shipment.graph().size()));
        return facts;
    }

    List<Fact> advice(Shipment shipment) {
        List<String> needs = new ArrayList<>();
        for (String need : shipment.needs()) {
            needs.add(spelling.text(need));
        }
        List<Fact> facts = new ArrayList<>();
        add(facts, "Needs", needs.isEmpty() ? "nothing" : spelling.list(needs));
        add(facts, "Change", shipment.change());
        return facts;
    }

    /** Scans, since hashing a record links slowly and the chain is short. */
    private List<Name> accessedIn(Name outer) {
        for (Map.Entry<Name, List<Name>> accessed :
                closure.anatomy().accessedFields().entrySet()) {
            if (accessed.getKey().bytecode().equals(outer.bytecode())) {
                return accessed.getValue();
            }
        }
        return List.of();
    }

    private String call(Location call) {
        Location made = closure.location();
        if (call.line() > 0
                && call.className().equals(made.className())
                && call.method().equals(made.method())) {
            return "line " + call.line();
        }
        return spelling.text(call.className()) + "." + call.method() + " (" + Spelling.position(call) + ")";
    }

    private static void add(List<Fact> facts, String label, String text) {
        if (!text.isEmpty()) {
            facts.add(new Fact(label, text));
        }
    }
}
