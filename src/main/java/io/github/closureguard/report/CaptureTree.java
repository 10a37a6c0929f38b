package io.github.closureguard.report;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.CaptureGraph.Edge;
import io.github.closureguard.api.CaptureGraph.Fate;
import io.github.closureguard.api.CaptureGraph.Kind;
import io.github.closureguard.api.CaptureGraph.Node;
import io.github.closureguard.api.CaptureGraph.Verdict;
import io.github.closureguard.api.Size;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A capture graph as a tree in which each object is opened once, and the choice of what to show of a large one. */
final class CaptureTree {
    /** No picture is deeper. This also bounds the recursion of those who draw one. */
    private static final int DEEPEST = 40;

    /** What matters is shown even past the budget, up to this many branches. */
    private static final int MOST_NOTABLE = 60;

    final Branch root;

    /** A reference, with the object at its end. */
    static final class Branch {
        final int id;
        final @Nullable Branch parent;
        final @Nullable Edge edge;
        final Node node;
        final int depth;
        final List<Branch> children = new ArrayList<>();

        /** Where the same object is opened, if not here. */
        @Nullable
        Branch original;

        /** Whether the previous branch is another thing that the same field may hold. */
        boolean alternative;

        /** The number of things that its field may hold. */
        int candidates = 1;

        private int size = 1;
        private int unknown;
        private int unserializable;
        private boolean notable;

        /** Whether it is on the way to what weighs most. */
        private boolean heavy;

        private Branch(int id, @Nullable Branch parent, @Nullable Edge edge, Node node) {
            this.id = id;
            this.parent = parent;
            this.edge = edge;
            this.node = node;
            this.depth = parent == null ? 0 : parent.depth + 1;
        }

        String name() {
            return edge == null ? "the closure" : edge.name();
        }

        boolean failing() {
            return edge != null && edge.failing();
        }

        boolean read() {
            return edge == null || edge.read();
        }

        Fate fate() {
            return edge == null ? Fate.SHIPPED : edge.fate();
        }

        /** What becomes of the reference. */
        String use() {
            String read = read() ? "read" : "unread";
            return switch (fate()) {
                case SHIPPED -> read;
                case CLEANED -> read + ", nulled by the cleaner";
                case SKIPPED -> read + ", left behind";
            };
        }

        String verdict() {
            return switch (node.verdict()) {
                case SERIALIZABLE -> node.note().equals(CaptureGraph.Node.NULL) ? node.note() : "serializable";
                case NOT_SERIALIZABLE -> "NOT serializable";
                case UNKNOWN -> "unknown";
            };
        }

        /** Empty for what is light, is not written, or is opened elsewhere. */
        String weight() {
            return fate() == Fate.SHIPPED && original == null ? SizeText.mark(node.size()) : "";
        }

        List<Branch> childrenIn(Set<Branch> shown) {
            List<Branch> kept = new ArrayList<>(children);
            kept.retainAll(shown);
            return kept;
        }

        List<Branch> childrenNotIn(Set<Branch> shown) {
            List<Branch> left = new ArrayList<>(children);
            left.removeAll(shown);
            return left;
        }

        /** Shallow before deep, at one depth read before unread, and last what neither travels nor is missed. */
        private int dullness() {
            if (read()) {
                return 2 * depth;
            }
            return fate() == Fate.SKIPPED ? Integer.MAX_VALUE : 2 * depth + 1;
        }
    }

    CaptureTree(CaptureGraph graph) {
        List<List<Edge>> outgoing = new ArrayList<>();
        for (int i = 0; i < graph.nodes().size(); i++) {
            outgoing.add(new ArrayList<>());
        }
        for (Edge edge : graph.edges()) {
            outgoing.get(edge.from()).add(edge);
        }
        root = new Branch(0, null, null, graph.nodes().getFirst());
        List<Branch> all = new ArrayList<>(List.of(root));
        @Nullable Branch[] opened = new Branch[outgoing.size()];
        // Failing branches jump the queue, so that a finding's path is drawn in one piece.
        Deque<Branch> queue = new ArrayDeque<>(all);
        while (!queue.isEmpty()) {
            Branch branch = queue.removeFirst();
            int object = branch.edge == null ? 0 : branch.edge.to();
            if (opened[object] != null) {
                branch.original = opened[object];
            } else if (!outgoing.get(object).isEmpty()) {
                opened[object] = branch;
                Edge previous = null;
                for (Edge edge : outgoing.get(object)) {
                    Branch child =
                            new Branch(all.size(), branch, edge, graph.nodes().get(edge.to()));
                    child.alternative = previous != null && sameField(previous, edge);
                    previous = edge;
                    branch.children.add(child);
                    all.add(child);
                    if (edge.fate() == Fate.SHIPPED && edge.failing()) {
                        queue.addFirst(child);
                    } else if (edge.fate() == Fate.SHIPPED) {
                        queue.addLast(child);
                    }
                }
            }
        }
        for (int i = all.size() - 1; i >= 0; i--) {
            addUp(all.get(i));
        }
        root.heavy = true;
        for (Branch branch : all) {
            countCandidates(branch.children);
            if (branch.heavy || branch.failing()) {
                markHeavy(branch.children);
            }
        }
    }

