package io.github.closureguard.report;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.CaptureGraph.Edge;
import io.github.closureguard.api.CaptureGraph.Fate;
import io.github.closureguard.api.CaptureGraph.Kind;
import io.github.closureguard.api.CaptureGraph.Node;
import io.github.closureguard.api.CaptureGraph.Verdict;
import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.ClosureReport.Anatomy;
import io.github.closureguard.api.ClosureReport.Name;
import io.github.closureguard.api.ClosureReport.Shipment;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import io.github.closureguard.api.Size;
import io.github.closureguard.api.SourceFiles;
import io.github.closureguard.api.Step;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Made-up results to explain and draw, with shapes and names that no compiler would give. */
final class Drawn {
    static final String HOSTILE = "a<b>\"c\\N&lt;</script><!--<img src=x onerror=document.title='run'>@@data@@";
    static final SourceFiles NO_SOURCES = location -> Optional.empty();

    private final List<Node> nodes = new ArrayList<>(List.of(new Node("closure", "", Verdict.SERIALIZABLE, "")));
    private final List<Edge> edges = new ArrayList<>();

    /** Adds a read, serializable object, and returns its index. The closure's is 0. */
    int add(int holder, String name, String type) {
        return add(holder, name, type, Verdict.SERIALIZABLE, Fate.SHIPPED, true, false);
    }

    int add(int holder, String name, String type, Verdict verdict, Fate fate, boolean read, boolean failing) {
        nodes.add(new Node(type, type, verdict, ""));
        Kind kind = holder == 0 ? Kind.CAPTURE : Kind.FIELD;
        edges.add(
                new Edge(holder, nodes.size() - 1, name, holder == 0 ? name + "$1" : name, kind, fate, read, failing));
        return nodes.size() - 1;
    }

    void weigh(int object, Size size) {
        Node node = nodes.get(object);
        nodes.set(object, new Node(node.type(), node.bytecodeType(), node.verdict(), node.note(), size));
    }

    void link(int holder, String name, int object) {
        edges.add(new Edge(holder, object, name, name, Kind.FIELD, Fate.SHIPPED, true, false));
    }

    CaptureGraph graph() {
        return new CaptureGraph(nodes, edges);
    }

    /** A closure with a reference of every sort. */
    static ClosureReport pricing(int line, Rule rule, Severity severity) {
        return pricing(at("shop/Pricing.scala", line), rule, severity, 0);
    }

    static ClosureReport pricing(Location at, Rule rule, Severity severity, long bytes) {
        Drawn drawn = new Drawn();
        int outer = drawn.add(0, "this", "shop.Pricing", Verdict.SERIALIZABLE, Fate.SHIPPED, true, true);
        drawn.add(outer, "rate", "double");
        int audit = drawn.add(outer, "audit", "shop.AuditLog", Verdict.SERIALIZABLE, Fate.SHIPPED, false, true);
        drawn.add(audit, "connection", "java.sql.Connection", Verdict.NOT_SERIALIZABLE, Fate.SHIPPED, false, true);
        drawn.link(audit, "owner", outer);
        drawn.add(outer, "tags", "java.util.List", Verdict.UNKNOWN, Fate.SHIPPED, false, false);
        drawn.add(outer, "cache", "shop.Cache", Verdict.NOT_SERIALIZABLE, Fate.SKIPPED, false, false);
        drawn.add(0, "socket", "java.net.Socket", Verdict.NOT_SERIALIZABLE, Fate.CLEANED, false, false);
        if (bytes > 0) {
            drawn.weigh(0, new Size(bytes, Size.Growth.BOUNDED, ""));
        }
        Finding finding = new Finding(
                        rule,
                        severity,
                        at,
                        "Closure passed to RDD.map holds java.sql.Connection",
                        "closure in Pricing.discounted",
                        "RDD.map",
                        List.of(new Step("this", "shop.Pricing", "captured for `rate`", null, List.of())),
                        "java.sql.Connection",
                        null,
                        "Copy `rate` first.",
                        false)
                .withGraph(drawn.graph());
        Name pricing = new Name("shop.Pricing", "shop/Pricing");
        Anatomy anatomy = new Anatomy(
                List.of(new Name("this: shop.Pricing", "$outer")),
                List.of(new Name("apply", "apply$mcDD$sp")),
                List.of(new Name("closure at line 33", "shop/Pricing$$anonfun$2")),
                List.of(pricing),
                Map.of(pricing, List.of(new Name("rate", "rate"))));
        Shipment shipment = new Shipment(
                "RDD.map",
                List.of(at, new Location("shop/Jobs.scala", 8, "shop.Jobs", "run", "shop/Jobs.class")),
                "Spark copies the enclosing closures.",
                List.of(new Name("closure at line 29", "shop/Pricing$$anonfun$0")),
                List.of(new Name("closure.socket", "socket$1")),
                drawn.graph(),
                List.of("rate: double"),
                "Copy `rate` first.",
                List.of(finding));
        return new ClosureReport(
                at,
                finding.subject(),
                "Scala closure class",
                "shop/Pricing$$anonfun$1",
                anatomy,
                List.of(shipment),
                "");
    }

