package io.github.closureguard.report;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.CaptureGraph.Edge;
import io.github.closureguard.api.CaptureGraph.Fate;
import io.github.closureguard.api.CaptureGraph.Verdict;
import io.github.closureguard.report.CaptureTree.Branch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Draws what a closure ships in the style of {@code mvn dependency:tree}, in ASCII, which every console shows. */
final class TreeText {
    /** The columns at the start of each line that flag the path of a finding. */
    static final int FLAG_WIDTH = 2;

    /** Marks line up behind the fields, but one long type does not push them all off the screen. */
    private static final int WIDEST_ALIGNED_FIELD = 56;

    private record Row(boolean failing, String field, String marks) {}

    private final Spelling spelling;
    private final Set<Branch> shown;
    private final List<Row> rows = new ArrayList<>();

    private TreeText(Spelling spelling, Set<Branch> shown) {
        this.spelling = spelling;
        this.shown = shown;
    }

    /** Empty for a serializable closure that holds nothing. */
    static List<String> lines(CaptureGraph graph, Spelling spelling, int budget) {
        CaptureTree tree = new CaptureTree(graph);
        TreeText text = new TreeText(spelling, tree.select(budget));
        Branch root = tree.root;
        if (root.node.verdict() != Verdict.SERIALIZABLE) {
            text.rows.add(new Row(false, "itself: " + text.type(root), root.verdict() + text.note(root)));
        }
        text.addChildren(root, "");
        return text.aligned();
    }

    private void addChildren(Branch parent, String indent) {
        List<Branch> children = parent.childrenIn(shown);
        List<Branch> folded = parent.childrenNotIn(shown);
        for (int i = 0; i < children.size(); i++) {
            Branch child = children.get(i);
            boolean last = i == children.size() - 1 && folded.isEmpty();
            boolean closed = child.childrenIn(shown).isEmpty();
            String below = closed && !child.children.isEmpty()
                    ? " (holds " + CaptureTree.describeFolded(child.children) + ")"
                    : "";
            rows.add(new Row(
                    child.failing(),
                    indent + (last ? "\\- " : "+- ") + (child.alternative ? "or " : "") + name(child) + ": "
                            + type(child),
                    child.use()
                            + (child.use().equals("read") ? "    " : "  ")
                            + child.verdict()
                            + note(child)
                            + (child.weight().isEmpty() ? "" : "  [" + child.weight() + "]")
                            + below));
            if (!closed) {
                addChildren(child, indent + (last ? "   " : "|  "));
            }
        }
        if (!folded.isEmpty()) {
            rows.add(new Row(false, indent + "\\- ... " + CaptureTree.describeFolded(folded) + names(folded), ""));
        }
    }

    private String name(Branch branch) {
        Edge edge = branch.edge;
        return edge == null ? branch.name() : spelling.name(edge.name(), edge.bytecodeName());
    }

    /** A culprit keeps its package, since the reader will want to look it up. */
    private String type(Branch branch) {
        String type = branch.node.type();
        return spelling == Spelling.SHORT
                        && branch.node.verdict() == Verdict.NOT_SERIALIZABLE
                        && branch.fate() == Fate.SHIPPED
                ? type
                : spelling.name(type, branch.node.bytecodeType());
    }

    private String note(Branch branch) {
        Branch original = branch.original;
        if (original != null) {
            return " (same as " + (original.edge == null ? original.name() : "`" + original.name() + "`") + ")";
        }
        boolean plain = spelling == Spelling.SHORT
                && (branch.node.verdict() == Verdict.SERIALIZABLE || branch.fate() != Fate.SHIPPED);
        return plain || branch.node.note().isEmpty() ? "" : ": " + spelling.text(branch.node.note());
    }

    private static String names(List<Branch> folded) {
        Map<String, List<String>> byUse = new TreeMap<>();
        for (Branch branch : folded) {
            if (!branch.alternative) {
                byUse.computeIfAbsent(branch.use(), _ -> new ArrayList<>()).add(branch.name());
            }
        }
        StringBuilder names = new StringBuilder();
        byUse.forEach((use, fields) -> names.append("; " + use + ": " + Spelling.SHORT.list(fields)));
        return names.toString();
    }

    private List<String> aligned() {
        int width = 0;
        for (Row row : rows) {
            if (!row.marks.isEmpty() && row.field.length() <= WIDEST_ALIGNED_FIELD) {
                width = Math.max(width, row.field.length());
            }
        }
        List<String> lines = new ArrayList<>();
        for (Row row : rows) {
            String gap = row.marks.isEmpty() ? "" : " ".repeat(Math.max(width - row.field.length(), 0) + 2);
            lines.add((row.failing ? "! " : "  ") + row.field + gap + row.marks);
        }
        return lines;
    }
}