    /** The root, the ways to what fails or is cleaned, the captures, what is heavy, and then more until there are {@code budget}. */
    Set<Branch> select(int budget) {
        // Folding takes lines too, so it does not pay on a tree that nearly fits.
        int room = root.size <= 2 * budget + 1 ? root.size : budget;
        Set<Branch> shown = new HashSet<>();
        Queue<Branch> candidates = new PriorityQueue<>(Comparator.comparingInt(CaptureTree::rank)
                .thenComparingInt(Branch::dullness)
                .thenComparingInt(branch -> branch.id));
        candidates.add(root);
        while (!candidates.isEmpty()) {
            Branch branch = candidates.remove();
            boolean pressing = branch.notable
                    || (branch.heavy && branch.node.size().growth() == Size.Growth.BULKY)
                    || (branch.edge != null && branch.depth == 1 && !isField(branch.edge));
            if (shown.size() > (pressing ? Math.max(room, MOST_NOTABLE) : room)) {
                continue;
            }
            shown.add(branch);
            if (branch.depth < DEEPEST) {
                candidates.addAll(branch.children);
            }
        }
        return shown;
    }

    /** Such as "12 more, 3 of them unknown": what is in and below the branches that are left out. */
    static String describeFolded(List<Branch> folded) {
        int size = 0;
        int unknown = 0;
        int unserializable = 0;
        for (Branch branch : folded) {
            size += branch.size;
            unknown += branch.unknown;
            unserializable += branch.unserializable;
        }
        return size + " more" + (unserializable > 0 ? ", " + unserializable + " NOT serializable" : "")
                + (unknown > 0 ? ", " + unknown + " unknown" : "");
    }

    private static int rank(Branch branch) {
        if (branch.failing()) {
            return 0;
        }
        if (branch.notable) {
            return 1;
        }
        return branch.heavy ? 2 : 3;
    }

    /** Marks what is bulky, what grows most and what has the most bytes. */
    private static void markHeavy(List<Branch> siblings) {
        List<Branch> weighed = new ArrayList<>(siblings);
        weighed.removeIf(branch -> branch.weight().isEmpty());
        for (Branch branch : weighed) {
            branch.heavy = branch.node.size().growth() == Size.Growth.BULKY;
        }
        if (!weighed.isEmpty()) {
            Collections.max(weighed, Comparator.comparing(branch -> branch.node.size())).heavy = true;
            Collections.max(
                            weighed,
                            Comparator.comparingLong(
                                    branch -> branch.node.size().atLeast()))
                    .heavy = true;
        }
    }

    private static void countCandidates(List<Branch> siblings) {
        int first = 0;
        for (int end = 1; end <= siblings.size(); end++) {
            if (end == siblings.size() || !siblings.get(end).alternative) {
                for (Branch candidate : siblings.subList(first, end)) {
                    candidate.candidates = end - first;
                }
                first = end;
            }
        }
    }

    private static void addUp(Branch branch) {
        if (branch.fate() == Fate.SHIPPED && branch.original == null) {
            branch.unknown += branch.node.verdict() == Verdict.UNKNOWN ? 1 : 0;
            branch.unserializable += branch.node.verdict() == Verdict.NOT_SERIALIZABLE ? 1 : 0;
        }
        branch.notable |= branch.failing() || branch.fate() == Fate.CLEANED || branch.unserializable > 0;
        Branch parent = branch.parent;
        if (parent != null) {
            parent.size += branch.size;
            parent.unknown += branch.unknown;
            parent.unserializable += branch.unserializable;
            parent.notable |= branch.notable;
        }
    }

    private static boolean isField(Edge edge) {
        return edge.kind() != Kind.CAPTURE && edge.kind() != Kind.OUTER;
    }

    private static boolean sameField(Edge one, Edge other) {
        return one.kind() != Kind.ELEMENT
                && one.kind() != Kind.WRITTEN
                && one.name().equals(other.name())
                && one.bytecodeName().equals(other.bytecodeName());
    }
}
