package io.github.closureguard.report;

import io.github.closureguard.api.CaptureGraph.Fate;
import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.ClosureReport.Shipment;
import io.github.closureguard.api.Result;
import io.github.closureguard.report.CaptureTree.Branch;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Set;

/** The capture graphs for Graphviz: one cluster for each closure and sink. Words say all that styles do. */
final class DotGraph {
    private static final int MOST_BRANCHES = 200;

    private final Writer out;
    private final String prefix;
    private final Set<Branch> shown;

    private DotGraph(Writer out, String prefix, Set<Branch> shown) {
        this.out = out;
        this.prefix = prefix;
        this.shown = shown;
    }

    static void write(Result result, Writer out) throws IOException {
        out.write("""
                digraph closures {
                  graph [rankdir=LR, fontname="Helvetica", labeljust=l, color=gray70];
                  node [shape=box, style=rounded, fontname="Helvetica", fontsize=11];
                  edge [fontname="Helvetica", fontsize=10];
                """);
        int clusters = 0;
        for (ClosureReport closure : result.closures()) {
            for (Shipment shipment : closure.shipments()) {
                String name = "c" + clusters++;
                String title = Spelling.position(closure.location()) + "  " + closure.subject();
                out.write("  subgraph cluster_" + name + " {\n");
                out.write("    " + label(title, "shipped by " + shipment.sink()) + ";\n");
                CaptureTree tree = new CaptureTree(shipment.graph());
                new DotGraph(out, name + "_", tree.select(MOST_BRANCHES)).object(tree.root);
                out.write("  }\n");
            }
        }
        if (clusters == 0) {
            out.write("  " + label("No shipped closure to draw") + ";\n");
        }
        out.write("}\n");
    }

    private void object(Branch branch) throws IOException {
        String marks = branch.verdict() + (branch.weight().isEmpty() ? "" : ", " + branch.weight());
        statement(id(branch), label(branch.node.type(), marks) + objectStyle(branch));
        for (Branch child : branch.childrenIn(shown)) {
            Branch target = child.original != null && shown.contains(child.original) ? child.original : child;
            statement(id(branch) + " -> " + id(target), label(child.name(), child.use()) + referenceStyle(child));
            if (target == child) {
                object(child);
            }
        }
        List<Branch> folded = branch.childrenNotIn(shown);
        if (!folded.isEmpty()) {
            statement(id(branch) + "_more", label(CaptureTree.describeFolded(folded)) + ", shape=plaintext");
            statement(id(branch) + " -> " + id(branch) + "_more", "color=gray50, arrowhead=none");
        }
    }

    private static String objectStyle(Branch branch) {
        if (branch.fate() != Fate.SHIPPED) {
            return ", style=\"rounded,dotted\", fontcolor=gray40";
        }
        return switch (branch.node.verdict()) {
            case SERIALIZABLE -> "";
            case NOT_SERIALIZABLE -> ", shape=octagon, style=filled, fillcolor=mistyrose, color=red3, penwidth=2";
            case UNKNOWN -> ", style=\"rounded,filled\", fillcolor=lightyellow";
        };
    }

    private static String referenceStyle(Branch branch) {
        String line = switch (branch.fate()) {
            case SHIPPED -> branch.read() ? "" : ", style=dashed";
            case CLEANED -> ", style=dotted, arrowhead=tee";
            case SKIPPED -> ", style=dotted, arrowhead=odot";
        };
        return line + (branch.failing() ? ", color=red3, fontcolor=red3, penwidth=3" : "");
    }

    private String id(Branch branch) {
        return prefix + branch.id;
    }

    private void statement(String subject, String attributes) throws IOException {
        out.write("    " + subject + " [" + attributes + "];\n");
    }

    /** Graphviz reads backslash escapes and HTML entities even in a quoted label. */
    private static String label(String... lines) {
        StringBuilder label = new StringBuilder("label=\"");
        for (int i = 0; i < lines.length; i++) {
            label.append(i == 0 ? "" : "\\n")
                    .append(Words.printable(lines[i])
                            .replace("\\", "\\\\")
                            .replace("\"", "\\\"")
                            .replace("&", "&amp;"));
        }
        return label.append('"').toString();
    }
}