    static ClosureReport pricing() {
        return pricing(31, Rule.NON_SERIALIZABLE_CAPTURE, Severity.ERROR);
    }

    /** A sound closure that ships this graph. */
    ClosureReport closure(int line) {
        Shipment shipment = new Shipment(
                "RDD.filter",
                List.of(),
                "Nothing is removed.",
                List.of(),
                List.of(),
                graph(),
                List.of(),
                "",
                List.of());
        Anatomy anatomy = new Anatomy(List.of(), List.of(), List.of(), List.of(), Map.of());
        return new ClosureReport(
                at("shop/Stock.scala", line),
                "closure in Stock.low",
                "Scala lambda",
                "",
                anatomy,
                List.of(shipment),
                "");
    }

    /** A closure with the same text wherever there is text. */
    static ClosureReport named(String text) {
        Drawn drawn = new Drawn();
        drawn.add(0, text, text);
        Location at = new Location(text, 1, text, text, text);
        List<Step> path = List.of(new Step(text, text, text, at, List.of()));
        Finding finding = new Finding(
                        Rule.LOST_STATE, Severity.ERROR, at, text, text, text, path, text, at, text, false)
                .withGraph(drawn.graph());
        List<Name> names = List.of(new Name(text, text));
        Shipment shipment = new Shipment(
                text, List.of(at), text, names, names, drawn.graph(), List.of(text), text, List.of(finding));
        Anatomy anatomy = new Anatomy(names, names, names, names, Map.of(names.getFirst(), names));
        return new ClosureReport(at, text, text, text, anatomy, List.of(shipment), "");
    }

    static Result result(SourceFiles sources, List<Problem> problems, List<ClosureReport> closures) {
        return result("", sources, problems, closures);
    }

    static Result result(String module, SourceFiles sources, List<Problem> problems, List<ClosureReport> closures) {
        List<Finding> findings = closures.stream()
                .flatMap(closure -> closure.shipments().stream())
                .flatMap(shipment -> shipment.findings().stream())
                .toList();
        Request request = Request.builder()
                .module(module)
                .inputs(List.of(Path.of("classes")))
                .build();
        int count = closures.size();
        return new Result(
                request, 1, count, count, findings, List.of(), List.of(), List.of(), List.of(), closures, problems,
                sources);
    }

    static String write(Format format, ClosureReport... closures) throws IOException {
        return write(format, result(NO_SOURCES, List.of(), List.of(closures)));
    }

    static String write(Format format, Result result) throws IOException {
        StringWriter out = new StringWriter();
        ClosureGuard.write(result, format, out);
        return out.toString();
    }

    private static Location at(String file, int line) {
        return new Location(file, line, "shop.Pricing", "discounted", "shop/Pricing.class");
    }
}
