package io.github.closureguard.report;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.Size;
import io.github.closureguard.report.CaptureTree.Branch;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** A capture graph as nested arrays, in the order in which {@code tree.js} unpacks them. */
final class HtmlTree {
    private static final int BRANCHES_AT_FIRST = 12;
    private static final int MOST_BRANCHES = 150;

    /** So that a finding's path runs straight along the top, and what is heavy lies next to it. */
    private static final Comparator<Branch> TOP_DOWN = Comparator.comparing(Branch::failing)
            .thenComparing(branch -> branch.weight().isEmpty() ? Size.NONE : branch.node.size())
            .reversed();

    private final PageJson json;
    private final Set<Branch> kept;
    private final Set<Branch> atFirst;

    private HtmlTree(PageJson json, CaptureTree tree) {
        this.json = json;
        kept = tree.select(MOST_BRANCHES);
        atFirst = tree.select(BRANCHES_AT_FIRST);
    }

    static void write(CaptureGraph graph, PageJson json) {
        CaptureTree tree = new CaptureTree(graph);
        new HtmlTree(json, tree).branch(tree.root);
    }

    private void branch(Branch branch) {
        List<Branch> folded = branch.childrenNotIn(kept);
        Branch original = branch.original;
        json.array(() -> {
            json.shared(branch.name());
            json.shared(Spelling.SHORT.text(branch.node.type()));
            json.shared(branch.node.type());
            json.shared(branch.use() + (branch.candidates > 1 ? ", one of " + branch.candidates : ""));
            json.shared(branch.verdict());
            json.shared(branch.node.note());
            json.shared(branch.weight());
            json.shared(original == null ? "" : original.name());
            json.shared(folded.isEmpty() ? "" : CaptureTree.describeFolded(folded));
            json.shared(flags(branch));
            branch.childrenIn(kept).stream().sorted(TOP_DOWN).forEachOrdered(this::branch);
        });
    }

    private String flags(Branch branch) {
        return branch.fate().name()
                + ' '
                + branch.node.verdict().name()
                + (branch.read() ? "" : " UNREAD")
                + (branch.failing() ? " FAILING" : "")
                + (atFirst.contains(branch) ? " AT_FIRST" : "");
    }
}
