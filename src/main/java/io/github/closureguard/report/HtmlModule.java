package io.github.closureguard.report;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.ClosureReport.Shipment;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Size;
import io.github.closureguard.api.Step;
import io.github.closureguard.report.Citations.Citation;
import io.github.closureguard.report.ClosureFacts.Fact;
import io.github.closureguard.report.Excerpts.Excerpt;
import io.github.closureguard.report.Standings.Standing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The part of the page's data that one result gives. */
final class HtmlModule {
    private final Result result;
    private final PageJson json;
    private final Excerpts excerpts;
    private final HtmlRepairs repairs;
    private final List<Standing> standings;

    /** For each cause, the places of its findings in the module's list. */
    private final Map<String, List<Integer>> findingsOfCause = new HashMap<>();

    HtmlModule(Result result, PageJson json) {
        this.result = result;
        this.json = json;
        excerpts = new Excerpts(result.sources());
        repairs = new HtmlRepairs(result);
        standings = new Standings(result).all();
        for (int i = 0; i < standings.size(); i++) {
            findingsOfCause
                    .computeIfAbsent(Standings.key(standings.get(i).finding()), _ -> new ArrayList<>())
                    .add(i);
        }
    }

    void write() {
        json.object(() -> {
            json.name("name").text(result.request().module());
            json.name("counts").text(Summary.counts(result));
            json.name("failure").text(Summary.failure(result));
            json.name("whyNoClosures").text(ExplainText.whyEmpty(result.request()));
            json.name("classes").number(result.classesRead());
            json.name("found").number(result.closuresFound());
            json.name("shipped").number(result.closuresShipped());
            json.name("remarks").each(remarks(), json::text);
            json.name("findings").each(standings, standing -> json.object(() -> finding(standing)));
            json.name("closures").each(result.closures(), closure -> json.object(() -> closure(closure)));
        });
    }

    private List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        for (Problem problem : result.problems()) {
            Location at = problem.location();
            remarks.add((at == null ? "" : at.sourcePath() + (at.line() > 0 ? ":" + at.line() : "") + ": ")
                    + Summary.remark(problem, result.request()).text());
        }
        Summary.outdatedSettings(result).forEach(remark -> remarks.add(remark.text()));
        return remarks;
    }

    private void finding(Standing standing) {
        Finding finding = standing.finding();
        json.name("rule").text(finding.rule().id());
        json.name("standing").text(standing.word());
        place(finding.location(), Citations.of(finding));
        json.name("message").text(finding.message());
        json.name("subject").text(finding.subject());
        json.name("sink").text(finding.sink());
        json.name("fix").text(finding.fix());
        repairs.write(finding, json);
        json.name("path").each(finding.path(), this::step);
        Location code = finding.offendingCode();
        if (code != null) {
            json.name("onWorker").text(Spelling.position(code));
        }
        CaptureGraph graph = finding.graph();
        if (graph != null) {
            size(graph.size());
            HtmlTree.write(graph, json.name("tree"));
        }
    }

    private void step(Step step) {
        json.object(() -> {
            json.name("hop").text(TextReport.hop(step));
            json.name("reason").text(step.reason());
        });
    }

    private void closure(ClosureReport closure) {
        ClosureFacts facts = new ClosureFacts(closure, Spelling.SHORT);
        place(closure.location(), List.of());
        json.name("subject").text(closure.subject());
        json.name("shape").text(closure.shape());
        json.name("facts").each(facts.anatomy(), this::fact);
        json.name("shipments").each(closure.shipments(), shipment -> json.object(() -> shipment(shipment, facts)));
        closure.shipments().stream()
                .map(shipment -> shipment.graph().size())
                .max(Comparator.naturalOrder())
                .ifPresent(this::size);
        List<Integer> findings = closure.shipments().stream()
                .flatMap(shipment -> shipment.findings().stream())
                .flatMap(finding -> findingsOfCause.getOrDefault(Standings.key(finding), List.of()).stream())
                .distinct()
                .toList();
        json.name("findings").each(findings, place -> json.number(place));
    }

    private void shipment(Shipment shipment, ClosureFacts facts) {
        List<Fact> all = new ArrayList<>();
        all.add(new Fact("Sink", facts.route(shipment)));
        all.add(new Fact("Cleaner", shipment.cleaning()));
        all.addAll(facts.cleaning(shipment));
        all.addAll(facts.weight(shipment));
        all.addAll(facts.advice(shipment));
        json.name("sink").text(shipment.sink());
        json.name("facts").each(all, this::fact);
        HtmlTree.write(shipment.graph(), json.name("tree"));
    }

    private void fact(Fact fact) {
        json.each(List.of(fact.label(), fact.text()), json::shared);
    }

    private void size(Size size) {
        json.name("bytes").number(size.atLeast());
        json.name("growth").text(size.grows() ? SizeText.growth(size) : "");
    }

    private void place(Location location, List<Citation> cited) {
        json.name("file").text(location.sourcePath());
        json.name("line").number(location.line());
        json.name("className").text(location.className());
        json.name("excerpts").each(excerpts.around(location, cited), this::excerpt);
    }

    private void excerpt(Excerpt excerpt) {
        json.object(() -> {
            json.name("file").shared(excerpt.file());
            json.name("lines")
                    .each(
                            excerpt.lines(),
                            line -> json.array(() -> {
                                json.number(line.number());
                                json.shared(line.text());
                                json.shared(line.role().name().toLowerCase(Locale.ROOT));
                                json.shared(line.label());
                            }));
        });
    }
}
