package io.github.closureguard.report;

import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.ClosureReport.Shipment;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Step;
import io.github.closureguard.report.CaptureTree.Branch;
import io.github.closureguard.report.ClosureFacts.Fact;
import io.github.closureguard.report.Excerpts.Excerpt;
import io.github.closureguard.report.Standings.Standing;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JsonGenerator;

/**
 * The JSON that {@code page.js} shows. The same fields recur in the graphs of many closures, so a graph refers to its
 * texts by their place in one table.
 */
final class HtmlData {
    private static final int BRANCHES_AT_FIRST = 10;
    private static final int MOST_BRANCHES = 150;

    private final JsonGenerator json;
    private final Excerpts excerpts;
    private final Standings standings;
    private final Map<String, Integer> texts = new LinkedHashMap<>();

    /** For each cause, the closure and the shipment whose graph shows it. */
    private final Map<String, int[]> graphOfCause = new HashMap<>();

    private HtmlData(Result result, JsonGenerator json) {
        this.json = json;
        excerpts = new Excerpts(result.sources());
        standings = new Standings(result);
    }

    static void write(Result result, Writer out) throws IOException {
        JsonOutput.insideScript(out, json -> new HtmlData(result, json).page(result));
    }

    private void page(Result result) {
        json.writeStartObject();
        summary(result);
        json.writeArrayPropertyStart("closures");
        for (int i = 0; i < result.closures().size(); i++) {
            closure(result.closures().get(i), i);
        }
        json.writeEndArray();
        json.writeArrayPropertyStart("findings");
        for (Standing standing : standings.all()) {
            finding(standing.finding(), standing.word());
        }
        json.writeEndArray();
        strings("texts", texts.keySet());
        json.writeEndObject();
    }

    private void summary(Result result) {
        field("product", "closureguard " + Product.version());
        field("counts", Summary.counts(result));
        field("failure", Summary.failure(result));
        field("whyNoClosures", ExplainText.whyEmpty(result.request()));
        json.writeNumberProperty("classes", result.classesRead());
        json.writeNumberProperty("found", result.closuresFound());
        json.writeNumberProperty("shipped", result.closuresShipped());
        List<LogLine> remarks = new ArrayList<>();
        for (Problem problem : result.problems()) {
            LogLine remark = Summary.remark(problem, result.request());
            Location location = problem.location();
            remarks.add(
                    location == null
                            ? remark
                            : new LogLine(remark.level(), Spelling.position(location) + ": " + remark.text()));
        }
        remarks.addAll(Summary.outdatedSettings(result));
        strings("remarks", remarks.stream().map(LogLine::text).toList());
        json.writeObjectPropertyStart("rules");
        for (Rule rule : Rule.values()) {
            field(rule.id(), RuleHelp.of(rule).fault());
        }
        json.writeEndObject();
    }

    private void closure(ClosureReport closure, int index) {
        ClosureFacts facts = new ClosureFacts(closure, Spelling.SHORT);
        json.writeStartObject();
        location("at", closure.location());
        field("subject", closure.subject());
        field("shape", closure.shape());
        facts("facts", facts.anatomy());
        json.writeArrayPropertyStart("shipments");
        for (int i = 0; i < closure.shipments().size(); i++) {
            Shipment shipment = closure.shipments().get(i);
            json.writeStartObject();
            field("sink", shipment.sink());
            facts("route", List.of(new Fact("Sink", facts.route(shipment)), new Fact("Cleaner", shipment.cleaning())));
            facts("cleaning", facts.cleaning(shipment));
            List<Fact> advice = facts.weight(shipment);
            advice.addAll(facts.advice(shipment));
            facts("advice", advice);
            CaptureTree tree = new CaptureTree(shipment.graph());
            json.writeName("tree");
            branch(tree.root, tree.select(MOST_BRANCHES), tree.select(BRANCHES_AT_FIRST));
            json.writeEndObject();
            for (Finding finding : shipment.findings()) {
                graphOfCause.putIfAbsent(Standings.key(finding), new int[] {index, i});
            }
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    /** An array, in the order in which {@code graph.js} unpacks it. */
    private void branch(Branch branch, Set<Branch> kept, Set<Branch> atFirst) {
        List<Branch> folded = branch.childrenNotIn(kept);
        Branch original = branch.original;
        json.writeStartArray();
        text((branch.alternative ? "or " : "") + branch.name());
        text(Spelling.SHORT.text(branch.node.type()));
        text(branch.node.type());
        text(branch.use());
        text(branch.verdict());
        text(branch.node.note());
        text(branch.weight());
        text(original == null ? "" : original.name());
        text(folded.isEmpty() ? "" : CaptureTree.describeFolded(folded));
        text(branch.fate().name()
                + ' '
                + branch.node.verdict().name()
                + (branch.read() ? "" : " UNREAD")
                + (branch.failing() ? " FAILING" : "")
                + (atFirst.contains(branch) ? " AT_FIRST" : ""));
        for (Branch child : branch.childrenIn(kept)) {
            branch(child, kept, atFirst);
        }
        json.writeEndArray();
    }

    private void finding(Finding finding, String standing) {
        json.writeStartObject();
        field("rule", finding.rule().id());
        field("standing", standing);
        location("at", finding.location());
        field("message", finding.message());
        field("subject", finding.subject());
        field("sink", finding.sink());
        field("fix", finding.fix());
        json.writeArrayPropertyStart("path");
        for (Step step : finding.path()) {
            json.writeStartObject();
            field("hop", TextReport.hop(step));
            field("reason", step.reason());
            json.writeEndObject();
        }
        json.writeEndArray();
        Location code = finding.offendingCode();
        if (code != null) {
            location("onWorker", code);
        }
        int[] graph = graphOfCause.get(Standings.key(finding));
        if (graph != null) {
            json.writeNumberProperty("closure", graph[0]);
            json.writeNumberProperty("shipment", graph[1]);
        }
        json.writeEndObject();
    }

    private void location(String name, Location location) {
        json.writeObjectPropertyStart(name);
        field("position", Spelling.position(location));
        field("file", location.sourcePath());
        json.writeNumberProperty("line", location.line());
        Excerpt excerpt = excerpts.around(location);
        json.writeNumberProperty("firstLine", excerpt.firstLine());
        strings("source", excerpt.lines());
        json.writeEndObject();
    }

    private void facts(String name, List<Fact> facts) {
        json.writeArrayPropertyStart(name);
        for (Fact fact : facts) {
            json.writeStartArray();
            text(fact.label());
            text(fact.text());
            json.writeEndArray();
        }
        json.writeEndArray();
    }

    private void strings(String name, Iterable<String> strings) {
        json.writeArrayPropertyStart(name);
        for (String string : strings) {
            json.writeString(Words.printable(string));
        }
        json.writeEndArray();
    }

    private void field(String name, String text) {
        json.writeStringProperty(name, Words.printable(text));
    }

    private void text(String text) {
        Integer known = texts.putIfAbsent(text, texts.size());
        json.writeNumber(known == null ? texts.size() - 1 : known);
    }
}
